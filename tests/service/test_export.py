import io
import re
import zipfile

import pytest
import sqlalchemy as sa

from grader.classroom.gradebook.tables import metadata
from grader.cli.runs import reading_class
from grader.errors import GraderError
from tests.service.harness import EXPLAINED, RIGHT, WRONG, on_one_database
from tests.service.platforms import CLAIM
from tests.support.classroom import invoke, read_rows, words_of, write_text


@pytest.fixture
def export(site, data, tmp_path):
    url = site.store.engine.url
    database = url.render_as_string(False) if url.get_backend_name() == "postgresql" else None

    def export(form, *options, fails=False):
        options += ("--database", database) if database else ()
        return invoke("export", data, "--to", form, "--out", export.out, *options, fails=fails)

    export.out, export.database = tmp_path / "out", database
    return export


def contents(store):
    return [store.all(sa.select(table)) for table in metadata.sorted_tables]


def test_a_running_service_is_exported_and_left_as_it_was(site, export, data):
    student = site.graded(EXPLAINED)
    site.graded(WRONG, "staff-1")
    site.visit("student-2").upload(WRONG)
    before = contents(site.store)

    assert "on the class's Marking page" in export("csv", fails=True)
    assert "Settings page" in export("csv", "--without-written", fails=True)
    assert "Student 2 (student-2): pending" in export("csv", "--points-so-far")
    assert [(row[0], row[-1]) for row in read_rows(export.out)[1:]] == [
        ("student-1", "3"),
        ("student-2", ""),
    ]
    assert "still being graded" in export("reports")
    with zipfile.ZipFile(export.out) as archive:
        [report] = [words_of(archive.read(name).decode()) for name in archive.namelist()]
    assert report == student.read("attempts/1").replace("← Back ", "")
    export("submissions")
    with zipfile.ZipFile(export.out) as archive:
        assert archive.read("submissions/student-2/homework.py") == WRONG.encode()

    refused = pytest.raises((GraderError, sa.exc.DBAPIError), match=r"read.?only")
    with reading_class(data, export.database) as book, refused:
        book.settings.remember("policy", None)
    assert contents(site.store) == before


@on_one_database
def test_one_of_several_classes_is_chosen(site, export):
    assert "no class yet" in export("csv", fails=True)
    site.visit().upload(RIGHT)
    site.visit("student-2", link="2", assignment="exam").upload(RIGHT)
    site.visit("staff-1").upload(RIGHT)
    listed = re.findall(r"(\d+)  Sample course: .* \((\w+)\), 1 student", export("csv", fails=True))
    assert [name for _, name in listed] == ["homework", "exam"]
    for wanted, student in [(listed[0][0], "student-1"), ("Exam", "student-2")]:
        export("csv", "--class", wanted)
        assert [row[0] for row in read_rows(export.out)[1:]] == [student]
    assert "no class “lab”" in export("csv", "--class", "lab", fails=True)


@on_one_database
def test_a_launchs_own_id_is_not_taken_for_anothers_school_id(site, export, tmp_path):
    site.graded(RIGHT, "37", change={"email": "one@example.org", "name": None})
    site.graded(WRONG, "38", change={CLAIM + "lis": {"person_sourcedid": "s2"}})
    sheet = "Identifier,ID number,Email address,Grade,Maximum Grade\nParticipant 37,37,,,5\n"
    sheet += "Participant 5,,one@example.org,,5\nParticipant 6,s2,,,5\n"
    export("moodle", "--template", write_text(tmp_path / "t.csv", sheet))
    assert [row[3] for row in read_rows(export.out)[1:]] == ["", "3", "2"]


@on_one_database
def test_a_file_that_used_no_attempt_buys_no_feedback(site, export):
    site.visit("staff-1").configure(attempts="1")
    student = site.graded("x = 1\n")
    export("reports")
    with zipfile.ZipFile(export.out) as archive:
        report = words_of(archive.read("student-1/report.html").decode())
    assert report == student.read("attempts/1").replace("← Back ", "")


@on_one_database
def test_no_command_takes_the_services_folder_for_a_run(site, data, tmp_path):
    site.visit().upload(RIGHT)
    write_text(tmp_path / "s1.py", RIGHT)
    (tmp_path / "on postgres/keys").mkdir(parents=True)
    for folder in (data, tmp_path / "on postgres"):
        before = set(folder.rglob("*"))
        for command in (
            ["adjust", folder, "log"],
            ["review", folder, "--out", tmp_path / "a.csv"],
            ["publish", folder],
            ["mark", folder],
            ["batch", tmp_path, "--out", folder],
            ["export", folder, "--to", "csv", "--out", folder / "secret"],
        ):
            assert "the service's data folder" in invoke(*command, fails=True)
        assert set(folder.rglob("*")) == before
    command = ["export", folder, "--to", "csv", "--out", tmp_path / "a.csv"]
    assert "Give its --database" in invoke(*command, fails=True)


@on_one_database
def test_staff_download_their_own_class_alone(site):
    student = site.graded(RIGHT)
    own, other = site.visit("staff-1"), site.visit("staff-1", course="2")
    site.visit("student-2", course="2").upload(WRONG)
    assert student.get("class/export/submissions.zip").status_code == 403
    for staff, name in [(own, "student-1"), (other, "student-2")]:
        with staff.get("class/export/submissions.zip") as response:
            names = zipfile.ZipFile(io.BytesIO(response.data)).namelist()
        assert names[:-2] == [f"submissions/{name}/homework.py"]
        assert re.findall(r"student-\d", staff.get("class/export/grades.csv").text) == [name]
    assert "No student has a report yet." in other.read("class/export")
    assert other.get("class/export/reports.zip").status_code == 404

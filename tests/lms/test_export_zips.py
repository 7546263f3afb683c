import re
import zipfile
from datetime import datetime, timezone

import pytest
from msgspec.structs import replace

from grader.classroom.gradebook import Student, Upload
from grader.classroom.policy import Policy
from grader.classroom.run import open_run, read_run
from grader.errors import GraderError
from tests.lms.classes import notebook
from tests.support.classroom import SOURCES, invoke, read_rows, scores_in, write_text, write_zip

ROSTER = "Student ID,Full name,Email,Group\n007,=Sample One,one@example.org,\n008,Two,,\n"
ROSTER += "009,Three,,Red\n010,Four,,Red\n011,Absent,,\n"
FILES = {"007/lab.py": SOURCES[1], "008/lab.py": SOURCES[2], "008/b.py": "", "Red.py": SOURCES[3]}
AT = datetime(2030, 3, 4, 17, 5, tzinfo=timezone.utc)
NAMES = ["../../up.py", "a\\b:c?.py", "._x.py", "NUL.py", "é" * 200 + ".py", "Thumbs.db", ".."]


@pytest.fixture(scope="module")
def run(workers, tmp_path_factory):
    folder = tmp_path_factory.mktemp("zips")
    download, run = write_zip(folder / "download.zip", FILES), folder / "run"
    workers.batch(download, run, write_text(folder / "roster.csv", ROSTER))
    with open_run(run) as held:
        held.book.attempts.add(Upload("007", "b.ipynb", notebook(SOURCES[3]).encode(), AT))
        held.book.attempts.add(Upload("007", "c.py", SOURCES[0].encode(), AT, lang="fr"))
        held.book.settings.remember("policy", Policy(counts="best"))
    workers.batch(download, run)
    return run


def exported(run, form, out, *options):
    said = invoke("export", run, "--to", form, "--out", out, *options)
    with zipfile.ZipFile(out) as archive:
        return {name: archive.read(name) for name in archive.namelist()}, said


def test_the_reports_are_the_students_own_while_another_command_holds_the_run(run, tmp_path):
    with open_run(run):
        files, said = exported(run, "reports", tmp_path / "reports.zip")
    own = [path for path in (run / "reports").glob("*/*") if path.suffix in (".html", ".txt")]
    assert files == {f"{path.parent.name}/{path.name}": path.read_bytes() for path in own}
    assert files["008/report.html"] != (run / "staff/008.html").read_bytes()
    assert "Absent (011): nothing was handed in" in said


@pytest.mark.parametrize(("options", "attempts"), [((), 1), (("--all-attempts",), 3)])
def test_submissions_are_read_back_to_the_same_class(run, workers, tmp_path, options, attempts):
    exported(run, "submissions", tmp_path / "work.zip", *options)
    workers.batch(tmp_path / "work.zip", tmp_path / "again")
    assert scores_in(tmp_path / "again") == scores_in(run)
    with read_run(run) as before, read_run(tmp_path / "again") as after:
        for old, new in zip(before.book.grades(), after.book.grades(), strict=True):
            for field in ("name", "student_id", "email", "group"):
                assert getattr(old.student, field) == getattr(new.student, field)
            assert set(old.student.known_as) == set(new.student.known_as)
        grade = after.book.grade("007")
    assert (len(grade.attempts), grade.attempt.file) == (attempts, "b.ipynb")
    assert grade.attempt.submitted_at == AT


def test_the_manifest_gives_the_times_and_runs_no_formula(run, tmp_path):
    files, _ = exported(run, "submissions", tmp_path / "work.zip", "--all-attempts")
    rows = read_rows(write_text(tmp_path / "m.csv", files["manifest.csv"].decode()))
    path = "submissions/007/attempt-2/b.ipynb"
    who = ["'=Sample One", "one@example.org", "", ""]
    assert rows[2][1:] == [*who, "2", "yes", f"{AT}", "no", path]
    assert files[path] == notebook(SOURCES[3]).encode()
    assert rows[-1][:2] == ["011", "Absent"]


def test_any_name_unpacks_in_place_and_is_read_back(workers, tmp_path):
    workers.batch(write_zip(tmp_path / "d.zip", {"a.py": SOURCES[3]}), tmp_path / "run")
    with open_run(tmp_path / "run") as held:
        held.book.students.enrol(Student(key) for key in ("A", "../b", "__MACOSX"))
        for key in ("A", "../b", "__MACOSX"):
            held.book.attempts.add_all([Upload(key, name, b"") for name in NAMES])
    files, _ = exported(tmp_path / "run", "submissions", tmp_path / "w.zip", "--all-attempts")
    plain = r"submissions/[\w-]+/attempt-\d/(?!NUL\.)\w[\w.]{0,70}"
    assert len({name.casefold() for name in files if re.fullmatch(plain, name)}) == 22
    with zipfile.ZipFile(tmp_path / "w.zip") as archive:
        archive.extractall(tmp_path / "unpacked/inside")
    workers.batch(tmp_path / "unpacked", tmp_path / "again")
    with read_run(tmp_path / "again") as again:
        assert [len(grade.attempts) for grade in again.book.grades()] == [1, 7, 7, 7]
    write_text(tmp_path / "unpacked/inside/grader-manifest.json", "{")
    with pytest.raises(GraderError, match="damaged"):
        workers.batch(tmp_path / "unpacked", tmp_path / "again")


@pytest.mark.parametrize("option", [["--all-attempts"], ["--class", 1], ["--template", __file__]])
def test_an_option_with_no_use_is_refused(run, tmp_path, option):
    said = invoke("export", run, "--to", "reports", "--out", tmp_path / "r", *option, fails=True)
    assert option[0] in said and not (tmp_path / "r").exists()


def test_a_runs_files_have_the_titles_of_the_attempts_language(workers, tmp_path):
    workers.batch(write_zip(tmp_path / "d.zip", {"a.py": SOURCES[2]}), run := tmp_path / "run")
    with open_run(run) as opened:
        opened.book.attempts.amend(opened.book.grade("a").attempt, lang="fr")
    workers.batch(tmp_path / "d.zip", run)
    with open_run(run) as opened:
        outline = opened.book.settings.outline
        parts = [replace(each, translations=(("fr", "Le maximum"),)) for each in outline.exercises]
        opened.book.settings.remember("outline", replace(outline, exercises=parts))
    invoke("adjust", run, "override", "a", 3, "--exercise", "biggest", "--reason", "Seen")
    for name in ("grade.txt", "report.html"):
        assert "Le maximum" in (run / "reports/a" / name).read_text("utf-8")

"""What users stored with a release opens whole in this one.

An archive here was written by the release that it is named after, and is never made again:

    course/   the example course
    work/     each assignment's handout, solved for sample-001; `sorting` for student-1
    run/      heuristic-search, with marks, an override, a penalty, an extension and an excuse.
              sample-004 handed in sample-001's file
    service/  `sorting` on a mock Canvas: student-1 is marked, and student-2 has an override
"""

import json
import tarfile
import zipfile
from contextlib import closing
from pathlib import Path

import jsonschema
import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

import grader
from grader.classroom.gradebook import Gradebook
from grader.classroom.gradebook.database import MIGRATIONS
from grader.course import Course
from grader.grading import Grader
from grader.service import outbox
from grader.service.context import Service, Settings
from grader.service.store import Store
from grader.service.tables import links, platforms
from grader.service.web import create_app
from grader.workers import open_workers
from tests.service.harness import Clock, Site
from tests.service.platforms import Canvas, on_loopback
from tests.support.classroom import grades_in, invoke, report_of, scores_in
from tests.support.course import COURSE
from tests.support.postgres import fresh_database, postgres_server


@pytest.fixture
def stored(tmp_path):
    with tarfile.open(Path(__file__).with_name("c9bb5ab.tar.xz")) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(tmp_path)
    return tmp_path


def graded(course, assignment, file, student):
    with Grader(course, course.assignment(assignment), allow_unconfined=True) as grading:
        return grading.grade(file, student)


@pytest.mark.parametrize(
    "assignment",
    ["uninformed-search", "heuristic-search", "heuristics-and-memory", "local-search", "review"],
)
def test_a_solved_handout_keeps_full_marks(stored, assignment):
    result = graded(COURSE, assignment, stored / f"work/{assignment}.ipynb", "sample-001")
    assert (result.score, result.flags) == (COURSE.assignment(assignment).points, [])
    assert all(answer.text for each in result.exercises for answer in each.written)


def test_a_course_verifies_releases_and_grades(stored):
    invoke("verify", "--course", stored / "course", "--ids", 1)
    invoke("release", "--course", stored / "course", "--out", stored / "handout")
    result = graded(
        Course(stored / "course"), "sorting", stored / "work/sorting.ipynb", "student-1"
    )
    assert (result.score, result.flags) == (12, [])


def test_a_run_keeps_its_grades_decisions_and_secret(stored):
    run = stored / "run"
    schema = json.loads((Path(grader.__file__).parent / "schemas/result.schema.json").read_bytes())
    jsonschema.validate(json.loads((run / "reports/sample-002/result.json").read_bytes()), schema)
    scores = scores_in(run)
    assert list(scores.values()) == ["104.5", "101.5", "94.05", "104.5", "excused"]
    scores["sample-004"] = "held"

    invoke("export", run, "--to", "csv", "--out", stored / "out.csv")
    assert scores_in(run) == scores
    assert {row["max_score"] for row in grades_in(run).values()} == {"107"}
    assert "Grade 101.5 / 107" in report_of(run, "sample-002")
    assert "Say more." in report_of(run, "sample-002")
    assert invoke("adjust", run, "log").count("Agreed") == 4

    assert "graded now: 4" in invoke("batch", "--jobs", 1, "--allow-unconfined", "--out", run)
    assert scores_in(run) == scores
    with closing(Gradebook(run / "gradebook.sqlite")) as gradebook:
        assert gradebook.find_class("class").settings.secret(COURSE) == COURSE.settings.secret


def test_a_service_is_exported_without_being_upgraded(stored):
    before = (stored / "service/gradebook.sqlite").read_bytes()
    invoke("export", stored / "service", "--to", "reports", "--out", stored / "reports.zip")
    with zipfile.ZipFile(stored / "reports.zip") as archive:
        assert "Grade: 12 / 14 so far" in archive.read("student-2/grade.txt").decode()
    assert (stored / "service/gradebook.sqlite").read_bytes() == before


def copy_to_postgresql(file, url):
    """The same rows, in the released schema."""
    old = sa.create_engine(f"sqlite:///{file}")
    new = sa.create_engine(sa.make_url(url).set(drivername="postgresql+psycopg"))
    with old.connect() as reading, new.begin() as writing:
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, reading.scalar(sa.text("SELECT * FROM alembic_version")))
        schema = sa.MetaData()
        schema.reflect(reading, only=lambda name, _schema: name != "alembic_version")
        for table in schema.sorted_tables:
            there = sa.Table(table.name, sa.MetaData(), autoload_with=writing)
            rows = reading.execute(table.select()).mappings().all()
            if rows:
                writing.execute(there.insert(), rows)
            if rows and "id" in table.c:
                sequence = sa.func.pg_get_serial_sequence(table.name, "id")
                writing.execute(sa.select(sa.func.setval(sequence, 1000)))
    old.dispose()
    new.dispose()


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, stored):
    if request.param == "sqlite":
        yield None
        return
    with postgres_server() as server, fresh_database(server) as url:
        copy_to_postgresql(stored / "service/gradebook.sqlite", url)
        yield url


def test_a_service_goes_on_with_its_keys_work_and_marks(stored, database, monkeypatch):
    data, course, lms = stored / "service", Course(stored / "course"), Canvas()
    keys = {each.name: each.read_bytes() for each in (data / "keys").iterdir()}
    with (
        closing(Store(data, database)) as store,
        closing(open_workers(course, 1, allow_unconfined=True)) as workers,
        on_loopback(lms.app) as port,
    ):
        lms.url = f"http://localhost:{port}"
        with store.transaction():
            store.run(platforms.update().values(issuer=lms.url, token_url=f"{lms.url}/token"))
            store.run(links.update().values(column_url=f"{lms.url}/items/link-1"))
        app = create_app(Service(course, Settings(data, "https://grader.test"), store))
        app.config.update(SERVER_NAME="grader.test", PREFERRED_URL_SCHEME="https")
        site = Site(app, lms, workers, Clock())
        monkeypatch.setattr(outbox, "time", site.clock)
        student, staff = (
            site.visit(each, assignment="sorting") for each in ("student-1", "staff-1")
        )
        assert "13.5 / 14" in student.read() and "Well put." in student.read("attempts/1")
        listed = staff.read("class/grades")
        assert "12 / 14" in listed and "Delivered 12 / 12" in listed
        record = staff.page_of("student-1")
        assert (
            staff.get(record + "/attempts/1/file").data
            == (stored / "work/sorting.ipynb").read_bytes()
        )

        site.visit("student-2", assignment="sorting")
        staff.act("class/grades", "resend")
        site.deliver()
        assert lms.grades == {"student-2": (12, 14)}  # That release sent 12 out of 12.
        staff.act("class/grades", "regrade")
        site.grade()
        staff.act(record, "resend")
        site.deliver()
        assert lms.grades == {"student-1": (13.5, 14), "student-2": (12, 14)}
    assert {each.name: each.read_bytes() for each in (data / "keys").iterdir()} == keys

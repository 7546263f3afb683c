from contextlib import closing
from datetime import datetime

import pytest
import sqlalchemy as sa

from grader.classroom.gradebook import (
    Gradebook,
    Outline,
    Student,
    Upload,
    decisions,
    marks,
    merging,
    tables,
)
from grader.classroom.policy import Policy
from grader.errors import GraderError
from tests.support.classroom import SOURCES
from tests.support.postgres import fresh_database, postgres_server


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    if request.param == "sqlite":
        yield tmp_path / "gradebook.sqlite"
        return
    with postgres_server() as server, fresh_database(server) as url:
        yield url


def test_a_term_reads_back_alike_from_either_database(location, workers):
    with closing(Gradebook(location)) as gradebook:
        inspector = sa.inspect(gradebook.engine)
        for table in tables.metadata.sorted_tables:
            migrated = {each["name"] for each in inspector.get_columns(table.name)}
            assert migrated == set(table.columns.keys())
        outline = Outline.of(workers.course.select())
        book = gradebook.open_class("lab", outline)
        book.students.enrol([Student("old"), Student("new", "Sample'); --")])
        gradebook.open_class("other", outline).students.enrol([Student("new")])
        content = f"{SOURCES[1]}why = 'One pass.'".encode()
        upload = Upload("old", "lab.py", content, datetime(2026, 3, 5, 0, 30))
        assert book.attempts.add(upload) == book.attempts.add(upload)
        jobs = book.results.jobs(book.results.stale("", "secret"), "", "secret")
        book.results.record([(job, workers.submit(job).result()) for job in jobs])
        marks.mark(book, "old", "biggest", "why", [2, 1], by="marker")
        decisions.set_policy(
            book, Policy(datetime(2026, 3, 4, 23, 59), "Europe/Paris", 0, 25), by="marker"
        )
        merging.merge(book, "old", "new")

    with closing(Gradebook(location)) as gradebook:
        book = gradebook.find_class("lab")
        [grade] = book.grades()
        assert (grade.score, grade.max_score, grade.days_late) == (3, 6, 1)
        assert book.results.stale("", "secret") == []
        assert (
            book.results.stale("changed", "secret")
            == book.results.stale("", "changed")
            == [grade.attempt.id]
        )
        assert [each.action for each in book.audit.events()] == ["mark", "policy", "merge"]
        assert gradebook.find_class("other").grade("new").status == "missing"


def test_a_newer_or_damaged_gradebook_is_refused(tmp_path):
    path = tmp_path / "gradebook.sqlite"
    with closing(Gradebook(path)) as gradebook, gradebook.transaction() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(GraderError, match="newer grader"):
        Gradebook(path)
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(GraderError, match="cannot be used"):
        Gradebook(path)

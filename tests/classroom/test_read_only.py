"""An archived run can be read, and is left exactly as it was."""

import os
import shutil
import stat
from contextlib import closing
from pathlib import Path

import pytest

from grader.classroom.gradebook import Gradebook, Student, decisions
from grader.classroom.run import CLASS, GRADEBOOK, shared_run
from grader.errors import GraderError
from tests.support.classroom import invoke, read_rows
from tests.support.term import Work, store_run


@pytest.fixture
def archived(tmp_path, monkeypatch):
    """Copied while it was open, so that its last change is still in SQLite's log."""
    run = store_run(tmp_path / "run", 10, [(Student("s1", "Sample", "s1"), [Work(4)])])
    with closing(Gradebook(run / GRADEBOOK)) as gradebook:
        decisions.override(gradebook.find_class(CLASS), "s1", 7, reason="Appeal", by="staff")
        copy = shutil.copytree(run, tmp_path / "old #1", ignore=shutil.ignore_patterns("*-shm"))
    for path in (*copy.iterdir(), copy):
        path.chmod(0o500)
    os.utime(copy, (0, 0))
    access = os.access

    def as_a_user(path, mode, **options):
        """Permissions do not bind root."""
        is_allowed = access(path, mode, **options)
        return is_allowed and (mode != os.W_OK or bool(Path(path).stat().st_mode & stat.S_IWUSR))

    monkeypatch.setattr(os, "access", as_a_user)
    yield copy
    assert copy.stat().st_mtime == 0, "a file was made in it"
    for path in (copy, *copy.iterdir()):
        path.chmod(0o700)


def test_its_grades_are_exported_and_totalled(archived, tmp_path):
    invoke("export", archived, "--to", "csv", "--out", tmp_path / "grades.csv")
    assert read_rows(tmp_path / "grades.csv")[1][-1] == "7"
    invoke("term", archived, "--out", tmp_path / "term.csv")
    assert read_rows(tmp_path / "term.csv")[1][-3] == "70"


def test_a_command_that_would_change_it_says_why_it_cannot(archived):
    assert "is read-only" in invoke("publish", archived, fails=True)
    with pytest.raises(GraderError, match="is read-only"), shared_run(archived):
        pass


def test_no_export_replaces_a_file_of_another_run(archived, tmp_path):
    out = tmp_path / "run" / GRADEBOOK
    assert "own files" in invoke("export", archived, "--to", "csv", "--out", out, fails=True)

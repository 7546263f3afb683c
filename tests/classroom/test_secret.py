import os
import zipfile

import pytest

from grader.classroom.run import open_run
from grader.course import Course
from grader.course.secret import PLACEHOLDER
from tests.support.classroom import invoke
from tests.support.sorting import SORTING


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    """Another user, or another machine."""
    return lambda name: monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / name))


def test_a_private_secret_is_made_on_first_use(move_to, tmp_path, monkeypatch):
    move_to("first")
    secret = Course().secret
    assert secret == Course().secret != PLACEHOLDER and len(secret) >= 32
    assert (
        os.name != "posix" or (tmp_path / "first/search-grader/secret").stat().st_mode & 0o77 == 0
    )
    move_to("second")
    assert Course().secret != secret
    assert SORTING.secret == SORTING.settings.secret
    monkeypatch.setenv("GRADER_SECRET", "given")
    assert Course().secret == SORTING.secret == "given"


def test_a_run_keeps_the_secret_that_it_began_with(move_to, tmp_path, run, monkeypatch):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/one.py").write_text("def bfs(problem):\n    return None\n")
    move_to("first")
    invoke("batch", tmp_path / "class", "--exercise", "bfs", "--jobs", 1, "--out", run)
    secret = Course().secret
    files = [each for each in run.rglob("*") if each.is_file()]
    [holder] = [each for each in files if secret.encode() in each.read_bytes()]
    assert os.name != "posix" or holder.stat().st_mode & 0o77 == 0
    move_to("second")
    assert "graded now: 0" in invoke("batch", "--out", run)
    with open_run(run) as opened:
        [job] = opened.book.results.jobs([1], "", opened.book.settings.secret(Course()))
    assert job.secret == secret
    monkeypatch.setenv("GRADER_SECRET", "given")
    assert "graded now: 1" in invoke("batch", "--jobs", 1, "--out", run)


def test_a_bundle_carries_the_secret_and_a_handout_does_not(move_to, tmp_path):
    def holds_it(path):
        with zipfile.ZipFile(path) as archive:
            return any(Course().secret.encode() in archive.read(n) for n in archive.namelist())

    move_to("first")
    invoke("bundle", "gradescope", "--exercise", "bfs", "--out", tmp_path / "bundle.zip")
    invoke("release", "--exercise", "bfs", "--out", tmp_path / "handout")
    [handout] = tmp_path.glob("handout/*.zip")
    assert holds_it(tmp_path / "bundle.zip") and not holds_it(handout)


@pytest.mark.parametrize("built_before", [False, True])
def test_nobody_else_on_the_machine_can_read_a_bundle(tmp_path, built_before):
    bundle = tmp_path / "bundle.zip"
    if built_before:
        bundle.touch()
        bundle.chmod(0o644)
    invoke("bundle", "vpl", "--exercise", "bfs", "--out", bundle)
    assert bundle.stat().st_mode & 0o777 == 0o600

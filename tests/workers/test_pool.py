import os
import signal
import time
from contextlib import closing

import pytest

from grader.errors import GraderError
from grader.workers import Job, grade_all
from grader.workers.pool import LocalPool
from grader.workers.retries import WorkerLost
from tests.support.classroom import SOURCES, kill_every_process, tiny_course


def job(score, file="lab.py", **fields):
    return Job(file=file, content=SOURCES[score].encode(), exercises=("biggest",), **fields)


def score(pool, job):
    return pool.submit(job).result(timeout=120).summary.score


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    course = tiny_course(tmp_path_factory.mktemp("course"))
    with closing(LocalPool(course, 2, allow_unconfined=True)) as opened:
        yield opened


def test_each_job_gets_its_own_result_and_few_wait_in_memory(pool):
    finished = []

    def jobs():
        for number in range(24):
            assert number - len(finished) <= pool.capacity
            yield job(number % 4, attempt=number)

    for each, outcome in grade_all(pool, jobs(), 3):
        finished.append((each.attempt, outcome.result.score))
    assert sorted(finished) == [(number, number % 4) for number in range(24)]


@pytest.mark.parametrize("name", ["../../lab.py", "C:\\work\\lab.py", "é" * 300 + ".py", "a\0.py"])
def test_any_file_name_is_graded(pool, name):
    assert score(pool, job(3, name)) == 3


def test_a_job_for_another_version_of_the_course_is_refused(pool):
    with pytest.raises(GraderError, match="another version"):
        score(pool, job(3, fingerprint="other"))


def test_a_worker_killed_while_idle_is_replaced_and_costs_no_try(pool):
    assert score(pool, job(1)) == 1
    for pid in pool.pids:
        os.kill(pid, signal.SIGKILL)
        os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    assert score(pool, job(2)) == 2


def test_a_worker_whose_channel_is_closed_drops_its_job_and_tidies_up(tmp_path, monkeypatch):
    """That is how Windows stops one, and how one learns on macOS that its parent has died."""
    course, begun = tiny_course(tmp_path / "course"), tmp_path / "begun"
    with (course.exercises_dir / "biggest/hidden_checks.py").open("a") as checks:
        checks.write(f"    open({str(begun)!r}, 'wb').close()\n    while True: pass\n")
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    with closing(LocalPool(course, 1, allow_unconfined=True)) as pool:
        future = pool.submit(job(3))
        while not begun.exists() and not future.done():
            time.sleep(0.01)
        assert any(temporary.iterdir())
        (child,) = (each.child for each in pool._processes)
        child.stdin.close()
        assert isinstance(future.exception(120), WorkerLost)
    assert not any(temporary.iterdir())


def test_a_job_that_kills_every_worker_is_not_a_zero(tmp_path):
    course = tiny_course(tmp_path)
    tries = kill_every_process(course, "biggest")
    with closing(LocalPool(course, 1, allow_unconfined=True)) as pool:
        [(_, outcome)] = grade_all(pool, [job(3, lang="fr")], 3)
    result = outcome.result
    assert tries() == 5
    assert (result.status, result.score, result.max_score) == ("error", None, 3)
    assert "zéro" in result.notes[0]
    assert "code 9" in result.staff_notes[0]
    assert pool.pids == []
    assert pool.submit(job(3)).cancelled()

import random
import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from grader.classroom.run import open_run
from tests.support.classroom import SOURCES, invoke, scores_in, write_zip
from tests.support.needs import need

SIZE = 60
WORK = {f"s{number:03}.py": SOURCES[number % 4] for number in range(SIZE)}
SCORES = {f"s{number:03}": str(number % 4) for number in range(SIZE)}


@pytest.fixture
def batch(tmp_path, workers):
    download = write_zip(tmp_path / "download.zip", WORK)

    def start(out, *extra, **options):
        command = [sys.executable, "-m", "grader", "batch", download, "--out", out, *extra]
        command += ["--course", workers.course.root, "--jobs", "2", "--allow-unconfined"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.Popen(command, **pipes, **options)

    return start


def finish(process, code=0):
    said, _ = process.communicate(timeout=300)
    assert process.returncode == code, said
    assert "Traceback" not in said
    return said


def contents(run):
    with closing(sqlite3.connect(run / "gradebook.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rows = sorted(database.iterdump())
    files = [each for each in run.rglob("*") if each.is_file() and "sqlite" not in each.name]
    return rows, {each.relative_to(run): each.read_bytes() for each in files}


def test_a_run_killed_again_and_again_ends_as_an_undisturbed_one(tmp_path, batch):
    finish(batch(calm := tmp_path / "calm"))
    run, rng = tmp_path / "run", random.Random(6)
    stages = [("gradebook.sqlite", 1)]
    stages += [("reports/*", count) for count in sorted(rng.sample(range(1, SIZE - 20), 2))]
    for pattern, count in stages:
        with batch(run) as process:
            while process.poll() is None and len(list(run.glob(pattern))) < count:
                time.sleep(0.002)
            process.kill()
        said = invoke("export", run, "--to", "csv", "--out", tmp_path / "out.csv", fails=True)
        assert "was interrupted" in said
    assert f"graded now: {SIZE}," not in finish(batch(run))
    assert scores_in(run) == SCORES
    assert contents(run) == contents(calm)


def test_a_second_command_on_the_folder_is_turned_away(tmp_path, batch, workers):
    workers.batch(tmp_path / "download.zip", run := tmp_path / "run")
    before = contents(run)
    with open_run(run):
        assert "Another grader command is working" in finish(batch(run, "--all"), code=1)
    assert contents(run) == before


def test_a_gradebook_that_cannot_grow_loses_nothing(tmp_path, batch, workers):
    run, half = tmp_path / "run", dict(list(WORK.items())[: SIZE // 2])
    workers.batch(write_zip(tmp_path / "half.zip", half), run)
    before = scores_in(run)

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    assert "Is the disk full?" in finish(batch(run, preexec_fn=little_room), code=1)
    assert scores_in(run) == before
    workers.batch(tmp_path / "download.zip", run)
    assert scores_in(run) == SCORES


def test_a_file_that_cannot_be_written_whole_stays_as_it_was(tmp_path, workers):
    need(Path("/dev/full").exists(), "this system has no /dev/full")
    workers.batch(write_zip(tmp_path / "a.zip", {"s001.py": SOURCES[1]}), run := tmp_path / "run")
    (run / ".grades.csv.part").symlink_to("/dev/full")
    override = ["adjust", run, "override", "s001", 2, "--reason", "Oral"]
    assert "grades.csv: No space left on device" in invoke(*override, fails=True)
    assert scores_in(run) == {"s001": "1"}
    invoke(*override)
    assert scores_in(run) == {"s001": "2"}

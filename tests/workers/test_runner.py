import os
import subprocess
import sys

import pytest

from grader.grading import Grader
from grader.notebooks import code_cell, notebook_bytes
from grader.submission import limits
from tests.support.classroom import SOURCES, tiny_course, write_zip

ON_A_FULL_DISK = """
import os, shutil, sys
from pathlib import Path
from grader.course import Course
from grader.workers.records import Job
from grader.workers.runner import Runner

runner, disk = Runner(Course(sys.argv[1]), allow_unconfined=True), Path(os.environ["TMPDIR"])
job = Job(file="lab.py", content=sys.argv[2].encode(), assignment="homework")
print(runner.run(job).summary.score)
(disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).free - int(sys.argv[3])))
runner.run(job)
"""


def test_bytes_get_the_result_of_the_same_file(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    notebook = notebook_bytes([code_cell(SOURCES[2])])
    files = {
        "lab.py": (SOURCES[1].encode(), 1),
        "lab.ipynb": (notebook, 2),
        "lab.zip": (write_zip(tmp_path / "a.zip", {"work/lab.py": SOURCES[3]}).read_bytes(), 3),
        "cut.ipynb": (notebook[:60], None),
        "large.py": (SOURCES[3].encode() + b"\n" * 5000, None),
    }
    course = tiny_course(tmp_path / "course")
    with Grader(course, course.select(), allow_unconfined=True) as grader:
        for name, (content, score) in files.items():
            (tmp_path / name).write_bytes(content)
            result = grader.grade_bytes(f"../{name}", content, "s1", "fr")
            assert result == grader.grade(tmp_path / name, "s1", "fr")
            assert (result.status, result.score) == ("graded" if score else "unreadable", score)


@pytest.mark.parametrize("free", [0, 40960])
def test_a_full_disk_refuses_the_job_so_that_no_good_result_is_replaced(tmp_path, free):
    (disk := tmp_path / "disk").mkdir()
    mounted = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=80m none "$0" && "$@"', disk]
    if subprocess.run(["env", *mounted, "true"], capture_output=True).returncode:
        pytest.skip("this user may not mount a disk of their own")
    course = tiny_course(tmp_path / "course")
    run = subprocess.run(
        [*mounted, sys.executable, "-c", ON_A_FULL_DISK, course.root, SOURCES[3], str(free)],
        env=os.environ | {"TMPDIR": str(disk)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert run.stdout == "3.0\n"
    assert f"GraderError: The disk that holds {disk} is full." in run.stderr

from contextlib import closing

import pytest

from grader.authoring.scaffolding import scaffold
from grader.course import Course
from tests.support.classroom import InProcess


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    """`biggest` is worth 3 points, and has nothing for a person to mark."""
    folder = tmp_path_factory.mktemp("workers")
    scaffold(folder / "course", "biggest")
    with closing(InProcess(Course(folder / "course"))) as opened:
        yield opened

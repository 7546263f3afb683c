import compileall
import shutil

import pytest

from grader.handout import handout_files
from grader.handout.folder import write_handout
from grader.handout.shipping import ENGINE
from tests.handout.students import python_with
from tests.support.cli import grader
from tests.support.course import COURSE


@pytest.fixture(scope="session")
def python(tmp_path_factory):
    requirements = (ENGINE / "handout/selfcheck/requirements.txt").read_text().splitlines()
    return python_with(tmp_path_factory.mktemp("python"), ["ipykernel", *requirements])


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    out = tmp_path_factory.mktemp("released")
    done = grader(
        "release", "--exercise", "astar", "--exercise", "heuristic_properties", "--out", out
    )
    assert done.returncode == 0, done.stderr
    compileall.compile_dir(out, quiet=1)
    return out


@pytest.fixture
def handout(released, tmp_path):
    return shutil.copytree(released, tmp_path / "devoir (1) [été]")


@pytest.fixture(scope="session")
def released_assignment(tmp_path_factory):
    out = tmp_path_factory.mktemp("assignment")
    write_handout(handout_files(COURSE, COURSE.select("heuristic-search"), "en"), out)
    return out


@pytest.fixture
def assignment(released_assignment, tmp_path):
    """The handout of a whole assignment, which has code, personal values, prose and practice."""
    return shutil.copytree(released_assignment, tmp_path / "heuristic search")

from contextlib import closing

import pytest

from tests.support.classroom import InProcess, tiny_course


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    """`biggest` is worth 3 points, and has nothing for a person to mark."""
    folder = tmp_path_factory.mktemp("workers")
    with closing(InProcess(tiny_course(folder / "course", written=False))) as opened:
        yield opened

import itertools

import pytest

from tests.support.classroom import workers, write_text, write_zip  # noqa: F401
from tests.support.sorting import sorting  # noqa: F401


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def hand_in(tmp_path, run, sorting):  # noqa: F811
    """Adds a download of these files to the run. `roster` is the text of one."""
    numbers = itertools.count()

    def hand_in(files, roster=None):
        download = write_zip(tmp_path / f"{next(numbers)}.zip", files)
        sorting.batch(download, run, roster and write_text(tmp_path / "roster.csv", roster))

    return hand_in

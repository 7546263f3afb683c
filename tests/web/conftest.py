import pytest

from tests.support.classroom import workers, write_text, write_zip  # noqa: F401
from tests.web.harness import opened


@pytest.fixture
def graded(tmp_path, workers):  # noqa: F811
    """Grades these files on the tiny course, as `grader batch` does. Returns the run's folder."""

    def graded(files, roster=None):
        download = write_zip(tmp_path / "download.zip", files)
        listed = roster and write_text(tmp_path / "roster.csv", roster)
        workers.batch(download, tmp_path / "run", listed)
        return tmp_path / "run"

    return graded


@pytest.fixture
def pages(graded, request):
    """The pages of a run of these files. See `Pages`."""

    def pages(files, roster=None):
        manager = opened(graded(files, roster))
        request.addfinalizer(lambda: manager.__exit__(None, None, None))
        return manager.__enter__()

    return pages

import os
import platform
import shutil
import tempfile
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.needs import need
from tests.windows import downloads
from tests.windows.wine import Windows

# Names a folder in which to keep the machine, so that the next run need not build anything again.
KEEP_IN = "GRADER_TEST_WINDOWS"
# Whichever test comes first also pays for the machine and for the WebAssembly component.
TIMEOUT_SECONDS = 600


def pytest_collection_modifyitems(items):
    """They go first, so that xdist gives them all to one worker and no other waits for it."""
    ours = {item for item in items if item.path.is_relative_to(Path(__file__).parent)}
    for item in ours:
        item.add_marker(pytest.mark.timeout(TIMEOUT_SECONDS))
    items.sort(key=lambda item: item not in ours)


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    """One machine for all of xdist's workers. The first sets it up and the last shuts it down."""
    need((platform.system(), platform.machine()) == ("Linux", "x86_64"), "not Linux on x86-64")
    for program in ("wine", "ld"):
        need(shutil.which(program), f"{program} is not on PATH")
    need(downloads.PYTHON.exists() or shutil.which("micromamba"), "micromamba is not on PATH")
    base = tmp_path_factory.getbasetemp()
    of_this_run = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    kept = os.environ.get(KEEP_IN)
    machine = Windows(Path(kept).resolve() if kept else of_this_run / "windows")
    lock = FileLock(of_this_run / "windows.lock")
    user = of_this_run / f"{os.getpid()}.windows-user"
    try:
        with lock:
            if not any(of_this_run.glob("*.windows-user")):
                downloads.download()
                machine.folder.mkdir(parents=True, exist_ok=True)
                machine.boot()
                machine.install()
            user.touch()
        yield machine
    finally:
        with lock:
            user.unlink(missing_ok=True)
            if not any(of_this_run.glob("*.windows-user")):
                machine.shut_down()
                if not kept:
                    shutil.rmtree(machine.folder, ignore_errors=True)


@pytest.fixture
def folder(windows):
    """An empty folder in the Windows user's home."""
    return Path(tempfile.mkdtemp(prefix="Été 2026 ", dir=windows.home))

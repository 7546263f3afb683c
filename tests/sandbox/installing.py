"""A copy of Python and the grader that a test may open or close to other users."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

import pytest

NOBODY = 65534
IS_ROOT = sys.platform == "linux" and os.geteuid() == 0
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")
root_only = pytest.mark.skipif(not IS_ROOT, reason="needs root on Linux")

_UNNEEDED = shutil.ignore_patterns(
    "*-packages", "test", "idlelib", "config-3*", "*.opt-?.pyc", "ensurepip", "lib2to3", "tkinter"
)


def _link_or_copy(source, target):
    try:
        os.link(os.path.realpath(source), target)
    except OSError:
        shutil.copy2(source, target)


class Installation:
    """The interpreter and the checkout may lie under a home that only root can enter."""

    def __init__(self, folder):
        self.folder = folder
        standard = Path(sysconfig.get_path("stdlib"))
        library = folder / standard.parent.name
        self._copy(standard, library / standard.name)
        for shared in standard.parent.glob("lib*.so*"):
            _link_or_copy(shared, library / shared.name)
        _link_or_copy(sys.executable, folder / "python")
        for name in ("grader", "click", "msgspec", "psutil"):
            self._copy(Path(find_spec(name).origin).parent, folder / "packages" / name)
        self._environment = {
            "PATH": os.defpath,
            "PYTHONHOME": str(folder),
            "PYTHONPATH": str(folder / "packages"),
            "LD_LIBRARY_PATH": str(library),
        }

    def _copy(self, source, target):
        shutil.copytree(source, target, ignore=_UNNEEDED, copy_function=_link_or_copy)

    def grader(self, *arguments, without="", ordinary=False, closed=False):
        self.folder.chmod(0o700 if closed else 0o755)
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if ordinary and IS_ROOT else {}
        return subprocess.run(
            [self.folder / "python", "-S", "-m", "grader", *arguments],
            env=self._environment | {"GRADER_SANDBOX_WITHOUT": without},
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=300,
            **user,
        )

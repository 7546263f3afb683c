"""Windows's own CPython and the wheels that the product needs there, kept in build/windows.

The tests fetch them when they are missing. `python -m tests.windows.downloads` does it ahead.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from packaging.requirements import Requirement

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

CHECKOUT = Path(__file__).parents[2]
FOLDER = CHECKOUT / "build" / "windows"
PYTHON = FOLDER / "python" / "python.exe"
WHEELS = FOLDER / "wheels"
VERSION = "3.12"
MARKERS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "python_version": VERSION,
    "python_full_version": f"{VERSION}.0",
}
# Whatever its --platform, pip reads the markers of the libraries' own requirements as on Linux.
MISSED_BY_PIP = ["colorama"]


def download():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with FileLock(FOLDER / "lock"):
        _fetch(
            PYTHON.parent,
            ["micromamba", "create", "--quiet", "--yes", "--platform=win-64", "-c", "conda-forge"],
            [f"python={VERSION}", "--prefix"],
        )
        _fetch(
            WHEELS,
            [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"],
            ["--platform=win_amd64", f"--python-version={VERSION}", *_requirements(), "--dest"],
        )


def _requirements():
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    listed = [*settings["project"]["dependencies"], *settings["build-system"]["requires"]]
    for requirement in map(Requirement, [*listed, *MISSED_BY_PIP]):
        if not requirement.marker or requirement.marker.evaluate(MARKERS):
            requirement.marker = None
            yield str(requirement)


def _fetch(folder, command, wanted):
    """Fills the folder, unless an earlier run finished filling it with the same things."""
    receipt = folder.with_suffix(".txt")
    if folder.exists() and receipt.exists() and receipt.read_text() == repr(wanted):
        return
    receipt.unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    done = subprocess.run([*command, *wanted, folder], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    receipt.write_text(repr(wanted))


if __name__ == "__main__":
    download()

"""A Windows machine under Wine, on which the product is installed from its wheel."""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path, PureWindowsPath
from subprocess import DEVNULL, PIPE

from tests.windows import downloads, wine_gaps

# So the home, the temporary folder, the cache and the venv all have a space and an accent.
USER = "Zoé Sample"
# Should pytest be killed, Wine ends by itself after this long.
IDLE_SECONDS = 300


class Windows:
    """Runs Windows programs. Paths are Linux's, and a `Path` among the arguments is translated."""

    def __init__(self, folder):
        self.folder = folder
        self.drive = folder / "prefix" / "drive_c"
        self.home = self.drive / "users" / USER
        self.venv = self.home / "grader venv"
        self.python = self.venv / "Scripts" / "python.exe"
        self.bare_python = downloads.PYTHON
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.drive.parent),
            # Only what explains a program that dies without a word.
            "WINEDEBUG": "-all,err+module,err+seh,err+virtual",
            "WINEDLLOVERRIDES": wine_gaps.SWITCHED_OFF,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": "file:///Z:" + downloads.WHEELS.as_uri().removeprefix("file://"),
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        }

    def path(self, path):
        """The name that a Windows program gives this path."""
        if path.is_relative_to(self.drive):
            return str(PureWindowsPath("C:/", path.relative_to(self.drive)))
        return str(PureWindowsPath("Z:", path) if path.is_absolute() else PureWindowsPath(path))

    def start(self, *command, cwd=None, env=None):
        """A running program. Python starts under Wine only if its streams are pipes."""
        return subprocess.Popen(
            ["wine", *map(self._word, command)],
            cwd=cwd or self.home,
            env=self.environment | {name: self._word(value) for name, value in (env or {}).items()},
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
        )

    def run(self, *command, cwd=None, env=None, typed=b"", status=0):
        """A finished program, which must exit with this status unless that is None."""
        with self.start(*command, cwd=cwd, env=env) as process:
            try:
                out, errors = map(_text, process.communicate(typed))
            finally:
                process.kill()
        assert status in (None, process.returncode), f"{process.returncode}\n{out}\n{errors}"
        return subprocess.CompletedProcess(command, process.returncode, out, errors)

    def grader(self, *arguments, **options):
        done = self.run(self.venv / "Scripts" / "grader.exe", *arguments, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def boot(self):
        new = not self.drive.exists()
        self.drive.parent.mkdir(exist_ok=True)
        self._control("wineserver", f"-p{IDLE_SECONDS}")
        # Wine's services start here, or they would keep the first program's pipes open.
        self._control("wineboot")
        if new:
            self.run("winecfg", "-v", "win10", cwd=self.drive)
            wine_gaps.add_bcrypt_primitives(self.drive / "windows" / "system32")
        wine_gaps.avoid_copy_file_2(self.bare_python.parent / "Lib")

    def install(self):
        if not self.venv.exists():
            self.run(self.bare_python, "-m", "venv", "--without-pip", self.venv)
        # Unpacking is ten times as fast as pip under Wine, which still checks that none is missing.
        pip = (self.bare_python.parent / "Lib" / "ensurepip" / "_bundled").glob("pip-*.whl")
        libraries = self.venv / "Lib" / "site-packages"
        for wheel in [*pip, *downloads.WHEELS.glob("*.whl")]:
            with zipfile.ZipFile(wheel) as archive:
                missing = [name for name in archive.namelist() if not (libraries / name).exists()]
                archive.extractall(libraries, missing)
        wine_gaps.avoid_process_times(libraries)
        for earlier in [*libraries.glob("grader"), *libraries.glob("search_grader-*")]:
            shutil.rmtree(earlier)
        with tempfile.TemporaryDirectory(dir=self.folder) as built:
            build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", built]
            # Hatchling is pure Python, so the copy that was unpacked for Windows runs here too.
            tools = os.environ | {"PYTHONPATH": str(libraries)}
            subprocess.run(build, cwd=downloads.CHECKOUT, env=tools, check=True)
            install = ["-m", "pip", "install", "--no-compile", *Path(built).iterdir()]
            self.run(self.python, *install, env=wine_gaps.FOR_PIP)

    def shut_down(self):
        """Ends every process of this machine, and of no other."""
        self._control("wineserver", "-k")
        self._control("wineserver", "-w")

    def _control(self, *command):
        subprocess.run(command, env=self.environment, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)

    def _word(self, word):
        return self.path(word) if isinstance(word, Path) else str(word)


def _text(output):
    """Python writes to a pipe in the machine's code page, unless the program chooses UTF-8."""
    try:
        text = output.decode("utf-8")
    except UnicodeDecodeError:
        text = output.decode("cp1252", "replace")
    return text.replace("\r\n", "\n")

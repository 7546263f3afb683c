"""Starts a child interpreter that knows nothing of the grader's environment."""

from __future__ import annotations

import marshal
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.sandbox.child.scratch import MATERIAL_LIST
from grader.sandbox.packages import locate

# Imported once, as so many submissions would.
COMMON = ("collections", "dataclasses", "heapq", "itertools", "math", "typing")
# What the interpreter itself may need in order to start.
INHERITED: tuple[str, ...] = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
# On Windows, platform.machine() is empty without it, and Wasmtime will not load.
INHERITED += ("PROCESSOR_ARCHITECTURE",)

# On Windows, a virtual environment's python.exe only starts this one, under another process id.
PYTHON = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable

BOOT = """\
import sys
sys.modules["_wmi"] = None  # grader/__init__.py says why
settings = {settings!a}
standard = [entry for entry in sys.path if entry]
sys.path[:] = standard + settings["boot"]
from {module} import main
sys.path[:] = standard
sys.path_importer_cache.clear()  # it has listed the folder that may hold the grader
main(settings)
"""


def shared_settings(
    libraries: Sequence[Path],
    offered: Mapping[str, str],
    layers: Sequence[str],
    guard_accidents: bool,
) -> dict[str, Any]:
    packages = {**offered, **{each.name: str(each.resolve()) for each in libraries}}
    return {
        "boot": [str(Path(__file__).parent), str(Path(locate("msgspec") or "").parent)],
        "packages": packages,
        "libraries": [each.name for each in libraries],
        "preload": list(COMMON),
        "guard_accidents": guard_accidents,
        "layers": list(layers),
    }


def make_folders() -> dict[str, str]:
    folder = Path(tempfile.mkdtemp(prefix="grader-sandbox-")).resolve()
    (folder / "student-home").mkdir(mode=0o700)
    return {"folder": str(folder), "scratch": str(folder / "student-home")}


def list_material(folder: str, material: Mapping[str, Path]) -> None:
    """Tells the child which files to copy. The list may be too long for its command line."""
    sources = {name: str(path.absolute()) for name, path in material.items()}
    if sources:
        Path(folder, MATERIAL_LIST).write_bytes(marshal.dumps(sources))


def launch(module: str, settings: dict[str, Any], **options: Any) -> subprocess.Popen[bytes]:
    scratch = settings["scratch"]
    environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR"), scratch),
        **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        "MALLOC_ARENA_MAX": "1",  # an arena for each thread would eat the address space
        "MPLBACKEND": "Agg",
        "MPL_IGNORE_SYSTEM_FONTS": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
    }
    boot = BOOT.format(settings=settings | {"grader": os.getpid()}, module=module)
    # Ctrl-C is for the grader alone. A child that it ended would look like a student's crash.
    options["start_new_session"] = True
    options["creationflags"] = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    return subprocess.Popen([PYTHON, "-S", "-c", boot], env=environment, cwd=scratch, **options)

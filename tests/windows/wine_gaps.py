"""Everything by which the tests make up for what Windows 10 has and Wine 8 lacks."""

import subprocess

# The first two would ask to download .NET and a browser.
SWITCHED_OFF = "mscoree,mshtml,winedbg.exe,winemenubuilder.exe="
# Wine's WMI crashes a Python that asks it. The grader must never ask, but pip does.
FOR_PIP = {"WINEDLLOVERRIDES": f"wbemprox,{SWITCHED_OFF}"}

FORWARDER = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
NO_COPY_FILE_2 = """
vars(_winapi).pop("CopyFile2", None)
"""
NO_PROCESS_TIMES = """
def _refuse(pid):
    raise PermissionError(None, "Wine would answer for the wrong process", None, 5)

cext.proc_times = _refuse
"""


def add_bcrypt_primitives(system32):
    """Whatever is written in Rust takes its random seeds from this library."""
    definition = system32 / "bcryptprimitives.def"
    definition.write_text(FORWARDER)
    link = ["ld", "-m", "i386pep", "--shared", "--entry=0", definition]
    subprocess.run([*link, "-o", definition.with_suffix(".dll")], check=True)


def avoid_copy_file_2(standard_library):
    """Calling it ends the process. Without it, shutil copies as it did before Python 3.12."""
    _append(standard_library / "shutil.py", NO_COPY_FILE_2)


def avoid_process_times(libraries):
    """Asked for another process's CPU time, Wine gives the caller's.

    Its list of all processes is right, and psutil turns to that when it is refused.
    """
    _append(libraries / "psutil" / "_pswindows.py", NO_PROCESS_TIMES)


def _append(path, addition):
    source = path.read_text(encoding="utf-8")
    if not source.endswith(addition):
        path.unlink()  # it may be a hard link into micromamba's cache
        path.write_text(source + addition, encoding="utf-8")

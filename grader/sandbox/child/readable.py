"""The files that student code may read: what importing needs, and no more."""

from __future__ import annotations

import os
import stat
import sys

# The first two may hold the grader. The rest are large, and of no use to a submission.
NOT_STANDARD = {"site-packages", "dist-packages", "test", "idlelib", "ensurepip", "lib2to3"}
SYSTEM_FILES = (
    *("/etc/ld.so.cache", "/etc/localtime", "/dev/urandom", "/dev/random", "/dev/zero"),
    *("/usr/share/zoneinfo", "/usr/share/fonts", "/usr/share/matplotlib", "/etc/matplotlibrc"),
)


def standard_library() -> list[str]:
    """Entry by entry, because site-packages often lies inside its folder."""
    paths = []
    for folder in filter(os.path.exists, sys.path):
        if os.path.isdir(folder) and (names := os.listdir(folder)) and "os.py" in names:
            paths += [os.path.join(folder, name) for name in names if name not in NOT_STANDARD]
        else:
            paths.append(folder)
    return paths


def shared_libraries(packages: list[str]) -> list[str]:
    """What extension modules link against: the system's, Python's own and those in wheels."""
    with open("/proc/self/maps") as maps:
        mapped = {line.split(maxsplit=5)[-1].strip() for line in maps}
    system = {os.path.dirname(path) for path in mapped if "/libc." in path or "/libc-" in path}
    system |= {"/usr/lib"} if any("/ld-musl" in path for path in mapped) else set()
    others = {
        os.path.join(sys.base_prefix, "lib"),
        *os.environ.get("LD_LIBRARY_PATH", "").split(":"),
    }
    paths = []
    for folder in filter(os.path.isdir, system | others):
        if folder in system and folder.endswith("-linux-gnu"):
            paths.append(folder)
        else:  # it may hold anything else too
            paths += [os.path.join(folder, name) for name in os.listdir(folder) if ".so" in name]
    for package in packages:
        folder, name = os.path.split(package)
        for wheel in ("pillow", "Pillow") if name == "PIL" else (name,):
            paths.append(os.path.join(folder, f"{wheel}.libs"))
    return paths


def closed_to_others(path: str) -> bool:
    """Whether permissions alone keep an unrelated user from reading it."""
    path = os.path.realpath(path)
    mode = os.stat(path).st_mode
    if not stat.S_ISDIR(mode):
        if not mode & stat.S_IROTH:
            return True
        path = os.path.dirname(path)
    while os.stat(path).st_mode & stat.S_IXOTH:
        if path == os.sep:
            return False
        path = os.path.dirname(path)
    return True

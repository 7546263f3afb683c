"""Confines student code on Linux.

The rules are prepared once in the warm process, and each keeper applies them to itself.
"""

from __future__ import annotations

import errno
import os
import resource
import signal
from contextlib import suppress
from typing import Any, NoReturn

from . import landlock, linux, readable, scratch, seccomp
from .imports import PackageFinder
from .quotas import MAX_DESCRIPTORS, MAX_FILE_BYTES, MAX_TASKS

# An ordinary user's other programs count towards the same limit, and they come and go.
SHARED_MARGIN = 128
# A keeper, its worker, and one more for the moment when a worker is being replaced.
MAX_PROCESSES = 3
SECURE_NO_SETUID_FIXUP = 4


class Confinement:
    def __init__(self, settings: dict[str, Any], finder: PackageFinder) -> None:
        self.folder, self.scratch = settings["folder"], settings["scratch"]
        self.uid: int | None = settings["uid"]
        self.capabilities = 0
        packages = list(finder.paths.values())
        standard = readable.standard_library()
        self._prepare_landlock(standard, packages, finder)
        if self.uid:
            os.chmod(self.folder, 0o711)
            os.chown(self.scratch, self.uid, self.uid)
        machine = os.uname().machine
        self.keeper_filter = seccomp.Filter(seccomp.keeper_rules(machine))
        self.worker_filter = seccomp.Filter(seccomp.worker_rules(machine))
        linux.prctl(linux.PR_SET_NO_NEW_PRIVS, 1)
        linux.prctl(linux.PR_SET_CHILD_SUBREAPER, 1)
        # If the machine runs out of memory, the sandbox goes before the grader.
        with suppress(OSError), open("/proc/self/oom_score_adj", "w") as score:
            score.write("1000")
        # A fork of student code would answer on the same channel, so say no politely.
        os.fork = _refuse

    def _prepare_landlock(
        self, standard: list[str], packages: list[str], finder: PackageFinder
    ) -> None:
        libraries = readable.shared_libraries(packages)
        self.rules = landlock.ruleset(
            [*standard, *packages, *libraries, *readable.SYSTEM_FILES], [self.scratch, os.devnull]
        )
        # The standard library's folder cannot be listed, so its modules are found by name too.
        for path in standard:
            finder.paths.setdefault(os.path.basename(path).removesuffix(".py"), path)
        needed = (os.__file__, os.path.dirname(self.folder), *packages)
        if self.uid and any(map(readable.closed_to_others, needed)):
            # This passes closed folders on the way, while Landlock still decides what opens.
            searching = linux.capabilities() & linux.CAP_DAC_READ_SEARCH
            self.capabilities = searching or linux.CAP_DAC_OVERRIDE
            linux.prctl(linux.PR_SET_KEEPCAPS, 1)
            with suppress(OSError):  # for os.access to agree with open
                linux.prctl(linux.PR_SET_SECUREBITS, SECURE_NO_SETUID_FIXUP)

    def confine_keeper(self, files: dict[str, bytes]) -> None:
        tasks = MAX_TASKS if self.uid else _tasks_on_machine() + SHARED_MARGIN
        if self.uid:
            os.setgroups([])
            os.setresgid(self.uid, self.uid, self.uid)
            os.setresuid(self.uid, self.uid, self.uid)
        linux.keep_only_capabilities(self.capabilities)
        linux.prctl(linux.PR_SET_PDEATHSIG, signal.SIGKILL)
        landlock.restrict(self.rules)
        scratch.fill(files)
        _lower(resource.RLIMIT_NPROC, tasks)
        _lower(resource.RLIMIT_NOFILE, MAX_DESCRIPTORS)
        _lower(resource.RLIMIT_FSIZE, MAX_FILE_BYTES)
        self.keeper_filter.install()

    def confine_worker(self) -> None:
        linux.prctl(linux.PR_SET_PDEATHSIG, signal.SIGKILL)
        self.worker_filter.install()

    def limit_processes(self, keeper: int) -> None:
        """Ends a keeper that has forked too often, as each process gets its own memory limit."""
        members = 0
        for name in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError):
                members += os.getpgid(int(name)) == keeper
        if members > MAX_PROCESSES:
            os.killpg(keeper, signal.SIGKILL)


def _refuse() -> NoReturn:
    raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))


def _lower(kind: int, limit: int) -> None:
    hard = resource.getrlimit(kind)[1]
    limit = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
    resource.setrlimit(kind, (limit, limit))


def _tasks_on_machine() -> int:
    """At least this user's, even those in other containers, which /proc does not list."""
    with open("/proc/loadavg", "rb") as load:
        return int(load.read().split()[3].partition(b"/")[2])

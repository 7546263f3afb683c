"""Hands out a session for each submission, from processes that are kept warm."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

from grader.sandbox import layers
from grader.sandbox.child.standins import STAND_INS
from grader.sandbox.launch import shared_settings
from grader.sandbox.link import Host
from grader.sandbox.material import helper_modules, import_lines
from grader.sandbox.packages import DEFAULT, import_names, offered
from grader.sandbox.records import Limits, SandboxError
from grader.sandbox.session import Session
from grader.submission.program import Program

Modules = tuple[str, ...]

# These take up to a second to import, so submissions that use them share a warm process of their
# own. The import then counts against neither their time nor their memory.
HEAVY: dict[str, Modules] = {
    "matplotlib|pylab|mpl_toolkits": (
        "numpy.random",
        "matplotlib.pyplot",
        "matplotlib.backends.backend_agg",
    ),
    "numpy": ("numpy.random",),
}


class Sandbox:
    """Runs submissions in other processes. Entering it starts one, and does not wait for it.

    `libraries` are the folders of the packages that students import, where drivers live too.
    `packages` are the other libraries that they may import, where installed: by default, NumPy and
    Matplotlib. `guard_accidents` keeps unconfined code from changing the machine by accident.
    `material` holds the course's files that each program finds in its working folder, by name.
    """

    def __init__(
        self,
        libraries: Sequence[Path] | None,
        confined: bool = True,
        packages: Sequence[str] | None = None,
        guard_accidents: bool = False,
        material: Mapping[str, Path] | None = None,
    ) -> None:
        in_force = layers.available() if confined else ()
        if confined and not in_force:
            raise SandboxError("Student code cannot be confined here: run `grader doctor`.")
        own = libraries or ()
        for library in own:
            if not library.is_dir():
                raise SandboxError(f"The student library {library} is not a folder.")
        self.isolation = "+".join(in_force) or "none"
        self._settings = shared_settings(own, offered(packages), in_force, guard_accidents)
        self._material = material or {}
        self._settings["helpers"] = helpers = helper_modules(self._material)
        self._imported_by_helpers = import_lines(self._material)
        self.libraries = {*self._settings["packages"], *STAND_INS, *helpers}
        self._heavy = dict(HEAVY)
        if names := packages and import_names([p for p in packages if p not in DEFAULT]):
            self._heavy[rf"\b({'|'.join(names)})\b"] = tuple(names)
        self._hosts: list[Host] = []
        self._idle: dict[Modules, list[Host]] = {}

    def __enter__(self) -> Sandbox:
        if not self._hosts:
            self._idle[()] = [self._new_host(())]
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._idle = {}
        while self._hosts:
            self._hosts.pop().close()

    def load(self, program: Program, limits: Limits) -> Session:
        """Sessions that are open at the same time each get a warm process of their own."""
        modules = self._heavy_imports(program)
        idle = self._idle.setdefault(modules, [])
        try:
            host = idle.pop()
        except IndexError:
            host = self._new_host(modules)
        try:
            return Session(host, program, limits, idle.append)
        except BaseException:
            self._hosts.remove(host)
            host.close()
            raise

    def _heavy_imports(self, program: Program) -> Modules:
        statements = chain(program.statements, *program.modules.values())
        lines = (line for each in statements for line in each.source.split("\n"))
        own = (line for line in lines if "import" in line)
        importing = "\n".join(chain(own, self._imported_by_helpers))
        found = (modules for names, modules in self._heavy.items() if re.search(names, importing))
        return tuple(dict.fromkeys(chain(*found)))

    def _new_host(self, modules: Modules) -> Host:
        settings = self._settings | {
            "preload": [*self._settings["preload"], *modules],
            "uid": layers.spare_uid() if "uid" in self._settings["layers"] else None,
        }
        host: Host
        try:
            if layers.can_fork():
                from grader.sandbox.forking import ForkingHost

                host = ForkingHost(settings, self._material)
            else:
                from grader.sandbox.spawning import SpawningHost

                host = SpawningHost(settings, self._material)
        except OSError as error:
            raise SandboxError(f"The sandbox did not start: {error}") from error
        self._hosts.append(host)
        return host

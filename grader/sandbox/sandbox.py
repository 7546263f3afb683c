"""Hands out a session for each submission, from processes that are kept warm."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from grader.sandbox import layers
from grader.sandbox.levels import NONE, WASM, ChildSettings, Level, confined_levels
from grader.sandbox.link import Host
from grader.sandbox.material import helper_modules, import_lines
from grader.sandbox.packages import DEFAULT, import_names, offered
from grader.sandbox.records import Limits, SandboxError, UnusableLibrary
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


def prepare() -> None:
    """Builds what this machine's usual level needs, so that many workers do not wait for it."""
    if not layers.available() and layers.has_wasm():
        from grader.sandbox.wasm.cache import built

        built()


class Sandbox:
    """Runs submissions in other processes. Entering it starts one, and does not wait for it.

    `libraries` are the folders of the packages that students import, where drivers live too.
    `packages` are the other libraries that they may import, where installed: by default, NumPy and
    Matplotlib. `guard_accidents` keeps unconfined code from changing the machine by accident.
    `material` holds the course's files that each program finds in its working folder, by name.

    Each program runs at the first of `levels` whose Python is new enough. `isolation` is the first
    level's. `libraries` are all that the course offers, though WebAssembly may lack some of them.
    """

    def __init__(
        self,
        libraries: Sequence[Path] | None,
        confined: bool = True,
        packages: Sequence[str] | None = None,
        guard_accidents: bool = False,
        material: Mapping[str, Path] | None = None,
        allow_unconfined: bool = False,
    ) -> None:
        if confined and not layers.can_confine():
            raise SandboxError("Student code cannot be confined here: run `grader doctor`.")
        own = libraries or ()
        for library in own:
            if not library.is_dir():
                raise SandboxError(f"The student library {library} is not a folder.")
        self._material = material or {}
        self._imported_by_helpers = import_lines(self._material)
        helpers = helper_modules(self._material)
        settings = ChildSettings(own, offered(packages), helpers, guard_accidents)
        self.levels = confined_levels(settings) if confined else [Level(NONE, settings)]
        self._native = Level(NONE, settings._replace(guard_accidents=True))
        self.isolation, self.libraries = self.levels[0].name, self._native.libraries
        self.newest_python = max(level.python for level in self.levels)
        self.may_run_natively = (
            allow_unconfined and self.isolation == WASM and not layers.is_wasm_chosen()
        )
        self._heavy = dict(HEAVY)
        if names := packages and import_names([p for p in packages if p not in DEFAULT]):
            self._heavy[rf"\b({'|'.join(names)})\b"] = tuple(names)
        self._hosts: list[Host] = []
        self._idle: dict[tuple[str, Modules], list[Host]] = {}

    def __enter__(self) -> Sandbox:
        if not self._hosts:
            self._idle[self.isolation, ()] = [self._new_host(self.levels[0], ())]
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._idle = {}
        while self._hosts:
            self._hosts.pop().close()

    @contextmanager
    def natively(self) -> Iterator[None]:
        """What is loaded meanwhile is not confined, and so has all that WebAssembly lacks."""
        if not self.may_run_natively:
            raise SandboxError("Student code may not run unconfined here.")
        usual, self.levels = self.levels, [self._native]
        try:
            yield
        finally:
            self.levels = usual

    def load(self, program: Program, limits: Limits) -> Session:
        """Sessions that are open at the same time each get a warm process of their own."""
        level = next((each for each in self.levels if each.python >= program.python), None)
        level = level or self.levels[0]
        heavy = self._heavy_imports(program)
        modules = tuple(name for name in heavy if name.partition(".")[0] in level.libraries)
        idle = self._idle.setdefault((level.name, modules), [])
        try:
            host = idle.pop()
        except IndexError:
            host = self._new_host(level, modules)
        try:
            return Session(host, level, program, limits, idle.append)
        except BaseException as error:
            self._hosts.remove(host)
            host.close()
            if not (isinstance(error, UnusableLibrary) and self.may_run_natively):
                raise
        self.levels = [self._native]
        return self.load(program, limits)

    def _heavy_imports(self, program: Program) -> Modules:
        statements = chain(program.statements, *program.modules.values())
        lines = (line for each in statements for line in each.source.split("\n"))
        own = (line for line in lines if "import" in line)
        importing = "\n".join(chain(own, self._imported_by_helpers))
        found = (modules for names, modules in self._heavy.items() if re.search(names, importing))
        return tuple(dict.fromkeys(chain(*found)))

    def _new_host(self, level: Level, modules: Modules) -> Host:
        settings = level.settings | {
            "preload": [*level.settings["preload"], *modules],
            "uid": layers.spare_uid() if "uid" in level.settings["layers"] else None,
        }
        host: Host
        try:
            if level.name == WASM:
                from grader.sandbox.wasm.host import WasmHost

                host = WasmHost(settings, self._material)
            elif layers.can_fork():
                from grader.sandbox.forking import ForkingHost

                host = ForkingHost(settings, self._material)
            else:
                from grader.sandbox.spawning import SpawningHost

                host = SpawningHost(settings, self._material)
        except OSError as error:
            raise SandboxError(f"The sandbox did not start: {error}") from error
        self._hosts.append(host)
        return host

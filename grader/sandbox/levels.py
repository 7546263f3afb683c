"""The ways in which this machine can run student code, and what each of them offers it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from grader.sandbox import layers
from grader.sandbox.child.standins import STAND_INS
from grader.sandbox.launch import shared_settings
from grader.sandbox.packages import is_pure
from grader.submission.program import OWN_PYTHON

WASM, NONE = "wasm", "none"
WASM_PYTHON = (3, 14)


class ChildSettings(NamedTuple):
    """See `Sandbox`. `packages` and `helpers` are paths, by the names that import them."""

    libraries: Sequence[Path]
    packages: Mapping[str, str]
    helpers: Mapping[str, str]
    guard_accidents: bool


class Level:
    """`name` is what `result.json` gives as `isolation`."""

    def __init__(self, name: str, given: ChildSettings) -> None:
        self.name, self._given = name, given
        self.python: tuple[int, int] = WASM_PYTHON if name == WASM else OWN_PYTHON

    @cached_property
    def settings(self) -> dict[str, Any]:
        """For the child. They are worked out late, as most levels are never used."""
        libraries, packages, helpers, guard_accidents = self._given
        if self.name == WASM:
            packages = {name: path for name, path in packages.items() if is_pure(path)}
        in_force = () if self.name in (WASM, NONE) else self.name.split("+")
        shared = shared_settings(libraries, packages, in_force, guard_accidents)
        return shared | {"helpers": helpers}

    @cached_property
    def libraries(self) -> set[str]:
        """What student code can import, beyond the standard library."""
        return {*self.settings["packages"], *STAND_INS, *self.settings["helpers"]}


def confined_levels(settings: ChildSettings) -> list[Level]:
    """The best comes first."""
    names = ["+".join(layers.available()), WASM if layers.has_wasm() else ""]
    return [Level(name, settings) for name in names if name]

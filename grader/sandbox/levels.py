"""The ways in which this machine can run student code, and what each of them offers it."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from grader.sandbox import layers
from grader.sandbox.child.standins import STAND_INS
from grader.sandbox.launch import shared_settings
from grader.sandbox.packages import is_pure, offered

WASM, NONE = "wasm", "none"
WASM_PYTHON = (3, 14)


class Level:
    """`name` is what `result.json` gives as `isolation`."""

    def __init__(self, name: str, settings: Callable[[], dict[str, Any]]) -> None:
        self.name, self._settings = name, settings
        self.python: tuple[int, int] = WASM_PYTHON if name == WASM else sys.version_info[:2]

    @cached_property
    def settings(self) -> dict[str, Any]:
        """For the child. They are worked out late, as most levels are never used."""
        return self._settings()

    @cached_property
    def libraries(self) -> set[str]:
        """What student code can import, beyond the standard library."""
        return {*self.settings["packages"], *STAND_INS, *self.settings["helpers"]}


def offered_levels(
    libraries: Sequence[Path],
    packages: Sequence[str] | None,
    helpers: Mapping[str, str],
    confined: bool,
    allow_unconfined: bool,
    guard_accidents: bool,
) -> list[Level]:
    """The best comes first."""
    installed = offered(packages)

    def settings(in_force: Sequence[str] = (), is_wasm: bool = False) -> dict[str, Any]:
        usable = {name: path for name, path in installed.items() if not is_wasm or is_pure(path)}
        return shared_settings(libraries, usable, in_force, guard_accidents) | {"helpers": helpers}

    levels = []
    if in_force := layers.available() if confined else ():
        levels.append(Level("+".join(in_force), partial(settings, in_force)))
    if confined and layers.has_wasm():
        levels.append(Level(WASM, partial(settings, is_wasm=True)))
    if not levels or (allow_unconfined and not in_force and not layers.is_wasm_chosen()):
        levels.append(Level(NONE, settings))
    return levels

"""Confines a keeper."""

from __future__ import annotations

from typing import Any

from .imports import PackageFinder


class Confinement:
    def __init__(self, settings: dict[str, Any], finder: PackageFinder) -> None:
        self.layers = settings["layers"]

    def enter(self) -> None:
        pass

    def seal(self) -> None:
        pass

    def tighten(self) -> None:
        pass

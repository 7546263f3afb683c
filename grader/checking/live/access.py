"""What one check has reached of the student's globals, by `student[name]` or from a test cell."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from grader.checking.failures import Failure
from grader.checking.live.bridge import Bridge, Guest
from grader.checking.live.cells import Cells


class Access:
    """`fetched` lists the names that were asked for. `values` describes those that hold data."""

    def __init__(
        self,
        guest: Guest,
        kinds: Mapping[str, str],
        answers: Collection[str],
        hidden_files: Collection[str] | None,
    ) -> None:
        """`kinds` is of this exercise's answers, and `answers` has the whole assignment's.

        `hidden_files` is None unless the check runs in a working folder of its own.
        """
        self.bridge = Bridge(guest, hidden_files or ())
        self.bridge.classes = {name for name, kind in kinds.items() if kind == "class"}
        self.fetched: list[str] = []
        self.values: dict[str, object] = {}
        self._kinds, self._answers, self._has_folder = kinds, answers, hidden_files is not None
        self._cells: Cells | None = None

    @property
    def cells(self) -> Cells:
        self._cells = self._cells or Cells(self.bridge, self.fetch, self._answers, self._has_folder)
        return self._cells

    def fetch(self, name: str) -> tuple[Any, ...]:
        self.fetched += [name] * (name not in self.fetched)
        # A class that is handed in for a function must not get to compare its own results.
        if name[:1].isupper() and name not in self._kinds:
            self.bridge.classes.add(name)
        found = self.bridge.get(name)
        if found and not callable(found[0]):
            self.values.setdefault(name, self.bridge.last_reply)
        return found

    def lacked(self, error: BaseException) -> str:
        """The student's global that a test cell needed in vain, if that is what it raised for."""
        name = error.name if type(error) is NameError else None
        return name if name and self._cells and name in self._cells.lacked else ""

    def own_failure(self, error: BaseException) -> Failure | None:
        """The failure of the student's own code that lies behind this error, if one does."""
        return self.bridge.fatal or self.bridge.failure_for(error)

    def close(self) -> None:
        self.bridge.close()
        if self._cells:
            self._cells.close()

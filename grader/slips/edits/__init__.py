"""The small edits that might undo a slip, likeliest first."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import chain

from grader.slips.draft import Draft
from grader.slips.edits import additions, borrowing, definitions, expressions, repeats, statements
from grader.slips.edits.borrowing import RightCode
from grader.slips.lines import Edit, Later

__all__ = ["EditQueue", "RightCode"]

_MOST_WRITTEN = 100_000


class EditQueue:
    """Edits of what the failing run went through.

    `written` counts those made so far, which is more than have been taken.
    """

    def __init__(self, draft: Draft, right: Sequence[RightCode]) -> None:
        self._waiting: list[tuple[float, int, Edit | Later]] = []
        self._taken: set[object] = set()
        self._extra: Mapping[int, float] = {}
        self.written = 0
        own = (
            each.edits(draft) for each in (expressions, statements, definitions, additions, repeats)
        )
        self._add(chain(*own, borrowing.edits(draft, right)))

    def take(self, count: int, dearest: float) -> list[Edit]:
        found: list[Edit] = []
        while self._waiting and len(found) < count and self._waiting[0][0] <= dearest:
            if self.written > _MOST_WRITTEN:
                break
            edit = heappop(self._waiting)[2]
            if isinstance(edit, Later):
                self._add(edit.edits)
                continue
            key = edit.start, edit.stop, edit.gap, *(line[:2] for line in edit.new)
            if key not in self._taken:
                self._taken.add(key)
                found.append(edit)
        return found

    def weigh(self, extra: Mapping[int, float]) -> None:
        """From now on, an edit that starts at one of these lines costs that much more."""
        if extra != self._extra:
            self._extra = dict(extra)
            self._waiting = [(self._cost(each), order, each) for _, order, each in self._waiting]
            heapify(self._waiting)

    def _cost(self, edit: Edit | Later) -> float:
        return edit.cost + self._extra.get(edit.start, 0)

    def _add(self, found: Iterable[Edit | Later]) -> None:
        for each in found:
            self.written += 1
            heappush(self._waiting, (self._cost(each), self.written, each))

"""Keeps the comparisons of served classes, and makes them without holding up any page."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from grader.classroom.gradebook import ClassBook

if TYPE_CHECKING:
    from grader.similarity.comparison import Comparison

# Each holds a class's code.
KEPT = 4
SECONDS_TO_WAIT = 2.0


class Latest(NamedTuple):
    """The last comparison that was finished, if any, and whether a newer one is on its way."""

    comparison: Comparison | None
    is_behind: bool


@dataclass
class _Slot:
    state: str = ""
    making: Future[Comparison] | None = None
    made: Comparison | None = None


class Comparisons:
    """Those who may see other sets of classes never share one."""

    def __init__(self) -> None:
        self._slots: dict[tuple[int, ...], _Slot] = {}
        self._lock = threading.Lock()
        # One at a time: two would be no quicker, and would leave the pages less of the processor.
        self._turn = threading.Lock()

    def latest(self, books: Sequence[ClassBook], make: Callable[[], Comparison]) -> Latest:
        """If making it failed, this raises the error once, and the next call tries again."""
        key, state = tuple(book.id for book in books), _state(books)
        with self._lock:
            self._slots[key] = slot = self._slots.pop(key, _Slot())
            for old in [k for k, each in self._slots.items() if _is_idle(each)][:-KEPT]:
                del self._slots[old]
            _collect(slot)
            if slot.making is None and slot.state != state:
                slot.state, slot.making = state, Future()
                threading.Thread(target=self._make, args=(slot.making, make), daemon=True).start()
            making = slot.making
        if making:
            wait([making], SECONDS_TO_WAIT)
        with self._lock:
            _collect(slot)
            return Latest(slot.made, slot.making is not None or slot.state != state)

    def finished(self, books: Sequence[ClassBook]) -> Comparison | None:
        """The one that the list of pairs last showed, whatever has been handed in since."""
        slot = self._slots.get(tuple(book.id for book in books))
        return slot.made if slot else None

    def _make(self, future: Future[Comparison], make: Callable[[], Comparison]) -> None:
        with self._turn:
            try:
                future.set_result(make())
            except Exception as error:
                future.set_exception(error)


def _is_idle(slot: _Slot) -> bool:
    return slot.making is None or slot.making.done()


def _collect(slot: _Slot) -> None:
    if (making := slot.making) and making.done():
        slot.making = None
        if making.exception():
            slot.state = ""
        slot.made = making.result()


def _state(books: Sequence[ClassBook]) -> str:
    """It changes with the students, the attempts that count, and their results."""
    digest = hashlib.sha256()
    for book in books:
        for grade in book.grades():
            if each := grade.attempt:
                facts = (grade.student, each.id, each.digest, each.stamp, each.decided)
                digest.update(ascii(facts).encode())
    return digest.hexdigest()

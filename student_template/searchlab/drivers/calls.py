"""Record a search's calls, and mark those that may only be looking up the costs along a path."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from types import FrameType
from typing import Any

from searchlab.drivers import Probe

# Enough to price the whole route to every child several times, within a call's time.
_LOOKUPS_PER_EXPANSION, _MOST_LOOKUPS = 40, 250_000
# The first frames are those of `append`, and of the watched problem's two methods.
_OWN_FRAMES, _MOST_FRAMES = 3, 30
Lines = tuple[tuple[int, int], ...]


class Calls(list[Any]):
    """The list of a watched problem's expansions. It passes each on to the probe's record.

    A call's *site* is the chain of lines that led to it. A site *explores* once it is the first to
    make some call for which `explores` holds. The calls of any other site have a larger budget of
    their own, and are marked: as {site: call}, or for a repeat as b"site index_of_the_first".
    """

    def __init__(self, probe: Probe, budget: int, explores: Callable[[Any], bool]) -> None:
        self._probe, self._explores = probe, explores
        self._expansions_left = budget
        self._lookups_left = min(_LOOKUPS_PER_EXPANSION * budget, _MOST_LOOKUPS)
        self._calls: list[Any] = []
        self._first: dict[Hashable, int] = {}
        self._sites: dict[Lines, int] = {}
        self._latest: tuple[FrameType | None, int, int] = None, 0, 0
        # For each site that does not explore, where its calls stand in the record.
        self._marked: dict[int, list[int]] = {}

    def append(self, call: Any) -> None:
        index, site = len(self._calls), self._site_of(sys._getframe(_OWN_FRAMES))
        try:
            first = self._first.setdefault(call, index)
        except TypeError:  # a terrain also takes a list for a cell
            first = self._first.setdefault(repr(call), index)
        if first == index and self._explores(call):
            for earlier in self._marked.pop(site, ()):
                self._probe.record[earlier] = self._calls[earlier]
                self._expansions_left -= 1
        if site in self._marked:
            self._marked[site].append(index)
            self._lookups_left -= 1
            item = {site: call} if first == index else b"%d %d" % (site, first)
        else:
            self._expansions_left -= 1
            item = call
        if self._expansions_left < 0 or self._lookups_left < 0:
            self._probe.stop("")
        self._calls.append(call)
        self._probe.record.append(item)
        list.append(self, call)

    def _site_of(self, frame: FrameType) -> int:
        # Most look-ups come in a row from one loop, and this spares them the walk up the stack.
        if self._latest[:2] == (frame, frame.f_lasti):
            return self._latest[2]
        lines, is_whole = _lines(frame)
        if not is_whole:
            # Deep in a recursion, the outer lines are taken to be those seen higher up.
            lines = next((known for known in self._sites if known[: len(lines)] == lines), lines)
        if lines not in self._sites:
            self._sites[lines] = len(self._sites)
            self._marked[self._sites[lines]] = []
        self._latest = frame, frame.f_lasti, self._sites[lines]
        return self._latest[2]


def _lines(frame: FrameType | None) -> tuple[Lines, bool]:
    """The line that each function is at, innermost first, and whether those are all of them.

    A recursive function counts once, whatever its depth.
    """
    lines: dict[int, int] = {}
    for _depth in range(_MOST_FRAMES):
        if frame is None or frame.f_globals.get("__package__") == __package__:
            return tuple(lines.items()), True
        if (code := id(frame.f_code)) not in lines:
            lines[code] = frame.f_lineno
        frame = frame.f_back
    return tuple(lines.items()), False


def read_calls(record: list[Any]) -> Iterator[tuple[Any, Any]]:
    """Each call of a record, after its site if it is marked, or else after None."""
    calls: list[Any] = []
    for item in record:
        site = None
        if isinstance(item, dict) and len(item) == 1:
            ((site, item),) = item.items()
        elif isinstance(item, bytes) and (mark := _numbers(item[:20])) and mark[1] < len(calls):
            site, item = mark[0], calls[mark[1]]
        calls.append(item)
        yield site, item


@lru_cache(4096)
def _numbers(mark: bytes) -> tuple[int, int] | None:
    found = re.fullmatch(rb"(\d+) (\d+)", mark)
    return (int(found[1]), int(found[2])) if found else None

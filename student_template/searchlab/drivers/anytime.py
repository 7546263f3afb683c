"""Run an anytime search, and note how much work came before each result."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from searchlab.drivers import Probe, search

_MOST_RESULTS = 50


def run(probe: Probe, *arguments: Any) -> tuple[Any, list[int]]:
    """What was yielded, as a list, and the number of expansions made before each item."""
    results = search.run(probe, *arguments)
    if not isinstance(results, Iterator | list | tuple | deque):
        return results, []
    items, counts = [], []
    for item in islice(results, _MOST_RESULTS):
        # The search may go on to change a list that it has yielded.
        items.append(tuple(map(_copy, item)) if isinstance(item, list | tuple) else item)
        counts.append(len(probe.record))
    return items, counts


def _copy(part: Any) -> Any:
    return list(part) if isinstance(part, list | deque) else part

"""Call a function on many inputs at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, repeat
from struct import iter_unpack
from time import perf_counter
from typing import Any

from searchlab.drivers import Probe

_LONGEST_ANSWER = 10_000
_BOARDS_BETWEEN_CLOCKS = 32


def each(probe: Probe, function: Callable[..., Any], cases: Sequence[Sequence[Any]]) -> None:
    """Records a result for each case."""
    for arguments in cases:
        probe.record.append(_unrolled(function(*arguments)))


def try_each(probe: Probe, function: Callable[..., Any], cases: Sequence[Sequence[Any]]) -> None:
    """Records [result] for each case, or [] where the function raises."""
    for arguments in cases:
        try:
            probe.record.append([_unrolled(function(*arguments))])
        except Exception:
            probe.record.append([])


def sweep(
    probe: Probe,
    heuristic: Callable[..., Any],
    packed: bytes,
    arguments: Sequence[Any],
    seconds: float,
) -> None:
    """Records a value for each board of nine bytes, or for as many as `seconds` allow."""
    values = map(heuristic, iter_unpack("9B", packed), *map(repeat, arguments))
    end = perf_counter() + seconds
    for _first in range(0, len(packed) // 9, _BOARDS_BETWEEN_CLOCKS):
        probe.record.extend(islice(values, _BOARDS_BETWEEN_CLOCKS))
        if perf_counter() > end:
            return


def _unrolled(value: Any) -> Any:
    return list(islice(value, _LONGEST_ANSWER)) if isinstance(value, Iterator) else value

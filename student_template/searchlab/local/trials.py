"""Call a function many times, as the checks do."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterator
from copy import copy
from functools import wraps
from itertools import islice
from random import Random
from typing import Any

from searchlab.local.problems import LocalProblem
from searchlab.local.stand_ins import Climbs

# No right answer to a check's case needs a tenth of this.
MOST_CALLS = 20_000
LONGEST_RESULT = 5000


def _give_up(reason: str) -> None:
    raise RuntimeError(reason)


class Meter:
    """Ends a search that keeps asking for states. Its `problem` is a copy that counts the calls."""

    def __init__(self, problem: LocalProblem, stop: Callable[[str], object]) -> None:
        self.calls, self._stop = 0, stop
        self.problem = copy(problem)
        for name in ("neighbours", "random_neighbour", "random_state"):
            vars(self.problem)[name] = self._counted(getattr(problem, name))

    def _counted(self, method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def counted(*given: Any, **named: Any) -> Any:
            self.calls += 1
            if self.calls > MOST_CALLS:
                self._stop(f"still going after {MOST_CALLS} calls to the problem")
            return method(*given, **named)

        return counted


def try_out(
    function: Callable[..., Any],
    *arguments: Any,
    runs: int = 1,
    seed: int | None = None,
    unordered: bool = False,
    results: list[Any] | None = None,
    stop: Callable[[str], object] = _give_up,
) -> list[Any]:
    """The results of `runs` calls, with tuples for lists. A `seed` adds a last argument, `rng`.

    `unordered` sorts each item of a result. Given `Climbs`, a result is (result, starts climbed).
    """
    results = [] if results is None else results
    rng = [] if seed is None else [Random(seed)]
    used_up = [(i, a) for i, a in enumerate(arguments) if isinstance(a, list | Climbs)]
    given = [*arguments, *rng]
    meter = Meter(arguments[0], stop) if isinstance(arguments[0], LocalProblem) else None
    for _ in range(runs):
        climbs = None
        if meter:
            given[0], meter.calls = meter.problem, 0
        for index, argument in used_up:
            if isinstance(argument, Climbs):
                given[index] = climbs = Climbs(argument.walks)
            else:
                given[index] = argument.copy()
        result = frozen(function(*given))
        if unordered and isinstance(result, tuple):
            result = tuple(map(_in_order, result))
        results.append((result, frozen(climbs.starts)) if climbs else result)
    return results


_SCALARS = frozenset({int, float, str, type(None)})


def frozen(value: Any) -> Any:
    """Tuples in place of lists, sets, arrays and generators."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, list | tuple):
        return tuple([item if type(item) is int else frozen(item) for item in value])
    if isinstance(value, set | frozenset):
        return _in_order(frozen(list(value)))
    if hasattr(value, "tolist"):
        return frozen(value.tolist())
    if isinstance(value, Iterator | range | deque):
        return tuple(map(frozen, islice(value, LONGEST_RESULT)))
    return repr(value) if isinstance(value, dict) else value


def _in_order(items: Any) -> Any:
    try:
        return tuple(sorted(items)) if isinstance(items, tuple) else items
    except TypeError:
        return items


def close(got: Any, expected: Any) -> bool:
    """Equal to six digits, item by item."""
    if isinstance(expected, tuple):
        same_length = isinstance(got, tuple) and len(got) == len(expected)
        return same_length and all(map(close, got, expected))
    if isinstance(expected, int | float) and isinstance(got, int | float):
        return abs(got) < 1e300 and math.isclose(got, expected, rel_tol=1e-6, abs_tol=1e-12)
    return type(got) is type(expected) and bool(got == expected)

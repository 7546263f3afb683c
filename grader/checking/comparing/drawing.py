"""Draws inputs from a strategy, and shrinks one of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import count
from typing import Any

from hypothesis import given, seed, settings
from hypothesis.errors import Flaky, HypothesisException
from hypothesis.strategies import SearchStrategy, tuples

from grader.checking.comparing.seeding import seeded
from grader.errors import GraderError
from grader.sandbox.child.plain import ADDRESS

Inputs = tuple[Any, ...]


class Enough(BaseException):
    """Ends the shrinking. Hypothesis would take an ordinary exception for a failure."""


class _Fails(Exception):
    pass


def one_strategy(
    each: Sequence[object], together: SearchStrategy[Any] | None, cases: int
) -> SearchStrategy[Inputs]:
    every: Sequence[Any] = each if together is None else [together]
    is_both = bool(each) and together is not None
    if is_both or not every or not all(isinstance(one, SearchStrategy) for one in every):
        raise GraderError(
            "compare_with_reference takes a Hypothesis strategy for each argument, such as "
            "st.integers(0, 9), or one for all of them as arguments=."
        )
    if cases < 1:
        raise GraderError("compare_with_reference needs cases=1 or more.")
    return tuples(*every) if together is None else together.map(tuple)


def size_of(inputs: Inputs) -> int:
    return len(ADDRESS.sub("", repr(inputs)))


def drawn(strategy: SearchStrategy[Inputs], cases: int) -> list[Inputs]:
    found: list[Inputs] = []
    try:
        _explore(strategy, cases, lambda inputs: found.append(deepcopy(inputs)))
    except Exception as error:
        reason = error if isinstance(error, HypothesisException) else repr(error)
        raise GraderError(f"The strategy {strategy} gives no inputs: {reason}") from error
    return found


def shrunk(
    strategy: SearchStrategy[Inputs], cases: int, index: int, fails: Callable[[Inputs], bool]
) -> Inputs | None:
    """The smallest input that `fails`, starting from the one that `drawn` gave at this index."""
    numbers, failing = count(), list[Inputs]()

    def visit(inputs: Inputs) -> None:
        if next(numbers) >= index and fails(inputs):
            failing.append(inputs)
            raise _Fails

    with suppress(Enough, Flaky):
        try:
            _explore(strategy, cases, visit)
        except _Fails:
            return failing[-1]  # Hypothesis ends by running its smallest again
    return min(reversed(failing), key=size_of, default=None)


def _explore(strategy: SearchStrategy[Inputs], cases: int, visit: Callable[[Inputs], None]) -> None:
    with seeded():

        @seed(0)
        @settings(max_examples=cases)
        @given(strategy)
        def run(inputs: Inputs) -> None:
            visit(inputs)

        run()

"""Compares an answer with the reference solution, on inputs that Hypothesis draws."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from grader.checking.student import Student


class RunningCheck(NamedTuple):
    """`key` is the same whenever the check would ask for the same inputs.

    `reference` opens the reference solution. `kept` lasts from one student to the next. `numbers`
    counts the check's comparisons.
    """

    student: Student
    key: object
    reference: Callable[[], AbstractContextManager[Student]]
    kept: dict[object, Any]
    numbers: Iterator[int]


_running: ContextVar[RunningCheck | None] = ContextVar("running", default=None)


@contextmanager
def comparing(
    student: Student,
    reference: Callable[[], AbstractContextManager[Student]],
    key: object,
    kept: dict[object, Any],
) -> Iterator[None]:
    """Surrounds a check, so that `compare_with_reference` can be called from a test cell too."""
    token = _running.set(RunningCheck(student, key, reference, kept, count()))
    try:
        yield
    finally:
        _running.reset(token)


def compare_with_reference(
    answer: object,
    *strategies: SearchStrategy[Any],
    arguments: SearchStrategy[Any] | None = None,
    accept: Callable[..., object] | None = None,
    call: Callable[..., object] | None = None,
    in_place: bool | None = None,
    cases: int = 100,
) -> None:
    """Fails the check unless the answer does what the reference does, on `cases` drawn inputs.

    `answer` is the student's function, or its name. Give a strategy for each of its arguments, or
    one for all of them as `arguments`. `accept(got, expected, *inputs)` judges a result that need
    not be the reference's. `call(code, *inputs)` makes the call, where `code[name]` is either
    side's global. With `in_place`, the arguments are compared after the call too; by default they
    are if the reference returns nothing.
    """
    __tracebackhide__ = True
    # Imported here, since Hypothesis takes longer to load than most gradings take.
    from grader.checking.comparing.comparison import Comparison, Plan
    from grader.checking.comparing.drawing import drawn, one_strategy

    strategy = one_strategy(strategies, arguments, cases)
    if check := _running.get():
        name = check.student.name_of(answer) or answer
        if not isinstance(name, str):
            raise TypeError("compare_with_reference takes the student's function, or its name.")
        Comparison(check, Plan(name, strategy, cases, accept, call, in_place)).run()
    else:  # in the instructor's own notebook, where the answer is the reference
        code = sys._getframe(1).f_globals
        function: Any = code[answer] if isinstance(answer, str) else answer
        errors = []
        for inputs in (every := drawn(strategy, cases)):
            try:
                call(code, *inputs) if call else function(*inputs)
            except Exception as error:
                errors.append(error)
        if len(errors) == len(every):
            raise errors[0]

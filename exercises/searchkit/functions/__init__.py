"""Judge a function of plain data by what it returns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from grader.checking import Evidence, Failure, Student, number, show, translator

_ = translator(__file__)

Case = tuple[Any, ...]
TOLERANCE = 1e-6
LARGEST = 1e15


def is_number(value: object) -> bool:
    """A number of a size that can be computed with. True and False are not numbers."""
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < LARGEST


def same_number(got: Any, expected: float) -> bool:
    return is_number(got) and abs(got - expected) <= TOLERANCE


def written(value: object) -> str:
    """Has enough decimals to tell apart any two numbers that do not count as the same."""
    return number(value, 7) if isinstance(value, float) else show(value)


def equals_number(call: str, expected: Any) -> str:
    if isinstance(expected, int):
        return f"{call} == {expected}"
    return f"abs({call} - {round(expected, 8)}) < 1e-6"


@dataclass(frozen=True)
class Function:
    """A function that students write, and how its results are compared and shown.

    `picture(*case)` draws a case. `assertion(call, expected)` is Python that holds if it is right.
    """

    name: str
    parameters: tuple[str, ...]
    picture: Callable[..., Evidence]
    same: Callable[[Any, Any], bool] = same_number
    assertion: Callable[[str, Any], str] = equals_number

    def evidence(self, case: Case, expected: Any, got: str) -> Evidence:
        told = self.picture(*case)
        told.expected, told.got = written(expected), got
        call = f"{self.name}({', '.join(self.parameters)})"
        given = [f"{name} = {value!r}" for name, value in zip(self.parameters, case)]
        given += [f"assert {call} is not None"] * (got == "None")
        told.snippet = "\n".join([*given, f"assert {self.assertion(call, expected)}"])
        return told


class AnswerFailure(Failure):
    """A failure that says which of an exercise's answers is wrong."""

    answer: str


@contextmanager
def about(answer: str) -> Iterator[None]:
    """Put any failure inside the block down to this answer, for `concerning` to find."""
    try:
        yield
    except Failure as raised:
        failure = AnswerFailure(raised.message)
        vars(failure).update(vars(raised), answer=answer)
        raise failure from None


def concerning(answer: str, failures: Iterable[Failure]) -> list[Failure]:
    return [each for each in failures if isinstance(each, AnswerFailure) and each.answer == answer]


def expect_values(student: Student, function: Function, known: Iterable[tuple[Case, Any]]) -> None:
    """`known` pairs each case with its right result. The message quotes none of them."""
    known = list(known)
    cases = [case for case, _expected in known]
    outcome = student.attempt("searchlab.drivers.bulk:each", function.name, cases)
    with about(function.name):
        for (case, expected), got in zip(known, outcome.record):
            if not function.same(got, expected):
                evidence = function.evidence(case, expected, written(got))
                raise Failure(wrong_value(function.name, got), evidence=evidence)
        if len(outcome.record) < len(known):
            failure = outcome.failure or Failure(wrong_value(function.name, None))
            if failure.fault != "missing":
                failure.evidence = function.evidence(*known[len(outcome.record)], _("no result"))
            raise failure
        if outcome.failure:
            raise outcome.failure


def wrong_value(name: str, got: object) -> str:
    if got is None:
        return _("{name} returned None. Does every way through it end in a return?", name=name)
    return _("{name} returned a wrong result.", name=name)

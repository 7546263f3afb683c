from collections.abc import Callable, Sequence
from functools import cache
from itertools import starmap

from grader.checking import Failure, Finding, Mistake, Student
from searchkit.recordings import Recording

from . import judge_mistakes as mistakes
from .judge import FUNCTION
from .public_diagnosis import ORDINARY, RUNS, explain
from .solving import b_star

_FORMULAS: list[tuple[Mistake, Callable[[int, int], float]]] = [
    (mistakes.ROOT_MISCOUNTED, lambda n, d: b_star(n - 1, d)),
    (mistakes.ROOT_MISCOUNTED, lambda n, d: b_star(n + 1, d)),
    (mistakes.WRONG_NUMBER_OF_LEVELS, lambda n, d: b_star(n, d - 1)),
    (mistakes.WRONG_NUMBER_OF_LEVELS, lambda n, d: b_star(n, d + 1)),
    (mistakes.LAST_LEVEL_ONLY, lambda n, d: n ** (1 / d)),
    (mistakes.LAST_LEVEL_ONLY, lambda n, d: (n + 1) ** (1 / d)),
    (mistakes.NODES_PER_LEVEL, lambda n, d: n / d),
    (mistakes.NODES_PER_LEVEL, lambda n, d: (n + 1) / d),
]


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return explain(student, failures, recordings()[FUNCTION])


@cache
def recordings() -> dict[str, Recording]:
    """The wrong formulas are recorded on the ordinary runs, which come first."""
    wrong = [([mistake], list(starmap(formula, ORDINARY))) for mistake, formula in _FORMULAS]
    return {FUNCTION: Recording(list(map(tuple, RUNS)), list(starmap(b_star, RUNS)), wrong)}

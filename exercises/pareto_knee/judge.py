"""Compare sweeps, fronts and knees with known ones, and draw them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from grader.checking import Evidence, Failure, Outcome, Student, Table, number, show, translator
from searchkit.drawing import draw_pareto
from searchkit.functions import (
    Case,
    Function,
    about,
    expect_values,
    is_number,
    same_number,
    written,
    wrong_value,
)
from searchkit.maps import ROAD_MAP
from searchkit.search.presentation import draw_problem
from searchlab import Graph, Problem
from searchlab.drivers import describe
from searchlab.drivers.sweeps import Runs

_ = translator(__file__)

Point = tuple[float, float, float]
SWEEP = "sweep_weights"
# Wide enough for a ratio that is rounded to two decimals.
_RATIO_TOLERANCE = 0.00501


def as_point(value: Any) -> Point | None:
    if isinstance(value, list | tuple) and len(value) == 3 and all(map(is_number, value)):
        return value[0], value[1], value[2]
    return None


def as_points(value: Any) -> list[Point] | None:
    """The value as points sorted by weight, or None if it is not a collection of points."""
    if not isinstance(value, list | tuple | set | frozenset):
        return None
    points = [point for item in value if (point := as_point(item))]
    return sorted(points) if len(points) == len(value) else None


def same_point(got: Any, expected: Point) -> bool:
    point = as_point(got)
    return (
        point is not None
        and all(map(same_number, point[:2], expected[:2]))
        and abs(point[2] - expected[2]) <= _RATIO_TOLERANCE
    )


def same_points(got: Any, expected: Sequence[Point]) -> bool:
    points = as_points(got)
    if points is None or len(points) != len(expected):
        return False
    return all(map(same_point, points, sorted(expected)))


def same_knee(got: Any, expected: Point) -> bool:
    """Whether the answer is the right point, or its weight alone."""
    return same_point(got, expected) or same_number(got, expected[0])


class _Front(Function):
    """A function whose evidence draws the points and their front."""

    def evidence(self, case: Case, expected: Any, got: str) -> Evidence:
        told = super().evidence(case, expected, got)
        told.figures = [draw_pareto(case[0], _("The points and their front."), front=expected)]
        return told


class Knee(Function):
    """A function whose evidence draws the points, the right knee and the student's."""

    def front(self, points: list[Point]) -> list[Point]:
        """Empty here: code that ships to students cannot work out a front."""
        return []

    def evidence(self, case: Case, expected: Any, got: str) -> Evidence:
        (points,) = case
        told = super().evidence(case, expected, got)
        chosen = next((p for p in points if got in map(written, (p, list(p), p[0]))), None)
        caption = _("The points and their knee.")
        told.figures = [
            draw_pareto(points, caption, front=self.front(points), knee=expected, chosen=chosen)
        ]
        return told


def _sized(points: list[Point]) -> Evidence:
    return Evidence(size=len(points))


FRONT = _Front(
    "pareto_front",
    ("points",),
    _sized,
    same_points,
    lambda call, front: f"sorted(map(tuple, {call})) == {sorted(front)}",
)
KNEE = Knee(
    "knee", ("points",), _sized, same_knee, lambda call, p: f"{call} in [{p}, {list(p)}, {p[0]}]"
)


def expect_knees(
    student: Student, function: Knee, known: Sequence[tuple[list[Point], list[Point], Point]]
) -> None:
    """`known` holds (points, front, knee). A knee is not charged for a wrong front beneath it."""
    try:
        expect_values(student, function, [((points,), knee) for points, _front, knee in known])
    except Failure as failure:
        if failure.fault in (None, "exception"):
            cases = [(points, front) for points, front, _knee in known]
            outcome = student.attempt("searchlab.drivers.sweeps:with_front", function.name, cases)
            knees = [knee for _points, _front, knee in known]
            if len(outcome.record) == len(knees) and all(map(same_knee, outcome.record, knees)):
                return
        raise


@dataclass(frozen=True)
class Sweep:
    """A case for sweep_weights. `runs` holds a run for each of the weights, and for 0 and 1."""

    problem: Problem
    runs: Runs
    weights: list[float]

    def cost(self, w: float) -> float:
        return self.problem.cost(list(self.runs[w][1]))

    @property
    def points(self) -> list[Point]:
        return [(w, len(self.runs[w][0]), self.cost(w) / self.cost(1)) for w in self.weights]

    def attempt(self, student: Student) -> Outcome:
        refusal = _("search takes w from {known}, not {w!r}")
        arguments = describe(self.problem), self.runs, self.weights, refusal
        return student.attempt("searchlab.drivers.sweeps:run", SWEEP, *arguments)

    def expect(self, student: Student) -> None:
        outcome = self.attempt(student)
        if outcome.failure or not same_points(outcome.value, self.points):
            failure = outcome.failure or Failure(wrong_value(SWEEP, outcome.value))
            if failure.fault != "missing":
                failure.evidence = self.evidence(outcome)
            with about(SWEEP):
                raise failure

    def evidence(self, outcome: Outcome) -> Evidence:
        told, right = Evidence(), sorted(self.points)
        small = isinstance(self.problem, Graph)
        if got := as_points(outcome.value):
            pairs = list(zip_longest(got[: 2 * len(right)], right))
            rows = [[_cell(theirs), _cell(ours)] for theirs, ours in pairs]
            marked = [i for i, (a, b) in enumerate(pairs) if not (b and same_point(a, b))]
            caption = _("Each point is (w, expansions, cost ÷ optimum).")
            told.tables = [Table(caption, [_("Your point"), _("The right point")], rows, marked)]
        else:
            told.expected = show(right)
            told.got = outcome.failure.message if outcome.failure else show(outcome.value)
        spread = (right[0], right[len(right) // 2], right[-1])
        # A graph's drawing does not show its expansions, so one is enough.
        for w, _count, _ratio in spread[-1:] if small else dict.fromkeys(spread):
            expanded, path = self.runs[w]
            caption = _(
                "With w = {w}: {count} expansions, and cost {cost}.",
                w=w,
                count=len(expanded),
                cost=self.cost(w),
            )
            told.figures += draw_problem(self.problem, caption, path=path, expanded=expanded)
        if isinstance(self.problem, Graph):
            told.snippet, told.size = self._snippet(), len(self.problem.states)
        return told

    def _snippet(self) -> str:
        rounded = [(w, count, round(ratio, 2)) for w, count, ratio in sorted(self.points)]
        return "\n".join(
            [
                "from searchlab import Graph",
                "from searchlab.drivers.sweeps import replaying\n",
                f"case = {self.problem!r}",
                f"search = replaying({self.runs!r})",
                f"points = {SWEEP}(search, case, case.h, {self.weights})",
                f"assert sorted((w, n, round(r, 2)) for w, n, r in points) == {rounded}",
            ]
        )


def _cell(point: Point | None) -> str:
    return " ; ".join(number(value, 3) for value in point) if point else "–"


ROAD_RUNS: Runs = {
    0: ("SABCD", "SBCG"),
    1: ("SBCA", "SBCG"),
    2: ("SBC", "SBCG"),
    5: ("SD", "SDG"),
    8: ("SD", "SDG"),
}
ROAD_SWEEP = Sweep(ROAD_MAP, ROAD_RUNS, [1, 2, 5])

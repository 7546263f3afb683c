"""Name a mistake by the wrong formula that gives the same points."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from grader.checking import Failure, Finding, Mistake, Student
from searchkit.functions import concerning, diagnosing
from searchkit.functions.diagnosing import SmallCases, diagnose_functions, merged, recorded
from searchkit.maps import ROAD_MAP
from searchkit.recordings import left_to_the_diagnosis
from searchlab import Graph

from . import judge_mistakes as mistakes
from .judge import FRONT, KNEE, ROAD_RUNS, ROAD_SWEEP, SWEEP, Point, Sweep, same_points

_DETOUR = Graph(
    [("S", "A", 1), ("S", "C", 5), ("A", "B", 1), ("B", "C", 1), ("C", "G", 9)],
    "S",
    "G",
    {"A": 2, "B": 1},
)
# In the second, no weight finds a cheapest path. In the third, C is expanded twice.
SWEEPS = [
    ROAD_SWEEP,
    Sweep(ROAD_MAP, ROAD_RUNS, [5, 8]),
    Sweep(_DETOUR, {0: ("SABC", "SABCG"), 1: ("SABC", "SABCG"), 3: ("SCABC", "SABCG")}, [3]),
]


def expect_small_cases(student: Student) -> None:
    if student.has(SWEEP):
        with left_to_the_diagnosis():
            for sweep in SWEEPS:
                sweep.expect(student)
    if student.has(FRONT.name) or student.has(KNEE.name) or not student.has(SWEEP):
        diagnosing.expect_small_cases(student, *_small_cases())


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return explain(student, failures, *_small_cases())


def explain(student: Student, failures: Sequence[Failure], *plans: SmallCases) -> list[Finding]:
    of_sweep = [failure for failure in concerning(SWEEP, failures) if failure.fault != "missing"]
    others = [failure for failure in failures if failure not in of_sweep]
    findings = list(_explain_sweep(student, of_sweep)) if of_sweep else []
    return merged([*findings, *diagnose_functions(student, others, *plans)])


def _small_cases() -> list[SmallCases]:
    return [recorded(__file__, each, mistakes) for each in (FRONT, KNEE)]


def _explain_sweep(student: Student, failures: Sequence[Failure]) -> Iterator[Finding]:
    for probe in SWEEPS:
        outcome = probe.attempt(student)
        if same_points(outcome.value, probe.points):
            continue
        mistake = next(
            (m for m, ps in _wrong_sweeps(probe) if same_points(outcome.value, ps)), None
        )
        if not outcome.record and isinstance(outcome.value, list) and outcome.value:
            mistake = mistakes.IGNORES_GIVEN_SEARCH
        yield Finding(mistake, failures, probe.evidence(outcome))
        return


def _wrong_sweeps(probe: Sweep) -> Iterator[tuple[Mistake, list[Point]]]:
    weights, counts, ratios = zip(*probe.points)
    costs = [probe.cost(w) for w in weights]
    lengths = [len(probe.runs[w][1]) for w in weights]
    fewest = len(probe.runs[1][1])
    for mistake, other_counts in (
        (mistakes.COUNT_NOT_RESET, list(accumulate(counts))),
        (mistakes.COUNT_NOT_RESET, [n + len(probe.runs[1][0]) for n in accumulate(counts)]),
        (mistakes.COUNTS_THE_GOAL, [count + 1 for count in counts]),
        (mistakes.COUNTS_STATES, [len(set(probe.runs[w][0])) for w in weights]),
    ):
        yield mistake, list(zip(weights, other_counts, ratios))
    for mistake, other_ratios in (
        (mistakes.WRONG_OPTIMUM, [cost / min(costs) for cost in costs]),
        (mistakes.NOT_THE_RATIO, costs),
        (mistakes.NOT_THE_RATIO, [1 / ratio for ratio in ratios]),
        (mistakes.LENGTH_FOR_COST, [length / fewest for length in lengths]),
        (mistakes.LENGTH_FOR_COST, [(length - 1) / (fewest - 1) for length in lengths]),
    ):
        yield mistake, list(zip(weights, counts, other_ratios))

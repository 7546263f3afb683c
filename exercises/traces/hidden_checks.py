from itertools import zip_longest

from grader.checking import Evidence, Failure, Student, Table, check, number, translator
from searchkit.answers import Unreadable, read_numbers
from searchkit.search.presentation import draw_problem
from searchlab import Graph

from . import mistakes
from .judge import map_of
from .marking import expect_trace, mistake_of
from .tracing import cut_off, thresholds

_ = translator(__file__)


@check(points=2, personal=True)
def test_bfs(student: Student) -> None:
    """Traces breadth-first search."""
    expect_trace(student, "bfs")


@check(points=2, personal=True)
def test_dfs(student: Student) -> None:
    """Traces depth-first search."""
    expect_trace(student, "dfs")


@check(points=2, personal=True)
def test_ucs(student: Student) -> None:
    """Traces uniform-cost search."""
    expect_trace(student, "ucs")


@check(points=2, personal=True)
def test_greedy(student: Student) -> None:
    """Traces greedy search."""
    expect_trace(student, "greedy")


@check(points=2, personal=True)
def test_astar(student: Student) -> None:
    """Traces A*."""
    expect_trace(student, "astar")


@check(points=2, personal=True)
def test_weighted_astar(student: Student) -> None:
    """Traces weighted A*."""
    expect_trace(student, "weighted")


@check(points=2, personal=True)
def test_ida_star(student: Student) -> None:
    """Lists the thresholds of IDA*."""
    roads = map_of(student.id)
    try:
        given = read_numbers(student.value("ida_thresholds"), "ida_thresholds", whole=True)
    except Unreadable as failure:
        failure.mistake = mistake_of(failure)
        raise
    right = thresholds(roads)
    if given == right:
        return
    first = next(i for i, pair in enumerate(zip_longest(given, right)) if pair[0] != pair[1])
    mistake = None
    if first == len(given):
        message = _("Your thresholds stop before a pass reaches G.")
    elif first == len(right):
        message = _("Your thresholds go on after a pass has reached G.")
    else:
        message = _("Threshold number {step} is wrong.", step=first + 1)
        mistake = mistakes.WRONG_NEXT_THRESHOLD if first else mistakes.WRONG_FIRST_THRESHOLD
    # Each threshold is judged by the student's own previous one.
    due = [right[0], *(min(cut_off(roads, t), default=None) for t in given[: 2 * len(right)])]
    earned = len({t for t, wanted in zip(given, due) if t == wanted})
    raise Failure(
        message,
        mistake=mistake,
        credit=min(earned / max(len(given), len(right)), 1 - 1 / len(right)),
        evidence=_passes(roads, given, right, first),
    )


def _passes(roads: Graph, given: list[float], right: list[float], first: int) -> Evidence:
    cut = [" ; ".join(map(number, sorted(set(cut_off(roads, t))))) or "–" for t in right]
    columns = map(number, given[: 2 * len(right)]), map(number, right), cut
    rows = [[str(i + 1), *row] for i, row in enumerate(zip_longest(*columns, fillvalue="–"))]
    headings = [_("Pass"), _("Your threshold"), _("The right threshold"), _("Values of f it cuts")]
    return Evidence(
        figures=draw_problem(roads, _("Your map.")),
        tables=[Table(_("The passes of IDA*"), headings, rows, [first])],
    )

"""IDA*: its thresholds are judged first, then the expansions made under each."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

from grader.checking import Mistake, Student, Table, number, show, translator
from searchkit.depthfirst.contour import Contour
from searchkit.depthfirst.order import Iterations
from searchkit.depthfirst.verdict import Judged, attempt, with_path, with_slip
from searchkit.paths import Flaw, Search, best_path, label, read_path
from searchkit.paths.flaws import FORM_CREDIT, solvable
from searchkit.verdicts import as_number, at_most
from searchlab import Graph, Problem

_ = translator(__file__)
IDA_STAR = Search("ida_star")
_MOST_CUTS_SHOWN = 6
# One iteration expands every state. Level by level, or by least g, h or f, the branches mix.
FORK = Graph([("S", "A", 1), ("S", "B", 2), ("A", "C", 3), ("B", "D", 3)], "S", "G", {"S": 5})

MALFORMED_RESULT = Mistake(
    "malformed_result",
    _.lazy("The result is not the pair (path, thresholds)"),
    _.lazy("The caller unpacks two values, in that order, whether or not there is a path."),
    _.lazy("What does `path, thresholds = ida_star(...)` put in each name, for each return?"),
)


def judge_ida_star(student: Student, problem: Problem, only_path: bool = False) -> Judged:
    """With `only_path`, for a small graph, a cheapest path is right however it was found."""
    read = attempt(student, IDA_STAR, problem)
    if read.flaw:
        return read
    value, thresholds, misformed = _unpack(read.run.value)
    if thresholds is None:
        credit = FORM_CREDIT if value is None and not solvable(problem) else 0
        return _malformed(read, credit)
    read = with_path(read, *read_path(read.run, value), "result[0]")
    if read.flaw and not read.flaw.credit and (read.flaw.mistake or value is not None):
        return read
    # With no path, the bound that ended the search may be listed.
    if read.path is None and thresholds[-1:] == [math.inf]:
        thresholds.pop()
    if read.path == [problem.start] and not thresholds:
        thresholds = [problem.h(problem.start)]
    read = replace(read, thresholds=thresholds)
    failed = _wrong_thresholds(read)
    if not failed and (failed := _wrong_order(read)) and _stores_successors(student, read):
        failed = None
        student.note(
            _(
                "Your ida_star stores successors from one iteration to the next. That costs no "
                "points, but it then needs as much memory as A*."
            )
        )
    if failed:
        failed = _compared(failed)
        failed = None if only_path and not failed.wrong_result else failed
    if misformed:
        return replace(failed, test="") if failed else _malformed(read, FORM_CREDIT)
    return failed or read


def _unpack(value: Any) -> tuple[Any, list[float] | None, bool]:
    """The path, the thresholds, and whether they came in another form than was asked."""
    if not isinstance(value, list | tuple) or len(value) < 2:
        return value, None, True
    for path, listed in (value[:2], value[1::-1]):
        if isinstance(listed, list | tuple) and (path is None or isinstance(path, list | tuple)):
            numbers = [each for each in map(as_number, listed) if each is not None]
            if len(numbers) == len(listed):
                return path, numbers, len(value) > 2 or listed is not value[1]
    return value, None, True


def _malformed(read: Judged, credit: float) -> Judged:
    message = _("Return a pair: the path or None, then the list of thresholds.")
    got = _("It returned {value}.", value=show(read.run.value))
    test = "path, thresholds = result\nassert thresholds[0] == case.h(case.start), result"
    return replace(read, flaw=Flaw(message, got, MALFORMED_RESULT, credit), test=test)


def _compared(failed: Judged) -> Judged:
    problem, best = failed.run.problem, best_path(failed.run.problem)
    if not (failed.path and best) or at_most(problem.cost(failed.path), problem.cost(best)):
        return failed
    test = f"assert case.cost(result[0]) == {problem.cost(best)!r}, result"
    return replace(failed, better=best, test=test)


def _wrong_thresholds(read: Judged) -> Judged | None:
    """A goal within legal thresholds is optimal, so no solver is needed."""
    problem, thresholds = read.run.problem, read.thresholds
    first = problem.h(problem.start)
    if not thresholds or not _equal(thresholds[0], first):
        return replace(read, due=(1, first)).fails(
            "first",
            _("The first threshold must be h(start)."),
            f"{_listed(read)} {_('Here h(start) is {first}.', first=first)}",
            f"assert list(result[1])[:1] == [{first!r}], result",
        )
    contour = Contour(problem)
    # Each iteration expands the start, which bounds the work that a long list can cause.
    for index, bound in enumerate(thresholds[: len(read.run.expanded) + 2]):
        if index and (failed := _wrong_step(read, contour, index)):
            return failed
        contour.widen(bound)
    if len(thresholds) > len(read.run.expanded) + 2:
        return None
    if read.path and not at_most(cost := problem.cost(read.path), thresholds[-1]):
        return read.fails(
            "over_threshold",
            _("Your path costs more than your last threshold."),
            f"{_listed(read)} {_('The path costs {cost}.', cost=cost)}",
            "assert case.cost(result[0]) <= result[1][-1], result",
        )
    if read.path is None and (contour.holds_goal() or contour.first_new()):
        return read.fails(
            "missed" if contour.holds_goal() else "gave_up",
            _("Your search gave up while routes were left to try."),
            _listed(read),
            read.test if read.flaw else _not_these(read, len(thresholds) + 1),
        )
    return None


def _wrong_step(read: Judged, contour: Contour, index: int) -> Judged | None:
    before, after = read.thresholds[index - 1 : index + 1]
    least, test = contour.first_new(), _not_these(read, index + 1)
    if contour.holds_goal():
        detail = _("A goal was within the threshold {before} already.", before=before)
        message = _("An iteration missed a goal that was within its threshold.")
        return read.fails("missed", message, f"{_listed(read)} {detail}", test)
    too_high = least is not None and not at_most(after, least.f)
    if not too_high and any(_equal(after, cut.f) for cut in contour.cuts):
        return None
    if least and too_high:
        detail = _(
            "After {before} comes {after}, but a route within {before} leads on to {state}, with "
            "f = {least}.",
            before=before,
            after=after,
            state=label(least.state),
            least=least.f,
        )
    else:
        detail = _(
            "After {before} comes {after}, but no route was cut with that f.",
            before=before,
            after=after,
        )
    message = _("Each threshold must be the least f that the iteration before it cut.")
    failed = read.fails("next", message, f"{_listed(read)} {detail}", test)
    if least:
        failed = replace(failed, due=(index + 1, least.f), marked=[least.state])
    return replace(failed, table=_cuts(contour, before))


def _wrong_order(read: Judged) -> Judged | None:
    problem = read.run.problem
    contour, iterations = Contour(problem), Iterations(problem, read.run.expanded)
    for index, bound in enumerate(read.thresholds, 1):
        contour.widen(bound)
        last = index == len(read.thresholds)
        must = set(read.path[:-1]) if last and read.path else contour.inside
        if slip := iterations.follow(must, contour.inside, last):
            failed = with_slip(read, slip, _("The threshold was {bound}.", bound=bound))
            # The same expansions may be right under other thresholds.
            return replace(failed, test=failed.test and _not_this_run(read, slip.position + 1))
    return None


def _stores_successors(student: Student, read: Judged) -> bool:
    """Only first expansions are then on record, as for A*. One iteration tells the two apart."""
    record, contour, done = read.run.expanded, Contour(read.run.problem), 0
    if len(set(record)) < len(record) or read.run.problem is FORK:
        return False
    for bound in read.thresholds:
        if set(record[:done]) != contour.inside:
            return False
        contour.widen(bound)
        while done < len(record) and record[done] in contour.inside:
            done += 1
    needed = set(read.path[:-1]) if read.path else contour.inside
    if done < len(record) or not needed <= set(record):
        return False
    return not judge_ida_star(student, FORK).slip


def _listed(read: Judged) -> str:
    return _("Your thresholds are {thresholds}.", thresholds=show(list(read.thresholds)))


def _not_these(read: Judged, count: int) -> str:
    start = list(read.thresholds[:count])
    return "" if math.inf in start else f"assert list(result[1])[:{count}] != {start!r}, result"


def _not_this_run(read: Judged, count: int) -> str:
    seen = (read.run.expanded[:count], list(read.thresholds))
    return (
        f"seen = problem.expanded[:{count}], list(result[1])[:{len(read.thresholds)}]\n"
        f"assert seen != {seen!r}, {_('these iterations break the rules')!r}"
    )


def _cuts(contour: Contour, bound: float) -> Table | None:
    new = sorted(cut for cut in contour.cuts if cut.state not in contour.inside)
    rows = [[label(state), *map(number, (g, f - g, f))] for f, g, state in new[:_MOST_CUTS_SHOWN]]
    caption = _("States cut by the threshold {bound}", bound=bound)
    return Table(caption, [_("State"), "g", "h", "f"], rows, [0]) if rows else None


def _equal(one: float, other: float) -> bool:
    return at_most(one, other) and at_most(other, one)

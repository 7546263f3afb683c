"""Depth-limited search, and iterative deepening."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from grader.checking import Student, show, translator
from searchkit.depthfirst.contour import Contour
from searchkit.depthfirst.order import Iterations
from searchkit.depthfirst.verdict import Judged, attempt, with_path, with_slip
from searchkit.paths import Search, arrows, best_path, label, read_path
from searchkit.paths.flaws import reachable
from searchlab import Problem
from searchlab.problem import State

_ = translator(__file__)
ITERATIVE_DEEPENING = Search("iterative_deepening", uses_h=False)
CUTOFF = "cutoff"


def judge_limited(student: Student, problem: Problem, limit: int) -> Judged:
    read = attempt(student, Search("depth_limited", False, (limit,)), problem)
    if read.flaw:
        return read
    run, contour = read.run, Contour(problem, by_depth=True)
    above = _above(contour, limit)
    # A route may end at the limit on a state that is already on it, so allow one step more.
    may_cut = bool(contour.cuts) and limit <= len(reachable(problem))
    contour.widen(limit)
    if run.value is None or _says_cutoff(run.value):
        if failed := _without_path(read, contour, may_cut):
            return failed
    else:
        path, flaw = read_path(run, run.value)
        read = with_path(read, path, flaw, "result")
        if path is None and not contour.holds_goal():
            message = _('With no path within the limit, return "cutoff" or None.')
            return read.fails("path", message, _got(read), 'assert result in ("cutoff", None)')
        if path is None:
            return read
        if len(path) - 1 > limit:
            return read.fails(
                "too_long",
                _("Your path has more steps than the limit allows."),
                _("It returned {path}.", path=arrows(path)),
                f'assert result in ("cutoff", None) or len(result) - 1 <= {limit}, result',
            )
    must = set(read.path[:-1]) if read.path else above
    slip = Iterations(problem, run.expanded).follow(must, contour.inside, last=True)
    return with_slip(read, slip) if slip else read


def _says_cutoff(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() == CUTOFF


def _got(read: Judged) -> str:
    return _("It returned {value}.", value=show(read.run.value))


def _without_path(read: Judged, contour: Contour, may_cut: bool) -> Judged | None:
    if contour.holds_goal():
        message = _("Your search missed a goal that was within the limit.")
        failed = read.fails("missed", message, _got(read), "print(case.cost(result))")
        return replace(failed, better=best_path(contour.problem, fewest_steps=True))
    if read.run.value is None and (beyond := contour.first_new()):
        detail = _("It returned None, but {state} lies just beyond.", state=label(beyond.state))
        message = _("Your search reported a failure, although the limit had cut it short.")
        failed = read.fails("false_failure", message, detail, 'assert result == "cutoff", result')
        return replace(failed, marked=[beyond.state])
    if read.run.value is not None and not may_cut:
        message = _("Your search reported a cutoff, although no branch reached the limit.")
        return read.fails("false_cutoff", message, _got(read), "assert result is None, result")
    return None


def judge_deepening(student: Student, problem: Problem) -> Judged:
    read = attempt(student, ITERATIVE_DEEPENING, problem)
    if read.flaw:
        return read
    run = read.run
    read = with_path(read, *read_path(run, run.value), "result")
    if read.flaw and not read.flaw.credit:
        return read
    return _not_shortest(read) or _wrong_iteration(read) or read


def _not_shortest(read: Judged) -> Judged | None:
    if read.path is None:
        return None
    contour = Contour(read.run.problem, by_depth=True)
    for steps in range(len(read.path) - 1):
        contour.widen(steps)
        if contour.holds_goal():
            test = f"assert len(result) - 1 == {steps}, result"
            failed = read.fails(
                "too_long", _("Your path does not have the fewest steps."), "", test
            )
            return replace(failed, better=best_path(read.run.problem, fewest_steps=True))
    return None


def _wrong_iteration(read: Judged) -> Judged | None:
    """Under the limit 0 nothing needs expanding, so it may be tried or not."""
    run, problem = read.run, read.run.problem
    contour, iterations = Contour(problem, by_depth=True), Iterations(problem, run.expanded)
    everything = reachable(problem)
    for limit in count(1):
        above = _above(contour, limit)
        contour.widen(limit)
        last = read.path is not None and limit >= len(read.path) - 1
        must = set(read.path[:-1]) if read.path and last else above
        if slip := iterations.follow(must, contour.inside, last):
            return with_slip(read, slip, _("The limit had to be {limit} by then.", limit=limit))
        # A search that looks past its limit can tell one iteration sooner that nothing is left.
        if last or (iterations.is_spent and read.path is None and everything <= set(run.expanded)):
            break
        # Asking twice for successors looks like twice as many iterations.
        if limit > 3 * len(everything) + 6:
            return read.fails(
                "endless",
                _("Your search goes on deepening long after the limit has stopped cutting."),
                _("It made {count} expansions.", count=len(run.expanded)),
                f"assert len(problem.expanded) < {iterations.position}, len(problem.expanded)",
            )
    return None


def _above(contour: Contour, limit: int) -> set[State]:
    """The states that a search under this limit must expand. Those at the limit, it may."""
    contour.widen(limit - 1)
    return set(contour.inside)

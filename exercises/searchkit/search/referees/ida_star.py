"""IDA*: its thresholds are judged first, then the expansions made under each."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from grader.checking import Evidence, Student, Table, number, show, translator
from searchkit.drawing import Series, draw_chart
from searchkit.graphs import sketch
from searchkit.search import Flaw, Path, Referee, Run, Verdict, judge, mistakes
from searchkit.search.flaws import FORM_CREDIT, Rule, returned
from searchkit.search.paths import reachable, read_path, solvable
from searchkit.search.presentation import label
from searchkit.search.referees.contour import Contour
from searchkit.search.referees.depth_first import DepthFirst, IterationReferee
from searchkit.values import as_number, at_most

_ = translator(__file__)
_MOST_CUTS_SHOWN, _MOST_THRESHOLDS_DRAWN, _MOST_QUOTED = 6, 24, 100
# One iteration expands every state. Level by level, or by least g, h or f, the branches mix.
FORK = sketch("SA2 SB3 AC4 CE BD3", S=7)


@dataclass(frozen=True)
class IdaStar(DepthFirst):
    """With `only_path`, for a small graph, a cheapest path is right however it was found."""

    only_path: bool = False
    function, snippet_call = "ida_star", "path, thresholds = {call}"

    def read(self, run: Run) -> tuple[Path | None, Flaw | None]:
        value, thresholds, is_misformed = _unpack(run.value)
        message = _("Return a pair: the path or None, then the list of thresholds.")
        test = "assert thresholds and thresholds[0] == case.h(case.start), thresholds"
        malformed = Flaw(message, returned(run.value), mistakes.MALFORMED_RESULT, test=test)
        if run.value is None and (flaw := read_path(run, None)[1]) and flaw.mistake:
            return None, flaw
        if thresholds is None:
            is_meant = value is None and not solvable(self.problem)
            return None, replace(malformed, credit=FORM_CREDIT * is_meant)
        path, flaw = read_path(run, value)
        if is_misformed and (not flaw or flaw.credit):
            return path, replace(malformed, credit=FORM_CREDIT)
        return path, flaw

    def shortfall(self, verdict: Verdict) -> str:
        """A result that is not a pair may well hold a good path."""
        is_unread = verdict.path is None and verdict.mistake is mistakes.MALFORMED_RESULT
        return "" if is_unread else super().shortfall(verdict)

    def referees(self, run: Run) -> Iterable[Referee]:
        thresholds = _unpack(run.value)[1]
        return [] if thresholds is None else [IdaStarReferee(self, thresholds)]

    def review(self, student: Student, verdict: Verdict) -> Verdict:
        referee, flaw = verdict.referee, verdict.flaw
        if not (verdict.objected and flaw and isinstance(referee, IdaStarReferee)):
            return verdict
        may_store = flaw.at is not None and referee.fits_stored_successors(verdict)
        # One iteration tells such a search from A*.
        if may_store and _is_depth_first(judge(student, IdaStar(FORK))):
            note = _(
                "Your ida_star stores successors from one iteration to the next. That costs no "
                "points, but it then needs as much memory as A*."
            )
            student.note(note)
        elif verdict.shortfall:
            return replace(verdict, flaw=replace(flaw, test=""))
        elif not self.only_path or (not verdict.path and _is_unfinished(verdict.run)):
            return replace(verdict, flaw=replace(flaw, test=None if may_store else flaw.test))
        return replace(verdict, flaw=self.read(verdict.run)[1], objected=False)


def _is_unfinished(run: Run) -> bool:
    return not reachable(run.problem) <= set(run.events)


def _is_depth_first(verdict: Verdict) -> bool:
    return not verdict.flaw or verdict.flaw.at is None


def _unpack(value: Any) -> tuple[Any, list[float] | None, bool]:
    """The path, the thresholds, and whether they came in another form than was asked."""
    if not isinstance(value, list | tuple) or len(value) < 2:
        return value, None, True
    for path, listed in (value[:2], value[1::-1]):
        if isinstance(listed, list | tuple) and isinstance(path, list | tuple | bool | None):
            numbers = [each for each in map(as_number, listed) if each is not None]
            if len(numbers) == len(listed):
                return path, numbers, len(value) > 2 or listed is not value[1]
    return value, None, True


class IdaStarReferee(IterationReferee):
    def __init__(self, case: IdaStar, thresholds: list[float]) -> None:
        super().__init__(case)
        self.thresholds, self._listed = thresholds, show(thresholds)
        # The first wrong threshold's iteration and right value, and the cuts that give that value.
        self._due: tuple[int, float] | None = None
        self._cuts: Table | None = None

    def follow(self, run: Run, path: Path | None) -> Flaw | None:
        # With no path, the bound that ended the search may be listed.
        if path is None and self.thresholds[-1:] == [math.inf]:
            self.thresholds.pop()
        if path == [self.problem.start] and not self.thresholds:
            self.thresholds = [self.problem.h(self.problem.start)]
        return self._wrong_thresholds(run, path) or self._wrong_order(run, path)

    def _wrong_thresholds(self, run: Run, path: Path | None) -> Flaw | None:
        """A goal within legal thresholds is optimal, so no solver is needed."""
        thresholds, first = self.thresholds, self.problem.h(self.problem.start)
        if not thresholds or not _equal(thresholds[0], first):
            self._due = (1, first)
            message = _("The first threshold must be h(start).")
            detail = _("Here h(start) is {first}.", first=first)
            return self._flaw("first_threshold", message, detail, 1)
        contour = Contour(self.problem)
        # Each iteration expands the start, which bounds the work that a long list can cause.
        for index, bound in enumerate(thresholds[: len(run.events) + 2]):
            if index and (flaw := self._wrong_step(contour, index)):
                return flaw
            contour.widen(bound)
        if len(thresholds) > len(run.events) + 2:
            return None
        if path and not at_most(cost := self.problem.cost(path), thresholds[-1]):
            message = _("Your path costs more than your last threshold.")
            detail = _("The path costs {cost}.", cost=cost)
            return self._flaw("over_threshold", message, detail, len(thresholds) + 1)
        if path is None and contour.holds_goal():
            message = _("Your result has no path, though a goal was within your last threshold.")
            return self._flaw("missed_goal", message, "", len(thresholds) + 1)
        if path is None and contour.first_new():
            message = _("Your result has no path, though your last threshold leaves states out.")
            return self._flaw("gave_up", message, "", len(thresholds) + 1)
        return None

    def _wrong_step(self, contour: Contour, index: int) -> Flaw | None:
        before, after = self.thresholds[index - 1 : index + 1]
        if contour.holds_goal():
            message = _("An iteration missed a goal that was within its threshold.")
            detail = _("A goal was within the threshold {before} already.", before=before)
            return self._flaw("missed_goal", message, detail, index + 1)
        if (least := contour.first_new()) and not at_most(after, least.f):
            detail = _(
                "After {before} comes {after}, but a route within {before} leads on to {rival}, "
                "with f = {least}."
            )
        elif any(_equal(after, cut.f) for cut in contour.cuts):
            return None
        else:
            detail = _("After {before} comes {after}, but no route was cut with that f.")
        message = _("Each threshold must be the least f that the iteration before it cut.")
        if least:
            self._due, self._cuts = (index + 1, least.f), _cuts(contour, before)
        flaw = self._flaw("next_threshold", message, detail, index + 1)
        flaw = replace(flaw, rival=least and least.state)
        return flaw.filled(before=before, after=after, least=least.f if least else 0)

    def _flaw(self, rule: Rule, message: str, detail: str, count: int) -> Flaw:
        """The first `count` thresholds are enough to show it."""
        listed = _("Your thresholds are {thresholds}.", thresholds=self._listed)
        start = repr(self.thresholds[:count]).replace("inf", "float('inf')")
        test = f"assert list(thresholds)[:{count}] != {start}, thresholds"
        return Flaw(message, f"{listed} {detail}".strip(), rule=rule, test=test)

    def _wrong_order(self, run: Run, path: Path | None) -> Flaw | None:
        contour = Contour(self.problem)
        for index, bound in enumerate(self.thresholds, 1):
            contour.widen(bound)
            last = index == len(self.thresholds)
            must = set(path[:-1]) if last and path else contour.inside
            said = _("The threshold was {bound}.", bound=bound)
            if flaw := self.iteration(run.events, must, contour.inside, last, said):
                # The same expansions may be right under other thresholds.
                seen = (
                    f"problem.expanded[:{_MOST_QUOTED}], list(thresholds)[:{len(self.thresholds)}]"
                )
                this = (run.calls[:_MOST_QUOTED], self.thresholds)
                test = f"assert ({seen}) != {this!r}, {_('this run breaks the rules')!r}"
                is_quoted = run.call_number(self.seen) < _MOST_QUOTED
                return replace(flaw, test=test if is_quoted else None)
        return None

    def fits_stored_successors(self, verdict: Verdict) -> bool:
        """Only first expansions are then on record, each in the iteration that it belongs to."""
        record, contour, done = verdict.run.events, Contour(self.problem), 0
        if len(set(record)) < len(record) or self.problem is FORK:
            return False
        for bound in self.thresholds:
            if set(record[:done]) != contour.inside:
                return False
            contour.widen(bound)
            while done < len(record) and record[done] in contour.inside:
                done += 1
        needed = set(verdict.path[:-1]) if verdict.path else contour.inside
        return done == len(record) and needed <= set(record)

    def illustrate(self, evidence: Evidence) -> None:
        evidence.tables += [self._cuts] if self._cuts else []
        points = list(enumerate(self.thresholds[:_MOST_THRESHOLDS_DRAWN], 1))
        if len(points) + bool(self._due) < 2:
            return
        series = [Series(_("Your thresholds"), points, "step")]
        if self._due:
            series.append(Series(_("The right threshold"), [self._due], "points"))
        if best := self.case.best:
            level = [(x, self.problem.cost(best)) for x in (1, max(2, len(points)))]
            series.append(Series(_("Least cost"), level, "dashed"))
        caption = _("The threshold of each iteration.")
        evidence.figures.append(draw_chart(series, caption, x_label=_("Iteration"), y_label="f"))


def _cuts(contour: Contour, bound: float) -> Table:
    new = sorted(cut for cut in contour.cuts if cut.state not in contour.inside)
    rows = [[label(state), *map(number, (g, f - g, f))] for f, g, state in new[:_MOST_CUTS_SHOWN]]
    caption = _("States cut by the threshold {bound}", bound=bound)
    return Table(caption, [_("State"), "g", "h", "f"], rows, [0])


def _equal(one: float, other: float) -> bool:
    return at_most(one, other) and at_most(other, one)

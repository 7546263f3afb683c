"""Best-first searches on a grid, whose expansions cannot be seen.

The student finds the neighbours, and may copy the grid or tabulate h first, so no order of reads
or calls is judged. Some right search, under some tie-break, must end as theirs did: with that
path, cost and count, and having come near each cell that h was asked about.
"""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from grader.checking import Student, number, translator
from searchkit.search import Flaw, Path, Referee, Run, Verdict, mistakes
from searchkit.search.flaws import FORM_CREDIT, returned_none
from searchkit.search.presentation import label
from searchkit.search.referees.best_first import AStar, BestFirst, Bfs, Ucs, WeightedAStar
from searchkit.search.referees.endings import Ending, endings
from searchkit.search.referees.frontier import Frontier, Rules
from searchkit.search.returned import ROUNDING, found_in
from searchkit.values import at_most
from searchlab import Grid
from searchlab.problem import State

_ = translator(__file__)


@dataclass(frozen=True)
class OnGrid(BestFirst):
    """The events are the cells that h was asked about, each once."""

    problem: Grid
    driver = "grid"

    @property
    def budget(self) -> int:
        """Calls of h, enough to scan a frontier with duplicates at each expansion."""
        return 1000 + 40 * len(self.problem.states) ** 2

    def referees(self, run: Run) -> Iterable[Referee]:
        return [GridReferee(self)]

    def unexplored(self, run: Run, path: Path) -> State | None:
        return None

    def is_event(self, item: object) -> bool:
        return isinstance(item, tuple) and item in self.problem.states

    @cached_property
    def best(self) -> Path | None:
        return self.best_through(self.problem.states)

    def best_through(self, cells: Collection[State]) -> Path | None:
        """Found by sweeping over all the steps of these cells, so only for a small grid."""
        grid = self.problem
        steps = [(a, b, cost) for a in sorted(cells) for b, cost in grid.successors(a)]
        routes: dict[State, tuple[float, Path]] = {grid.start: (0, [grid.start])}
        before = None
        while routes != before:
            before = dict(routes)
            for a, b, cost in (step for step in steps if step[0] in routes):
                longer = routes[a][0] + (1 if self.counts_steps else cost), [*routes[a][1], b]
                routes[b] = min(routes.get(b, longer), longer)
        return routes[grid.goal][1] if grid.goal in routes else None

    @cached_property
    def endings(self) -> dict[Ending, float] | None:
        """Each right ending, with the least length that its path may have.

        A search may return a better path than it took, if it mends the parents of expanded cells,
        or walks back from the goal by the least g.
        """
        accepted = self.accepted() if self.factor > 1 else self.accepted()[:1]
        found: dict[Ending, float] = {}
        for rules in accepted:
            if (some := self.endings_under(rules)) is None:
                return None
            for ending in some - found.keys():
                known = generated(self.problem, ending.expanded)
                best = self.best_through(known) if self.factor > 1 else None
                found[ending] = self.length(best) if best else ending.length
        return found

    def endings_under(self, rules: Rules) -> frozenset[Ending] | None:
        return endings(self.problem, Frontier(self.problem, rules), self.counts_steps)

    def shortfall(self, verdict: Verdict) -> str:
        is_a_cost = verdict.path is None and found_in(verdict.run).cost is not None
        return "" if is_a_cost else super().shortfall(verdict)

    def read(self, run: Run) -> tuple[Path | None, Flaw | None]:
        path, flaw = super().read(run)
        grid = self.problem
        for cell in (found_in(run).path or []) if flaw and not path else []:
            if flaw and _is_a_cell(cell) and cell not in grid.states:
                row, column = grid.place(cell)
                is_inside = 0 <= row < len(grid.grid) and 0 <= column < len(grid.grid[0])
                mistake = mistakes.CROSSES_WALLS if is_inside else mistakes.LEAVES_THE_GRID
                said = _("Your path goes through {cell}, which no move enters.", cell=label(cell))
                message = _("Your path goes through a wall, or outside the grid.")
                return None, Flaw(message, said, mistake, rival=cell)
        return path, flaw

    def review(self, student: Student, verdict: Verdict) -> Verdict:
        flaw, failure = verdict.flaw, verdict.run.failure
        if flaw and failure and failure.fault in ("stopped", "recursion"):
            said = _("It was still calling h, long after any right search would have ended.")
            flaw = replace(flaw, detail=said * (failure.fault == "stopped"))
        if flaw and failure and failure.fault == "exception" and self.best is None:
            flaw = replace(flaw, mistake=flaw.mistake or mistakes.CRASHES_WITHOUT_PATH)
        if flaw and self.uses_h and self.problem.scale != 1:
            said = _("Here h is {scale} times the distance.", scale=self.problem.scale)
            flaw = replace(flaw, detail=f"{flaw.detail or flaw.message} {said}")
        return replace(verdict, flaw=flaw)


class GridBfs(OnGrid, Bfs):
    pass


class GridUcs(OnGrid, Ucs):
    pass


class GridAStar(OnGrid, AStar):
    pass


@dataclass(frozen=True)
class GridWeightedAStar(OnGrid, WeightedAStar):
    pass


def _is_a_cell(value: object) -> bool:
    return isinstance(value, tuple) and [*map(type, value)] == [int, int]


def asked_in(run: Run) -> list[State]:
    """The cells that the search came to. A table of h says nothing, nor does the start alone."""
    is_a_table = len(set(run.events)) == len(run.problem.states)
    return [] if is_a_table or not _asks_past_the_start(run) else run.events


def _asks_past_the_start(run: Run) -> bool:
    return any(each != run.problem.start for each in run.events)


def length_in(run: Run, path: Path | None) -> float:
    cost = found_in(run).cost
    return run.case.length(path) if path else math.inf if cost is None else cost


def within_reach(grid: Grid, ending: Ending) -> set[State]:
    """A right search may expand the goal too."""
    return generated(grid, {grid.goal, *ending.expanded})


def generated(grid: Grid, expanded: Collection[State]) -> set[State]:
    children = (child for cell in expanded for child, _cost in grid.successors(cell))
    return {grid.start, *expanded, *children}


class GridReferee(Referee):
    case: OnGrid

    def see(self, event: State) -> Flaw | None:
        return None

    def table(self) -> tuple[list[str], list[list[str]]]:
        return [], []

    def waiting(self) -> Iterable[State]:
        return ()

    def caption(self, event: State) -> str:
        return _("Your search asks h about {state} for the first time.", state=label(event))

    def follow(self, run: Run, path: Path | None) -> Flaw | None:
        super().follow(run, path)
        case, length = self.case, length_in(run, path)
        if case.best is None:
            message = _("There is no path here, yet your function gave a cost.")
            flaw = Flaw(message, "", mistakes.PATH_WHEN_THERE_IS_NONE, test="assert cost is None")
            return flaw if length < math.inf else None
        if length == math.inf:
            return replace(returned_none(), test="assert (path, cost) != (None, None)")
        # A cost is taken at its word, so it may have been rounded.
        slack = 0 if path else ROUNDING * length
        least = case.length(case.best)
        if not (at_most(least, length + slack) and at_most(length - slack, case.factor * least)):
            return self._outside_the_bound(path, length, least)
        knows_h = not case.uses_h or run.signature.fixes_h
        if not knows_h or case.endings is None:
            return self._without_h(run, path)
        fitting = [
            ending
            for ending, shortest in case.endings.items()
            if at_most(shortest, length + slack) and length - slack <= ending.length + 1e-8
            if generated(case.problem, ending.expanded).issuperset(path or ())
        ]
        if not fitting:
            return self._impossible(path, length)
        return self._strayed(run) or self._miscounted(run, fitting) or self._without_h(run, path)

    def _outside_the_bound(self, path: Path | None, length: float, least: float) -> Flaw:
        message = _("Your path is not a best one.")
        if self.case.factor > 1:
            message = _("Your path costs more than the weight times the least cost.")
        if path:
            return Flaw(message, rule="worse_path")
        message = _("The cost that you return is not one that a right search finds.")
        said = _("It returned {cost}, and the least cost is {least}.", cost=length, least=least)
        return Flaw(message, said, rule="worse_path", test=f"assert cost != {length!r}, cost")

    def _impossible(self, path: Path | None, length: float) -> Flaw:
        message = _("No right search gives this result, however it breaks ties.")
        lengths = sorted({each.length for each in self.case.endings or ()})
        said = _(
            "Your path costs {cost}. A right search reaches the goal at a cost of {costs}.",
            cost=length,
            costs=_(" or ").join(map(number, lengths[:4])),
        )
        if any(abs(length - each) < 1e-8 for each in lengths):
            message = said = _("Your path goes through cells that a right search never comes to.")
        elif length < lengths[0]:
            said += " " + _("The weight makes it settle for a dearer path, to save work.")
        test = f"assert path != {path!r}, path" if path else f"assert cost != {length!r}, cost"
        return Flaw(message, said, rule="out_of_order", test=test)

    def _strayed(self, run: Run) -> Flaw | None:
        grid, reach = self.case.problem, set()
        for ending in self.case.endings or ():
            reach |= within_reach(grid, ending)
        if (cell := next((each for each in asked_in(run) if each not in reach), None)) is None:
            return None
        message = _("Your search explores more of the grid than any right search does.")
        said = _("It asked h about {rival}, but no right search expands a neighbour of that cell.")
        test = f"assert {cell!r} not in case.asked or len(case.asked) == len(case.states)"
        at = run.events.index(cell)
        return Flaw(
            message, said, rule="past_goal", at=at, state=cell, rival=cell, test=test
        ).filled()

    def _miscounted(self, run: Run, fitting: list[Ending]) -> Flaw | None:
        if (count := found_in(run).expanded) is None:
            return None
        least = min(each.counts[0] for each in fitting)
        most = max(each.counts[-1] for each in fitting)
        if not self.case.uses_h and self.case.best:
            # With no h, the first route to touch the goal is a best one, so it may stop there.
            least = len(self.case.best) - 1
        if least <= count <= most:
            return None
        message = _("The number of expansions that you return is not that of a right search.")
        said = _("It counted {count}. A right search makes from {least} to {most} here.")
        test = f"assert {least} <= expanded <= {most}, expanded"
        flaw = Flaw(message, said, mistakes.WRONG_COUNT, FORM_CREDIT, test=test)
        return flaw.filled(count=count, least=least, most=most)

    def _without_h(self, run: Run, path: Path | None) -> Flaw | None:
        case, grid = self.case, self.case.problem
        has_choice = len(grid.successors(grid.start)) > 1 and len(case.best or ()) > 2
        needs_h = run.signature.passes_h and has_choice and case.accepted()[0].h
        if _asks_past_the_start(run) or not needs_h:
            return None
        message = _(
            "Your search does not ask the given heuristic how far the goal is from the cells "
            "that it reaches."
        )
        test = "assert set(case.asked) - {case.start}"
        return Flaw(message, message, mistakes.NEVER_CALLS_H, FORM_CREDIT, test=test)

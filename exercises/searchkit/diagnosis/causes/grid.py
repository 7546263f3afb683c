"""Diagnose a search on a grid from its results, by the changed rules that could give them all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

from grader.checking import Mistake, Student
from searchkit.diagnosis import grids, mistakes
from searchkit.diagnosis.causes import best_first, common
from searchkit.diagnosis.diagnoser import Diagnoser, all_hung
from searchkit.diagnosis.fitting import STOPS, UPDATES, Change, after, keyed
from searchkit.diagnosis.grids import GridMaker
from searchkit.diagnosis.probes import Cause, Probes, always, fault_of, is_unexplained
from searchkit.diagnosis.wrong_frontier import Key, WrongFrontier, WrongRules
from searchkit.search import Case, SearchFailure, Verdict, expect
from searchkit.search import mistakes as one_run
from searchkit.search.paths import reachable, solvable
from searchkit.search.referees.endings import Ending, endings
from searchkit.search.referees.grid import OnGrid, asked_in, length_in, within_reach
from searchkit.search.returned import ROUNDING, found_in
from searchlab import Graph
from searchlab.problem import State

# Results say less than expansions, so only the mistakes that leave few ties are looked for.
_TELLING = (
    *(mistakes.IGNORES_WEIGHT, mistakes.IGNORES_HEURISTIC, mistakes.IGNORES_PATH_COST),
    *(mistakes.WEIGHTS_WRONG_TERM, mistakes.ROUNDS_WEIGHT, mistakes.ZERO_WEIGHT),
    *(mistakes.HEURISTIC_OF_PARENT, mistakes.ACCUMULATES_HEURISTIC, mistakes.SCALED_HEURISTIC),
    *(mistakes.HOP_COUNT, mistakes.LAST_STEP_ONLY, mistakes.ORDERS_BY_COST),
)
_SCALED = [
    keyed(mistakes.SCALED_HEURISTIC, partial(lambda factor, w: Key(g=1, h=factor * w), factor))
    for factor in (2, 0.5, 1.5, 3, 10)
]
_ORDERS = {
    "bfs": best_first.BY_DEPTH,
    "ucs": best_first.BY_G,
    "astar": [*best_first.BY_F, *_SCALED],
    "weighted_astar": [*best_first.BY_WEIGHTED_F, *_SCALED],
}
_OTHERS = {
    mistakes.IGNORES_HEURISTIC: mistakes.IS_UCS,
    mistakes.IGNORES_PATH_COST: mistakes.IS_GREEDY,
    mistakes.IGNORES_WEIGHT: mistakes.IS_ASTAR,
}


@dataclass(frozen=True)
class _GridDiagnoser(Diagnoser):
    """Its case maker lays a grid in place of one of the corridors that show common faults."""

    @cached_property
    def traps(self) -> list[Case]:
        return [*self.probes, *self.further]

    def expect_none(self, student: Student) -> None:
        expect(student, self.traps, drawn=True)

    def other_algorithm(self, probes: Probes, skips_states: bool) -> Mistake | None:
        probes.on(*self.probes)
        # This costs points, so no other mistake may fit as well.
        others = {_OTHERS.get(change.mistake) for change in _fitting_changes(probes)}
        return others.pop() if len(others) == 1 else None

    def _causes(self, probes: Probes, failed: Sequence[SearchFailure]) -> Iterator[Cause]:
        if not all_hung(failed):
            yield common.state_kept_between_calls(probes.student, self.case_makers[0])
        probes.on(*self.further, *self.probes)
        yield common.start_not_tested(probes)
        yield from self.causes(probes)


def grid_diagnoser(make_case: GridMaker) -> Diagnoser:
    def corridor(graph: Graph) -> Case:
        return make_case("S" + "." * (len(graph.states) - 2) + ("G" if solvable(graph) else "#G"))

    edge_cases = [make_case(picture, 1) for picture in grids.EDGE_CASES]
    return _GridDiagnoser([corridor], grids.distinct(grids.probes(make_case)), _causes, edge_cases)


def _causes(probes: Probes) -> Iterator[Cause]:
    ends_without_path = any(
        not solvable(each.case.problem) and not each.run.failure
        for each in probes.verdicts.values()
    )
    if ends_without_path:
        yield replace(probes.cause(mistakes.PARENT_LOOP, _hangs), explains=_hangs)
    if not ends_without_path:
        yield probes.cause(one_run.NO_DUPLICATE_CHECK, lambda each: each.rule == "endless")
    for mistake in (one_run.LEAVES_THE_GRID, one_run.CROSSES_WALLS):
        shown = probes.where(partial(lambda own, each: each.mistake is own, mistake))
        yield Cause(mistake, shown, explains=always)
    squares = [each.case for each in probes.verdicts.values() if _is_square(each)]
    if probes.passes(*squares):
        yield replace(probes.cause(mistakes.ASSUMES_A_SQUARE, _raises_index_error), explains=always)
    strays = probes.where(lambda each: each.rule == "past_goal")
    if strays and all(map(_asks_everywhere, _with_a_result(probes))):
        yield Cause(mistakes.CONTINUES_PAST_GOAL, strays, _asks_everywhere)
    change = _sole_change(probes)
    if not (change and change.mistake in _OTHERS):
        unasked = probes.where(lambda each: each.mistake is one_run.NEVER_CALLS_H)
        yield Cause(one_run.NEVER_CALLS_H, unasked, explains=always)
    if change:
        cause = probes.cause(change.mistake, lambda v: _is_wrong(v) and _could_give(change, v))
        yield replace(cause, explains=lambda each: _is_wrong(each) or is_unexplained(each))


def _hangs(verdict: Verdict) -> bool:
    return fault_of(verdict) in ("timeout", "memory")


def _is_square(verdict: Verdict) -> bool:
    case = verdict.case
    return isinstance(case, OnGrid) and len(case.problem.grid) == len(case.problem.grid[0])


def _raises_index_error(verdict: Verdict) -> bool:
    failure = verdict.run.failure
    raised = failure and failure.error and failure.error.type
    return raised == "IndexError" and solvable(verdict.case.problem)


def _asks_everywhere(verdict: Verdict) -> bool:
    """As far as the search could go without passing through the goal."""
    case = verdict.case
    assert isinstance(case, OnGrid)
    grid = case.problem
    edges = [(a, b, 1) for a in grid.states for b, _cost in grid.successors(a) if a != grid.goal]
    return reachable(Graph(edges, grid.start, grid.goal)) <= {
        grid.start,
        grid.goal,
        *verdict.events,
    }


def _is_wrong(verdict: Verdict) -> bool:
    is_order = verdict.rule in ("worse_path", "out_of_order", "past_goal")
    return verdict.objected and (is_order or verdict.mistake is one_run.WRONG_COUNT)


def _with_a_result(probes: Probes) -> list[Verdict]:
    """The runs that found the goal, the wrong ones first, since they refute a change soonest."""
    runs = [
        each
        for each in probes.verdicts.values()
        if _is_wrong(each) or not each.flaw or each.flaw.credit
        if solvable(each.case.problem)
    ]
    return sorted(runs, key=lambda each: (not _is_wrong(each), len(each.case.problem.states)))


def _fitting_changes(probes: Probes) -> Iterator[Change]:
    runs = _with_a_result(probes)
    if not runs or not _is_wrong(runs[0]) or probes.where(lambda v: v.rule == "returned_none"):
        return
    orders = [c for m in _TELLING for c in _ORDERS[runs[0].case.function] if c.mistake is m]
    updates = [each for each in UPDATES if each.mistake is not mistakes.NO_REOPENING]
    for change in (STOPS[0], *updates, *orders):
        if all(_could_give(change, each) is not False for each in runs):
            wrong = [_could_give(change, each) for each in runs if _is_wrong(each)]
            if wrong.count(True) > wrong.count(None):
                yield change


def _sole_change(probes: Probes) -> Change | None:
    """The change that fits best, unless another mistake fits as well."""
    fitting, runs = list(_fitting_changes(probes)), _with_a_result(probes)
    if any(each.mistake is mistakes.IGNORES_PATH_COST for each in fitting):
        # Where all steps cost the same, the last one adds nothing: these are a single search.
        fitting = [each for each in fitting if each.mistake is not mistakes.LAST_STEP_ONLY]
    if len({each.mistake.id for each in fitting}) > 1:
        # Two mistakes may give paths of one cost, but by different cells.
        wrong = list(filter(_is_wrong, runs))
        counts = [sum(bool(_could_give(c, v, by_cells=True)) for v in wrong) for c in fitting]
        fitting = [each for each, count in zip(fitting, counts) if count == max(counts)]
    return fitting[0] if len({each.mistake.id for each in fitting}) == 1 else None


def _could_give(change: Change, verdict: Verdict, by_cells: bool = False) -> bool | None:
    """Whether a search with this mistake could have ended so. None if there are too many ties."""
    case, run = verdict.case, verdict.run
    assert isinstance(case, OnGrid)
    length, asked = length_in(run, verdict.path), set(asked_in(run))
    count, is_sure = found_in(run).expanded, True
    for right in case.accepted()[: 2 if case.factor > 1 else 1]:
        along = tuple(verdict.path or ()) if by_cells else ()
        found = _endings(case, rules := after([change], right), along)
        is_sure &= found is not None
        for ending in found or ():
            pushed = set() if rules.key.parent_h else ending.expanded - {case.problem.start}
            is_alike = not asked or pushed <= asked <= within_reach(case.problem, ending)
            is_alike &= count is None or count in ending.counts
            if abs(ending.length - length) <= ROUNDING * length and is_alike:
                return True
    return False if is_sure else None


@lru_cache(4096)
def _endings(case: OnGrid, rules: WrongRules, along: tuple[State, ...]) -> frozenset[Ending] | None:
    return endings(case.problem, WrongFrontier(case.problem, rules), case.counts_steps, along)

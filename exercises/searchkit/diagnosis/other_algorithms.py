"""Recognise an answer that is another algorithm than the one asked for.

This costs points, so it takes more than a broken rule: on several unlike trees, the whole record
must be one that the other algorithm would make. A slip that merely resembles it fails on one.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from typing import Any

from grader.checking import Mistake, Student
from searchkit.diagnosis import mistakes
from searchkit.diagnosis.orders import Key, Record, Tree
from searchkit.diagnosis.probes import Probes
from searchkit.search import Case, Run
from searchkit.search import mistakes as one_run
from searchkit.search.lookups import readings
from searchkit.search.referees.ara_star import AraStar
from searchkit.search.referees.beam import Beam
from searchkit.search.referees.best_first import WeightedAStar
from searchkit.search.referees.depth_first import DepthFirst
from searchkit.search.referees.sma_star import SmaStar
from searchkit.values import as_states
from searchlab import Terrain
from searchlab.drivers import describe
from searchlab.drivers.calls import read_calls

Signature = tuple[Mistake, Callable[[Record], bool]]

# Open ground, on which any rule for taking turns makes a bidirectional search use both its sides.
FIELD = Terrain([[1 + (3 * row + 2 * column) % 5 for column in range(6)] for row in range(6)])
TREE_WEIGHT = 3
_WEIGHTS = (1.5, 2, 2.5, 3, 4, 5, 10)
# One state may be tested when it is generated, when it is taken, and for each of its two children.
_MOST_GOAL_TESTS = 4
_WIDTHS = (2, 3, 4, 5)
# The signature that a right answer has. A search that is not listed is never taken for another.
_OWN = {
    "bfs": mistakes.IS_BFS,
    "ucs": mistakes.IS_UCS,
    "dfs": mistakes.IS_DFS,
    "greedy": mistakes.IS_GREEDY,
    "astar": mistakes.IS_ASTAR,
    "weighted_astar": mistakes.IS_WEIGHTED_ASTAR,
    "ara_star": mistakes.IS_WEIGHTED_ASTAR,
    "ida_star": mistakes.IS_IDA_STAR,
    "iterative_deepening": mistakes.IS_ITERATIVE_DEEPENING,
    "beam_search": mistakes.IS_BEAM,
    "rbfs": mistakes.IS_RBFS,
    # Its order alone is A*'s, so it has no signature.
    "sma_star": None,
}
REPEATING = (mistakes.IS_ITERATIVE_DEEPENING, mistakes.IS_IDA_STAR, mistakes.IS_RBFS)
# The mistakes that say how an answer came to be each algorithm.
WAYS_TO_BE = {
    mistakes.IS_BFS: (
        *(mistakes.HOP_COUNT, mistakes.UNORDERED_FRONTIER, mistakes.NEVER_CUTS_BEAM),
        *(mistakes.WRONG_END_OF_QUEUE, mistakes.NOT_DEPTH_FIRST),
    ),
    mistakes.IS_DFS: (mistakes.WRONG_END_OF_QUEUE, mistakes.SKIPS_LIMITS),
    mistakes.IS_UCS: (
        mistakes.IGNORES_HEURISTIC,
        mistakes.ORDERS_BY_COST,
        mistakes.NOT_DEPTH_FIRST,
    ),
    mistakes.IS_GREEDY: (mistakes.IGNORES_PATH_COST, mistakes.NOT_LEVEL_BY_LEVEL),
    mistakes.IS_ASTAR: (
        *(mistakes.IGNORES_WEIGHT, mistakes.GREEDY_WITH_PATH_COST, mistakes.NOT_DEPTH_FIRST),
        *(one_run.KEEPS_WHOLE_FRONTIER, one_run.EXCEEDS_MEMORY),
    ),
    mistakes.IS_WEIGHTED_ASTAR: (mistakes.SCALED_HEURISTIC,),
    mistakes.IS_IDA_STAR: (mistakes.RESTARTS_FROM_ROOT, mistakes.FORGETS_NEEDLESSLY),
    mistakes.IS_RBFS: (mistakes.FORGETS_NEEDLESSLY,),
}


@cache
def trees() -> list[Tree]:
    """Most answers need only the first, small one. In the others, h outweighs g, then g h."""
    return [
        Tree(1, 15, costs=range(1, 40), estimates=range(80)),
        Tree(2, 50, costs=range(1, 30), estimates=range(400)),
        Tree(3, 50, costs=range(1, 99), estimates=range(4)),
    ]


def by_order(probes: Probes, case: Case) -> Mistake | None:
    """The other algorithm whose order the answer keeps, if any. `case` is any of its cases."""
    if case.function not in _OWN:
        return None
    student = probes.student
    own, fitting = _OWN[case.function], list(_signatures(case))
    for index, tree in enumerate(trees()):
        # An answer that also keeps data between calls is then seen as it is the first time.
        student.restart()
        record = Record(tree, readings(_on(tree, case, is_roomy=index == 1).run(student))[0])
        probes.on_tree = probes.on_tree or record
        if index == 0 and not record.is_complete and _names_the_usual_goal(record.run):
            return mistakes.IS_HARD_CODED
        fitting = [each for each in fitting if record.is_sound and each[1](record)]
        if all(mistake is own for mistake, _fits in fitting):
            return None
    found = fitting[0][0]
    # Stored successors make iterative deepening look like BFS, and the others like A*, or UCS
    # if a slip has also lost h.
    if_stored = (mistakes.IS_ASTAR, mistakes.IS_UCS) if case.uses_h else (mistakes.IS_BFS,)
    may_store = case.repeats_states and found in if_stored and not record.repeats
    return None if found is own or (may_store and _comes_back(student, case)) else found


def _comes_back(student: Student, case: Case) -> bool:
    """A search that stores successors hides its repeats, but tests the same states for the goal."""
    student.restart()
    case = _on(trees()[-1], case, is_roomy=False)
    arguments = describe(case.problem), case.uses_h, tuple(case.parameters.values()), case.budget
    outcome = student.attempt("searchlab.drivers.goal_tests:run", case.function, *arguments)
    return max(Counter(as_states(outcome.record)).values(), default=0) > _MOST_GOAL_TESTS


def from_both_ends(student: Student, case: Case) -> Mistake | None:
    """For an answer whose path goes through states that it never expanded forward."""
    if case.function not in _OWN:
        return None
    student.restart()
    arguments = describe(FIELD), case.uses_h, tuple(case.parameters.values()), 10_000
    outcome = student.attempt("searchlab.drivers.bothways:run", case.function, *arguments)
    events = as_states([event for _site, event in read_calls(outcome.record)])
    sides = [side for side, _events in groupby(e[0] for e in events if isinstance(e, tuple))]
    return mistakes.IS_BIDIRECTIONAL if len(sides) > 3 else None


def _on(tree: Tree, case: Case, is_roomy: bool) -> Case:
    """With parameters under which the algorithm that was asked for is like no other."""
    if isinstance(case, SmaStar):
        return SmaStar(tree.graph, 2 * len(tree.route) if is_roomy else tree.height + 1)
    if isinstance(case, AraStar):
        return AraStar(tree.graph, (TREE_WEIGHT, 2, 1))
    if isinstance(case, WeightedAStar):
        return WeightedAStar(tree.graph, TREE_WEIGHT)
    if isinstance(case, Beam):
        return Beam(tree.graph, 1)
    return replace(case, problem=tree.graph)


def _signatures(case: Case) -> Iterator[Signature]:
    """Those that repeat states come first, since their new states come in a simpler one's order."""
    yield mistakes.IS_ITERATIVE_DEEPENING, lambda r: r.deepens(r.tree.depth)
    yield mistakes.IS_IDA_STAR, lambda r: r.deepens(r.tree.f(1))
    if case.function == "ida_star":
        yield mistakes.IS_IDA_STAR, lambda r: r.deepens_from_memory(r.tree.f(1))
    yield mistakes.IS_RBFS, lambda r: r.backs_up(r.tree.graph)
    # An informed search that is handed in where no h is given may take h for 0.
    if not case.uses_h:
        yield mistakes.IS_IDA_STAR, lambda r: r.deepens(r.tree.f(0))
        yield mistakes.IS_RBFS, lambda r: r.backs_up(r.tree.uninformed)
    # A slip in a priority or a limit can make a search dive too, in the order of a key or of names.
    is_unordered = isinstance(case, DepthFirst) and not case.uses_h
    yield mistakes.IS_DFS, partial(Record.dives, in_any_order=is_unordered)
    yield mistakes.IS_BFS, lambda r: _is_best_first(case, r, r.tree.depth)
    yield mistakes.IS_UCS, partial(_is_weighted, case, 0)
    yield mistakes.IS_GREEDY, lambda r: _is_best_first(case, r, r.tree.graph.h)
    yield mistakes.IS_ASTAR, partial(_is_weighted, case, 1)
    if isinstance(case, AraStar):
        yield mistakes.RESTARTS_EACH_WEIGHT, _restarts
    yield from ((mistakes.IS_WEIGHTED_ASTAR, partial(_is_weighted, case, w)) for w in _WEIGHTS)
    yield from ((mistakes.IS_BEAM, partial(_keeps_a_beam, case, k)) for k in _WIDTHS)


def _is_best_first(case: Case, record: Record, key: Key) -> bool:
    """A search that forgets states also takes new ones in this order, so its repeats count too."""
    if case.repeats_states and record.repeats:
        # A search that generates one child at a time asks again, but it keeps every branch.
        keeps_branches = record.jumps and not record.repeats_dead_ends
        if isinstance(case, SmaStar) or not keeps_branches:
            return False
    return record.takes_least(key)


def _is_weighted(case: Case, w: float, record: Record) -> bool:
    return _is_best_first(case, record, record.tree.f(w))


def _keeps_a_beam(case: Case, k: int, record: Record) -> bool:
    return record.keeps_a_beam(record.tree.graph if case.uses_h else record.tree.uninformed, k)


def _restarts(record: Record) -> bool:
    return record.starts_again([record.tree.f(w) for w in (1, 2, TREE_WEIGHT)])


def _names_the_usual_goal(run: Run) -> bool:
    """Whether it gave a path from S to G, on a problem that has no G."""

    def holds_it(value: Any, depth: int) -> bool:
        if not isinstance(value, list | tuple) or not value or not depth:
            return False
        parts: Sequence[Any] = value[:4]
        return (value[0], value[-1]) == ("S", "G") or any(holds_it(p, depth - 1) for p in parts)

    return holds_it(run.value, 3)

"""How many nodes an uninformed search generates."""

from __future__ import annotations

from collections.abc import Sequence
from operator import itemgetter

from grader.checking import number, translator
from searchkit.quiz.questions import written
from searchvault.quiz.family import Distractor, Solved, among, family, need

_ = translator(__file__)

_TREES = among(b=range(3, 31), d=range(4, 7))


def _levels(b: int, d: int) -> list[int]:
    """The sizes of depths 1 to d."""
    return [b**depth for depth in range(1, d + 1)]


def _added(terms: Sequence[int]) -> str:
    return " + ".join(map(written, terms))


def _last_level_only(count: float) -> Distractor:
    return Distractor("last_level_only", count, _("Only the deepest level was counted"))


def _root_counted(count: float) -> Distractor:
    return Distractor(
        "root_counted", count, _("The root was counted, though it is never generated")
    )


@family(
    _TREES,
    topic=_.lazy("Size of a tree"),
    prompt=_.lazy(
        "In a tree, the root is at depth 0. The nodes at depth {d} have no children, and every "
        "other node has {b}. How many nodes are there, the root included?"
    ),
    rule=_.lazy("Each level holds b times as many nodes as the one above, and every level counts."),
    hint=_.lazy("How many nodes are at depth 0, at depth 1, at depth 2?"),
)
def tree_size(b: int, d: int) -> Solved:
    levels = [1, *_levels(b, d)]
    return Solved(
        sum(levels),
        f"{_added(levels)} = {written(sum(levels))}",
        [
            _last_level_only(b**d),
            Distractor("root_left_out", sum(levels) - 1, _("The root was left out")),
            Distractor(
                "one_level_short", sum(levels[:-1]), _("The count stops one level too early")
            ),
        ],
    )


@family(
    _TREES,
    topic=_.lazy("Breadth-first search in the worst case"),
    prompt=_.lazy(
        "Every node of a tree has {b} children. The only goal is the last node of depth {d} (the "
        "root is at depth 0). Breadth-first search tests each node as it is generated. How many "
        "nodes does it generate, not counting the root?"
    ),
    rule=_.lazy(
        "Breadth-first search generates whole levels in turn, and this version stops as soon as "
        "it generates the goal."
    ),
    hint=_.lazy("Which levels are complete when the goal appears, and is any deeper node needed?"),
)
def bfs_generated(b: int, d: int) -> Solved:
    total = sum(_levels(b, d))
    return Solved(
        total,
        f"{_added(_levels(b, d))} = {written(total)}",
        [
            _last_level_only(b**d),
            _root_counted(total + 1),
            Distractor(
                "goal_test_on_removal",
                total + b ** (d + 1) - b,
                _("The goal was tested on removal, so one more level was generated"),
            ),
        ],
    )


@family(
    _TREES,
    topic=_.lazy("The price of a late goal test"),
    prompt=_.lazy(
        "Every node of an infinite tree has {b} children. The only goal is the last node of depth "
        "{d} (the root is at depth 0). How many more nodes does breadth-first search generate if "
        "it tests for the goal when it removes a node, rather than when it generates it?"
    ),
    rule=_.lazy(
        "While the goal waits in the queue, every node ahead of it is expanded. The goal itself "
        "is not."
    ),
    hint=_.lazy("Which nodes of the goal's depth are expanded before the goal is removed?"),
)
def late_goal_test(b: int, d: int) -> Solved:
    extra = (b**d - 1) * b
    return Solved(
        extra,
        f"({b}^{d} − 1) × {b} = {written(extra)}",
        [
            Distractor("goal_expanded", extra + b, _("The goal's own children were counted")),
            Distractor(
                "expanded_for_generated",
                b**d - 1,
                _("Expanded nodes were counted instead of their children"),
            ),
            Distractor(
                "goal_test_is_free",
                0,
                _("The moment of the goal test was thought to change nothing"),
            ),
        ],
    )


@family(
    _TREES,
    topic=_.lazy("The work of iterative deepening"),
    prompt=_.lazy(
        "Every node of a tree has {b} children. Iterative deepening runs with the limits 0, 1, …, "
        "{d}, and the last pass generates every node down to depth {d}. How many nodes does it "
        "generate over all the passes, counting repeats but never the root?"
    ),
    rule=_.lazy(
        "Each pass starts afresh, so the small top levels are generated many times and the large "
        "bottom level once."
    ),
    hint=_.lazy("How many passes generate depth 1? How many generate the deepest level?"),
)
def ids_generated(b: int, d: int) -> Solved:
    levels = _levels(b, d)
    terms = list(zip(range(d, 0, -1), levels))
    total = sum(passes * size for passes, size in terms)
    working = " + ".join(f"{passes} × {written(size)}" for passes, size in terms)
    return Solved(
        total,
        f"{working} = {written(total)}",
        [
            Distractor("last_pass_only", sum(levels), _("Only the last pass was counted")),
            Distractor(
                "every_pass_full",
                d * sum(levels),
                _("Every pass was counted as if it went to the full depth"),
            ),
            Distractor(
                "repeats_reversed",
                sum(depth * size for depth, size in enumerate(levels, 1)),
                _("The deepest level was repeated most, instead of least"),
            ),
            _root_counted(total + d + 1),
        ],
    )


@family(
    among(b=range(3, 31), d=(6, 8, 10)),
    topic=_.lazy("Searching from both ends"),
    prompt=_.lazy(
        "A goal lies {d} steps from the start. Two breadth-first searches, one from each end, "
        "each generate every node down to half that depth. In both trees every node has {b} "
        "children. How many nodes are generated in all, not counting the two roots?"
    ),
    rule=_.lazy(
        "Searching from both ends halves the exponent, which saves far more than half the nodes."
    ),
    hint=_.lazy("How deep does each of the two trees go?"),
)
def bidirectional_generated(b: int, d: int) -> Solved:
    half = _levels(b, d // 2)
    return Solved(
        2 * sum(half),
        f"2 × ({_added(half)}) = {written(2 * sum(half))}",
        [
            Distractor("one_side_only", sum(half), _("Only one of the two searches was counted")),
            Distractor(
                "halves_the_nodes",
                sum(_levels(b, d)) // 2,
                _("The number of nodes was halved, instead of the depth"),
            ),
            _last_level_only(2 * half[-1]),
        ],
    )


@family(
    among(best=range(11, 61), least=(0.3, 0.4, 0.6, 0.7, 0.8, 1.5, 2.5), d=range(3, 9)),
    essence=itemgetter("best", "least"),
    topic=_.lazy("How deep uniform-cost search goes"),
    prompt=_.lazy(
        "In an infinite tree, every step costs at least ε = {least}. The cheapest solution costs "
        "C* = {best} and has {d} steps. Uniform-cost search tests for the goal on removal. In the "
        "worst case, what is the greatest depth at which it generates a node? The root is at "
        "depth 0."
    ),
    rule=_.lazy(
        "Uniform-cost search expands every node cheaper than C*, however deep it is, and "
        "generates its children."
    ),
    hint=_.lazy(
        "How many of the cheapest steps fit within C*, and what happens to the node they reach?"
    ),
)
def ucs_depth(best: int, least: float, d: int) -> Solved:
    steps, rest = divmod(best * 10, round(least * 10))
    need(rest and d < steps)
    return Solved(
        steps + 1,
        f"1 + ⌊{best} ÷ {number(least)}⌋ = 1 + {steps} = {steps + 1}",
        [
            Distractor(
                "expanded_for_generated",
                steps,
                _("That is the deepest node expanded, whose children lie deeper"),
            ),
            Distractor(
                "rounds_up",
                steps + 2,
                _("C* ÷ ε was rounded up, to a node that costs more than C*"),
            ),
            Distractor(
                "depth_of_the_goal",
                d,
                _("The search was thought to go no deeper than the solution"),
            ),
        ],
    )

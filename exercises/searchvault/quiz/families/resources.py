"""Time and memory, and the strategy that they call for."""

from __future__ import annotations

from operator import itemgetter

from grader.checking import number, translator
from searchkit.quiz import Given
from searchkit.quiz.questions import written
from searchvault.quiz.family import Distractor, Solved, among, family, need

_ = translator(__file__)


def _scenario(given: Given) -> object:
    return itemgetter("tree", "costs", "wanted", "room")(given), given["limit"] < given["d"]


@family(
    among(b=range(3, 13), d=range(5, 12), m=range(14, 41)),
    essence=itemgetter("b", "m"),
    topic=_.lazy("The memory of depth-first search"),
    prompt=_.lazy(
        "A tree has depth m = {m}, with the root at depth 0, and each inner node has {b} "
        "children. Its shallowest goal is at depth d = {d}. Depth-first search keeps the root and "
        "all the children of each expanded node on its current path. How many nodes does it keep "
        "in the worst case?"
    ),
    rule=_.lazy(
        "Depth-first search keeps one set of siblings a level, and may dive to the bottom before "
        "it meets a goal."
    ),
    hint=_.lazy("How deep can the current path get, and what is stored at each level?"),
)
def dfs_memory(b: int, d: int, m: int) -> Solved:
    return Solved(
        1 + b * m,
        f"1 + {b} × {m} = {1 + b * m}",
        [
            Distractor(
                "depth_of_the_goal",
                1 + b * d,
                _("The search was thought to go no deeper than the solution"),
            ),
            Distractor(
                "path_only", m + 1, _("Only the path was counted, without the waiting siblings")
            ),
            Distractor("root_left_out", b * m, _("The root was left out")),
        ],
    )


@family(
    among(b=range(5, 16), d=range(7, 11), size=range(40, 401, 20)),
    places=1,
    topic=_.lazy("The memory of breadth-first search"),
    prompt=_.lazy(
        "Every node of a tree has {b} children, and a node takes {size} bytes. Breadth-first "
        "search has just generated the last node of depth {d} (the root is at depth 0). How many "
        "gigabytes does its frontier alone take? A gigabyte is 10⁹ bytes."
    ),
    rule=_.lazy(
        "Between two levels, the frontier of breadth-first search is one whole level of the tree."
    ),
    hint=_.lazy("Which nodes have been generated but not yet expanded?"),
)
def bfs_memory(b: int, d: int, size: int) -> Solved:
    level = b**d * size / 1e9
    need(5 < level < 5000)
    everything = sum(b**depth for depth in range(d + 1)) * size / 1e9
    return Solved(
        level,
        f"{b}^{d} × {size} ÷ 10⁹ ≈ {number(level, 1)}",
        [
            Distractor("one_level_short", level / b, _("The count stops one level too early")),
            Distractor(
                "expanded_in_frontier",
                everything,
                _("Expanded nodes were counted as part of the frontier"),
            ),
            Distractor(
                "linear_memory",
                b * d * size / 1e9,
                _("The memory was taken to grow as b × d, as in depth-first search"),
            ),
        ],
    )


@family(
    among(b=range(3, 9), d=range(8, 15), speed=(200, 500, 1000, 2000, 5000, 20000)),
    topic=_.lazy("What a faster machine buys"),
    prompt=_.lazy(
        "A search takes a time proportional to {b}^d to finish depth d. In one hour it just "
        "finishes depth {d}. What is the greatest depth that it finishes in one hour on a machine "
        "{speed} times as fast?"
    ),
    rule=_.lazy(
        "Each further level multiplies the time by b, so speed adds depth only as its logarithm."
    ),
    hint=_.lazy("How much faster must the machine be to gain one level? And two?"),
)
def faster_machine(b: int, d: int, speed: int) -> Solved:
    gain = max(levels for levels in range(20) if b**levels <= speed)
    working = f"{b}^{gain} ≤ {written(speed)} < {b}^{gain + 1}\n{d} + {gain} = {d + gain}"
    return Solved(
        d + gain,
        working,
        [
            Distractor(
                "depth_scales_with_speed",
                d * speed,
                _("The depth was taken to grow in step with the speed"),
            ),
            Distractor(
                "unfinished_level",
                d + gain + 1,
                _("A level that is begun but not finished was counted"),
            ),
            Distractor(
                "gain_only", gain, _("That is the number of levels gained, not the depth reached")
            ),
        ],
    )


@family(
    among(node=(8, 10, 12, 15, 20), old=(1, 2, 3, 4), new=range(10, 121, 5), fewer=range(2, 9)),
    places=2,
    topic=_.lazy("Whether a dearer heuristic pays"),
    prompt=_.lazy(
        "A* spends {node} µs on each node, of which the heuristic takes {old} µs. A better "
        "heuristic takes {new} µs instead, and divides the number of nodes by {fewer}. What is "
        "the new running time divided by the old one?"
    ),
    rule=_.lazy(
        "The running time is the number of nodes times the whole cost of one node, and a new "
        "heuristic changes both."
    ),
    hint=_.lazy("What does one node cost once the heuristic has been replaced?"),
)
def heuristic_tradeoff(node: int, old: int, new: int, fewer: int) -> Solved:
    dearer = (node - old + new) / node
    working = f"({node} − {old} + {new}) ÷ {node} ÷ {fewer} ≈ {number(dearer / fewer, 2)}"
    return Solved(
        dearer / fewer,
        working,
        [
            Distractor(
                "nodes_only", 1 / fewer, _("Only the number of nodes was compared, not their cost")
            ),
            Distractor("node_cost_only", dearer, _("The nodes that are saved were left out")),
            Distractor(
                "heuristic_cost_only",
                new / old / fewer,
                _("The heuristic was taken for the whole cost of a node"),
            ),
            Distractor(
                "pays_both_heuristics",
                (node + new) / node / fewer,
                _("The old heuristic is still paid for, though it was replaced"),
            ),
        ],
    )


@family(
    among(
        b=range(8, 13),
        d=range(8, 13),
        limit=range(5, 17),
        tree=("finite", "infinite"),
        costs=("equal", "varied"),
        wanted=("any", "shortest", "cheapest"),
        room=("ample", "tight"),
    ),
    kind="several",
    essence=_scenario,
    pool_size=12,
    topic=_.lazy("Choosing a strategy"),
    prompt=_.lazy(
        "A tree has up to {b} children a node and {tree}. Its shallowest goal is at depth {d}, "
        "and there may be deeper ones. {costs} You need {wanted}. Time is no object, and {room}. "
        "Which searches are sure to deliver, on every such tree?"
    ),
    rule=_.lazy(
        "A strategy must pass three tests: it ends, it returns the kind of path required, and it "
        "fits in memory."
    ),
    hint=_.lazy("For each search, can you build a tree of this kind on which it fails?"),
    labels={
        "finite": _.lazy("is at most 40 levels deep"),
        "infinite": _.lazy("may have infinite branches"),
        "equal": _.lazy("Every step costs 1."),
        "varied": _.lazy("A step costs from 1 to 9."),
        "any": _.lazy("any path to a goal"),
        "shortest": _.lazy("a path with the fewest steps"),
        "cheapest": _.lazy("a cheapest path"),
        "ample": _.lazy("neither is memory"),
        "tight": _.lazy("the memory holds 10,000 nodes"),
        "bfs": _.lazy("breadth-first search"),
        "ucs": _.lazy("uniform-cost search"),
        "dfs": _.lazy("depth-first search"),
        "ids": _.lazy("iterative deepening"),
        "dls": _.lazy("depth-limited search with the limit {limit}"),
    },
)
def choose_strategy(
    b: int, d: int, limit: int, tree: str, costs: str, wanted: str, room: str
) -> Solved:
    need(limit != d)
    too_large = (
        room == "tight",
        "ignores_memory",
        _("A frontier that grows as b^d does not fit in this memory"),
    )
    shallowest = (
        wanted == "cheapest" and costs == "varied",
        "shallowest_for_cheapest",
        _("The shallowest goal need not be the cheapest when costs differ"),
    )
    cheapest = (
        wanted == "shortest" and costs == "varied",
        "cheapest_for_shallowest",
        _("The cheapest path need not have the fewest steps when costs differ"),
    )
    endless = (
        tree == "infinite",
        "dfs_taken_for_complete",
        _("Depth-first search can follow an infinite branch for ever"),
    )
    first_met = (
        wanted != "any",
        "dfs_taken_for_optimal",
        _("A depth-first order returns the first goal that it meets, not the best"),
    )
    too_short = (
        limit < d,
        "limit_below_goal",
        _("A limit below the goal's depth cuts off every solution"),
    )
    risks = {
        "bfs": (too_large, shallowest),
        "ucs": (too_large, cheapest),
        "dfs": (endless, first_met),
        "ids": (shallowest,),
        "dls": (too_short, first_met),
    }
    objections = [
        Distractor(mistake, search, reason)
        for search in risks
        for holds, mistake, reason in risks[search]
        if holds
    ]
    first_objection = {each.answer: each for each in reversed(objections)}
    sure = [search for search in risks if search not in first_objection]
    missed = [
        Distractor(
            "suitable_strategy_missed",
            search,
            _("A search that meets every requirement was left out"),
        )
        for search in sure
    ]
    working = " ".join(dict.fromkeys(f"{each.reason}." for each in objections))
    return Solved(set(sure), working, [*first_objection.values(), *missed])

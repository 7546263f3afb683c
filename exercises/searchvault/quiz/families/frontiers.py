"""States, and which of them leaves the frontier next."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random

from grader.checking import translator
from searchkit.quiz import Given
from searchvault.quiz.family import STATES, Distractor, Solved, among, family, listed, only_least

_ = translator(__file__)


@family(
    among(rows=range(4, 10), columns=range(4, 10), walls=range(3, 9), keys=range(3, 6)),
    essence=lambda given: (given["rows"] * given["columns"], given["walls"], given["keys"]),
    topic=_.lazy("Counting states"),
    prompt=_.lazy(
        "A robot moves on a grid of {rows} by {columns} cells, of which {walls} are walls. It can "
        "carry any set of {keys} different keys, including none. A state is its cell and the set "
        "of keys that it carries. How many states are there, reachable or not?"
    ),
    rule=_.lazy("Independent parts of a state multiply, and each key is either carried or not."),
    hint=_.lazy("How many different sets can be made from two keys? And from three?"),
)
def state_count(rows: int, columns: int, walls: int, keys: int) -> Solved:
    cells = rows * columns - walls
    return Solved(
        cells * 2**keys,
        f"({rows} × {columns} − {walls}) × 2^{keys} = {cells * 2**keys}",
        [
            Distractor("state_is_position", cells, _("The keys were left out of the state")),
            Distractor(
                "counts_keys_only",
                cells * (keys + 1),
                _("The state records how many keys are carried, but not which"),
            ),
            Distractor(
                "walls_counted",
                rows * columns * 2**keys,
                _("Walls were counted as places where the robot can stand"),
            ),
        ],
    )


def _frontier(rng: Random) -> Given:
    names = rng.sample(STATES, 5)
    return {part: dict(zip(names, rng.sample(range(2, 25), 5))) for part in "gh"}


def _least(g: Mapping[str, int], h: Mapping[str, int], on_g: float, on_h: float) -> str:
    return str(only_least({state: on_g * g[state] + on_h * h[state] for state in g}))


@family(
    _frontier,
    kind="one",
    topic=_.lazy("The next node for A*"),
    prompt=_.lazy(
        "A frontier holds five nodes, listed from oldest to newest.\n"
        "g: {g}\n"
        "h: {h}\n"
        "Which does A* remove next?"
    ),
    rule=_.lazy(
        "A* ranks a node by the estimated cost of a whole path through it: what is paid plus what "
        "is left."
    ),
    hint=_.lazy("What is each node's f?"),
)
def next_for_astar(g: dict[str, int], h: dict[str, int]) -> Solved:
    return Solved(
        _least(g, h, 1, 1),
        f"g + h = {listed({s: g[s] + h[s] for s in g})}",
        [
            Distractor(
                "ignores_heuristic",
                _least(g, h, 1, 0),
                _("The node of least g was taken, as in uniform-cost search"),
            ),
            Distractor(
                "ignores_path_cost",
                _least(g, h, 0, 1),
                _("The node of least h was taken, as in greedy search"),
            ),
            Distractor(
                "first_in_first_out",
                next(iter(g)),
                _("The oldest node was taken, as in breadth-first search"),
            ),
        ],
    )


@family(
    lambda rng: _frontier(rng) | {"w": rng.choice((2, 3))},
    kind="one",
    topic=_.lazy("The next node for weighted A*"),
    prompt=_.lazy(
        "A frontier holds five nodes.\n"
        "g: {g}\n"
        "h: {h}\n"
        "Which does weighted A* remove next, with w = {w}?"
    ),
    rule=_.lazy(
        "Weighted A* trusts the estimate more than A* does, but still counts the cost paid."
    ),
    hint=_.lazy("Which term must grow for the search to become greedier?"),
)
def next_for_weighted(g: dict[str, int], h: dict[str, int], w: int) -> Solved:
    return Solved(
        _least(g, h, 1, w),
        f"g + {w}·h = {listed({s: g[s] + w * h[s] for s in g})}",
        [
            Distractor(
                "weights_wrong_term", _least(g, h, w, 1), _("The weight was put on g instead of h")
            ),
            Distractor(
                "ignores_weight", _least(g, h, 1, 1), _("The weight was left out, as in plain A*")
            ),
            Distractor(
                "ignores_path_cost",
                _least(g, h, 0, 1),
                _("The node of least h was taken, as in greedy search"),
            ),
        ],
    )


def _two_searches(rng: Random) -> Given:
    names = rng.sample(STATES, 7)
    return {
        "forward": {state: rng.randint(2, 15) for state in sorted(names[:5])},
        "backward": {state: rng.randint(2, 15) for state in sorted(names[2:])},
        "first": rng.choice(names[2:5]),
    }


@family(
    _two_searches,
    topic=_.lazy("Where two searches meet"),
    prompt=_.lazy(
        "A bidirectional search knows routes of these costs.\n"
        "From the start: {forward}\n"
        "To the goal: {backward}\n"
        "The two sides first met at {first}. What does the cheapest whole path known so far cost?"
    ),
    rule=_.lazy(
        "Every state that both sides have reached joins two routes, and the first such state need "
        "not be the best."
    ),
    hint=_.lazy("Which states are on both lists?"),
)
def meeting_cost(forward: dict[str, int], backward: dict[str, int], first: str) -> Solved:
    joined = {state: forward[state] + backward[state] for state in forward if state in backward}
    working = _("Whole paths, by the state where they join: {costs}.", costs=listed(joined))
    return Solved(
        min(joined.values()),
        working,
        [
            Distractor(
                "stops_at_first_meeting",
                joined[first],
                _("The first meeting was taken for the best"),
            ),
            Distractor(
                "joins_different_states",
                min(forward.values()) + min(backward.values()),
                _("Two routes were joined that do not end at the same state"),
            ),
        ],
    )

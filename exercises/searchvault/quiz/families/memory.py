"""Heuristic searches that use little memory."""

from __future__ import annotations

from random import Random

from grader.checking import translator
from searchkit.quiz import Given
from searchvault.quiz.family import STATES, Distractor, Solved, family, listed, need, only_least
from searchvault.quiz.roads import (
    Roads,
    cost_of,
    distances,
    neighbours,
    random_roads,
    with_estimates,
)

_ = translator(__file__)


@family(
    lambda rng: with_estimates(rng, random_roads(rng), below=6),
    topic=_.lazy("The next threshold of IDA*"),
    prompt=_.lazy(
        "Two-way roads: {roads}.\n"
        "h: {h}\n"
        "IDA* goes from S to G, and skips states that are on its current path. Its first "
        "threshold is h(S). What is its second?"
    ),
    rule=_.lazy(
        "A pass expands the nodes whose f is within the threshold. The next threshold is the "
        "least that lets a new node in."
    ),
    hint=_.lazy("Which nodes does the first pass cut off, and at what f?"),
)
def ida_threshold(roads: Roads, h: dict[str, int]) -> Solved:
    expanded, cut = ["S"], {}
    for path in expanded:
        need(path[-1] != "G" and len(expanded) <= 3)
        for child in (path + state for state in neighbours(roads, path[-1]) if state not in path):
            if (f := cost_of(roads, child) + h[child[-1]]) > h["S"]:
                cut[child] = f
            else:
                expanded.append(child)
    # The least f lies below the start's children, so the pass must really be run.
    need(len(expanded) > 1 and cut and len(only_least(cut)) > 2)
    working = _(
        "Cut off in the first pass, each with its f: {cut}.",
        cut=listed({"–".join(path): f for path, f in cut.items()}),
    )
    return Solved(
        min(cut.values()),
        working,
        [
            Distractor(
                "wrong_next_threshold",
                h["S"] + 1,
                _("The threshold was raised by 1, which may let no new node in"),
            ),
            Distractor(
                "largest_for_least",
                max(cut.values()),
                _("The largest value was used, instead of the least"),
            ),
            Distractor(
                "optimum_for_threshold",
                distances(roads)["S"],
                _("That is the optimal cost, which only the last threshold reaches"),
            ),
        ],
    )


def _call_of_rbfs(rng: Random) -> Given:
    values = rng.sample(range(20, 45), 8)
    return {
        "limit": values[0],
        "children": dict(zip(sorted(rng.sample(STATES, 4)), values[1:5])),
        "below": values[5:],
    }


@family(
    _call_of_rbfs,
    topic=_.lazy("Backing up in RBFS"),
    prompt=_.lazy(
        "RBFS expands a node under the limit {limit}. Its children have these values of f: "
        "{children}. It descends into the best child, whose own children have f = {below}, and "
        "comes straight back. It then descends into another child. What limit does it pass to "
        "that one?"
    ),
    rule=_.lazy(
        "A child may run until its f passes the best alternative. An abandoned child takes the "
        "least f found below it."
    ),
    hint=_.lazy(
        "What value does the abandoned child hold now, and what is the best alternative to the "
        "new one?"
    ),
)
def rbfs_limit(limit: int, children: dict[str, int], below: list[int]) -> Solved:
    best, second, third, _worst = sorted(children.values())
    backed_up = min(below)
    need(second < backed_up < third < limit)
    working = _(
        "The first child's f rises from {best} to {new}. The child with f = {second} is now the "
        "best, and its limit is min({limit}, {new}, {third}) = {new}.",
        best=best,
        new=backed_up,
        second=second,
        limit=limit,
        third=third,
    )
    return Solved(
        backed_up,
        working,
        [
            Distractor("no_backup", best, _("The abandoned child kept its old f")),
            Distractor(
                "forgets_abandoned_child",
                third,
                _("The abandoned child was dropped, though it is still an alternative"),
            ),
            Distractor(
                "ignores_alternative",
                limit,
                _("The parent's limit was passed on, whatever the other children offer"),
            ),
            Distractor(
                "own_value_for_limit", second, _("The child was given its own f as its limit")
            ),
        ],
    )


def _goals_by_depth(rng: Random) -> Given:
    first = rng.randint(3, 7)
    depths = list(range(first, first + 5))
    return {"room": rng.choice(depths), "depths": depths, "costs": rng.sample(range(15, 50), 5)}


@family(
    _goals_by_depth,
    topic=_.lazy("What SMA* can reach"),
    prompt=_.lazy(
        "A tree has five goals, at depths {depths} (the root is at depth 0). Their paths cost "
        "{costs}, in the same order. SMA* has an admissible heuristic and room for {room} nodes, "
        "the root included. What does the path that it returns cost?"
    ),
    rule=_.lazy("SMA* returns the cheapest solution whose whole path fits in memory."),
    hint=_.lazy("How many nodes lie on a path to a goal at depth d?"),
)
def sma_reach(room: int, depths: list[int], costs: list[int]) -> Solved:
    fitting = [cost for depth, cost in zip(depths, costs) if depth < room]
    need(fitting)
    working = _(
        "{room} nodes hold a path down to depth {depth}. The goals within reach cost {costs}.",
        room=room,
        depth=room - 1,
        costs=", ".join(map(str, fitting)),
    )
    return Solved(
        min(fitting),
        working,
        [
            Distractor(
                "ignores_memory",
                min(costs),
                _("The cheapest goal's path does not fit in this memory"),
            ),
            Distractor("root_left_out", min(costs[: len(fitting) + 1]), _("The root was left out")),
            Distractor(
                "shallowest_for_cheapest",
                costs[0],
                _("The shallowest goal need not be the cheapest when costs differ"),
            ),
        ],
    )

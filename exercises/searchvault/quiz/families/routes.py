"""What a search does on a small map."""

from __future__ import annotations

from random import Random

from grader.checking import translator
from searchkit.quiz import Given
from searchvault.quiz.family import STATES, Distractor, Solved, family, need
from searchvault.quiz.roads import (
    Roads,
    Run,
    arrows,
    as_roads,
    best_first,
    cheapest_path,
    distances,
    neighbours,
    random_roads,
    simple_paths,
    with_estimates,
)

_ = translator(__file__)


def _map(rng: Random) -> Given:
    return {"roads": random_roads(rng)}


def _the_cheapest(answer: str | float) -> Distractor:
    return Distractor(
        "assumes_optimal",
        answer,
        _("That is the cheapest path, which this search does not promise"),
    )


def _fewest_steps(roads: Roads) -> str:
    return min(simple_paths(roads), key=len)


@family(
    _map,
    kind="one",
    topic=_.lazy("The path of depth-first search"),
    prompt=_.lazy(
        "Two-way roads: {roads}.\n"
        "Recursive depth-first search goes from S to G. It tries neighbours in alphabetical "
        "order, and skips those on its current path. Which path does it return?"
    ),
    rule=_.lazy(
        "Depth-first search follows its first choice as far as it can, and looks at neither cost "
        "nor length."
    ),
    hint=_.lazy("At each state, which neighbour comes first among those not yet on the path?"),
)
def dfs_path(roads: Roads) -> Solved:
    first, *_others, last = simple_paths(roads)
    need(len(first) >= 5)
    working = _(
        "Taking the first open neighbour each time, and backing out of dead ends, gives {path}.",
        path=arrows(first),
    )
    return Solved(
        arrows(first),
        working,
        [
            _the_cheapest(arrows(cheapest_path(roads))),
            Distractor(
                "first_in_first_out",
                arrows(_fewest_steps(roads)),
                _("That path has the fewest steps, as in breadth-first search"),
            ),
            Distractor(
                "reversed_children", arrows(last), _("The neighbours were tried in reverse order")
            ),
        ],
    )


@family(
    _map,
    kind="one",
    topic=_.lazy("The order of uniform-cost search"),
    prompt=_.lazy(
        "Two-way roads: {roads}.\n"
        "Uniform-cost search goes from S to G. In what order does it remove states from the "
        "frontier, leaving out repeats?"
    ),
    rule=_.lazy(
        "Uniform-cost search removes states by the cost of their cheapest route from the start, "
        "until it removes the goal."
    ),
    hint=_.lazy("After each removal, what is the best known cost of every waiting state?"),
)
def ucs_order(roads: Roads) -> Solved:
    run = best_first(roads, lambda _state, g: g)
    need(len(run.order) == 6)
    stubborn = best_first(roads, lambda _state, g: g, update=False)
    need(len(stubborn.order) == 6)
    queue = ["S"]
    for state in queue:
        queue += [child for child in neighbours(roads, state) if child not in queue]
    working = _("Removed in order, each with its key: {keys}.", keys=run.keys)
    return Solved(
        ", ".join(run.order),
        working,
        [
            Distractor(
                "ignores_cheaper_route",
                ", ".join(stubborn.order),
                _("A cheaper route to a waiting state was ignored"),
            ),
            Distractor(
                "first_in_first_out",
                ", ".join(queue[: queue.index("G") + 1]),
                _("The oldest node was taken, as in breadth-first search"),
            ),
            Distractor(
                "path_for_order",
                ", ".join(run.path),
                _("That is the path returned, not the order of removal"),
            ),
        ],
    )


@family(
    lambda rng: with_estimates(rng, random_roads(rng), below=8),
    topic=_.lazy("The cost of greedy search"),
    prompt=_.lazy(
        "Two-way roads: {roads}.\n"
        "h: {h}\n"
        "Greedy best-first search goes from S to G, and expands no state twice. What does the "
        "path that it returns cost?"
    ),
    rule=_.lazy(
        "Greedy search goes where h is least, whatever the roads cost. The path is still paid for "
        "at its real price."
    ),
    hint=_.lazy("Which waiting state looks closest to the goal at each step?"),
)
def greedy_cost(roads: Roads, h: dict[str, int]) -> Solved:
    run = best_first(roads, lambda state, _g: h[state], reopen=False)
    # The answer must not depend on whether a waiting state takes a better parent.
    need(run == best_first(roads, lambda state, _g: h[state], reopen=False, update=False))
    need(len(run.path) == len(run.order) == 4)
    return Solved(
        run.cost,
        _worked(run),
        [
            _the_cheapest(distances(roads)["S"]),
            Distractor(
                "adds_estimates",
                sum(h[state] for state in run.path),
                _("The estimates were added up, instead of the roads' costs"),
            ),
        ],
    )


@family(
    lambda rng: with_estimates(rng, random_roads(rng), below=3, above=6),
    topic=_.lazy("A* with a doubtful heuristic"),
    prompt=_.lazy(
        "Two-way roads: {roads}.\n"
        "h: {h}\n"
        "Nobody has checked this heuristic. A* goes from S to G, and keeps the cheapest route "
        "found to each state. What does the path that it returns cost?"
    ),
    rule=_.lazy(
        "A* stops when it removes the goal. An overestimate can hold the best path back until then."
    ),
    hint=_.lazy("What is each waiting state's f at the moment the goal is removed?"),
)
def astar_cost(roads: Roads, h: dict[str, int]) -> Solved:
    run = best_first(roads, lambda state, g: g + h[state])
    need(len(run.order) == len(set(run.order)) in (4, 5))
    early = best_first(roads, lambda state, g: g + h[state], early=True)
    return Solved(
        run.cost,
        _worked(run),
        [
            _the_cheapest(distances(roads)["S"]),
            Distractor(
                "goal_test_on_generation",
                early.cost,
                _("The goal was accepted when it was generated, not when it was removed"),
            ),
        ],
    )


def _two_routes_to_a_junction(rng: Random) -> Given:
    slow, quick, junction = rng.sample(STATES, 3)
    pairs = [("S", slow), ("S", quick), (slow, junction), (quick, junction), (junction, "G")]
    costs = {pair: rng.randint(1, 9) for pair in pairs} | {("S", "G"): rng.randint(15, 29)}
    return with_estimates(rng, as_roads(costs), below=9)


@family(
    _two_routes_to_a_junction,
    topic=_.lazy("A* without reopening"),
    prompt=_.lazy(
        "Two-way roads: {roads}.\n"
        "h: {h}\n"
        "This h is admissible. A version of A* ignores any new route to a state that it has "
        "already expanded. What does the path that it returns from S to G cost?"
    ),
    rule=_.lazy(
        "If h is not consistent, a state can be expanded before its cheapest route is found. Only "
        "reopening repairs that."
    ),
    hint=_.lazy("By which route has each state been reached when it is expanded?"),
)
def without_reopening(roads: Roads, h: dict[str, int]) -> Solved:
    run = best_first(roads, lambda state, g: g + h[state], reopen=False)
    need(len(run.order) == 5)
    return Solved(
        run.cost,
        _worked(run),
        [
            Distractor(
                "admissible_is_enough",
                distances(roads)["S"],
                _("An admissible h was thought to be enough, even without reopening"),
            ),
            Distractor(
                "goal_test_on_generation",
                roads["S–G"],
                _("The goal was accepted when it was generated, not when it was removed"),
            ),
        ],
    )


def _worked(run: Run) -> str:
    removed = _("Removed in order, each with its key: {keys}.", keys=run.keys)
    return f"{removed}\n{arrows(run.path)} = {run.cost}"

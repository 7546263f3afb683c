"""What a weight promises, and what a count of nodes says."""

from __future__ import annotations

from random import Random

from grader.checking import number, translator
from searchkit.quiz import Given
from searchvault.quiz.family import STATES, Distractor, Solved, among, family, hundredths

_ = translator(__file__)


@family(
    among(w=(1.2, 1.25, 1.5, 1.6, 1.75, 2.5), cost=range(41, 160)),
    places=1,
    topic=_.lazy("The bound of weighted A*"),
    prompt=_.lazy(
        "Weighted A*, with w = {w} and a consistent heuristic, returns a path of cost {cost}. "
        "What lower bound on the optimal cost C* does its guarantee give?"
    ),
    rule=_.lazy(
        "The path returned costs at most w times the optimum, and never less than the optimum."
    ),
    hint=_.lazy("Can you write the guarantee as an inequality, and solve it for C*?"),
)
def weighted_bound(w: float, cost: int) -> Solved:
    return Solved(
        cost / w,
        f"{cost} ≤ {number(w)} × C*\nC* ≥ {cost} ÷ {number(w)} ≈ {number(cost / w, 1)}",
        [
            Distractor(
                "bound_reversed",
                cost * w,
                _("The weight was applied to the cost found, instead of the optimum"),
            ),
            Distractor(
                "additive_bound",
                cost - w,
                _("The weight was read as a margin to add, not as a factor"),
            ),
            Distractor("assumes_optimal", cost, _("The path returned was taken to be optimal")),
        ],
    )


def _after_a_round(rng: Random) -> Given:
    cost, names = rng.randint(60, 99), rng.sample(STATES, 5)
    f = dict(zip(names, rng.sample(range(cost // 2, cost), 5)))
    return {
        "w": rng.choice((2.5, 3, 4)),
        "cost": cost,
        "waiting": {state: f[state] for state in sorted(names[:3])},
        "incons": {state: f[state] for state in sorted(names[3:])},
    }


@family(
    _after_a_round,
    places=2,
    topic=_.lazy("The bound that ARA* proves"),
    prompt=_.lazy(
        "A round of ARA* with w = {w} ends with a path of cost {cost}. These are the unweighted "
        "values of g + h.\n"
        "OPEN: {waiting}\n"
        "INCONS: {incons}\n"
        "What is the tightest bound on cost ÷ C* that ARA* can now prove?"
    ),
    rule=_.lazy(
        "Any better path runs through a state whose improvement has not been passed on, so their "
        "least g + h bounds C* from below."
    ),
    hint=_.lazy("Through which states could a cheaper path still run?"),
)
def ara_bound(w: float, cost: int, waiting: dict[str, int], incons: dict[str, int]) -> Solved:
    values = [*waiting.values(), *incons.values()]
    bound = min(w, cost / min(values))
    return Solved(
        bound,
        f"C* ≥ {min(values)}\n{cost} ÷ {min(values)} ≈ {number(bound, 2)} < {number(w)}",
        [
            Distractor(
                "drops_incons",
                cost / min(waiting.values()),
                _("The states in INCONS were left out"),
            ),
            Distractor(
                "weight_for_bound",
                w,
                _("The weight is a valid bound, but a tighter one can be proved"),
            ),
            Distractor(
                "largest_for_least",
                cost / max(values),
                _("The largest value was used, instead of the least"),
            ),
        ],
    )


@family(
    among(effective=hundredths(130, 290, 5), d=(4, 5, 6)),
    places=1,
    topic=_.lazy("The effective branching factor"),
    prompt=_.lazy(
        "A search finds a solution at depth {d}, with an effective branching factor b* = "
        "{effective}. According to the definition of b*, how many nodes N did it generate, not "
        "counting the root?"
    ),
    rule=_.lazy(
        "b* is the branching factor of a uniform tree as deep as the solution that holds N + 1 "
        "nodes."
    ),
    hint=_.lazy("How many nodes would each level of that uniform tree hold?"),
)
def effective_branching(effective: float, d: int) -> Solved:
    total = sum(effective**depth for depth in range(1, d + 1))
    terms = " + ".join(f"{number(effective)}^{depth}" for depth in range(1, d + 1))
    return Solved(
        total,
        f"{terms} ≈ {number(total, 1)}",
        [
            Distractor("last_level_only", effective**d, _("Only the deepest level was counted")),
            Distractor(
                "root_counted", total + 1, _("The root was counted, though it is never generated")
            ),
            Distractor(
                "one_level_short", total - effective**d, _("The count stops one level too early")
            ),
        ],
    )

"""Admissibility, consistency and dominance."""

from __future__ import annotations

from random import Random

from grader.checking import number, translator
from searchkit.quiz import Given
from searchvault.quiz.family import Distractor, Solved, among, family, listed, need
from searchvault.quiz.roads import Roads, distances, random_roads, with_estimates

_ = translator(__file__)


@family(
    lambda rng: with_estimates(rng, random_roads(rng), below=2, above=2),
    kind="several",
    topic=_.lazy("Admissibility"),
    prompt=_.lazy(
        "Two-way roads: {roads}.\n"
        "h: {h}\n"
        "The goal is G. At which states does h break admissibility?"
    ),
    rule=_.lazy(
        "An admissible h never exceeds the cost of the cheapest path to the goal. It may equal it."
    ),
    hint=_.lazy("What is each state's true distance, working back from the goal?"),
)
def admissibility(roads: Roads, h: dict[str, int]) -> Solved:
    true = {state: left for state, left in distances(roads).items() if state != "G"}
    need(any(h[state] == true[state] for state in true))
    distractors = []
    for state, left in true.items():
        if h[state] > left:
            distractors.append(
                Distractor(
                    "overestimate_missed",
                    state,
                    _("An estimate above the cheapest path's cost was missed"),
                )
            )
        elif h[state] == left:
            distractors.append(
                Distractor(
                    "equality_refused", state, _("An exact estimate was taken for an overestimate")
                )
            )
        else:
            distractors.append(
                Distractor(
                    "underestimate_refused",
                    state,
                    _("An estimate that is too low was refused, though that is allowed"),
                )
            )
    working = _("True distances: {distances}.", distances=listed(true))
    broken = {state for state in true if h[state] > true[state]}
    need(len(broken) in (2, 3))
    return Solved(broken, working, distractors)


@family(
    lambda rng: with_estimates(rng, random_roads(rng, towns=3, count=6), below=9),
    kind="several",
    topic=_.lazy("Consistency"),
    prompt=_.lazy(
        "Two-way roads: {roads}.\n"
        "h: {h}\n"
        "This h is admissible. On which roads does it break consistency?"
    ),
    rule=_.lazy(
        "A consistent h never drops by more than a step costs, and a two-way road is a step in "
        "each direction."
    ),
    hint=_.lazy("How far apart are the estimates at the two ends of each road?"),
)
def consistency(roads: Roads, h: dict[str, int]) -> Solved:
    drop = {road: h[road[0]] - h[road[-1]] for road in roads}
    broken = {road for road in roads if abs(drop[road]) > roads[road]}
    need(len(broken) in (2, 3) and any(drop[road] < 0 for road in broken))
    need(any(abs(drop[road]) == roads[road] for road in roads))
    distractors, lines = [], []
    for road, cost in roads.items():
        if road in broken and drop[road] < 0:
            distractors.append(
                Distractor(
                    "one_direction_only", road, _("A road was checked in one direction only")
                )
            )
        elif road in broken:
            distractors.append(
                Distractor(
                    "inconsistency_missed",
                    road,
                    _("A drop in h larger than the road's cost was missed"),
                )
            )
        elif abs(drop[road]) == cost:
            distractors.append(
                Distractor(
                    "equality_refused",
                    road,
                    _("A drop in h equal to the road's cost was refused, though that is allowed"),
                )
            )
        else:
            distractors.append(
                Distractor(
                    "small_drop_refused",
                    road,
                    _("A road that costs more than the change in h was refused"),
                )
            )
        lines.append(
            f"{road}  |{h[road[0]]} − {h[road[-1]]}| {'>' if road in broken else '≤'} {cost}"
        )
    return Solved(broken, "\n".join(lines), distractors)


def _four_heuristics(rng: Random) -> Given:
    true = [rng.randint(7, 20) for _state in range(4)]
    best = [left - rng.randint(0, 2) for left in true]
    weaker = [value - rng.randint(0, 2) for value in best]
    once_over, over = list(true), [left + rng.randint(0, 2) for left in true]
    once_over[rng.randrange(4)] += 1
    once_over[rng.randrange(4)] -= rng.randint(1, 3)
    rows = rng.sample([best, weaker, once_over, over], 4)
    return {"true": true} | dict(zip(("h1", "h2", "h3", "h4"), rows))


@family(
    _four_heuristics,
    kind="one",
    topic=_.lazy("Dominance"),
    prompt=_.lazy(
        "A problem has four states besides the goal. Here are their true distances, and four "
        "heuristics.\n"
        "h*: {true}\n"
        "h1: {h1}\n"
        "h2: {h2}\n"
        "h3: {h3}\n"
        "h4: {h4}\n"
        "Which heuristic is admissible and dominates the other admissible ones?"
    ),
    rule=_.lazy(
        "Among heuristics that never overestimate, one dominates another if it is at least as "
        "large on every state."
    ),
    hint=_.lazy("Which heuristics are left once you strike out all that overestimate somewhere?"),
)
def dominance(true: list[int], **rows: list[int]) -> Solved:
    excess = {name: sum(h > left for h, left in zip(row, true)) for name, row in rows.items()}
    need(sorted(excess.values())[:3] == [0, 0, 1] and max(excess.values()) > 1)
    weaker, best, once_over, over = sorted(rows, key=lambda name: (excess[name], sum(rows[name])))
    need(rows[best] != rows[weaker] and all(x >= y for x, y in zip(rows[best], rows[weaker])))
    working = _(
        "Only {best} and {weaker} never exceed h*, and {best} ≥ {weaker} on every state.",
        best=best,
        weaker=weaker,
    )
    return Solved(
        best,
        working,
        [
            Distractor(
                "dominance_reversed",
                weaker,
                _("The smaller heuristic was taken for the better informed"),
            ),
            Distractor(
                "overestimate_missed",
                once_over,
                _("A single overestimate was missed, and one is enough to lose admissibility"),
            ),
            Distractor(
                "largest_is_best",
                over,
                _("The largest heuristic was chosen without checking that it is admissible"),
            ),
        ],
    )


_FACTORS = (0.6, 0.7, 0.8, 0.9, 1.1, 1.2, 1.3, 1.5)
_SHARES = (0.2, 0.3, 0.4, 0.6, 0.7, 0.8)


@family(
    among(
        first=_SHARES,
        second=_SHARES,
        both=_SHARES,
        larger=_FACTORS,
        raised=_FACTORS,
        capped=_FACTORS,
    ),
    kind="several",
    topic=_.lazy("Combining heuristics"),
    prompt=_.lazy(
        "All you know of h1 and h2 is that both are admissible and never negative. Which of these "
        "are sure to be admissible?"
    ),
    rule=_.lazy(
        "Both heuristics may be exact at the same state, and a safe combination stays within h* "
        "even then."
    ),
    hint=_.lazy("What does each formula give where h1 = h2 = h*?"),
    labels={
        "mix": _.lazy("{first} × h1 + {second} × h2"),
        "sum": _.lazy("{both} × (h1 + h2)"),
        "max": _.lazy("{larger} × max(h1, h2)"),
        "inner": _.lazy("max({raised} × h1, h2)"),
        "min": _.lazy("min({capped} × h1, 2 × h2)"),
    },
)
def combining(
    first: float, second: float, both: float, larger: float, raised: float, capped: float
) -> Solved:
    worst = {
        "mix": round(first + second, 1),
        "sum": 2 * both,
        "max": larger,
        "inner": max(raised, 1),
        "min": min(capped, 2),
    }
    distractors = []
    for name, factor in worst.items():
        if factor <= 1:
            distractors.append(
                Distractor(
                    "safe_combination_missed",
                    name,
                    _("A combination that can never exceed h* was left out"),
                )
            )
        elif name in ("mix", "sum"):
            distractors.append(
                Distractor(
                    "sum_taken_for_admissible",
                    name,
                    _("Weights that add up to more than 1 can count the same cost twice"),
                )
            )
        else:
            distractors.append(
                Distractor(
                    "scaling_taken_for_admissible",
                    name,
                    _("A factor above 1 turns an exact estimate into an overestimate"),
                )
            )
    terms = (
        f"{number(first)} + {number(second)}",
        f"{number(both)} × 2",
        f"{number(larger)} × 1",
        _("max({factor}, 1)", factor=raised),
        _("min({factor}, 2)", factor=capped),
    )
    lines = [
        f"{term} = {number(x)} {'≤' if x <= 1 else '>'} 1" for term, x in zip(terms, worst.values())
    ]
    working = "\n".join([_("Take h1 = h2 = h* = 1."), *lines])
    safe = {name for name in worst if worst[name] <= 1}
    need(len(safe) in (2, 3))
    return Solved(safe, working, distractors)

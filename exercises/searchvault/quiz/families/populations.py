"""Searches that keep several states at once."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from grader.checking import number, translator
from searchkit.quiz import Given
from searchvault.quiz.family import STATES, Distractor, Solved, family, listed, need, only_least

_ = translator(__file__)


def _two_broods(rng: Random) -> Given:
    names, values = sorted(rng.sample(STATES, 6)), rng.sample(range(3, 30), 6)
    return {"first": dict(zip(names[:3], values)), "second": dict(zip(names[3:], values[3:]))}


@family(
    _two_broods,
    kind="one",
    topic=_.lazy("The survivors of a beam"),
    prompt=_.lazy(
        "Local beam search keeps k = 2 states and minimises a cost. Here are the successors of "
        "its two states, with their costs.\n"
        "Of the first: {first}\n"
        "Of the second: {second}\n"
        "Which two does it keep?"
    ),
    rule=_.lazy(
        "The successors compete in one shared pool, so the search can abandon a poor state "
        "altogether."
    ),
    hint=_.lazy("How does a beam differ from k climbers that work apart?"),
)
def beam_survivors(first: dict[str, int], second: dict[str, int]) -> Solved:
    pool = first | second
    ranked = sorted(pool, key=pool.__getitem__)

    def pair(states: Sequence[str]) -> str:
        return ", ".join(sorted(states))

    working = _("The pool, from best to worst: {pool}.", pool=listed({s: pool[s] for s in ranked}))
    return Solved(
        pair(ranked[:2]),
        working,
        [
            Distractor(
                "no_shared_pool",
                pair([only_least(first), only_least(second)]),
                _("Each state kept its own best successor, as in separate climbs"),
            ),
            Distractor(
                "keeps_the_worst",
                pair(ranked[-2:]),
                _("The highest costs were kept, though the search minimises"),
            ),
            Distractor(
                "keeps_the_first",
                pair(list(pool)[:2]),
                _("The first successors generated were kept, without ranking them"),
            ),
        ],
    )


def _parents(rng: Random) -> Given:
    one, other = ("".join(rng.choice("12345678") for _gene in range(8)) for _parent in range(2))
    return {"one": one, "other": other, "cut": rng.randint(2, 6)}


@family(
    _parents,
    kind="one",
    topic=_.lazy("Crossover"),
    prompt=_.lazy(
        "A genetic algorithm crosses {one} with {other} at one point, after the first {cut} "
        "digits. There is no mutation. Which of these is one of the two children?"
    ),
    rule=_.lazy(
        "A child takes one parent's digits up to the cut and the other's after it. Every digit "
        "keeps its position."
    ),
    hint=_.lazy("If you write the parents one above the other, what lies on each side of the cut?"),
)
def crossover(one: str, other: str, cut: int) -> Solved:
    children = (one[:cut] + other[cut:], other[:cut] + one[cut:])
    distractors = [
        Distractor(
            "cut_off_by_one", other[: cut + 1] + one[cut + 1 :], _("The cut is one digit too late")
        ),
        Distractor(
            "genes_shifted",
            one[:cut] + other[: len(other) - cut],
            _("The beginnings of both parents were joined, which moves digits"),
        ),
        Distractor(
            "swaps_one_gene",
            other[:cut] + one[cut] + other[cut + 1 :],
            _("Only one digit was exchanged, not all those after the cut"),
        ),
    ]
    need(not {children[1], one, other} & {children[0], *(each.answer for each in distractors)})
    working = "\n".join(f"{child[:cut]} | {child[cut:]} → {child}" for child in children)
    return Solved(children[0], working, distractors)


def _population(rng: Random) -> Given:
    fitness = dict(zip(sorted(rng.sample(STATES, 5)), rng.sample(range(8, 28), 5)))
    return {"fitness": fitness, "chosen": rng.choice(list(fitness))}


@family(
    _population,
    places=3,
    topic=_.lazy("Selection by fitness"),
    prompt=_.lazy(
        "Five individuals have these fitnesses: {fitness}. One parent is drawn by roulette wheel, "
        "in proportion to fitness. With what probability is it {chosen}?"
    ),
    rule=_.lazy("Each individual's chance is its share of the whole population's fitness."),
    hint=_.lazy("With your formula, do the five probabilities add up to 1?"),
)
def roulette(fitness: dict[str, int], chosen: str) -> Solved:
    own, total = fitness[chosen], sum(fitness.values())
    return Solved(
        own / total,
        f"{own} ÷ ({' + '.join(map(str, fitness.values()))}) ≈ {number(own / total, 3)}",
        [
            Distractor(
                "uniform_selection",
                1 / len(fitness),
                _("Every individual was given the same chance"),
            ),
            Distractor(
                "share_of_the_best",
                own / max(fitness.values()),
                _("The fitness was divided by the best one, not by the total"),
            ),
            Distractor(
                "odds_for_probability",
                own / (total - own),
                _("The individual's own fitness was left out of the total"),
            ),
        ],
    )

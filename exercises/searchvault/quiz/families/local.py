"""Hill climbing and simulated annealing."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from random import Random

from grader.checking import number, translator
from searchkit.quiz import Given
from searchvault.quiz.family import Distractor, Solved, among, family, hundredths, need

_ = translator(__file__)


@family(
    lambda rng: {"queens": [rng.randint(1, 6) for _column in range(6)]},
    topic=_.lazy("Attacking pairs of queens"),
    prompt=_.lazy(
        "Six queens stand one in each column of a 6 by 6 board, in rows {queens}. How many pairs "
        "attack each other? A pair counts even if another queen stands between them."
    ),
    rule=_.lazy(
        "Two queens attack each other if they share a row or a diagonal, and each pair counts once."
    ),
    hint=_.lazy("For each queen, which of those to its right does it attack?"),
)
def attacking_pairs(queens: list[int]) -> Solved:
    slopes = [(r2 - r1) / (c2 - c1) for (c1, r1), (c2, r2) in combinations(enumerate(queens), 2)]
    rows, rising, falling = (slopes.count(slope) for slope in (0, 1, -1))
    total = rows + rising + falling
    need(rows and rising and falling and total <= 8)
    working = _(
        "Pairs in a row: {rows}. Pairs on a diagonal: {rising} one way, {falling} the other.",
        rows=rows,
        rising=rising,
        falling=falling,
    )
    return Solved(
        total,
        working,
        [
            Distractor(
                "counts_pairs_twice",
                2 * total,
                _("Each pair was counted twice, once for each queen"),
            ),
            Distractor("ignores_diagonals", rows, _("The diagonals were left out")),
            Distractor(
                "ignores_rows", rising + falling, _("Queens that share a row were left out")
            ),
        ],
    )


def _terraces(rng: Random) -> Given:
    heights = sorted(rng.sample(range(1, 30), 6))
    widths = [1, *(rng.randint(1, 5) for _terrace in range(4)), 1]
    need(sum(widths) <= 15)
    values = [height for height, width in zip(heights, widths) for _cell in range(width)]
    return {"values": values, "limit": rng.choice((2, 3))}


def _climb(values: Sequence[int], limit: int, resets: bool = True) -> int:
    here, sideways = values[0], 0
    for value in values[1:]:
        if value < here or (value == here and sideways == limit):
            break
        sideways = sideways + 1 if value == here else 0 if resets else sideways
        here = value
    return here


@family(
    _terraces,
    topic=_.lazy("Crossing plateaus"),
    prompt=_.lazy(
        "The states of a line have these values: {values}. A hill climber starts at the left and "
        "only moves right. It never moves down, and may make at most {limit} sideways moves in a "
        "row. What is the value of the state where it stops?"
    ),
    rule=_.lazy(
        "Sideways moves cross a shoulder only if it is short enough. Their count starts again "
        "after each climb."
    ),
    hint=_.lazy("How many moves does it take to cross each flat stretch?"),
)
def plateaus(values: list[int], limit: int) -> Solved:
    stop = _climb(values, limit)
    need(values.count(stop) == limit + 2)
    working = _(
        "The flat stretch at {value} takes {moves} sideways moves, and is the first to take more "
        "than {limit}.",
        value=stop,
        moves=limit + 1,
        limit=limit,
    )
    return Solved(
        stop,
        working,
        [
            Distractor(
                "no_sideways_moves",
                _climb(values, 0),
                _("The climber stopped at the first flat stretch"),
            ),
            Distractor(
                "sideways_count_not_reset",
                _climb(values, limit, resets=False),
                _("The count of sideways moves was not reset after a climb"),
            ),
            Distractor(
                "endless_plateau_walk", values[-1], _("The limit on sideways moves was not kept")
            ),
        ],
    )


@family(
    among(p=hundredths(6, 35), success=range(4, 13), failure=range(3, 10)),
    places=1,
    topic=_.lazy("The cost of random restarts"),
    prompt=_.lazy(
        "A run of hill climbing succeeds with probability {p}. On average a successful run takes "
        "{success} steps and a failed one {failure}. It is restarted at random until it succeeds. "
        "What is the expected total number of steps?"
    ),
    rule=_.lazy("It takes 1 ÷ p runs on average, and exactly one of them succeeds."),
    hint=_.lazy("How many of the runs are failures, on average?"),
)
def restarts(p: float, success: int, failure: int) -> Solved:
    steps = success + (1 / p - 1) * failure
    return Solved(
        steps,
        f"{success} + (1 ÷ {number(p)} − 1) × {failure} ≈ {number(steps, 1)}",
        [
            Distractor("runs_for_steps", 1 / p, _("That is the number of runs, not of steps")),
            Distractor(
                "one_failure_too_many",
                success + failure / p,
                _("The successful run was also counted as a failure"),
            ),
            Distractor(
                "single_run",
                p * success + (1 - p) * failure,
                _("That is the average length of a single run"),
            ),
        ],
    )


@family(
    among(now=range(10, 40), proposed=range(10, 50), temperature=(1.5, 2, 2.5, 4, 5, 8, 10)),
    places=3,
    essence=lambda given: (given["proposed"] - given["now"], given["temperature"]),
    topic=_.lazy("Accepting a worse move"),
    prompt=_.lazy(
        "Simulated annealing minimises a cost. At temperature T = {temperature}, it considers a "
        "move from cost {now} to cost {proposed}. With what probability does it accept the move?"
    ),
    rule=_.lazy(
        "A move that is worse by Δ is accepted with probability e^(−Δ/T): often when it is hot, "
        "rarely when it is cold."
    ),
    hint=_.lazy("Does your formula stay below 1, and fall as the loss grows?"),
)
def acceptance(now: int, proposed: int, temperature: float) -> Solved:
    loss = proposed - now
    need(0.15 <= loss / temperature <= 4)
    chance = math.exp(-loss / temperature)
    return Solved(
        chance,
        f"Δ = {proposed} − {now} = {loss}\n"
        f"e^(−{loss} ÷ {number(temperature)}) ≈ {number(chance, 3)}",
        [
            Distractor(
                "wrong_sign",
                1 / chance,
                _("The exponent has the wrong sign, which gives a probability above 1"),
            ),
            Distractor(
                "worse_taken_for_better", 1, _("A rise in cost was taken for an improvement")
            ),
            Distractor(
                "ratio_inverted",
                math.exp(-temperature / loss),
                _("T was divided by Δ, instead of Δ by T"),
            ),
            Distractor(
                "chance_of_refusal", 1 - chance, _("That is the probability of refusing the move")
            ),
        ],
    )


@family(
    among(start=(50, 80, 100, 200, 500), factor=hundredths(80, 96), floor=(1, 2, 5, 10)),
    topic=_.lazy("Geometric cooling"),
    prompt=_.lazy(
        "Simulated annealing starts at T = {start} and cools geometrically with α = {factor}. "
        "After how many coolings is T below {floor} for the first time?"
    ),
    rule=_.lazy("Geometric cooling multiplies T by α each time, so T falls by less and less."),
    hint=_.lazy("What is T after one cooling, after two, after k?"),
)
def cooling(start: int, factor: float, floor: int) -> Solved:
    exact = math.log(floor / start) / math.log(factor)
    # Rounding along the way must not move the answer.
    need(0.2 < exact % 1 < 0.8)
    linear = math.floor(round((1 - floor / start) / (1 - factor), 9)) + 1
    working = (
        f"{start} × {number(factor)}^k < {floor}\n"
        f"k > ln({floor} ÷ {start}) ÷ ln({number(factor)}) ≈ {number(exact, 2)}"
    )
    return Solved(
        math.ceil(exact),
        working,
        [
            Distractor("linear_cooling", linear, _("The same amount was taken off T each time")),
            Distractor(
                "one_cooling_short",
                math.floor(exact),
                _("At that point T is still just above the mark"),
            ),
        ],
    )

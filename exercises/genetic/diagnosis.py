from collections.abc import Callable, Sequence
from typing import NoReturn

from grader.checking import Failure, Finding, Student
from searchkit.local import Case
from searchkit.local import mistakes as shared
from searchkit.local.diagnosing import diagnose_with
from searchkit.recordings import Recording
from searchvault.local import DiagnosisPlan, Dice
from searchvault.wrong_rules import WrongRules

from . import judge_mistakes as mistakes
from .judge_generations import EVOLVE
from .models import Crossover, Fitness, Mutate, Roulette, crossover, fitness, mutate, roulette

_BOARDS = [(1, 3, 0, 2), (0, 0, 1), (1, 0, 2), (0, 1, 2), (0, 0, 0), (2, 1, 0)]
_BOARDS += [(4, 0, 4, 1, 2), (2, 5, 2, 0, 3, 2)]
_PAIR = [(0, 0), (0, 1)]
_TRIO = [(0, 2), (1, 8), (2, 3)]


def _raising(error: type[Exception]) -> Callable[[object], NoReturn]:
    def crash(_population: object) -> NoReturn:
        raise error

    return crash


def _one_or_none(dice: Dice, columns: range, rate: float) -> Sequence[int]:
    return [dice.pick(columns)] if dice.happens(rate) else []


def _all_or_none(dice: Dice, columns: range, rate: float) -> Sequence[int]:
    return columns if dice.happens(rate) else []


PLANS = (
    DiagnosisPlan(
        [fitness.case(board) for board in _BOARDS],
        [
            WrongRules(mistakes.COUNTS_ATTACKS, Fitness(score=lambda pairs, attacks: attacks)),
            WrongRules(mistakes.COUNTS_ATTACKS, Fitness(score=lambda pairs, attacks: -attacks)),
            WrongRules(mistakes.MISSES_ATTACKS, Fitness(sees_falling=False)),
            WrongRules(mistakes.MISSES_ATTACKS, Fitness(sees_rising=False)),
            WrongRules(mistakes.MISSES_ATTACKS, Fitness(sees_falling=False, sees_rising=False)),
            WrongRules(mistakes.MISSES_ATTACKS, Fitness(sees_rows=False)),
            WrongRules(
                mistakes.PAIRS_COUNTED_TWICE, Fitness(score=lambda n, attacks: 2 * (n - attacks))
            ),
            WrongRules(
                mistakes.PAIRS_COUNTED_TWICE, Fitness(score=lambda n, attacks: n - 2 * attacks)
            ),
            WrongRules(mistakes.ASSUMES_EIGHT_QUEENS, Fitness(size=lambda board: 8)),
        ],
    ),
    DiagnosisPlan(
        [
            roulette.case(_PAIR, [1, 4], runs=500),
            roulette.case(_PAIR, [0, 1]),
            roulette.case(_PAIR, [0, 0], runs=100),
            roulette.case(_PAIR, [0.1, 0.4], runs=500),
            roulette.case([*_PAIR, _PAIR[1], _PAIR[1]], [1, 1, 1, 1], runs=700),
            roulette.case(_TRIO, [5, 1, 2], runs=700),
        ],
        [
            WrongRules(shared.UNIFORM_SELECTION, Roulette(follows_fitness=False)),
            WrongRules(mistakes.ALWAYS_THE_BEST, Roulette(takes_the_best=True)),
            WrongRules(mistakes.RETURNS_AN_INDEX, Roulette(returns_the_index=True)),
            WrongRules(mistakes.ALL_FITNESSES_ZERO, Roulette(if_all_zero=_raising(ValueError))),
            WrongRules(
                mistakes.ALL_FITNESSES_ZERO, Roulette(if_all_zero=_raising(ZeroDivisionError))
            ),
            WrongRules(mistakes.ALL_FITNESSES_ZERO, Roulette(if_all_zero=lambda boards: None)),
            WrongRules(mistakes.ALL_FITNESSES_ZERO, Roulette(if_all_zero=lambda boards: boards[0])),
            WrongRules(
                mistakes.ALL_FITNESSES_ZERO, Roulette(if_all_zero=lambda boards: boards[-1])
            ),
            WrongRules(mistakes.TWINS_MERGED, Roulette(merges_twins=True)),
        ],
    ),
    DiagnosisPlan(
        [
            crossover.case((0, 1, 2), (1, 2, 0), 1),
            crossover.case((0, 1, 2, 3), (2, 3, 0, 1), 3),
            crossover.case((4, 0, 3, 1, 2), (1, 2, 0, 4, 3), 2),
        ],
        [
            WrongRules(mistakes.CUT_OFF_BY_ONE, Crossover(cut_shift=1)),
            WrongRules(mistakes.CUT_OFF_BY_ONE, Crossover(cut_shift=-1)),
            WrongRules(
                mistakes.GENES_SHIFTED, Crossover(second_child=lambda a, b, i: a[i:] + b[:i])
            ),
            WrongRules(
                mistakes.GENES_SHIFTED, Crossover(second_child=lambda a, b, i: b[i:] + a[:i])
            ),
            WrongRules(mistakes.OVERWRITES_A_PARENT, Crossover(second_child=lambda a, b, i: b)),
            WrongRules(mistakes.CHILDREN_SWAPPED, Crossover(swaps_children=True)),
            WrongRules(mistakes.ONE_CHILD_ONLY, Crossover(returns_both=False)),
        ],
    ),
    DiagnosisPlan(
        [
            mutate.case((0, 1), 0),
            mutate.case((0, 1), 1, runs=400),
            mutate.case((0, 0), 0.5),
            mutate.case((1, 0), 0.2, runs=600),
        ],
        [
            WrongRules(mistakes.INVERTED_RATE, Mutate(chance=lambda rate: 1 - rate)),
            WrongRules(mistakes.ONE_DRAW_FOR_THE_BOARD, Mutate(redrawn=_one_or_none)),
            WrongRules(mistakes.ONE_DRAW_FOR_THE_BOARD, Mutate(redrawn=_all_or_none)),
            WrongRules(mistakes.WRONG_ROWS, Mutate(rows=lambda size: range(size + 1))),
            WrongRules(mistakes.WRONG_ROWS, Mutate(rows=lambda size: range(1, size + 1))),
            WrongRules(mistakes.WRONG_ROWS, Mutate(rows=lambda size: range(size - 1))),
            WrongRules(mistakes.ALWAYS_ANOTHER_ROW, Mutate(may_keep_its_row=False)),
            WrongRules(mistakes.ASSUMES_EIGHT_QUEENS, Mutate(rows=lambda size: range(8))),
        ],
    ),
    DiagnosisPlan(
        [
            *(Case(EVOLVE, (_TRIO, count, elite)) for count in (1, 2) for elite in (0, 1)),
            Case(EVOLVE, ([(1, 8), (0, 2), (1, 8)], 1, 2)),
            Case(EVOLVE, ([(1, 4), (0, 2), (2, 3)], 1, 2)),
            Case(EVOLVE, (_TRIO, 1, 0, 4)),
        ]
    ),
)


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_with(student, failures, *PLANS)


def recordings() -> dict[str, Recording]:
    return {plan.task.name: plan.recording() for plan in PLANS}

from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.local import Case
from searchvault.local import Syllabus, diagnose_with

from . import mistakes
from .judge_generations import EVOLVE
from .models import crossover, fitness, mutate, roulette

_BOARDS = [(1, 3, 0, 2), (0, 0, 1), (1, 0, 2), (0, 1, 2), (0, 0, 0), (2, 1, 0)]
_PAIR = [(0, 0), (0, 1)]
_TRIO = [(0, 2), (1, 8), (2, 3)]

SYLLABUSES = (
    Syllabus(
        [fitness.case(board) for board in _BOARDS],
        fitness,
        [
            mistakes.COUNTS_ATTACKS,
            mistakes.MISSES_ATTACKS,
            mistakes.PAIRS_COUNTED_TWICE,
            mistakes.ASSUMES_EIGHT_QUEENS,
        ],
        [
            "counts_attacks__negated",
            "misses_attacks__other",
            "misses_attacks__both",
            "misses_attacks__rows",
            "pairs_counted_twice__attacks",
        ],
    ),
    Syllabus(
        [
            roulette.case(_PAIR, [1, 4], runs=500),
            roulette.case(_PAIR, [0, 1]),
            roulette.case(_PAIR, [0, 0], runs=100),
            roulette.case(_PAIR, [0.1, 0.4], runs=500),
            roulette.case([*_PAIR, _PAIR[1], _PAIR[1]], [1, 1, 1, 1], runs=700),
        ],
        roulette,
        [
            mistakes.UNIFORM_SELECTION,
            mistakes.ALWAYS_THE_BEST,
            mistakes.RETURNS_AN_INDEX,
            mistakes.ALL_FITNESSES_ZERO,
            mistakes.TWINS_MERGED,
        ],
        [f"all_fitnesses_zero__{form}" for form in ("division", "none", "first", "last")],
    ),
    Syllabus(
        [crossover.case((0, 1, 2), (1, 2, 0), 1), crossover.case((0, 1, 2, 3), (2, 3, 0, 1), 3)],
        crossover,
        [
            mistakes.CUT_OFF_BY_ONE,
            mistakes.GENES_SHIFTED,
            mistakes.OVERWRITES_A_PARENT,
            mistakes.CHILDREN_SWAPPED,
            mistakes.ONE_CHILD_ONLY,
        ],
        ["cut_off_by_one__early", "genes_shifted__tail_first"],
    ),
    Syllabus(
        [mutate.case((0, 1), 0), mutate.case((0, 1), 1, runs=400), mutate.case((0, 0), 0.5)],
        mutate,
        [
            mistakes.INVERTED_RATE,
            mistakes.ONE_DRAW_FOR_THE_BOARD,
            mistakes.WRONG_ROWS,
            mistakes.ALWAYS_ANOTHER_ROW,
            mistakes.ASSUMES_EIGHT_QUEENS,
        ],
        ["one_draw_for_the_board__all_genes", "wrong_rows__from_one", "wrong_rows__short"],
    ),
    Syllabus(
        [
            *(Case(EVOLVE, (_TRIO, count, elite)) for count in (1, 2) for elite in (0, 1)),
            Case(EVOLVE, ([(1, 8), (0, 2), (1, 8)], 1, 2)),
            Case(EVOLVE, ([(1, 4), (0, 2), (2, 3)], 1, 2)),
            Case(EVOLVE, (_TRIO, 1, 0, 4)),
        ]
    ),
)


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_with(student, failures, *SYLLABUSES)

from grader.checking import Student, check
from searchkit.local import Case, expect
from searchkit.local.diagnosing import expect_small_cases

from .judge import CROSSOVER, FITNESS, MUTATE, ROULETTE
from .judge_generations import EVOLVE
from .public_diagnosis import small_cases

FIRST, SECOND = (5, 3, 6, 4, 0, 4, 0, 6), (5, 3, 1, 6, 7, 1, 6, 2)


@check(points=1)
def test_fitness_example(student: Student) -> None:
    """queens_fitness scores the example's two boards."""
    expect(student, Case(FITNESS, (FIRST,), {23: 1}), Case(FITNESS, (SECOND,), {24: 1}))


@check(points=1)
def test_roulette_example(student: Student) -> None:
    """roulette chooses a fitness of 3 three times as often as a fitness of 1."""
    law = {(0, 0): 1 / 4, (0, 1): 3 / 4}
    expect(student, Case(ROULETTE, ([(0, 0), (0, 1)], [1, 3]), law, runs=700))


@check(points=1)
def test_crossover_example(student: Student) -> None:
    """crossover gives the example's two children."""
    children = ((5, 3, 6, 4, 7, 1, 6, 2), (5, 3, 1, 6, 0, 4, 0, 6))
    expect(student, Case(CROSSOVER, (FIRST, SECOND, 4), {children: 1}))


@check(points=1)
def test_mutate_example(student: Student) -> None:
    """mutate changes nothing at a rate of 0, and draws every gene again at a rate of 1."""
    any_board = {(0, 0): 1 / 4, (0, 1): 1 / 4, (1, 0): 1 / 4, (1, 1): 1 / 4}
    unchanged = Case(MUTATE, (FIRST, 0), {FIRST: 1}, runs=12)
    expect(student, unchanged, Case(MUTATE, ((0, 1), 1), any_board, runs=400))


@check(points=1)
def test_one_generation(student: Student) -> None:
    """evolve replaces a population of four with its children."""
    expect(student, Case(EVOLVE, ([(1, 2), (3, 1), (0, 7), (2, 0)], 1, 0)))


@check(points=0)
def test_small_cases(student: Student) -> None:
    """Passes the small cases that are built to show common mistakes."""
    expect_small_cases(student, small_cases())

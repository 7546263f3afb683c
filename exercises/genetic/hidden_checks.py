from random import Random

from grader.checking import Student, check
from searchkit.local import Case, expect
from searchlab.local import Queens

from .judge import MUTATE
from .judge_generations import EVOLVE
from .models import crossover, fitness, mutate, roulette


@check(points=2)
def test_fitness(student: Student) -> None:
    """queens_fitness counts every pair once, on boards of any size."""
    lines = [(0,) * 5, (5,) * 6, tuple(range(7)), tuple(range(6))[::-1]]
    others = [(2, 0, 3, 1), (0, 1), *(Queens(n).random_state(Random(n)) for n in range(5, 13))]
    expect(student, *(fitness.case(board) for board in [*lines, *others]))


@check(points=2)
def test_roulette(student: Student) -> None:
    """roulette follows the fitnesses, even with fractions, twins and zeros."""
    twin, fit, weak, unfit = (0, 3, 2, 3), (0, 1, 2, 0), (2, 1, 2, 3), (0, 1, 1, 3)
    entries = [(unfit, 0), (twin, 3), (fit, 9), (twin, 3), (weak, 1)]
    population, fitnesses = map(list, zip(*entries))
    expect(
        student,
        roulette.case(population, [each / 32 for each in fitnesses], runs=1500),
        roulette.case(population[::-1], fitnesses[::-1], runs=500),
        roulette.case([unfit, weak, fit], [0, 1, 0], runs=60),
        roulette.case([twin, fit, weak], [0, 0, 0], runs=300),
    )


@check(points=1)
def test_crossover(student: Student) -> None:
    """crossover keeps every gene in its column, wherever the cut is."""
    first, second = (3, 6, 0, 5, 1, 4, 2), (4, 0, 1, 6, 2, 5, 3)
    expect(student, *(crossover.case(first, second, cut) for cut in range(1, 7)))


@check(points=2)
def test_mutate(student: Student) -> None:
    """mutate treats each gene on its own, at the right rate and over all the rows."""
    three = mutate.case((2, 0, 1), 0.3, runs=2500)
    two = mutate.case((1, 1), 0.7, runs=1500)
    expect(student, three, two, Case(MUTATE, (Queens(10).random_state(Random(0)), 0.5), runs=20))


def _population(rng: Random, size: int) -> list[tuple[int, int]]:
    """The fittest stand in the middle, both of the list and of the order of tuples."""
    lift = rng.randint(1, 50)
    return [(i, 300 * (size - abs(i - size // 2)) + lift) for i in range(size)]


@check(points=2)
def test_generations(student: Student, rng: Random) -> None:
    """evolve breeds each generation from the whole of the one before."""
    sizes = {2: 0, 5: 4, 6: 2}
    cases = [Case(EVOLVE, (_population(rng, size), count, 0)) for size, count in sizes.items()]
    same_parents = Case(EVOLVE, (_population(rng, 6), 1, 0, 4))
    expect(student, *cases, same_parents)


@check(points=2)
def test_elite(student: Student, rng: Random) -> None:
    """evolve carries the fittest individuals over unchanged."""
    tied = [(1, 4), (0, 9), (2, 3), (5, 4), (9, 0)]
    twins = [(1, 4), (2, 9), (0, 3), (2, 9), (5, 2)]
    cases = [Case(EVOLVE, (_population(rng, 7), 3, elite)) for elite in (1, 2, 6)]
    expect(student, *cases, Case(EVOLVE, (tied, 1, 2)), Case(EVOLVE, (twins, 1, 2)))

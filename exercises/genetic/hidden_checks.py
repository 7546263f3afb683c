from random import Random

from grader.checking import Student, check
from searchkit.local import Case, expect
from searchlab.local import Queens

from .judge import MUTATE
from .judge_generations import EVOLVE
from .models import crossover, fitness, mutate, roulette


@check(points=2)
def test_fitness(student: Student, rng: Random) -> None:
    """queens_fitness counts every pair once, on boards of any size."""
    size = rng.randint(5, 7)
    lines = [(rng.randrange(size),) * size, tuple(range(size)), tuple(range(size))[::-1]]
    others = [(1, 3, 0, 2), (0, 1), *(Queens(n).random_state(rng) for n in (6, 8, 12))]
    expect(student, rng, *(fitness.case(board) for board in [*lines, *others]))


@check(points=2)
def test_roulette(student: Student, rng: Random) -> None:
    """roulette follows the fitnesses, even with fractions, twins and zeros."""
    twin, fit, weak, unfit = rng.sample(Queens(4).neighbours((0, 1, 2, 3)), 4)
    entries = [(unfit, 0), (twin, 3), (fit, 9), (twin, 3), (weak, 1)]
    population, fitnesses = map(list, zip(*entries[:: rng.choice((1, -1))]))
    expect(
        student,
        rng,
        roulette.case(population, [each / 32 for each in fitnesses], runs=1500),
        roulette.case([unfit, weak, fit], [0, 1, 0], runs=60),
        roulette.case([twin, fit, weak], [0, 0, 0], runs=300),
    )


@check(points=1)
def test_crossover(student: Student, rng: Random) -> None:
    """crossover keeps every gene in its column, wherever the cut is."""
    size = rng.randint(5, 7)
    first = tuple(rng.sample(range(size), size))
    second = tuple((row + 1) % size for row in first)
    expect(student, rng, *(crossover.case(first, second, cut) for cut in (1, 2, size - 1)))


@check(points=2)
def test_mutate(student: Student, rng: Random) -> None:
    """mutate treats each gene on its own, at the right rate and over all the rows."""
    three = mutate.case(Queens(3).random_state(rng), 0.3, runs=2500)
    two = mutate.case(Queens(2).random_state(rng), 0.7, runs=1500)
    expect(student, rng, three, two, Case(MUTATE, (Queens(10).random_state(rng), 0.5), runs=20))


def _population(rng: Random, size: int) -> list[tuple[int, int]]:
    """The fittest stand in the middle, both of the list and of the order of tuples."""
    return [(i, 300 * (size - abs(i - size // 2)) + rng.randint(1, 50)) for i in range(size)]


@check(points=2)
def test_generations(student: Student, rng: Random) -> None:
    """evolve breeds each generation from the whole of the one before."""
    sizes = {2: 0, 5: rng.randint(3, 5), 6: 2}
    cases = [Case(EVOLVE, (_population(rng, size), count, 0)) for size, count in sizes.items()]
    same_parents = Case(EVOLVE, (_population(rng, 6), 1, 0, 4))
    expect(student, rng, *cases, same_parents)


@check(points=2)
def test_elite(student: Student, rng: Random) -> None:
    """evolve carries the fittest individuals over unchanged."""
    tied = [(1, 4), (0, 9), (2, 3), (5, 4), (9, 0)]
    twins = [(1, 4), (2, 9), (0, 3), (2, 9), (5, 2)]
    cases = [Case(EVOLVE, (_population(rng, 7), 3, elite)) for elite in (1, 2, 6)]
    expect(student, rng, *cases, Case(EVOLVE, (tied, 1, 2)), Case(EVOLVE, (twins, 1, 2)))

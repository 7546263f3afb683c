import pytest

from branching_factor.judge import Run, is_right, runs_for
from branching_factor.solving import b_star, is_suitable
from tests.support.course import reference

SOLVERS = [b_star, reference("branching_factor").effective_branching_factor]


@pytest.mark.parametrize("solve", SOLVERS)
@pytest.mark.parametrize(
    ("generated", "depth", "known"),
    [(52, 5, 1.9167), (1000, 8, 2.1987), (30, 4, 2), (111_110, 5, 10), (7, 7, 1), (400, 1, 400)],
)
def test_known_values(solve, generated, depth, known):
    assert solve(generated, depth) == pytest.approx(known, abs=5e-5)


@pytest.mark.parametrize("run", [Run(1, 1), Run(52, 5), Run(10**9, 1), Run(10**9, 300)])
def test_the_judge_allows_a_hundredth_and_not_two(run):
    exact = SOLVERS[1](*run)
    verdicts = [is_right(exact + error, run) for error in (-0.02, -0.01, 0, 0.01, 0.02)]
    assert verdicts == [False, True, True, True, False]


def test_either_heuristic_can_be_the_better_and_raw_counts_mislead():
    tables = [runs_for(f"sample-{n}") for n in range(50)]
    second_wins = [is_suitable(table["h1"], table["h2"]) for table in tables]
    first_wins = [is_suitable(table["h2"], table["h1"]) for table in tables]
    assert first_wins == [not wins for wins in second_wins]
    assert 15 <= sum(first_wins) <= 35

"""The known values of local search, and the promise that chance costs a right answer nothing."""

import math
import re
from importlib import import_module
from inspect import signature
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from searchkit.local.chance import CHECK_RISK, MOST_CHECKS, plausible_counts
from searchkit.local.diagnosing import Raised
from searchlab.local import Landscape, Queens, close, try_out
from tests.support.course import COURSE, reference, shared_grader, source

EXERCISES = ["hill_climbing", "annealing", "local_beam", "genetic"]


def board(digits):
    """Textbooks count rows from 1."""
    return tuple(int(digit) - 1 for digit in digits)


def judged(exercise_id, code):
    grader = shared_grader(exercise_id)
    return grader.grade_cells([code], "homework.ipynb", "sample-001").exercises[0]


def binomial(count, runs, chance):
    ways = math.lgamma(runs + 1) - math.lgamma(count + 1) - math.lgamma(runs - count + 1)
    return math.exp(ways + count * math.log(chance) + (runs - count) * math.log1p(-chance))


@pytest.mark.parametrize("runs", [12, 600, 2000])
@pytest.mark.parametrize("chance", [1e-12, 0.001, 0.135, 0.5, 0.999])
def test_a_right_count_is_refused_less_often_than_promised(runs, chance):
    allowed = plausible_counts(runs, chance, CHECK_RISK)
    refused = [count for count in range(runs + 1) if count not in allowed]
    assert sum(binomial(count, runs, chance) for count in refused) <= CHECK_RISK
    assert len(allowed) <= 13 * math.sqrt(runs * chance * (1 - chance)) + 13


def test_the_whole_assignment_risks_less_than_one_in_a_million():
    grader = shared_grader(*EXERCISES)
    checks = sum(bool(check.points) for each in grader.suite.checks.values() for check in each)
    assert checks <= MOST_CHECKS
    assert MOST_CHECKS * CHECK_RISK < 1e-6


@pytest.mark.parametrize(("digits", "pairs"), [("1234", 6), ("2234", 4), ("2134", 2), ("2413", 0)])
def test_attacking_pairs(digits, pairs):
    assert Queens(4).value(board(digits)) == -pairs


def test_eight_queens_have_56_neighbours_and_all_can_be_drawn():
    queens, start, rng = Queens(8), board("64751517"), Random(0)
    assert len(set(queens.neighbours(start))) == 56
    drawn = {queens.random_neighbour(start, rng) for _ in range(1000)}
    assert drawn == set(queens.neighbours(start))


def test_strict_climbing_stops_at_2134():
    stuck = board("2134")
    assert reference("hill_climbing").steepest_ascent(Queens(4), stuck, 0, Random(0)) == [stuck]


@pytest.mark.parametrize(("sideways", "runs", "rate"), [(0, 500, 0.14), (100, 80, 0.94)])
def test_share_of_eight_queens_boards_solved(sideways, runs, rate):
    queens, rng = Queens(8), Random(0)
    climb = reference("hill_climbing").steepest_ascent
    walks = [climb(queens, queens.random_state(rng), sideways, rng) for _ in range(runs)]
    assert mean(queens.is_goal(walk[-1]) for walk in walks) == pytest.approx(rate, abs=0.05)


def test_restarts_need_7_runs_and_22_steps():
    assert list(map(round, reference("hill_climbing").restart_cost(0.14, 4, 3))) == [7, 22]


def test_every_personal_landscape_has_the_same_kinds_of_place():
    from hill_climbing import display
    from hill_climbing.features import feature_at
    from searchkit.pools import pool_beside

    first = pool_beside(display.__file__, "first_landscapes.json")
    variants = [(each["heights"], each["places"]) for each in first]
    variants += map(display.read_line, pool_beside(display.__file__, "landscapes.json"))
    for heights, places in variants:
        assert heights.count(max(heights)) == 1
        assert all(a != b for a, b in (heights[:2], heights[-2:]))
        features = {feature_at(heights, state) for state in places}
        assert {"plateau", "shoulder"} <= features
        for state in places:
            around = heights[state - 1 : state + 2]
            if feature_at(heights, state) == "slope":
                assert math.prod(b - a for a, b in pairwise(around)) > 0


def test_an_endless_walk_is_stopped_by_a_budget():
    def wander(problem, rng):
        while True:
            problem.random_state(rng)

    with pytest.raises(RuntimeError, match="still going"):
        try_out(wander, Landscape([1, 1]), seed=0)


def test_a_private_generator_is_named_and_keeps_half_the_credit():
    code = source("hill_climbing").replace("rng.choices", "Random().choices")
    result = judged("hill_climbing", code)
    assert result.mistakes == ["ignores_generator"]
    assert result.score == 18.5


def test_a_second_run_gives_the_same_counts():
    code = source("hill_climbing", "ignores_steepness").replace("rng.choice(", "random.choice(")
    first, second = (judged("hill_climbing", f"import random\n{code}") for _ in range(2))
    assert first.diagnoses[0].example.tables
    assert first.diagnoses == second.diagnoses
    assert [check.evidence for check in first.checks] == [check.evidence for check in second.checks]


@pytest.mark.parametrize(("temperature", "chance"), [(10, 0.819), (1, 0.135), (0.5, 0.018)])
def test_chance_of_accepting_a_loss_of_2(temperature, chance):
    solution = reference("annealing")
    found = solution.acceptance_probability(2, temperature)
    assert round(found, 3) == chance
    assert solution.temperature_for(2, found) == pytest.approx(temperature)


def test_the_statements_schedule_usually_solves_eight_queens():
    solution, queens, rng = reference("annealing"), Queens(8), Random(0)
    cooling = solution.geometric_schedule(1, 0.999, 0.05)
    starts = [queens.random_state(rng) for _ in range(20)]
    ends = [solution.simulated_annealing(queens, start, cooling, rng)[-1] for start in starts]
    assert mean(map(queens.is_goal, ends)) > 0.6


def test_crossing_two_boards_after_four_digits():
    solution = reference("genetic")
    parents = (board("64751517"), board("64278273"))
    children = solution.crossover(*parents, 4)
    assert children == (board("64758273"), board("64271517"))
    assert list(map(solution.queens_fitness, parents + children)) == [23, 24, 27, 21]


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("exercise_id", EXERCISES)
def test_the_statements_example_runs(exercise_id, lang):
    statement = (COURSE.exercises_dir / exercise_id / f"statement.{lang}.md").read_text("utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", statement, re.DOTALL)
    names = dict(vars(reference(exercise_id)))
    exec(example, names)
    assert isinstance(names["rng"], Random)


@pytest.mark.parametrize(
    ("formula", "heat", "failed"),
    [
        ("math.exp(-abs(delta) * t)", "temperature", set()),
        ("1 / 0", "temperature", set()),
        ("1 / 0", "temperatures[0]", {"annealing_example", "hot_and_cold"}),
    ],
)
def test_a_reused_acceptance_probability_is_paid_for_once(formula, heat, failed):
    code = (COURSE.reference_dir / "annealing" / "solution.py").read_text()
    code = code.replace("probability(loss, temperature)", f"probability(t={heat}, delta=loss)")
    result = judged("annealing", f"{code}\ndef acceptance_probability(delta, t): return {formula}")
    lost = {check.name for check in result.checks if check.score < check.max_score}
    assert lost >= {"acceptance", "acceptance_example", *failed}
    assert (result.score == 12) == (not failed)


def cases_of(exercise_id, seed, monkeypatch):
    """Every case that the exercise's checks would run, with the risk allowed to each count."""
    found = []

    def collect(_student, *cases):
        risk = CHECK_RISK / max(1, sum(case.counts_compared for case in cases))
        found.extend((case, risk) for case in cases)

    for name in ("checks", "hidden_checks"):
        module = import_module(f"{exercise_id}.{name}")
        monkeypatch.setattr(module, "expect", collect)
        for title, function in vars(module).items():
            if title.startswith("test_") and "expect" in function.__code__.co_names:
                function(*[None, Random(seed)][: len(signature(function).parameters)])
    return found


def chance_of_passing(case, risk, law):
    """An upper bound, for a function whose results follow `law`."""
    legal = sum(
        chance
        for result, chance in law.items()
        if not isinstance(result, Raised)
        and not case.task.judge(result, *case.arguments)
        and (not case.law or result in case.law or any(close(result, r) for r in case.law))
    )
    bounds = [legal**case.runs]
    for result in case.law if case.counts_compared else ():
        allowed = plausible_counts(case.runs, case.law[result], risk)
        chance = min(max(law.get(result, 0), 1e-300), 1 - 1e-16)
        bounds.append(sum(binomial(count, case.runs, chance) for count in allowed))
    return min(bounds)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("exercise_id", EXERCISES)
def test_no_modelled_mistake_passes_by_luck(exercise_id, seed, monkeypatch):
    cases = cases_of(exercise_id, seed, monkeypatch)
    lucky = {}
    for plan in import_module(f"{exercise_id}.diagnosis").PLANS:
        # The other cases have too many branches to enumerate.
        own = [
            (case, risk)
            for case, risk in cases
            if case.task is plan.task
            and not isinstance(case.arguments[0], Queens)
            and (case.task.name != "mutate" or len(case.arguments[0]) <= 3)
        ]
        own.sort(key=lambda each: not each[0].law)
        for cause in plan.causes:
            passing = 1
            for case, risk in own:
                law = cause.rules.law(case.arguments)
                passing *= chance_of_passing(case, risk, law)
                if passing < 1e-6:
                    break
            else:
                lucky[cause.mistake.id, cause.rules] = passing
    assert lucky == {}

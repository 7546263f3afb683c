"""What a driver says when it stops or refuses a call reaches the report in its language."""

import pytest

from tests.support.course import grader_for, source

WANDERS = """
def {name}(problem, *rest):
    while True:
        problem.random_state(__import__("random"))
"""
SELECTS = """
def evolve(population, fitness, select, breed, generations, elite):
    while True:
        select(population, [])
"""
STRAYS = """
def sweep_weights(search, problem, h, weights):
    return search(problem, h, 99)
"""
MOVES = """
def pattern_table(puzzle, pattern):
    while True:
        puzzle.moves(puzzle.goal)
"""
FORGETS_THE_COST = """
def robot_step(plan, state, action):
    return [state]
"""
STILL_GOING = ("still going after 20000 calls", "toujours en cours après 20000 appels")


@pytest.mark.parametrize(
    ("exercise_id", "code", "english", "french"),
    [
        ("hill_climbing", WANDERS.format(name="steepest_ascent"), *STILL_GOING),
        ("annealing", WANDERS.format(name="simulated_annealing"), *STILL_GOING),
        ("local_beam", WANDERS.format(name="local_beam"), *STILL_GOING),
        ("genetic", SELECTS, "more than 20000 selections", "plus de 20000 sélections"),
        ("pareto_knee", STRAYS, "8], not 99", "search prend w parmi [0, 1, 2, 5, 8], et non 99"),
        ("pattern_database", MOVES, "more than", "plus de 20 fois"),
        ("formulation", FORGETS_THE_COST, "something else", "autre chose"),
    ],
    ids=lambda value: value if value.isidentifier() else "",
)
def test_a_french_result_has_none_of_the_english(exercise_id, code, english, french):
    with grader_for(exercise_id) as grader:
        results = {
            lang: grader.grade_cells([source(exercise_id) + code], "a.ipynb", "sample-001", lang)
            for lang in ("en", "fr")
        }
    told = {lang: repr(result.exercises[0].checks) for lang, result in results.items()}
    assert english in told["en"] and french in told["fr"]
    whole = repr(results["fr"])
    assert [words for words in (english, "takes w", "misformed") if words in whole] == []

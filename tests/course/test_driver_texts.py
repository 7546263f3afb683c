"""What a driver says when it stops or refuses a call reaches the report in its language."""

import ast
import re

import pytest

from tests.support.course import COURSE, SEARCHES, shared_grader, source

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
    grader = shared_grader(exercise_id)
    results = {
        lang: grader.grade_cells([source(exercise_id) + code], "a.ipynb", "sample-001", lang)
        for lang in ("en", "fr")
    }
    told = {lang: repr(result.exercises[0].checks) for lang, result in results.items()}
    assert english in told["en"] and french in told["fr"]
    whole = repr(results["fr"])
    assert [words for words in (english, "takes w", "misformed") if words in whole] == []


def sentences_of_the_library():
    """Every run of words in a string of the code that a search is given, docstrings apart."""
    (library,), found = COURSE.libraries, set()
    for path in [*library.glob("*.py"), *library.glob("drivers/*.py")]:
        tree = ast.parse(path.read_text("utf-8"))
        docstrings = [node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)]
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and node not in docstrings:
                found.update(re.findall(r"\b[a-z]+(?: [a-z]+)+", str(node.value)))
    return found


MISUSES = {
    "spends the budget": "while True: problem.successors(problem.start)",
    "gives h a node": "rest and callable(rest[0]) and rest[0]((problem.start, 0))",
}


@pytest.mark.parametrize("exercise_id", SEARCHES)
def test_no_search_shows_the_english_of_the_library(exercise_id):
    sentences = sentences_of_the_library()
    assert {"more than", "is not a state of this graph"} <= sentences
    misuses = [
        *MISUSES.values(),
        *["while True: rest[0](problem.start)"] * (exercise_id == "ida_star"),
    ]
    grader = shared_grader(exercise_id)
    for body in misuses:
        code = [f"def {name}(problem, *rest):\n    {body}" for name in SEARCHES[exercise_id]]
        (result,) = grader.grade_cells(code, "a.ipynb", "sample-001", "fr").exercises
        assert result.status != "missing" and result.score < result.max_score
        assert [each for each in sentences if each in repr(result)] == []


def test_a_misused_cost_shows_none_of_its_english():
    code = source("pareto_knee") + "\ndef sweep_weights(search, problem, *rest): problem.cost(7)"
    grader = shared_grader("pareto_knee")
    (result,) = grader.grade_cells([code], "a.ipynb", "sample-001", "fr").exercises
    assert {(c.error.type, c.error.text) for c in result.checks if c.error} == {
        ("ValueError", "cost(7)")
    }

"""What works on the handout's problems works on what the checks hand over in their place."""

import ast
from textwrap import dedent

import pytest

from tests.support.course import shared_grader, source

LOOKS_AT_A_LOCAL_PROBLEM = """
    import copy, dataclasses, random
    from searchlab.local import Landscape, LocalProblem, Queens
    if id(problem) not in SEEN:
        SEEN[id(problem)] = problem
        assert isinstance(problem, LocalProblem)
        assert eval(repr(problem)) == problem == copy.deepcopy(problem)
        assert dataclasses.replace(problem) in {problem}
        if isinstance(problem, Landscape):
            print(problem.heights, problem.reach, problem.target)
        else:
            print(problem.size)
        spare = random.Random(0)
        state = problem.random_neighbour(state=problem.random_state(rng=spare), rng=spare)
        print(problem.value(state), problem.is_goal(state), problem.neighbours(state=state))
"""
LOOKS = {
    "hill_climbing": {
        "problem": LOOKS_AT_A_LOCAL_PROBLEM,
        "rng": "print(rng, rng.gauss(0, 1), rng.getrandbits(3))",
        "climb": "print(climb, climb.__name__, {climb})",
    },
    "annealing": {"problem": LOOKS_AT_A_LOCAL_PROBLEM},
    "local_beam": {"problem": LOOKS_AT_A_LOCAL_PROBLEM},
    "genetic": {"select": "print(select.__name__, breed.__name__, fitness(population[0]))"},
    "pattern_database": {
        "puzzle": """
            import copy
            assert isinstance(puzzle, Puzzle) and eval(repr(puzzle)).goal == puzzle.goal
            print(puzzle.successors(puzzle.start), puzzle.h(puzzle.start), puzzle.arguments())
            print(copy.deepcopy(puzzle).moves(board=puzzle.goal), puzzle.is_goal(puzzle.goal))
        """
    },
    "pareto_knee": {
        "search": """
            route = search(problem=problem, h=h, w=1)
            print(problem, problem.states, problem.cost(route), problem.predecessors(problem.goal))
        """
    },
}


@pytest.mark.parametrize("exercise_id", LOOKS)
def test_looking_at_the_arguments_costs_nothing(exercise_id):
    tree, used = ast.parse("SEEN = {}\n" + source(exercise_id)), set()
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        for name in sorted(LOOKS[exercise_id].keys() & {each.arg for each in function.args.args}):
            function.body[:0] = ast.parse(dedent(LOOKS[exercise_id][name])).body
            used.add(name)
    assert used == LOOKS[exercise_id].keys()
    grader = shared_grader(exercise_id)
    (result,) = grader.grade_cells([ast.unparse(tree)], "homework.ipynb", "sample-001").exercises
    assert [(check.name, check.error) for check in result.checks if check.status != "passed"] == []


def test_pricing_a_path_through_the_watcher_adds_no_expansion():
    right = "        points.append("
    code = source("pareto_knee").replace(
        right, f"        print(watched, watched.cost(path))\n{right}"
    )
    assert "watched.cost" in code
    grader = shared_grader("pareto_knee")
    assert grader.grade_cells([code], "homework.ipynb", "sample-001").score == 11

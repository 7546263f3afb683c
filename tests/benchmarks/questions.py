"""The three questions, their test cases, and a class whose notebooks all differ."""

import random
from pathlib import Path

import nbformat
import networkx as nx
from nbformat.v4 import new_notebook

from tests.support.course import reference, source

LIBRARY = Path(__file__).with_name("benchlab")
CHECKS, CASES_A_CHECK, STATES = 5, 2, 30
# Each answer's exercise in the search course, its parameters, and a wrong solution.
QUESTIONS = {
    "ucs": ("ucs", ["problem"], "hop_count"),
    "astar": ("astar", ["problem", "h"], "goal_test_on_generation"),
    "effective_branching_factor": ("branching_factor", ["generated", "depth"], "last_level_only"),
}
WRONG_SHARE = 0.2


def checks(name):
    """A list of checks, each a list of (given, expected)."""
    rng = random.Random(name)
    return [[_case(name, rng) for _ in range(CASES_A_CHECK)] for _ in range(CHECKS)]


def _case(name, rng):
    if name == "effective_branching_factor":
        given = {"generated": rng.randrange(50, 5000), "depth": rng.randrange(3, 12)}
        return given, reference("branching_factor").effective_branching_factor(**given)
    graph = nx.gnp_random_graph(STATES, 0.1, rng, directed=True)
    nx.add_path(graph, range(STATES))
    edges = [[source, target, rng.randrange(1, 20)] for source, target in graph.edges]
    graph.add_weighted_edges_from(edges)
    left = dict(nx.shortest_path_length(graph, target=STATES - 1, weight="weight"))
    estimates = {"h": [left[state] // 2 for state in range(STATES)]} if name == "astar" else {}
    return {"edges": edges, "goal": STATES - 1, **estimates}, left[0]


def test_source(name, cases):
    """One check as plain asserts, for the graders that run it beside the student's code."""
    return (
        "from benchlab import accepts, solve\n"
        f"for given, expected in {cases!r}:\n"
        f"    assert accepts(given, expected, solve(None, {name}, given))"
    )


def cell(source, name, **nbgrader):
    flags = {"grade": False, "solution": False, "locked": False, "task": False} | nbgrader
    metadata = {"nbgrader": {"schema_version": 3, "grade_id": name, **flags}}
    blank = {"cell_type": "code", "execution_count": None, "outputs": []}
    return {**blank, "id": name, "metadata": metadata, "source": source}


def notebook(answers, tests=lambda name, cases: ""):
    """As nbgrader releases it: a cell an answer, and an emptied cell a hidden check."""
    cells = []
    for name, answer in answers.items():
        cells.append(cell(answer, name, solution=True))
        for number, cases in enumerate(CHECKS_OF[name]):
            test = tests(name, cases)
            cells.append(cell(test, f"{name}-{number}", grade=True, locked=True, points=1))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.writes(
        nbformat.from_dict(new_notebook(cells=cells, metadata={"kernelspec": kernel}))
    )


def answers(number, wrong_share=WRONG_SHARE):
    """No two students' functions are the same, as each has a constant of its own."""
    rng = random.Random(number)
    found = {}
    for name in QUESTIONS:
        before, after = SOURCES[name, rng.random() < wrong_share].split(f"def {name}(")
        signature, body = after.split(":\n", 1)
        found[name] = f"{before}def {name}({signature}:\n    mine = {number}\n{body}"
    return found


def write_class(folder, numbers):
    """In nbgrader's layout, which the other two can read as well."""
    for number in numbers:
        file = folder / "submitted" / f"s{number:05}" / "lab" / "lab.ipynb"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(notebook(answers(number)))
    return folder / "submitted"


def _standing_alone(exercise, solution):
    """The other graders have no searchlab, which only the annotations use."""
    text = source(exercise, solution)
    return text.replace("from searchlab.problem import Problem, State", "Problem = State = object")


CHECKS_OF = {name: checks(name) for name in QUESTIONS}
SOURCES = {
    (name, is_wrong): _standing_alone(exercise, wrong if is_wrong else "solution")
    for name, (exercise, _parameters, wrong) in QUESTIONS.items()
    for is_wrong in (False, True)
}

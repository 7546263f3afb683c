"""The documented notebook, from its import to a student's grade."""

import json
import re
import shutil
import sys
import zipfile
from functools import partial
from pathlib import Path
from random import Random

import nbformat
import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.course import Course
from grader.grading import Grader
from grader.report import disclose, render
from tests.handout.students import STUDENT, execute, python_with, read_notebook, told

SOURCE = Path(__file__).parents[2] / "docs/example-notebook/weighted_astar.ipynb"
OTHER_CHECKS = r'check\("(?!weighted_astar_best_first)'
# Unlike the instructor's: no heap, the newest cell wins a tie, and the goal counts as expanded.
SEARCH = """\
def best_first(grid, start, goal, W, h=manhattan):
    waiting, expanded = {start: [start]}, []
    g = {start: 0}
    while waiting:
        cell = min(reversed(waiting), key=lambda each: g[each] + W * h(each, goal))
        path = waiting.pop(cell)
        expanded.append(cell)
        if cell == goal:
            return path, expanded
        for other, step in moves(grid, cell):
            if other not in g or (other in waiting and g[cell] + step < g[other]):
                g[other], waiting[other] = g[cell] + step, path + [other]
    return None, expanded
"""
ANSWERS = [
    "def manhattan(cell, goal):\n    return sum(abs(a - b) for a, b in zip(cell, goal))",
    SEARCH,
    """\
points = []
for W in WEIGHTS:
    path, expanded = best_first(valley, START, GOAL, W)
    points.append((len(expanded), cost(valley, path)))
front = [p for p in points if all(q == p or q[0] > p[0] or q[1] > p[1] for q in points)]
""",
    'plt.plot(*zip(*points), "o")\nplt.xlabel("Expansions");',
    "I would take $W = 2$, which halves the work.",
]


def run(*arguments):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    assert "To look at" not in run("import", SOURCE, "--course", folder / "course")
    run("release", "--course", folder / "course", "--out", folder / "handout")
    return folder


def test_the_handout_has_no_line_of_a_solution_a_hidden_test_or_a_mark_scheme(example):
    source = "\n".join(cell.source for cell in nbformat.read(SOURCE, 4).cells)
    region = r"(?s)### BEGIN [A-Z ]+\n(.*?)### END"
    public = re.sub(region, "", source)
    lines = (line.strip("#- ") for each in re.findall(region, source) for line in each.split("\n"))
    secrets = {line[:45] for line in lines if len(line) > 24 and line not in public}
    assert len(secrets) > 30
    with zipfile.ZipFile(example / "handout/weighted_astar.zip") as handout:
        shipped = "\n".join(handout.read(name).decode() for name in handout.namelist())
    assert [each for each in secrets if each in shipped or json.dumps(each)[1:-1] in shipped] == []


def test_its_search_verifies(example):
    quickly = ("--exercise", "weighted_astar_best_first", "--ids", 1, "--mutants", 0, "--jobs", 1)
    assert "Verified." in run("verify", "--course", example / "course", *quickly)


def test_a_student_works_through_it_in_a_kernel_and_is_graded(example, tmp_path):
    notebook = read_notebook(example / "handout")
    roles = [(cell, cell.metadata.get("grader", {}).get("role")) for cell in notebook.cells]
    blanks = [cell for cell, role in roles if role in ("answer", "written")]
    for cell, answer in zip(blanks, ANSWERS, strict=True):
        cell.source = answer
    for cell in notebook.cells:
        cell.source = cell.source.replace('STUDENT_ID = ""', f'STUDENT_ID = "{STUDENT}"')
    # One `check` is enough, since `hand_in` runs them all.
    notebook.cells = [cell for cell in notebook.cells if not re.match(OTHER_CHECKS, cell.source)]
    # As on Colab, where the student has the notebook and uploads the zip.
    (folder := tmp_path / "work").mkdir()
    shutil.copy(example / "handout/weighted_astar.zip", folder)
    nbformat.write(notebook, folder / "homework.ipynb")
    listed = (example / "handout/selfcheck/requirements.txt").read_text().splitlines()
    python = python_with(tmp_path / "python", ["ipykernel", "matplotlib", *listed])

    outputs = execute(python, folder, notebook)

    assert "2 / 2" in told(outputs['check("weighted_astar_best_first")'])
    assert "It holds: homework.ipynb." in told(outputs["hand_in()"])
    assert told(outputs["hand_in()"]).count("The visible tests pass.") == 2
    assert "No answer yet" not in told(outputs["hand_in()"])
    assert "Warning" not in told(outputs["hand_in()"])
    saved = nbformat.writes(notebook)
    course = Course(example / "course")
    with Grader(course, course.select(), sys.platform != "linux", seeks_slips=False) as grader:
        result = grader.grade_bytes("homework.ipynb", saved.encode(), STUDENT)
    assert (result.score, result.max_score, result.flags, result.notes) == (9, 9, [], [])
    plot, choice = (each for exercise in result.exercises for each in exercise.written)
    assert (plot.max_score, choice.max_score, choice.text) == (3, 2, ANSWERS[-1])
    page = render(disclose(result, "examples"))
    assert "data:image/svg+xml" in page
    assert "data:image/png" in page


def passes_the_tests_of_the_search(search):
    rng = Random(0)
    names = {"shuffled": partial(sorted, key=lambda _cell: rng.random())}
    for cell in nbformat.read(SOURCE, 4).cells:
        if cell.cell_type == "code" and not re.search(r"\b(valley|points\b[^:])", cell.source):
            source = search if cell.source.startswith("def best_first") else cell.source
            try:
                exec(source.replace("import matplotlib.pyplot as plt", ""), names)
            except AssertionError:
                return False
    return True


@pytest.mark.parametrize(
    ("old", "new", "is_right"),
    [
        ("reversed(waiting)", "waiting", True),
        ("reversed(waiting)", "sorted(waiting, key=g.get)", True),
        ("reversed(waiting)", "shuffled(waiting)", True),
        ("return path, expanded", "return path, expanded[:-1]", True),
        ("W * h(", "W * W * h(", False),
        ("W * h(", "int(W) * h(", False),
        ("W * h(", "W * manhattan(", False),
        ("g[each] + W", "len(waiting[each]) + W", False),
        (" or (other in waiting and g[cell] + step < g[other])", "", False),
        ("other in waiting and ", "", False),
        (
            "if cell == goal:",
            "if goal in waiting and (path := waiting[goal]) or cell == goal:",
            False,
        ),
    ],
)
def test_its_tests_take_any_tie_break_and_no_other_search(old, new, is_right):
    assert old in SEARCH
    assert passes_the_tests_of_the_search(SEARCH.replace(old, new)) is is_right

"""The examples of docs/search-helpers.md, run as they are written."""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path

import pytest

from grader.authoring.verification import verify
from grader.errors import GraderError
from grader.grading import Grader
from grader.handout import handout_files
from grader.importing.importer import import_notebook, lay_out
from grader.importing.reading import read_notebook
from grader.importing.updating import Record
from grader.notebooks import notebook_bytes
from searchkit.attached import attach
from tests.support.course import source
from tests.support.extending import write
from tests.support.searches import InProcess

GUIDE = (Path(__file__).parents[2] / "docs" / "search-helpers.md").read_text("utf-8")
FILES = dict(re.findall(r"`(\w+/[\w/.]+)`:\n\n```\w+\n(.*?)```", GUIDE, re.S))
# What an instructor copies from those projects.
MATERIAL = {
    "student_template/aima/search.py": """
class Node:
    def __init__(self, state, parent=None, action=None, path_cost=0):
        self.state, self.parent, self.action, self.path_cost = state, parent, action, path_cost

    def expand(self, problem):
        for move in problem.actions(self.state):
            to = problem.result(self.state, move)
            yield Node(to, self, move, problem.path_cost(self.path_cost, self.state, move, to))
""",
    "student_template/pacman/util.py": """
class Queue(list):
    push = list.append

    def pop(self):
        return super().pop(0)

    def isEmpty(self):
        return not self
""",
}
EXERCISES = ("maze", "informed", "pacman_bfs")


def block_with(text):
    (block,) = [each for each in re.findall(r"```python\n(.*?)```", GUIDE, re.S) if text in each]
    return block


def solution(exercise_id, old="", new=""):
    code = FILES[f"reference/{exercise_id}/solution.py"]
    assert old in code
    return code.replace(old, new)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    hidden, spec = "exercises/informed/hidden_checks.py", "exercises/informed/spec.json"
    one_more = {
        hidden: FILES[hidden] + block_with("test_large_graph"),
        spec: json.loads(FILES[spec]) | {"points": 10},
    }
    return write(tmp_path_factory.mktemp("recipes"), FILES | MATERIAL | one_more)


@pytest.fixture(scope="module")
def grader(course):
    with Grader(course, course.select(exercises=EXERCISES), allow_unconfined=True) as grader:
        yield grader


def test_the_recipes_on_a_problem_give_their_solutions_full_marks(grader):
    result = grader.grade_cells(list(map(solution, EXERCISES[1:])), "homework.ipynb")
    assert [(e.score, e.max_score) for e in result.exercises[1:]] == [(10, 10), (3, 3)]


def test_the_recipe_on_a_grid_is_verified_with_no_wrong_solution(course):
    assert verify(course, "maze", ["s1"]).problems == []


def test_a_slip_gets_its_name_its_small_case_and_its_line_in_french(grader):
    wrong = solution("informed", "+ h(node)", "+ 2 * h(node)")
    exercise = grader.grade_cells([wrong], "homework.ipynb", "s1", "fr").exercises[1]
    assert exercise.mistakes == ["scaled_heuristic"]
    example = exercise.diagnoses[0].example
    assert "result = astar_search(problem, problem.estimate)" in example.snippet
    assert any(step.wrong for step in example.replay.steps)
    assert [(each.line, each.verified) for each in exercise.suspects] == [(7, True)]
    titles = {each.name: each.title for each in exercise.checks}
    assert titles["search[terrain]"] == "Traverse le terrain."
    assert titles["hidden[orders_by_f]"].startswith("Ordonne")


def test_the_handout_has_no_hidden_case(course):
    files = handout_files(course, course.select(exercises=EXERCISES), "en")
    assert any(path.endswith("searchkit/attached/checks.py") for path in files)
    assert [path for path in files if "searchvault" in path or "hidden_checks" in path] == []
    grids = import_module("searchvault.search.grids")
    pictures = [*grids._AT_WEIGHT_ONE, *grids._TIES, *dict(grids._WEIGHED)]
    shipped = b"".join(files.values())
    assert [each for each in pictures if each.encode() in shipped] == []


def test_another_interface_takes_a_few_lines():
    names = {"attach": attach}
    exec(block_with("dijkstra"), names)
    code = source("ucs") + (
        "\nfrom types import SimpleNamespace\n"
        "def dijkstra(roads, start, goal):\n"
        "    steps = lambda town: list(roads(town).items())\n"
        "    path = ucs(SimpleNamespace(start=start, is_goal=goal.__eq__, successors=steps))\n"
        "    return path and sum(roads(a)[b] for a, b in zip(path, path[1:])), path\n"
    )
    for hidden in (False, True):
        names["search"].expect(InProcess(code), hidden)
    with pytest.raises(AssertionError, match="not that of your path"):
        names["search"].expect(InProcess(code.replace("and sum(", "and 1 + sum(")))


def notebook(folder, test):
    given, _def, body = solution("maze").partition("    frontier, closed")
    answer = f"{given}    ### BEGIN SOLUTION\n{_def}{body}    ### END SOLUTION"
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    (folder / "lab.ipynb").write_bytes(
        notebook_bytes(blank | {"source": s} for s in (answer, test))
    )
    return folder / "lab.ipynb"


def test_a_comment_in_a_notebook_attaches_the_checks(tmp_path):
    import_notebook(notebook(tmp_path, block_with("# grader:")), tmp_path / "course")
    course = write(tmp_path / "course", {})
    wrong = solution("maze", "W * h(", "h(")
    with Grader(course, course.select("lab"), allow_unconfined=True, seeks_slips=False) as grader:
        (exercise,) = grader.grade_cells([wrong], "homework.ipynb").exercises
    assert sum(each.max_score for each in exercise.checks if each.hidden) == pytest.approx(6)
    assert (exercise.max_score, exercise.mistakes) == (9, ["ignores_weight"])
    assert len(exercise.diagnoses) == 1
    assert exercise.diagnoses[0].example.replay.figure


COMMENT = '# grader: searchkit.attached.attach("ucs", "best_first(grid, start, goal, 0)", "grid")'


@pytest.mark.parametrize(
    ("test", "points"),
    [
        (f"{COMMENT}\nassert best_first", [(1, False), (2, True), (3, False)]),
        (f"### BEGIN HIDDEN TESTS\n{COMMENT}\n### END HIDDEN TESTS", [(6, True)]),
    ],
)
def test_the_comment_shares_its_cells_points(tmp_path, test, points):
    layout = lay_out(notebook(tmp_path, f"# points: 6\n{test}"), tmp_path, None, Record())
    ((question, checks),) = layout.checks().items()
    assert [(each.points, each.is_hidden) for each in checks] == points
    assert layout.answer_names(question, checks) == ["best_first"]


@pytest.mark.parametrize("code", ["", "assert best_first"])
def test_students_do_not_get_the_comment(tmp_path, code):
    test = read_notebook(notebook(tmp_path, f"{COMMENT}\n{code}")).cells[-1]
    assert test.blank == (code or None)


def test_a_comment_that_cannot_work_stops_the_import(tmp_path):
    with pytest.raises(GraderError, match=r"cell 2: .* not a whole call"):
        import_notebook(notebook(tmp_path, COMMENT[:-1]), tmp_path / "course")
    write(tmp_path / "course", {"exercises/course.json": {"format": 1, "title": "Ours"}})
    with pytest.raises(GraderError, match='add "extends": "search"'):
        import_notebook(notebook(tmp_path, COMMENT), tmp_path / "course")


def test_each_promised_helper_has_the_parameters_that_the_guide_gives():
    section = GUIDE.partition("## Helpers for your own checks")[2]
    rows = re.findall(r"(?m)^\| (`.*?`) \| (?:`(search[\w.]+)` \|)?", section)
    promised = [
        (m or "searchlab", *each) for n, m in rows for each in re.findall(r"`(\w+)(.*?)`", n)
    ]
    assert len(promised) > 15
    for module, name, parameters in promised:
        helper = getattr(import_module(module), name)
        if parameters:
            listed = {each.partition("=")[0] for each in parameters[1:-1].split(", ")}
            assert listed <= inspect.signature(helper).parameters.keys(), name

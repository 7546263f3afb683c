"""The self-check names mistakes and replays them, with no solver or hidden case in the handout."""

import ast
import html
import json
import subprocess
from pathlib import Path

import networkx
import pytest

from grader.authoring.scaffolding import scaffold
from grader.checking.suite import Suite
from grader.course import Course
from grader.grading import Grader
from grader.handout import handout_files
from grader.handout.folder import write_handout
from grader.handout.selfcheck_backend.records import REPORT
from searchkit.diagnosis import mistakes
from searchkit.search import Case
from searchlab import Graph
from searchvault.graphs import is_admissible, is_consistent
from tests.handout.students import run
from tests.support.course import COURSE, SEARCHES, grader_for, source
from tests.support.mutants import diagnoser

DIAGNOSIS = """
from grader.checking import Finding, Mistake

def diagnose(student, failures):
    return [Finding(Mistake("{0}", "Told by {0}", "Why.", "What?"), failures)]
"""


@pytest.mark.parametrize(
    ("files", "before", "after"),
    [
        (["diagnosis"], [], ["diagnosis"]),
        (["public_diagnosis"], ["public_diagnosis"], ["public_diagnosis"]),
        (["diagnosis", "public_diagnosis"], ["public_diagnosis"], ["diagnosis"]),
    ],
)
def test_an_author_chooses_which_diagnosis_ships(python, tmp_path, files, before, after):
    scaffold(tmp_path / "course", "biggest")
    for name in files:
        (tmp_path / f"course/exercises/biggest/{name}.py").write_text(DIAGNOSIS.format(name))
    course, out = Course(tmp_path / "course"), tmp_path / "out"
    write_handout(handout_files(course, course.select(), "en"), out)
    (out / "homework.py").write_text("def biggest(values):\n    return -7\n")
    run(python, out, "selfcheck", "--file", "homework.py")
    told = (out / REPORT).read_text("utf-8")
    assert [name for name in files if f"Told by {name}" in told] == before
    assert not list(out.rglob("biggest/diagnosis.py"))
    with Grader(course, course.select(), allow_unconfined=True) as grader:
        result = grader.grade_cells([(out / "homework.py").read_text()], "homework.ipynb")
    assert result.exercises[0].mistakes == after


@pytest.fixture(scope="module")
def searches(tmp_path_factory):
    """The handout of all the path searches."""
    out = tmp_path_factory.mktemp("searches")
    write_handout(handout_files(COURSE, COURSE.select(exercises=list(SEARCHES)), "en"), out)
    return out


@pytest.fixture(scope="module")
def inside(python, searches):
    script = Path(__file__).with_name("inspecting.py")
    command = [python, "-I", script, searches / "selfcheck" / "kit"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=searches)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def hidden_shapes(monkeypatch):
    """Those of the graphs that hidden checks run, less the examples that earn public points."""
    shapes, checks, run_check, run_case = {True: set(), False: set()}, [], Suite.run, Case.run

    def checking(suite, check, *given):
        checks.append(check)
        return run_check(suite, check, *given)

    def running(case, student):
        if checks[-1].points and isinstance(case.problem, Graph):
            shapes[checks[-1].hidden].add(shape_of(case.problem))
        return run_case(case, student)

    monkeypatch.setattr(Suite, "run", checking)
    monkeypatch.setattr(Case, "run", running)
    with grader_for(*SEARCHES) as grader:
        grader.grade_cells(list(map(in_a_namespace, SEARCHES)), "homework.ipynb", "s1")
    return shapes[True] - shapes[False]


def in_a_namespace(exercise_id, name="solution"):
    """So that the helpers of one solution do not replace those of another."""
    code, kept = source(exercise_id, name), f"of_{exercise_id}"
    functions = (f"def {f}(*given): return {kept}[{f!r}](*given)" for f in SEARCHES[exercise_id])
    return "\n".join([f"{kept} = {{}}", f"exec({code!r}, {kept})", *functions])


def shape_of(graph):
    """A hash that no renaming, reordering or rescaling changes.

    For most graphs it leaves the costs out, so other numbers are not enough. There are too few
    shapes for that among the smallest graphs and among single roads.
    """
    steps = [(a, b, cost) for a in graph.states for b, cost in graph.successors(a)]
    is_plain = len(graph.states) < 4 or all(len(graph.successors(s)) < 2 for s in graph.states)
    unit = max((cost for _a, _b, cost in steps), default=1) if is_plain else float("inf")
    twin = networkx.DiGraph()
    for state in graph.states:
        twin.add_node(state, role=(state == graph.start, graph.is_goal(state)))
    for number, (a, b, cost) in enumerate(steps):
        for end, role in ((a, "out"), (b, "in")):
            twin.add_node(("end", number, role), role=(role, round(cost / unit, 6)))
            twin.add_edge(end, ("end", number, role))
        twin.add_edge(("end", number, "out"), ("end", number, "in"))
    return networkx.weisfeiler_lehman_graph_hash(
        twin.to_undirected(), node_attr="role", iterations=9
    )


def _sketched(graph):
    return " ".join(f"{a}{b}{cost}" for a, b, cost in graph.edges)


def test_no_hidden_graph_ships_even_in_disguise(inside, monkeypatch):
    hidden = hidden_shapes(monkeypatch)
    shipped = [Graph(**ast.literal_eval(each)) for each in inside["graphs"]]
    assert len(hidden) > 80
    assert len(shipped) > 100
    assert {_sketched(graph) for graph in shipped if shape_of(graph) in hidden} == set()


def test_no_generator_of_hidden_graphs_ships(searches):
    def functions(folder):
        nodes = (n for path in folder.rglob("*.py") for n in ast.parse(path.read_bytes()).body)
        return {node.name for node in nodes if isinstance(node, ast.FunctionDef)}

    vault = COURSE.exercises_dir / "searchvault"
    hidden = functions(vault / "graphs") | functions(vault / "search")
    assert {"random_graph", "disguise", "costs_to_goal"} <= hidden
    assert not hidden & functions(searches / "selfcheck/kit/exercises")


def test_the_only_solver_tries_every_route(inside):
    assert inside["solvers"] == ["best_route"]


@pytest.mark.parametrize("exercise_id", SEARCHES)
def test_the_probes_keep_the_statements_promises(exercise_id):
    graphs = [case.problem for case in diagnoser(exercise_id).traps]
    if exercise_id == "beam":
        assert all((g.h(state) == 0) == g.is_goal(state) for g in graphs for state in g.states)
    else:
        is_fair = is_consistent if exercise_id in ("ara_star", "weighted_astar") else is_admissible
        assert all(map(is_fair, graphs))


def test_a_released_handout_names_and_replays_mistakes_that_cost_only_hidden_points(
    python, searches
):
    wrong = {"ara_star": "drops_incons", "rbfs": "no_inherited_value", "ucs": "finite_infinity"}
    (searches / "work.py").write_text("\n".join(in_a_namespace(*each) for each in wrong.items()))
    told = run(python, searches, "selfcheck", *wrong, "--file", "work.py").stdout
    page = html.unescape((searches / REPORT).read_text("utf-8"))
    for mistake in wrong.values():
        title = str(getattr(mistakes, mistake.upper()).title)
        assert title in told
        assert title in page
    assert page.count('class="replay') >= len(wrong)

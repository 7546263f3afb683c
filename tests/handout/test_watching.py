"""Watching a search, and problems that draw themselves, on a Python that lacks the grader."""

import base64
import json
import re
import subprocess
import sys
from types import GeneratorType

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from grader.notebooks import code_cell, notebook_bytes
from searchkit import watching
from searchkit.maps import ROAD_MAP
from searchlab import Graph, Puzzle, Terrain
from searchlab.observer import Observer
from tests.handout.students import execute, read_notebook, run, told
from tests.support.course import COURSE, SEARCHES, grader_for, reference, source

EXTRA = {"w": 2, "weights": [2, 1], "k": 3, "memory": 30}
ROADS = f"from searchlab import Graph\nroads = {ROAD_MAP!r}\nroads"
WATCH = "watch(astar, roads, roads.h)"
# It keeps the first cost that it finds for a state, so G stays at 10 in its frontier.
FORGETFUL = """\
import heapq
def astar(problem, h):
    todo, seen = [(0, 0, ["<b>S"])], set()
    while todo:
        f, g, path = heapq.heappop(todo)
        if problem.is_goal(path[-1]):
            return path
        for child, cost in problem.successors(path[-1]):
            if child not in seen:
                seen.add(child)
                heapq.heappush(todo, (g + cost + h(child), g + cost, [*path, child]))
"""
TRAP = 'Graph([("<b>S", "G", 10), ("<b>S", "A", 1), ("A", "G", 2)], "<b>S", "G")'
ACCIDENTS = """
import json, queue, signal, sys
from searchlab import Graph
from selfcheck import stopping
from selfcheck.watching import Recording

def crashes(problem):
    return problem.successors("S")[9]

def exits(problem):
    sys.exit(3)

def circles(problem, state="S"):
    while True:
        print(state)
        state = problem.successors(state)[0][0]

def spins(problem):
    while True:
        try:
            problem = [problem][0]
        except:
            pass

def waits(problem):
    while True:
        try:
            queue.Queue().get()
        except:
            continue

def recurses(problem):
    return recurses(problem)

def yields(problem):
    while True:
        yield 1

stopping.MOST.update(steps=100, lines=60_000)
runs = {}
for search in (crashes, exits, circles, spins, recurses, yields, waits):
    stopping.MOST["seconds"] = 0.1 if search is waits else 100
    seen = Recording(1).run(search, [Graph([("S", "A", 1)], "S", "G", two_way=True)], {})
    runs[search.__name__] = seen["ending"], bool(seen["trace"].end.frames), len(seen["printed"])
print(json.dumps([runs, sys.gettrace(), signal.getsignal(signal.SIGINT).__name__]))
"""


class Counting:
    """A problem of a student's own, which inherits nothing."""

    start, goal = 1, 4

    def is_goal(self, state):
        return state == self.goal

    def successors(self, state):
        return [(state + 1, 1), (state * 2, 1)] if state < 6 else []

    def predecessors(self, state):
        return [(each, 1) for each in range(1, 6) if (state, 1) in self.successors(each)]

    def h(self, state):
        return 0


@pytest.mark.parametrize("exercise_id", SEARCHES)
def test_any_search_runs_as_it_does_unwatched_and_gets_a_step_for_each_expansion(exercise_id):
    def outcome(search, problem, extra):
        value = search(problem, *extra)
        return list(value) if isinstance(value, GeneratorType) else value

    problems = [
        ROAD_MAP,
        Terrain([[1, 3], [8, 1]]),
        Puzzle((1, 2, 3, 4, 5, 6, 0, 7, 8)),
        Counting(),
    ]
    (answer,) = [
        a for a in COURSE.exercise(exercise_id).spec.answers if a.name == SEARCHES[exercise_id][-1]
    ]
    search = getattr(reference(exercise_id), answer.name)
    # A search that is neither informed nor level by level roams a puzzle for long.
    for problem in problems[::3] if exercise_id in ("dfs", "beam", "greedy") else problems:
        extra = [problem.h if n == "h" else EXTRA[n] for n in answer.parameters[1:]]
        events = []
        observer = Observer(problem, repr, lambda describe, to=events: to.append(describe()))
        returned = outcome(search, observer.stand_in, extra)
        assert returned == outcome(search, problem, extra)
        replay = watching.replay(*json.loads(json.dumps([observer.summary(returned), events])))
        assert len(replay.steps) == len(events) + 1 > 1
        assert all(replay.figure or step.figure for step in replay.steps[:-1])


def test_a_search_that_crashes_or_never_ends_is_stopped_at_a_line_of_its_own(python, handout):
    (handout / "accidents.py").write_text(ACCIDENTS, "utf-8")
    runs, tracer, handler = json.loads(run(python, handout, "accidents").stdout)
    assert runs == {
        "crashes": ["raised", True, 0],
        "exits": ["raised", True, 0],
        "circles": ["steps", True, 202],
        "spins": ["lines", True, 0],
        "recurses": ["raised", True, 0],
        "yields": ["steps", True, 0],
        "waits": ["seconds", True, 0],
    }
    assert (tracer, handler) == (None, "default_int_handler")


def test_in_a_terminal_the_steps_are_printed(python, handout):
    call = "watch(ara_star, roads, roads.h, weights=[3, 1], from_step=2)"
    script = f"from selfcheck import watch\n{source('ara_star')}\n{ROADS}\n{call}"
    (handout / "mine.py").write_text(script, "utf-8")
    printed = run(python, handout, "mine").stdout
    assert "Step 1 of" in printed.partition("This is step 2 of the run. Your code asks for")[0]
    assert re.search(r"Your code yields \(3, \['S', .*\n  mine.py, line \d+: yield", printed)
    assert "    w = 1\n" in printed


def test_a_notebook_draws_and_steps_with_no_script(python, assignment, page):
    large = "Graph([(n, n + 1, 1) for n in range(99)], 0, 99)"
    watch = f"trap = {TRAP}\nwatch(astar, trap, trap.h)"
    practise = 'practice("trace_bfs", 1, answer="G")'
    cells = [read_notebook(assignment).cells[1].source, ROADS, large, FORGETFUL, watch, practise]

    outputs = execute(python, assignment, new_notebook(cells=list(map(new_code_cell, cells))))

    (image,) = re.findall(r'base64,([^"]+)"', told(outputs[ROADS], "text/html"))
    assert base64.b64decode(image).count(b"data-key") == len(ROAD_MAP.states)
    assert [list(each.data) for each in outputs[large]] == [["text/plain"]]
    assert "Row 1 removes the wrong town." in told(outputs[practise], "text/html")
    html = told(outputs[watch], "text/html")
    assert "<script" not in html
    page.set_content(html)
    step = page.locator(".step:visible")
    for button, number in (("Next", 2), ("Next", 3), ("Previous", 2)):
        page.locator(".button:visible", has_text=button).click()
        assert f"Step {number} of 3" in step.inner_text()
    assert "problem.successors" in step.locator("[aria-current]").inner_text()
    assert "Cell 4, line 8" in step.inner_text()
    assert "[(10, 10, ['<b>S', 'G'])]" in step.locator(".variables").inner_text()
    assert step.locator("svg [data-state=current]").get_attribute("data-key") == "A"


def test_watching_and_practising_cost_no_points():
    aids = "from selfcheck import *", source("astar"), ROADS, WATCH, 'practice("trace_bfs", 1)'
    with grader_for("astar") as grader:
        result = grader.grade_bytes("homework.ipynb", notebook_bytes(map(code_cell, aids)))
    assert (result.score, result.notes) == (result.max_score, [])


def test_outside_a_handout_a_problem_has_no_picture_and_imports_nothing_to_draw_it():
    assert Graph([("S", "G", 1)], "S", "G")._repr_html_() is None
    code = "import sys, searchlab.local; print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-S", "-c", code], cwd=COURSE.template_dir, capture_output=True, check=True
    )
    assert not re.search(rb"sketches|observer|selfcheck|searchkit|grader", done.stdout)

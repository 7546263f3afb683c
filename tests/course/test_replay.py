"""A replay shows the student's own line and variables, beside what a right search would hold."""

import pytest

from grader.checking import Student
from grader.course.solutions import source_of
from grader.grading import Grader
from grader.sandbox import Sandbox, can_confine
from grader.submission import Submission
from searchkit.search import judge
from searchkit.search.referees.best_first import Ucs
from searchkit.search.replay import replay_of
from searchlab import Graph
from tests.sandbox.programs import AMPLE, program
from tests.support.course import COURSE, graded, shared_grader, source
from tests.support.sorting import SORTING

KEEPS_THE_FIRST_ROUTE = """
import heapq

class Search:
    def __init__(self, problem, h):
        self.problem, self.h = problem, h
        self.best = {problem.start: 0}
        self.frontier = [(h(problem.start), [problem.start])]

    def run(self):
        while self.frontier:
            path = heapq.heappop(self.frontier)[1]
            if self.problem.is_goal(path[-1]):
                return path
            for child, cost in self.problem.successors(path[-1]):
                if child not in self.best:
                    self.best[child] = g = self.best[path[-1]] + cost
                    heapq.heappush(self.frontier, (g + self.h(child), [*path, child]))

def astar(problem, h):
    return Search(problem, h).run()
"""


def replay_in(result):
    assert result.staff_notes == []
    return result.exercises[0].diagnoses[0].example.replay


def replayed(exercise, code):
    grader = shared_grader(exercise)
    return replay_in(grader.grade_cells([code], "hw.ipynb", "sample-001"))


def wrong_step(replay):
    (step,) = [each for each in replay.steps if each.wrong]
    return step


def held(step):
    return {each.name: each.value for each in step.variables}


def test_their_cost_stands_beside_the_right_one():
    replay = replayed("astar", KEEPS_THE_FIRST_ROUTE)
    step = wrong_step(replay)
    assert step.line.source == "return path"
    assert "'G': 10" in held(step)["self.best"]
    assert step.rows == [["G", "9", "0", "9"]]
    assert "right search" in replay.about_table
    assert [held(each)["path"] for each in replay.steps[:-1]] == ["['S']", "['S', 'A']"]


@pytest.mark.parametrize(
    "exercise",
    ["bfs", "ucs", "dfs", "greedy", "weighted_astar", "ida_star", "beam", "rbfs", "sma_star"],
)
def test_a_search_that_only_returns_none_is_replayed_to_that_line(exercise):
    name = "beam_search" if exercise == "beam" else exercise
    right = source(exercise).replace(f"def {name}(", "def right(")
    code = f"{right}\ndef {name}(*given):\n    found = right(*given)\n    return None\n"
    replay = replayed(exercise, code)
    assert (wrong_step(replay).line.source, replay.steps[-1].wrong) == ("return None", True)
    assert "found" in held(replay.steps[-1])
    assert all("successors" in step.line.source for step in replay.steps[:-1])
    shown = {(at.cell, at.line) for at in replay.code}
    assert {(step.line.cell, step.line.line) for step in replay.steps} <= shown


@pytest.mark.parametrize(
    ("exercise", "mistake", "line"),
    [
        ("ara_star", "drops_incons", "yield"),
        ("ara_star", "reopens_within_round", "successors"),
        ("bidirectional", "stops_at_first_meeting", "return"),
        ("ida_star", "wrong_next_threshold", "return"),
        ("iterative_deepening", "shared_visited_set", ""),
    ],
)
def test_the_wrong_step_is_at_an_expansion_a_yield_or_the_return(exercise, mistake, line):
    replay = replay_in(graded(exercise, mistake))
    assert len(replay.steps) > 1
    assert all(step.variables for step in replay.steps)
    assert line in wrong_step(replay).line.source


def test_a_crash_before_any_expansion_shows_its_line():
    replay = replayed("ucs", "def ucs(problem):\n    best = {}\n    return best[problem.start]")
    assert [(step.line.line, held(step)) for step in replay.steps] == [(3, {"best": "{}"})]


def test_no_hidden_state_comes_back_in_a_variable():
    code = "starts = []\ndef ucs(problem):\n    starts.append(problem.start)\n    return None"
    assert held(wrong_step(replayed("ucs", code)))["starts"].count(",") == 0


def test_a_result_that_the_traced_call_does_not_repeat_is_shown_without_variables():
    code = program(
        """
        calls = []
        def ucs(problem):
            calls.append(problem.successors(problem.start))
            return len(calls)
        """
    )
    with Sandbox(COURSE.libraries, can_confine()) as sandbox, sandbox.load(code, AMPLE) as session:
        student = Student("s", COURSE.exercise("ucs").spec, Submission("a.py", code), session)
        verdicts = [judge(student, Ucs(Graph([("S", "G", 1)], "S", "G"))) for _ in range(2)]
        lined = [[bool(step.line) for step in replay_of(each).steps] for each in verdicts]
    assert lined == [[True, True], [True, False]]


def test_an_instructors_own_exercise_gets_code_and_variables():
    exercise = SORTING.exercise("insertion_sort")
    path = SORTING.reference_dir / "insertion_sort/wrong/first_card_stays.py"
    with Grader(SORTING, SORTING.select(exercises=[exercise.id]), True) as grader:
        replay = replay_in(grader.grade_cells([source_of(SORTING, exercise, path, "s")], "a.ipynb"))
    assert "swap_left" in replay.steps[0].line.source
    assert "2" in held(replay.steps[0]).values()
    assert replay.steps[-1].line

"""Beginners' slips in an A* that is in none of the references' styles."""

import re

import pytest

from grader.report import disclose, render
from grader.slips.edits import EditQueue
from grader.zips import zipped
from tests.support.course import COURSE, cut_hangs_short, grader_for, source

RIGHT = """import heapq

def astar(problem, h):
    todo = [(h(problem.start), 0, problem.start)]
    known = {problem.start: 0}
    before = {problem.start: None}
    while todo:
        _, so_far, here = heapq.heappop(todo)
        if so_far > known[here]:
            continue
        if problem.is_goal(here):
            route = []
            while here is not None:
                route.append(here)
                here = before[here]
            route.reverse()
            return route
        for there, step in problem.successors(here):
            total = so_far + step
            if there not in known or total < known[there]:
                known[there] = total
                before[there] = here
                heapq.heappush(todo, (total + h(there), total, there))
    return None
"""
PUSH = "heapq.heappush(todo, (total + h(there), total, there))"
# What was meant, what was written, and the lines that may be blamed.
SLIPS = {
    "comparison": ("so_far > known", "so_far >= known", [9]),
    "operator": ("so_far + step", "so_far - step", [19]),
    "variable": ("h(there)", "h(here)", [23]),
    "in place": ("route.reverse()\n            return route", "return route.reverse()", [16]),
    "print": ("return route", "print(route)", [17]),
    "method": (PUSH, "todo.append((total + h(there), total, there))", [23]),
    "indentation": (f"        {PUSH}", PUSH, [23]),
    "unpacking": ("_, so_far, here =", "so_far, here =", [8]),
    "misspelt": ("before[there]", "befor[there]", [22]),
    "term": ("total = so_far + step", "total = step", [19]),
    "condition": (" or total < known[there]", "", [20]),
    "dropped": ("                known[there] = total\n", "", [20, 21, 22]),
    "endless": ("                here = before[here]\n", "", [14, 15]),
    "first value": ("            route = []\n", "", [11, 12]),
    "import": ("import heapq", "", [8]),
    "colon": ("is_goal(here):", "is_goal(here)", [11]),
    "bracket": ("total, there))", "total, there)", [23]),
    "sign": ("here is not None", "here =! None", [13]),
    "name": ("def astar", "def a_star", [3]),
}


@pytest.fixture(scope="module")
def grader():
    with grader_for("astar", seeks_slips=True) as opened:
        yield opened


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    cut_hangs_short(monkeypatch, "astar")


def graded(grader, code, lang="en", student="sample"):
    result = grader.grade_cells(["x = 1", code], "homework.ipynb", student, lang)
    assert not result.staff_notes
    return result


def with_slips(*kinds):
    code = RIGHT
    for meant, written, _lines in map(SLIPS.get, kinds):
        assert code.count(meant) == 1
        code = code.replace(meant, written)
    return code


@pytest.mark.parametrize("kind", SLIPS)
def test_a_slip_gets_its_line_and_keeps_half(grader, kind):
    code = with_slips(kind)
    result = graded(grader, code)
    (judged,) = result.exercises
    (suspect,) = judged.suspects
    assert (suspect.cell, suspect.verified) == (2, True)
    assert suspect.line in SLIPS[kind][2]
    assert code.split("\n")[suspect.line - 1] in [each.source for each in suspect.code]
    earned = sum(check.score for check in judged.checks)
    assert result.score == judged.score == max(earned, 7.5) < 15
    assert bool(judged.adjustment) == (earned < 7.5)


def test_a_right_answer_has_no_suspect(grader):
    (judged,) = graded(grader, RIGHT).exercises
    assert (judged.score, judged.suspects, judged.adjustment) == (15, [], None)


def test_two_slips_get_their_lines_and_no_credit(grader):
    (judged,) = graded(grader, with_slips("misspelt", "print")).exercises
    assert sorted((each.line, each.verified) for each in judged.suspects) == [
        (17, True),
        (22, True),
    ]
    assert judged.adjustment is None and judged.score < 7.5


def test_another_algorithm_keeps_a_third_whatever_would_mend_it(grader):
    (judged,) = graded(grader, RIGHT.replace("total + h(there)", "total")).exercises
    assert [(each.line, each.verified) for each in judged.suspects] == [(23, True)]
    assert judged.score <= 5


def test_with_no_evidence_it_points_at_nothing(grader):
    (judged,) = graded(grader, "def astar(problem, h):\n    return ['S', 'G']").exercises
    assert (judged.score, judged.suspects) == (0, [])


def test_a_crash_that_no_edit_mends_is_a_suspect_that_is_not_verified(grader):
    code = "def astar(problem, h):\n    todo = []\n    return todo[0]"
    (judged,) = graded(grader, code).exercises
    assert [(each.line, each.verified, each.edit) for each in judged.suspects] == [(3, False, "")]
    assert judged.score == 0


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_only_staff_see_the_edit(grader, lang):
    result = graded(grader, with_slips("term"), lang)
    (added,) = re.findall(r"(?m)^\+.*", result.exercises[0].suspects[0].edit)
    mended = added.partition(" = ")[2]
    assert sorted(mended.split()) == ["+", "so_far", "step"]
    assert mended in render(disclose(result, "staff"))
    for level in ("scores", "hints", "examples", "full"):
        shown = disclose(result, level)
        assert mended not in shown.to_json().decode() + render(shown)
        assert shown.score == result.score
        assert bool(shown.exercises[0].suspects) == (level != "scores")


def test_a_result_repeats_exactly_whatever_was_graded_before(grader):
    codes = [with_slips("dropped"), source("astar", "no_reopening")]
    first = [graded(grader, code).to_json() for code in codes]
    with grader_for("astar", seeks_slips=True) as other:
        assert [graded(other, code).to_json() for code in reversed(codes)] == first[::-1]


def test_the_search_is_the_same_for_every_student(monkeypatch):
    """Otherwise a slip that is found late would earn credit under some ids only."""
    taken, take = [], EditQueue.take
    monkeypatch.setattr(EditQueue, "take", lambda *args: taken.append(take(*args)) or taken[-1])
    runs = []
    for student in ("sample-1", "sample-2"):
        with grader_for("astar", seeks_slips=True) as grader:
            graded(grader, with_slips("dropped"), student=student)
        runs.append(list(taken))
        taken.clear()
    assert runs[0] == runs[1] and len(runs[0]) > 2


def test_code_that_comes_again_is_not_searched_again(grader, monkeypatch):
    first = graded(grader, with_slips("misspelt"), student="sample-1").exercises[0]
    monkeypatch.delattr(EditQueue, "take")
    again = graded(grader, with_slips("misspelt"), student="sample-2").exercises[0]
    assert (again.suspects, again.score) == (first.suspects, 7.5)


def test_the_line_may_be_in_another_file_of_a_zip(grader):
    files = {
        "homework.py": "import sums\n" + RIGHT.replace("so_far + step", "sums.add(so_far, step)"),
        "sums.py": "# Adds.\ndef add(a, b):\n    return a * b\n",
    }
    content = zipped({name: text.encode() for name, text in files.items()})
    (suspect,) = grader.grade_bytes("work.zip", content, "sample").exercises[0].suspects
    assert (suspect.file, suspect.cell, suspect.line, suspect.verified) == (
        "sums.py",
        None,
        3,
        True,
    )


def test_a_queue_that_edits_leave_empty_does_not_end_the_search(grader):
    code = (
        RIGHT.replace("import heapq", "import queue")
        .replace(
            "todo = [(h(problem.start), 0, problem.start)]",
            "todo = queue.PriorityQueue(); todo.put((0, 0, problem.start))",
        )
        .replace("while todo", "while not todo.empty")
        .replace("heapq.heappop(todo)", "todo.get()")
        .replace("heapq.heappush(todo, ", "todo.put(")
    )
    assert [each.line for each in graded(grader, code).exercises[0].suspects] == [7]


def test_a_result_that_lacks_a_part_at_every_return_is_one_slip():
    code = source("ida_star").replace(", thresholds\n", "\n")
    with grader_for("ida_star", seeks_slips=True) as grader:
        (judged,) = graded(grader, code).exercises
    assert len(judged.suspects) == 2 and judged.score == 7.5


def test_every_bundled_assignment_has_both_shares():
    for name in COURSE.assignment_names:
        for exercise in COURSE.assignment(name).exercises:
            assert (exercise.shares.slip, round(3 * exercise.shares.other_algorithm, 4)) == (0.5, 1)

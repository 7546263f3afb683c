"""What one submission may cost in time, and in the grader's own memory."""

import tracemalloc
from dataclasses import replace

import pytest

from grader.checking import budget
from grader.sandbox import Session
from grader.sandbox.records import Fault, Reply
from tests.support.course import COURSE, grader_for, source

SEARCHES = ("bfs", "ucs", "dfs", "greedy", "astar")


def slow_down(monkeypatch, names, seconds):
    """Each call of `names` counts for `seconds`, without the wait. Returns what they all took."""
    real, taken = Session.call, []

    def call(session, request, limits):
        if not set(names) & set(request.names):
            return real(session, request, limits)
        taken.append(min(seconds, limits.seconds))
        if seconds > limits.seconds:
            return Reply(fault=Fault("timeout"), seconds=limits.seconds)
        return replace(real(session, request, limits), seconds=seconds)

    monkeypatch.setattr(Session, "call", call)
    return taken


def grade(ids, *cells, lang="en"):
    with grader_for(*ids) as grader:
        result = grader.grade_cells(cells or [*map(source, ids)], "h.ipynb", "sample-001", lang)
    assert (result.status, result.staff_notes) == ("graded", [])
    return {each.id: each for each in result.exercises}


def messages(exercise):
    return " ".join(check.message for check in exercise.checks)


def test_slow_functions_share_one_budget_and_each_is_still_tried(monkeypatch):
    taken = slow_down(monkeypatch, SEARCHES[:-1], 1.5)
    judged = grade(SEARCHES)
    own = sum(3 * COURSE.exercise(each).spec.limits.seconds for each in SEARCHES)
    assert 30 < sum(taken) <= 30 + own
    assert all(judged[each].score > 0 for each in SEARCHES)
    assert "dfs is too slow" in messages(judged["dfs"])
    assert judged["astar"].status == "passed"


def test_one_slow_right_answer_may_use_the_spare_time(monkeypatch):
    taken = slow_down(monkeypatch, ["bfs"], 0.25)
    assert {each.status for each in grade(SEARCHES).values()} == {"passed"}
    assert sum(taken) > 3 * COURSE.exercise("bfs").spec.limits.seconds


def test_a_slow_function_leaves_time_for_the_others_of_its_exercise(monkeypatch):
    slow_down(monkeypatch, ["pareto_front"], 1.5)
    monkeypatch.setattr(budget, "SPARE_SECONDS", 0)
    monkeypatch.setattr(budget, "OWN_LIMITS", 1)
    judged = grade(["pareto_knee"])["pareto_knee"]
    failed = [check.message for check in judged.checks if check.status != "passed"]
    assert failed
    assert all("pareto_front is too slow" in message for message in failed)


@pytest.mark.parametrize(
    "value",
    [
        "[problem.start] * 900_000",
        "[[problem.start]] * 900_000",
        # Only on the terrain, since objects are slow to describe.
        "[object()] * 100_000 if isinstance(problem.start, tuple) else None",
        "['x' * 2**20] * 20",
        "range(3_000_000)",
    ],
)
def test_a_huge_answer_never_reaches_the_grader(value):
    with grader_for("astar") as grader:
        tracemalloc.start()
        try:
            cell = f"def astar(problem, h):\n    return {value}"
            result = grader.grade_cells([cell], "h.ipynb", "sample-001")
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert peak < 50 * 2**20
    assert result.score == 0
    assert "far larger than a right answer" in messages(result.exercises[0])

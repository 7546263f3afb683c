"""The bundled course's own answers, at the default level and below."""

import pytest

from grader.course.solutions import solutions_of
from grader.report import disclose, render
from tests.support.course import COURSE, graded, grader_for

STUDENT = "sample-001"
WITH_VALUES = [
    each.id
    for each in map(COURSE.exercise, COURSE.exercise_ids)
    if each.spec.personal and any(answer.kind == "value" for answer in each.spec.answers)
]


def handed_in(exercise, *lines):
    with grader_for(exercise) as grader:
        return grader.grade_cells([f"STUDENT_ID = {STUDENT!r}", *lines], "hw.ipynb", STUDENT)


def evidence_in(result):
    [exercise] = result.exercises
    found = [check.evidence for check in exercise.checks if check.hidden]
    return [*filter(None, [*found, *(each.example for each in exercise.diagnoses)])]


def test_no_bundled_assignment_shows_answers_at_once():
    assert {COURSE.assignment(name).disclosure for name in COURSE.assignment_names} == {"examples"}


@pytest.mark.parametrize("level", ["hints", "examples"])
@pytest.mark.parametrize(
    ("exercise", "lines"),
    [
        ("concepts", [f"concept_{n} = {guess}" for n, guess in [(1, 0), (2, "'a'"), (4, 0)]]),
        ("traces", ["ida_thresholds = [1]", "bfs_route_cost = 0"]),
        ("traces", ["ida_thresholds = []", "bfs_route_cost = 0"]),
    ],
)
def test_right_answers_wait_for_full(exercise, lines, level):
    result = handed_in(exercise, *lines)
    assert any(each.expected for each in evidence_in(disclose(result, "full")))
    assert evidence_in(disclose(result, level)) == []


@pytest.mark.parametrize("level", ["scores", "hints", "examples"])
def test_a_blank_written_answer_does_not_get_its_rubric(level):
    result = handed_in("inadmissible_bound", "bound_reason = ''")
    criteria = [each.text for each in result.exercises[0].written[0].rubric]
    assert criteria and all(
        each in disclose(result, "full").to_json().decode() for each in criteria
    )
    shown = disclose(result, level)
    assert not any(each in shown.to_json().decode() + render(shown) for each in criteria)


@pytest.mark.parametrize("exercise", WITH_VALUES)
def test_no_personal_value_has_a_mark_of_its_own(exercise):
    wrong = next(each for each in solutions_of(COURSE, COURSE.exercise(exercise)) if each.mistake)
    result = graded(exercise, wrong.name)
    shown = disclose(result, "examples")
    names = {check.name for check in shown.exercises[0].checks}
    assert "given_answers" in names and shown.score == result.score
    assert not {c.name for c in result.exercises[0].checks if c.guessable} & names


def test_a_function_keeps_its_named_mistake_and_its_small_case():
    [exercise] = disclose(graded("astar", "no_reopening"), "examples").exercises
    assert exercise.mistakes[0] == "no_reopening" and exercise.diagnoses[0].example.figures

"""Work is marked against the questions that its handout showed."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from grader.authoring.sample_class import sample_notebook
from grader.authoring.samples import identity, sample_notebooks
from grader.course.editions import stamp_of
from grader.grading import Grader
from grader.submission import read_submission
from tests.support.course import COURSE, grader_for, source, stamp

STUDENT = "20231234"
# The right personal answers for STUDENT on a handout released at c9bb5ab. Never make them anew.
UNSTAMPED = json.loads(Path(__file__).with_name("unstamped_answers.json").read_bytes())
ENLARGED = ["traces", "branching_factor", "hill_climbing", "heuristic_properties"]


def old_answers(name):
    return "\n".join(f"{answer} = {value!r}" for answer, value in UNSTAMPED[name].items())


def grade(grader, handout, *sources, declared=STUDENT, student=STUDENT):
    return grader.grade_cells([identity(declared, handout), *sources], "homework.ipynb", student)


def is_right(exercise):
    return {check.status for check in exercise.checks if check.personal} == {"passed"}


@pytest.mark.parametrize("name", UNSTAMPED)
def test_work_from_before_stamps_keeps_its_marks(name):
    with grader_for(name) as grader:
        result = grade(grader, "", old_answers(name))
    assert is_right(result.exercises[0])
    assert result.flags == []


@pytest.mark.parametrize("name", ENLARGED)
def test_one_grader_marks_each_file_against_its_own_edition(name):
    old, new = old_answers(name), source(name, student=STUDENT)
    with grader_for(name) as grader:
        first, newest = stamp_of(grader.assignment, 0), stamp_of(grader.assignment)
        works = [(newest, new), (first, old), (newest, old), (first, new), ("", new)]
        results = [grade(grader, *work) for work in works]
    assert [is_right(each.exercises[0]) for each in results] == [True, True, False, False, True]
    assert not any(each.flags for each in results)


def test_an_error_in_unstamped_work_is_explained_on_its_own_map():
    with grader_for("traces") as grader:
        mistaken = [old_answers("traces"), "ida_thresholds = [11, 12, 15]"]
        unstamped = grade(grader, "", *mistaken)
        assert unstamped == grade(grader, stamp_of(grader.assignment, 0), *mistaken)
    assert 12 < unstamped.score < 14


@pytest.mark.parametrize("personal", [old_answers("hill_climbing"), ""], ids=["right", "blank"])
def test_a_wrong_function_alone_does_not_have_the_checks_run_twice(personal):
    runs = []
    with grader_for("hill_climbing") as grader:
        judge = grader.suite.judge
        grader.suite.judge = lambda *arguments: runs.append(1) or judge(*arguments)
        grade(grader, "", personal, "def restart_cost(p, success, failure):\n    return 0")
    assert len(runs) == 1


def test_the_score_for_the_declared_id_is_of_the_same_edition():
    with grader_for("traces") as grader:
        result = grade(grader, stamp_of(grader.assignment, 0), old_answers("traces"), student="s2")
    assert result.flags == ["id_mismatch"]
    assert result.score < result.for_declared_id().score == result.max_score


def test_unknown_pools_are_marked_against_the_newest_and_flagged():
    with grader_for("traces") as grader:
        result = grade(grader, stamp("traces=00000000"), source("traces", student=STUDENT))
    assert (result.score, result.doubts) == (result.max_score, ["other_edition"])
    assert "other personal questions" in result.notes[0]


@pytest.mark.parametrize(
    ("answers", "flags"),
    [
        ("def restart_cost(p, success, failure):\n    return 0", []),
        ("ridge = [[1, 0, 0], [0, 2, 0], [0, 0, 3]]", []),
        (old_answers("hill_climbing"), ["other_edition"]),
    ],
)
def test_unknown_pools_matter_only_where_their_questions_were_answered(answers, flags):
    with grader_for("hill_climbing", "concepts") as grader:
        result = grade(grader, stamp("hill_climbing=00000000"), answers, old_answers("concepts"))
    assert result.flags == flags


@pytest.mark.parametrize(
    ("ours", "theirs", "begun", "flags"),
    [
        ("lab-2", "lab-1", ["bfs"], ["no_answers"]),
        ("lab-2", "lab-1", ["bfs", "dfs"], []),
        ("lab-2", "lab-2", ["bfs"], []),
        ("lab-2", "", ["bfs"], []),
        ("", "lab-1", ["bfs"], []),
    ],
)
def test_another_assignments_file_has_no_answers_unless_it_began_half(ours, theirs, begun, flags):
    assignment = COURSE.select(exercises=["bfs", "dfs", "ucs", "astar"])
    handout = stamp_of(replace(assignment, name=theirs))
    with Grader(COURSE, replace(assignment, name=ours), allow_unconfined=True) as grader:
        assert grade(grader, handout, *map(source, begun)).flags == flags


def test_samples_are_stamped(tmp_path):
    assignment, file = COURSE.select(exercises=["traces"]), tmp_path / "homework.ipynb"
    for content in (
        sample_notebook(COURSE, assignment, STUDENT),
        sample_notebooks(COURSE, assignment, {})["right"],
    ):
        file.write_bytes(content)
        assert read_submission(file, []).handout == stamp_of(assignment)


@pytest.mark.parametrize("work", ["unstamped", "stamped", "reference"])
def test_plain_pytest_follows_the_stamp(tmp_path, work):
    file, handout = tmp_path / "homework.py", stamp_of(COURSE.select(exercises=["traces"]))
    stamped = f"{identity(STUDENT, handout)}\n{source('traces', student=STUDENT)}"
    file.write_text(stamped if work == "stamped" else old_answers("traces"), "utf-8")
    options = [f"--student={STUDENT}", *([] if work == "reference" else [f"--submission={file}"])]
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *options]
    done = subprocess.run([*command, COURSE.exercise("traces").folder], capture_output=True)
    assert done.returncode == 0, done.stdout.decode()

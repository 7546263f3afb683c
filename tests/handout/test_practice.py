"""Practice from a handout, on a Python that has neither the grader nor its solvers."""

import json

import pytest

from grader.authoring.scaffolding import scaffold
from grader.course import Course
from grader.errors import GraderError
from grader.handout import handout_files
from grader.handout.folder import write_handout
from tests.handout.students import run

SUMS = """
from grader.checking import Evidence
from grader.practice import Drill, Topic, Verdict

def drills(rng):
    while True:
        mark = lambda typed: Verdict("right" if typed == str(SECRET_METHOD) else "wrong")
        yield Drill(Evidence("What is <b>6 × 7</b>?"), "42", "Six sevens.", ["13"], mark)

def topics():
    return [Topic("products", "Products", drills)]
"""


def course_with(folder, practice):
    scaffold(folder, "biggest")
    (folder / "exercises/biggest/practice.py").write_text(practice, "utf-8")
    return Course(folder)


def test_a_trace_is_marked_row_by_row_and_goes_on_after_a_wrong_row(python, assignment):
    arguments = ("selfcheck", "practice", "trace_astar", "--seed", "1", "--count", "2")
    solutions = run(python, assignment, *arguments, "--no-ask").stdout.split("Answer:")[1:]
    first, second = (each.strip().partition("\nThe path")[0].splitlines() for each in solutions)
    typed = [first[0], "Z | A", "E | A:1", *first[2:], *second]

    told = run(python, assignment, *arguments, typed="\n".join(typed) + "\n").stdout

    assert told.count("Right so far.") == len(first) + len(second) - 3
    assert f"Row 2 removes the wrong town.\nThe right row is: {first[1]}\n" in told
    assert told.count("the search ends there") == 2
    assert told.endswith("Right answers: 1 of 2.\n")


def test_an_assignment_without_practice_says_what_to_do_instead(python, handout):
    done = run(python, handout, "selfcheck", "practice")
    assert done.returncode == 1
    assert "has no practice questions" in done.stdout
    assert "python -m selfcheck check" in done.stdout


def test_another_courses_practice_ships_without_its_code(python, tmp_path):
    course = course_with(tmp_path / "course", SUMS)
    files = handout_files(course, course.select(), "en")
    assert not any(b"SECRET_METHOD" in content for content in files.values())
    write_handout(files, tmp_path / "out")
    arguments = ("selfcheck", "practice", "--count", "2")
    told = run(python, tmp_path / "out", *arguments, typed="13\n42.0\n").stdout
    assert told.index("That is not our answer.") < told.index("That is right.")
    assert told.endswith("Right answers: 1 of 2.\n")


def test_a_broken_practice_file_is_named(tmp_path):
    course = course_with(tmp_path, "def topics():\n    return 1 / 0\n")
    with pytest.raises(GraderError, match=r"practice\.py could not draw .* ZeroDivisionError"):
        handout_files(course, course.select(), "en")


def test_every_bundled_question_ships_with_its_own_marking(released_assignment):
    bank = json.loads((released_assignment / "selfcheck/practice.json").read_bytes())
    markers = {drill["marker"]["module"] for topic in bank["traces"] for drill in topic["drills"]}
    assert markers == {".traces.judge_practice"}

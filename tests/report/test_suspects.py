"""The line to look at, the edit that only staff see, and why a score is not its checks' sum."""

import re
from html import unescape
from typing import get_args

import pytest
from msgspec.structs import replace

from grader.report import disclose, render, summary
from grader.report.templating import environment
from grader.result import Diagnosis, Error, Location, StudentDisclosure
from tests.report.samples import CODE, MENDED, check, exercise, graded, slipped, suspect
from tests.support.course import grader_for, source

FAILED = exercise("astar", [check("optimal", message="It is too dear.")], "failed")


def text_of(result, part):
    """The text of the page's first element of this class, up to the end of its section."""
    markup = re.search(f'<div class="{part}">.*?</section>', render(result), re.DOTALL)[0]
    return unescape(re.sub("<[^>]*>", "", markup))


@pytest.mark.parametrize("level", get_args(StudentDisclosure))
def test_no_student_sees_the_edit(level):
    judged = slipped(FAILED, 1)
    result = graded(judged, as_declared=[judged])
    shown = disclose(result, level)
    assert MENDED in render(result)
    assert MENDED not in render(shown) + shown.to_json().decode() + summary(shown)
    assert ("is_goal(child)" in render(shown)) == (level != "scores")
    assert shown.score == 1
    assert judged.adjustment.reason in text_of(shown, "adjustment")


def test_a_section_outside_a_staff_report_has_no_edit_though_its_result_does():
    template = '{% from "exercise.html" import exercise_section %}{{ exercise_section(e, false) }}'
    shown = environment.from_string(template).render(e=slipped(FAILED, 1))
    assert "is_goal(child)" in shown and MENDED not in shown


def test_the_line_is_the_first_thing_to_fix_and_other_exercises_name_theirs():
    later = slipped(replace(FAILED, id="ucs"), 1, suspect(5))
    result = graded(slipped(FAILED, 1, suspect(4), suspect(2, verified=False)), later)
    top = text_of(result, "first-fix")
    assert ("Cell 4, line 4" in top, "Cell 4, line 2" in top) == (True, False)
    assert CODE[3].source.strip() in top
    assert "Cell 4, line 2" in text_of(result, "suspects")
    told = summary(result)
    assert "Cell 4, line 4: if problem.is_goal" in told.partition("Fix first")[2]
    assert "Cell 4, line 5: return path" in told
    assert "Credit for a slip (+1): It keeps half" in told
    assert MENDED not in told


def test_a_line_with_no_named_mistake_stands_under_what_went_wrong():
    unnamed = replace(FAILED, diagnoses=[Diagnosis(None, "A small case", checks=["optimal"])])
    assert "(Exercise astar): It is too dear.\n  Cell 4" in summary(graded(slipped(unnamed, 1)))


def test_several_verified_lines_are_needed_together():
    result = graded(slipped(FAILED, 1, suspect(2), suspect(5)))
    for told in (text_of(result, "first-fix"), text_of(result, "suspects"), summary(result)):
        assert all(each in told for each in ("line 2", "line 5", "2 lines need to change together"))


def test_a_crash_goes_to_the_top_with_its_line_and_its_error():
    crash = "def astar(problem, h):\n    best = {}\n    return best['nowhere']"
    with grader_for("ucs", "astar") as grader:
        result = grader.grade_cells([source("ucs", "goal_test_on_generation"), crash], "hw.ipynb")
    shown = disclose(result, "examples")
    for told in (text_of(shown, "first-fix"), summary(shown).partition("Fix first")[2]):
        assert "Cell 2, line 3" in told
        assert told.count("return best['nowhere']") == 1
        assert "KeyError: 'nowhere'" in told


@pytest.mark.parametrize("kind", ["", "NotImplementedError"])
def test_code_that_was_stopped_or_is_unfinished_has_not_crashed(kind):
    error = Error(kind, "", [Location("hw.ipynb", 9, 1, "pass")])
    result = graded(FAILED, exercise("ucs", [check("ends", error=error)], "failed"))
    assert "Exercise astar" in text_of(result, "first-fix")

"""The self-check shows and checks the questions that the student's work will be marked against."""

import re

import pytest

from grader.course.editions import NEWEST, edition
from heuristic_properties.display import map_of
from tests.handout.students import STUDENT, execute, read_notebook, run, told
from tests.support.course import source, stamp


def roads(number):
    with edition(number):
        return f"roads = {map_of(STUDENT)}"


@pytest.mark.parametrize("is_stamped", [True, False])
def test_a_module_keeps_its_questions_in_a_newer_handout(python, handout, is_stamped):
    module = handout / "homework.py"
    text = module.read_text("utf-8").replace('STUDENT_ID = ""', f'STUDENT_ID = "{STUDENT}"')
    module.write_text(text if is_stamped else re.sub(r"(?m)^HANDOUT = .*", "", text), "utf-8")
    shown = run(python, handout, "selfcheck", "show").stdout
    assert roads(NEWEST if is_stamped else 0) in shown


def test_a_notebook_whose_stamp_was_not_run_shows_the_saved_stamps_questions(python, handout):
    notebook = read_notebook(handout)
    _title, set_up, identity, *_others = notebook.cells
    (show,) = [cell for cell in notebook.cells if cell.source == 'show("heuristic_properties")']
    identity.source = f"STUDENT_ID = {STUDENT!r}"
    notebook.cells = [set_up, identity, show]
    assert roads(NEWEST) in told(execute(python, handout, notebook)[show.source])


def test_the_self_check_knows_the_stamp_and_says_when_it_does_not(python, handout):
    module = handout / "homework.py"
    text = module.read_text("utf-8").replace('STUDENT_ID = ""', f'STUDENT_ID = "{STUDENT}"')
    text += source("heuristic_properties", student=STUDENT)
    for added, is_told in [("", False), (f"HANDOUT = {stamp('heuristic_properties=0')!r}", True)]:
        module.write_text(text + added, "utf-8")
        done = run(python, handout, "selfcheck", "heuristic_properties")
        assert "3 / 3" in done.stdout
        assert ("other personal questions" in " ".join(done.stdout.split())) == is_told

"""How a handout shows personal questions and hints."""

import json

import pytest

from grader.authoring.scaffolding import scaffold
from grader.course import Course
from grader.errors import GraderError
from grader.handout import homework
from grader.handout.selfcheck_backend import pages
from grader.i18n import language
from grader.report.hints import passages
from searchkit.quiz import paper
from tests.handout.students import STUDENT
from tests.support.course import COURSE

QUIZ = COURSE.exercise("concepts")
VIEWS = {
    "statements": lambda: pages.statements_page(COURSE.select(exercises=[QUIZ.id]), STUDENT),
    "notebook": lambda: pages.pictures_html(pages.pictures_of(QUIZ, STUDENT)),
}
READ_BLOCKS = """blocks => blocks.map(block => [
    block.querySelector("h3").innerText,
    [...block.querySelectorAll(".told, li")].map(each => each.innerText).join("\\n"),
    block.querySelectorAll("figure").length,
])"""


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_each_question_is_a_block_with_its_own_drawing(page, view):
    page.set_content(view())
    expected = [[q.heading, q.text, len(q.figures(""))] for q in paper(QUIZ.folder, STUDENT)]
    assert page.locator(".asked").evaluate_all(READ_BLOCKS) == expected
    assert page.locator("figure").count() == 10


def test_in_a_terminal_each_question_stands_under_its_name():
    blocks = pages.pictures_text(pages.pictures_of(QUIZ, STUDENT)).split("\n\n")
    for block, question in zip(blocks, paper(QUIZ.folder, STUDENT), strict=True):
        heading, rule, *lines = map(str.strip, block.split("\n"))
        assert (heading, rule) == (question.heading, "-" * len(heading))
        assert "\n".join(line for line in lines if not line.startswith("[")) == question.text


def test_every_personal_answer_heads_one_block():
    personal = [each for each in map(COURSE.exercise, COURSE.exercise_ids) if each.spec.personal]
    for exercise in personal:
        cases = pages.pictures_of(exercise, STUDENT)
        named = [name for case in cases for name in getattr(case, "answers", ())]
        values = [each.name for each in exercise.spec.answers if each.kind == "value"]
        assert named == [name for name in values if name != "ridge"]


def test_a_display_that_returns_something_else_is_named(tmp_path):
    scaffold(tmp_path, "first")
    (tmp_path / "exercises/first/display.py").write_text("def display(student_id):\n    pass\n")
    with pytest.raises(GraderError, match="display must return an Evidence"):
        pages.pictures_of(Course(tmp_path).exercise("first"), STUDENT)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_notebook_folds_the_hints_and_the_module_points_to_them(lang):
    assignment = COURSE.select(exercises=["astar"])
    with language(lang):
        _text, *hints = passages(assignment.exercises[0].statement)
        module = homework.module(assignment, "", "").decode()
        cells = json.loads(homework.notebook(assignment, "a.zip", "", "", {}))["cells"]
    (cell,) = [text for each in cells if "<details" in (text := "".join(each["source"]))]
    folds = cell.split("<details")[1:]
    for hint, fold in zip(hints, folds, strict=True):
        assert f"{hint.label}</summary>\n\n{hint.text}\n\n</details>" in fold
        assert hint.text[:40] not in module
    assert "HINT" not in module + cell
    assert any("3 " in line and "statements.html" in line for line in module.splitlines())

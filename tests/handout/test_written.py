"""Written answers, from a handout to the result and to the student's own check."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from grader.report import disclose, render
from grader.result import Result
from tests.handout.students import execute, told
from tests.submission.samples import notebook, text_cell
from tests.support.cli import grader as command
from tests.support.course import grader_for, source

CODE = source("pareto_knee").partition("knee_reason =")[0]
BLANK = 'knee_reason = """\n"""'
TEXT = r"$\frac{a}{b} \uparrow$ \ud83d\ude00"


@pytest.fixture(scope="module")
def grader():
    with grader_for("pareto_knee", "astar") as opened:
        yield opened


def graded(grader, folder, content):
    (folder / "homework").write_text(content)
    result = Result.from_json(grader.grade(folder / "homework").to_json())
    assert result.status == "graded"
    assert render(disclose(result, "full")).encode()
    return result.exercises


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (f'{CODE}knee_reason = """\n{TEXT}\n"""', TEXT),
        (notebook([f'{CODE}knee_reason = """\n{TEXT}\n"""']), TEXT),
        (notebook([CODE + BLANK, text_cell(TEXT)]), TEXT),
        (notebook([CODE + 'knee_reason = f"{1 + 1}."', text_cell(TEXT)]), f"2.\n\n{TEXT}"),
        (CODE + r'knee_reason = f"$\frac{a}{b}$"', r"$\frac{a}{b}$"),
        (CODE + 'half = "\\ud83d"\nknee_reason = half', r"\ud83d"),
    ],
    ids=["module", "notebook", "text cell", "both", "failing template", "lone surrogate"],
)
def test_the_marker_reads_what_was_typed(grader, tmp_path, content, text):
    exercise, _astar = graded(grader, tmp_path, content)
    (answer,) = exercise.written
    assert (exercise.status, answer.status, answer.text) == ("passed", "awaiting_review", text)


def test_a_lone_surrogate_in_a_returned_value_is_only_a_wrong_answer(grader, tmp_path):
    wrong = 'def astar(problem, h):\n    return ["\\ud83d"]'
    assert [each.status for each in graded(grader, tmp_path, CODE + wrong)] == ["passed", "failed"]


@pytest.mark.parametrize(
    "host",
    [
        '__session__ = "mine.ipynb"',
        "import json, sys, types\n"
        'sys.modules["google.colab"] = types.ModuleType("google.colab")\n'
        'sys.modules["google.colab._message"] = types.SimpleNamespace(\n'
        '    blocking_request=lambda *_, **__: {"ipynb": json.load(open("mine.ipynb"))})',
    ],
    ids=["Jupyter", "a mock of Colab"],
)
def test_the_self_check_sees_the_saved_text_cell(python, tmp_path, host):
    assert command("release", "--exercise", "pareto_knee", "--out", tmp_path).returncode == 0
    (tmp_path / "mine.ipynb").write_text(notebook([CODE + BLANK, text_cell("w \\uparrow \ud83d")]))
    before, after = 'check("pareto_knee")', "check()"
    cells = ["from selfcheck import check", CODE + BLANK, before, host, after]
    outputs = execute(python, tmp_path, new_notebook(cells=list(map(new_code_cell, cells))))
    assert "or in a text cell below it" in told(outputs[before])
    assert "empty starter" not in told(outputs[after])
    assert "w \\uparrow" in told(outputs[after], "text/html")

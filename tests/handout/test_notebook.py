"""The notebook in a real kernel, on a Python that lacks the grader."""

import shutil
import zipfile

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tests.handout.students import STUDENT, execute, read_notebook, run, solve, told
from tests.support.course import grader_for, source


def test_untouched_and_hosted_it_runs_to_the_end_and_scores_nothing(python, released, tmp_path):
    shutil.copy(released / "homework.zip", tmp_path)
    notebook = read_notebook(released)
    nbformat.validate(notebook)
    assert "data:image/svg+xml" in told(notebook.cells[4].outputs, "text/html")
    absent = "import importlib.util\nprint(importlib.util.find_spec('grader'))"
    notebook.cells.append(new_code_cell(absent))
    nbformat.write(notebook, tmp_path / "homework.ipynb")
    saved = (tmp_path / "homework.ipynb").read_bytes()

    outputs = execute(python, tmp_path, notebook)

    assert told(outputs[absent]) == "None\n"
    assert "astar is still the empty starter" in told(outputs['check("astar")'])
    assert "Fill in STUDENT_ID" in told(outputs['show("heuristic_properties")'])
    assert "0 / 8 on the public checks" in told(outputs["hand_in()"])
    assert (tmp_path / "homework.ipynb").read_bytes() == saved
    with grader_for("astar", "heuristic_properties") as grader:
        result = grader.grade(tmp_path / "homework-hand-in.zip", STUDENT)
    assert (result.score, result.flags) == (0, ["no_answers"])


def test_solved_it_passes_and_the_grader_agrees(python, handout):
    notebook = solve(read_notebook(handout))
    nbformat.write(notebook, handout / "homework.ipynb")

    outputs = execute(python, handout, notebook)

    assert "5 / 5  Passed" in told(outputs['check("astar")'])
    assert "roads = [" in told(outputs['show("heuristic_properties")'])
    assert "8 / 8 on the public checks" in told(outputs["hand_in()"])
    assert "Warning" not in told(outputs["hand_in()"])
    with grader_for("astar", "heuristic_properties") as grader:
        own = grader.grade(handout / "homework-hand-in.zip", STUDENT)
        other = grader.grade(handout / "homework-hand-in.zip", "sample-002")
        whole_folder = grader.grade(handout, STUDENT)
    assert (own.score, own.notes, own.flags) == (own.max_score, [], [])
    assert other.flags == ["id_mismatch"]
    assert other.score < other.for_declared_id().score == own.max_score
    assert whole_folder.score == own.max_score


def test_a_session_of_edits_and_an_answer_that_needs_a_deleted_cell(python, handout):
    set_up = read_notebook(handout).cells[1].source
    helper = source("astar").replace("def astar(", "def search(")
    answer = "def astar(problem, h):\n    return search(problem, h)"
    saved = new_notebook(cells=[new_code_cell(set_up), new_code_cell(answer)])
    (handout / "homework.ipynb").unlink()
    nbformat.write(saved, handout / "mine (2).ipynb")
    cells = [set_up, source("astar", "goal_test_on_generation"), "check(astar)", "hand_in() #1"]
    cells += [helper, answer, 'check("astar")', "hand_in() #2", 'check("a*")']

    outputs = execute(python, handout, new_notebook(cells=list(map(new_code_cell, cells))))

    assert "<svg" in told(outputs["check(astar)"], "text/html")
    assert "differs from the cells that you ran, for astar" in told(outputs["hand_in() #1"])
    assert "5 / 5  Passed" in told(outputs['check("astar")'])
    assert "times" not in told(outputs['check("astar")'])
    assert "do better in the running notebook" in told(outputs["hand_in() #2"])
    assert "Choose among: astar, heuristic_properties" in told(outputs['check("a*")'])
    assert zipfile.ZipFile(handout / "homework-hand-in.zip").namelist() == ["mine (2).ipynb"]


MOCK_COLAB = """
import sys, types
cells = [{{"cell_type": "code", "source": {answer!r}}}]
sys.modules["google.colab"] = types.ModuleType("google.colab")
sys.modules["google.colab._message"] = types.SimpleNamespace(
    blocking_request=lambda *_, **__: {{"ipynb": {{"nbformat": 4, "cells": cells}}}}
)
sys.modules["google.colab.files"] = types.SimpleNamespace(download=lambda f: print("Sent", f))
import selfcheck
selfcheck.hand_in()
"""


def test_a_mock_of_colab_gives_its_notebook_and_gets_the_zip(python, handout):
    (handout / "colab.py").write_text(MOCK_COLAB.format(answer=source("astar")), "utf-8")
    done = run(python, handout, "colab")
    assert "5 / 8 on the public checks" in done.stdout
    assert f"Sent {handout / 'homework-hand-in.zip'}" in done.stdout

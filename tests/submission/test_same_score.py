"""Real files, through the sandbox and the checks: each scores as the clean one does."""

import json
import os

import pytest

from tests.submission.samples import code_cell, notebook, text_cell, zipped
from tests.support.cli import grader as command
from tests.support.course import grader_for, source

UCS = source("ucs")
BSTAR = "STUDENT_ID = 'sample-001'\n" + source("branching_factor")
MODULE = f"# Écrit à la main\n{UCS}\n{BSTAR}"
STARTER = "def ucs(problem):\n    raise NotImplementedError"
ERROR = {"output_type": "error", "ename": "KeyError", "evalue": "3", "traceback": []}
FLOOD = {"output_type": "stream", "name": "stdout", "text": "x" * 5_000_000}
IN_ITS_CELL = {
    "input": "name = input('Name? ')",
    "exit": "exit()",
    "a failing import": "import no_such_package",
    "a hosted import": "from google.colab import drive\ndrive.mount('/content/drive')",
    "a missing file": "rows = open('towns.csv').read()",
    "an endless demo": "while True:\n    print(ucs)",
    "a slow demo": "import time\ntime.sleep(600)",
    "a plot": "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()",
    "magics": "%matplotlib inline\n!pip install no_such_package\n%timeit ucs(None)",
}
AS_ARRAY = """
import numpy as np
def effective_branching_factor(generated, depth):
    return np.float64(plain(generated, depth))
"""
FILES = {
    "reordered and copied": notebook([BSTAR, UCS, BSTAR]),
    "repeated ids and unknown keys": notebook(
        [code_cell(UCS, id="a", colour=1), code_cell(BSTAR, id="a")], nbformat_minor=5
    ),
    "no metadata": json.dumps(
        {"cells": [{"cell_type": "code", "source": each} for each in (UCS, BSTAR)], "nbformat": 4}
    ),
    "another kernel": notebook([UCS, BSTAR], metadata={"kernelspec": {"name": "conda-env-ai"}}),
    "format 3": json.dumps(
        {
            "nbformat": 3,
            "nbformat_minor": 0,
            "metadata": {},
            "worksheets": [{"cells": [{"cell_type": "code", "input": MODULE, "outputs": []}]}],
        }
    ),
    "saved outputs": notebook([code_cell(UCS, outputs=[ERROR, FLOOD]), BSTAR]),
    "timed": notebook([f"%%time\n{UCS}", BSTAR]),
    "a broken cell": notebook([UCS, "def scratch(:\n    pass", BSTAR]),
    "a broken function": f"{UCS}\ndef scratch(:\n    pass\n{BSTAR}",
    "defined twice": notebook(["def ucs(problem):\n    return []", UCS, BSTAR]),
    "a starter below": notebook([UCS, BSTAR, STARTER]),
    "BOM and CRLF": "\ufeff" + MODULE.replace("\n", "\r\n"),
    "declared encoding": f"# coding: cp1252\n{MODULE}".encode("cp1252", "replace"),
    "NumPy": BSTAR.replace("def effective_branching_factor(", "def plain(") + UCS + AS_ARRAY,
    "zip": zipped(
        {
            "Devoir/hw.ipynb": notebook(["from helpers import ucs", BSTAR]),
            "Devoir/helpers.py": UCS,
            "Devoir/conftest.py": "raise SystemExit",
            "Devoir/.ipynb_checkpoints/hw-checkpoint.ipynb": notebook([STARTER]),
            "__MACOSX/Devoir/._hw.ipynb": b"\0\5\26\7",
        }
    ),
    **{kind: notebook([f"{UCS}\n{lines}", BSTAR]) for kind, lines in IN_ITS_CELL.items()},
}
MISTAKES = {
    "rename it to ucs": UCS.replace("def ucs(", "def usc("),
    "text cell": notebook([text_cell(UCS)]),
    "its def line": UCS.replace("def ucs(problem", "def ucs(graph, start, problem"),
    "print": UCS.replace("def ucs(", "def find(") + "def ucs(problem):\n    print(find(problem))",
}


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    file = tmp_path_factory.mktemp("files") / "devoir été [2] (1).ipynb"
    with grader_for("ucs", "branching_factor") as grader:

        def grade(content):
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
            return grader.grade(file, "")

        yield grade


def test_the_clean_file_gets_full_marks(grade):
    result = grade(MODULE)
    assert result.score == result.max_score


@pytest.mark.parametrize("kind", FILES)
def test_a_real_file_gets_full_marks_too(grade, kind):
    result = grade(FILES[kind])
    assert result.score == result.max_score, result.notes


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_slip_is_named(grade, cause):
    ucs = grade(MISTAKES[cause]).exercises[0]
    assert ucs.status != "passed"
    assert cause in " ".join([*ucs.notes, *(check.message for check in ucs.checks)])


def relying_on(helper_first, answer, name, parameters):
    """The answer, moved into a helper that is called `work`."""
    helper = answer.replace(f"def {name}(", "def work(")
    caller = f"def {name}({parameters}):\n    return work({parameters})\n"
    return f"{helper}\n{caller}" if helper_first else f"{caller}\n{helper}"


@pytest.mark.parametrize("helper_first", [True, False])
@pytest.mark.parametrize("save", [notebook, "\n".join])
def test_two_exercises_may_give_their_helpers_one_name(grade, helper_first, save):
    first = relying_on(helper_first, UCS, "ucs", "problem")
    second = relying_on(helper_first, BSTAR, "effective_branching_factor", "generated, depth")
    result = grade(save([first, second]))
    assert result.score == result.max_score
    assert "graded with the earlier version" in result.exercises[0].notes[0]


def test_a_helper_that_is_simply_rewritten_is_replaced(grade):
    result = grade(notebook([relying_on(True, UCS, "ucs", "problem"), "def work(p): return []"]))
    assert result.exercises[0].score == 0


def test_the_locale_does_not_matter(tmp_path):
    file = tmp_path / "été.py"
    file.write_text(f"{MODULE}\nprint('→')", "utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command("grade", file, "--exercise", "ucs", "--lang", "fr", "--out", tmp_path, env=ascii_only)
    result = json.loads((tmp_path / "result.json").read_bytes())
    assert result["score"] == result["max_score"]

"""A kernel's history reads as the notebook that the student has now."""

import pytest

from grader.handout.selfcheck_backend.history import current_cells
from grader.submission import Wanted, read_cells
from tests.submission.samples import answers

WANTED = {"f": Wanted("f", ()), "x": Wanted("x")}
HISTORIES = {
    "edited": (["def f(): return 0", "def f(): return 1"], 1),
    "edit undone": (["def f(): return 1", "def f(): return 0", "def f(): return 1"], 1),
    "helper edited": (["def g(): return 0", "def f(): return g()", "def g(): return 1"], 1),
    "error mended": (["def f(: return 0", "oops(", "def f(): return 1"], 1),
    "import kept": (["import math\ndef f(): return 0", "def f(): return math.floor(1.5)"], 1),
    "old value fails": (["x = 1 / 0", "x = 1", "def f(): return x"], 1),
    "run twice": (["x = []", "x.append(1)", "x.append(1)", "def f(): return x"], [1]),
    "variable reused": (["k = 1", "x = k + 1", "k = 5", "def f(): return x, k"], (2, 5)),
    "read in a call": (
        ["k = 1", "def g(): return k", "x = g()", "k = 5", "def f(): return x, k"],
        (1, 5),
    ),
    "read through an alias": (
        ["k = 1", "x = []", "row = x", "row.append(k)", "k = 5", "def f(): return x, k"],
        ([1], 5),
    ),
    "reset": (["max = 0", "%reset -f", "def f(): return max(0, 1)"], 1),
    "only timed": (["def f(): return 1", "%%timeit\ndef f(): return 0"], 1),
    "timed": (["%%time\ndef f(): return 0", "%%time\ndef f(): return 1"], 1),
}


def read(history):
    return read_cells(current_cells(history, WANTED), list(WANTED.values()), "homework.ipynb")


@pytest.mark.parametrize(("history", "expected"), HISTORIES.values(), ids=HISTORIES)
def test_earlier_runs_leave_no_trace(history, expected):
    submission = read(history)
    assert answers(submission, list(WANTED.values()))["f"] == expected
    said = [*submission.notes, *submission.remarks.values(), *submission.redefinitions.values()]
    assert not any(said)


def test_a_syntax_error_in_the_latest_version_is_not_hidden_by_an_earlier_one():
    submission = read(["def f(): return 1", "\ndef f(: return 2"])
    assert "syntax error (cell 2, line 2)" in submission.absent["f"]

import pytest

from grader.submission import BrokenStatement
from tests.submission.samples import CELLS, DOUBLE, MODULE, STARTERS, read, read_bytes, zipped


def costs(submission):
    return [error.names for error in submission.syntax_errors]


def test_an_error_has_its_place_its_line_and_pythons_message():
    submission = read("ratio = 1.5", "# mine\ndef double(x)\n    return 2 * x")
    statement = "def double(x)\n    return 2 * x"
    assert submission.syntax_errors == (
        BrokenStatement("hw.ipynb", 2, 2, "def double(x)", "expected ':'", ("double",), statement),
    )


def test_a_clean_file_has_none():
    assert read(*CELLS).syntax_errors == ()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["print(1 +)", *CELLS, "def demo(:\n    pass"], [(), ()]),
        (["def double(x:\n    return 1", *CELLS], [()]),
        ([*CELLS, "def double(x:\n    return 1"], [("double",)]),
        (["def double(x:\n    return 1", *STARTERS], [("double",)]),
        (["BASE = 1 +", "FACTOR = BASE", DOUBLE, "ratio = double(1)"], [("double", "ratio")]),
        (["T = []", "for x in 'ab':\n    T.append(x", "ratio = T"], [("ratio",)]),
        (["from math import floor,", "ratio = floor(1.5)"], [("ratio",)]),
    ],
)
def test_each_error_names_the_answers_that_it_costs(cells, expected):
    assert costs(read(*cells)) == expected


@pytest.mark.parametrize(
    "main",
    [
        "import tools\ndef double(x):\n    return tools.twice(x)",
        "from tools import twice as f\ndef double(x):\n    return f(x)",
    ],
)
def test_an_error_in_a_helper_module_costs_the_answer_that_needs_it(tmp_path, main):
    files = {"hw.py": main + "\nratio = 1.5", "tools.py": "import os\ndef twice(x)\n    return x"}
    (error,) = read_bytes(tmp_path, zipped(files), "hw.zip").syntax_errors
    assert (error.file, error.cell, error.line, error.names) == ("tools.py", None, 2, ("double",))


def test_the_handouts_stamp_is_read_without_running_anything():
    assert read('STUDENT_ID = ""\nHANDOUT = "search 3f2a"', MODULE).handout == "search 3f2a"
    assert read("HANDOUT = input()", MODULE).handout == read(MODULE).handout == ""

"""An import where the isolation is WebAssembly, as on Windows and macOS, and grading there."""

from grader.course import Course
from grader.grading import Grader
from grader.importing.importer import import_notebook
from grader.sandbox import layers
from tests.support.importing import answer, graded, solution, text, write
from tests.support.needs import need

RIGHT = "def total(values, key=float):\n    return sum(map(key, values))"


def test_a_test_that_needs_numpy_stays_automatic_and_holds_the_grade(tmp_path, monkeypatch):
    need(layers.has_wasm(), "Wasmtime is not installed.")
    monkeypatch.setenv("GRADER_SANDBOX", "wasm")
    (private := tmp_path / "private.txt").write_text("12", "utf-8")
    cells = [
        text("## Totals"),
        answer("total", solution(RIGHT)),
        graded("key", "assert total([1, -2], key=lambda v: v * v) == 5"),
        graded("array", "import numpy as np\nassert total(np.ones(2)) == 2"),
        graded("system", "import sys\nassert total([0], lambda v: sys.platform != 'wasi') == 1"),
        text("## Files"),
        answer("size", solution(f"size = len(open({str(private)!r}).read())")),
        graded("read", "assert size == 2"),
    ]
    imported = import_notebook(write(tmp_path / "source", cells), tmp_path / "course")
    assert [len(each.tests) for each in imported.notebook.questions] == [3, 0]
    said = [each.text for each in imported.notebook.remarks if "WebAssembly" in each.text]
    assert "lacks numpy. The tests in cells 4, 5 cannot pass" in said[0]

    course = Course(tmp_path / "course")
    with Grader(course, course.assignment("lab"), seeks_slips=False) as grader:
        result = grader.grade_bytes("homework.py", RIGHT.encode())
    assert (result.score, result.flags) == (1, ["missing_package"]) and "numpy" in result.lacking
    array, system = result.staff_notes
    assert "array of lab_" in array and "No module named 'numpy'" in array
    assert "The reference solution fails it there" in system

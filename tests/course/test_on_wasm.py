"""The course on WebAssembly. tests/benchmarks/hosts.py compares every reference solution."""

import pytest

from grader.authoring.samples import STUDENT_ID, sample_notebooks
from tests.sandbox.installing import linux_only
from tests.support.course import COURSE
from tests.support.outlines import grader_on, outlines


@pytest.mark.parametrize("name", COURSE.assignment_names)
def test_a_right_notebook_gets_full_marks(name):
    assignment = COURSE.select(name)
    content = sample_notebooks(COURSE, assignment, {})["right"]
    with grader_on("wasm", assignment) as grader:
        result = grader.grade_bytes("homework.ipynb", content, STUDENT_ID)
    assert (result.score, result.flags, result.isolation) == (result.max_score, [], "wasm")


@linux_only
@pytest.mark.parametrize(
    ("exercise_id", "name"),
    [
        # One of the edits that are tried on it hangs inside a single operation.
        ("annealing", "skips_initial_temperature"),
        # One of them runs out of memory in a way that corrupts Python 3.11.
        ("dfs", "keeps_state_between_calls"),
    ],
)
def test_a_slip_is_found_and_marked_as_it_is_natively(monkeypatch, exercise_id, name):
    monkeypatch.setenv("GRADER_SECRET", "hosts")
    (native,), (wasm,) = (outlines(host, exercise_id, [name]) for host in ("landlock", "wasm"))
    assert wasm == native
    assert [is_verified for _line, is_verified in wasm["line"]] == [True]

"""Each report's snippet, pasted under the student's code, fails there and on no right solution."""

import subprocess
import sys
from statistics import median

import pytest

from grader.course.solutions import solutions_of
from tests.support.course import COURSE, grader_for, source

# A snippet may loop for ever, as the code it exposes does. That counts as failing.
PASTE = """
import contextlib, io, signal, sys

def give_up(*_):
    raise TimeoutError

def fails(code, snippet):
    names = {}
    exec(code, names)
    signal.setitimer(signal.ITIMER_VIRTUAL, 2)
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(snippet, names)
    except Exception as error:
        return repr(error)[:200]
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

signal.signal(signal.SIGVTALRM, give_up)
right, cases = eval(sys.stdin.read())
for name, wrong, snippet in cases:
    if not fails(wrong, snippet):
        print(name, "passes its own snippet")
    if error := fails(right, snippet):
        print("the reference fails the snippet of", name, error)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="the time limit needs POSIX timers")
@pytest.mark.parametrize("exercise_id", COURSE.exercise_ids)
def test_snippets_reproduce_the_mistake(exercise_id):
    cases, sizes = [], []
    with grader_for(exercise_id) as grader:
        for solution in solutions_of(COURSE, COURSE.exercise(exercise_id)):
            if not solution.mistake:
                continue
            code = source(exercise_id, solution.name)
            result = grader.grade_cells([code], "homework.ipynb", "sample-001")
            assert result.score < result.max_score
            examples = [each.example for each in result.exercises[0].diagnoses if each.example]
            cases += [(solution.name, code, each.snippet) for each in examples if each.snippet]
            sizes += [each.size for each in examples[:1] if each.size]
    pasted = subprocess.run(
        [sys.executable, "-c", PASTE],
        input=ascii((source(exercise_id), cases)),
        cwd=COURSE.template_dir,
        capture_output=True,
        text=True,
    )
    assert pasted.stdout + pasted.stderr == ""
    if exercise_id in ("astar", "weighted_astar", "ucs", "bfs", "greedy", "ara_star", "ida_star"):
        assert len(cases) >= 4
        assert median(sizes) <= 6

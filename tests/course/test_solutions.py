"""The course passes `grader verify`, and the snippets in the results of that run are sound.

A sound snippet fails under the code that it is about, and under no right solution.
"""

import json
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from statistics import median

import pytest

from grader.authoring.verification import verify
from grader.cli.verify import _course_problems
from grader.course.solutions import solutions_of
from grader.grading import Grader
from tests.support.course import COURSE, source

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="pasting.py needs POSIX timers")

# Their answers are values, so there is no code for a snippet to call.
WITHOUT_SNIPPETS = {"concepts", "search_costs", "traces"}
FEWEST_EXAMPLES = 4
WITH_SMALL_EXAMPLES = {"astar", "weighted_astar", "ucs", "bfs", "greedy", "ara_star", "ida_star"}
# How a snippet objects: by its own assertion, or by searchlab's refusal of a path or of more work.
OBJECTIONS = {
    ("AssertionError", "snippet"),
    ("ValueError", "searchlab"),
    ("RuntimeError", "searchlab"),
}


def pasted(jobs):
    """For each (code, snippets), the exception that each snippet ends with, or None."""
    run = subprocess.run(
        [sys.executable, "-I", Path(__file__).with_name("pasting.py")],
        input=json.dumps(jobs),
        cwd=COURSE.template_dir,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    return [dict(zip(job[1], ends)) for job, ends in zip(jobs, json.loads(run.stdout), strict=True)]


def examples_in(result):
    return [each.example for each in result.diagnoses if each.example]


def snippets_in(result):
    shown = [*examples_in(result), *(check.evidence for check in result.checks)]
    return sorted({each.snippet for each in shown if each and each.snippet})


def shows_the_mistake(error, crashes):
    """`crashes` are the types of exception that the checks saw the student's code raise."""
    if error is None:
        return False
    kind, raiser, _text = error
    # A snippet's budget may outlast Python's own limit on recursion, which the sandbox raises.
    runs_away = kind == "RecursionError"
    return (kind, raiser) in OBJECTIONS or runs_away or (raiser == "student" and kind in crashes)


def complaints(wrong, right):
    """By wrong solution, what is amiss with its snippets.

    `wrong` gives each name its (code, snippets, crashes), and `right` gives each name its code.
    """
    everything = sorted({snippet for _code, snippets, _ in wrong.values() for snippet in snippets})
    jobs = [(code, snippets) for code, snippets, _crashes in wrong.values()]
    jobs += [(code, everything) for code in right.values()]
    errors = dict(zip([*wrong, *right], pasted(jobs), strict=True))
    found = {}
    for name, (_code, snippets, crashes) in wrong.items():
        for snippet in snippets:
            amiss = [each for each in right if errors[each][snippet]]
            amiss += [] if shows_the_mistake(errors[name][snippet], crashes) else [name]
            for each in amiss:
                found[name] = f"{snippet}\n# Under {each}: {errors[each][snippet] or 'it passes'}"
    return found


@pytest.fixture
def results(monkeypatch):
    """Collects the result of each answer that is graded, by its code."""
    found, grade_cells, languages = {}, Grader.grade_cells, cycle(["en", "fr"])

    def recording(grader, cells, file, student, _lang):
        # Taking the languages in turn tries both, at the price of one.
        result = grade_cells(grader, cells, file, student, next(languages))
        found.setdefault(cells[-1], result)
        return result

    monkeypatch.setenv("GRADER_SECRET", "snippets")
    monkeypatch.setattr(Grader, "grade_cells", recording)
    return found


def test_the_course_as_a_whole_verifies():
    assert list(_course_problems(COURSE)) == []


@pytest.mark.parametrize("exercise_id", COURSE.exercise_ids)
def test_it_verifies_and_its_snippets_fail_until_the_mistake_is_mended(exercise_id, results):
    verification = verify(COURSE, exercise_id, ["sample-001"])
    assert verification.problems == []
    assert {row.solution: row.named_instead for row in verification.rows if not row.named} == {}

    wrong, right, examples, sizes = {}, {}, [], []
    for solution in solutions_of(COURSE, COURSE.exercise(exercise_id)):
        code = source(exercise_id, solution.name)
        if not solution.mistake:
            right[solution.name] = code
            continue
        (result,) = results[code].exercises
        crashes = {check.error.type for check in result.checks if check.error}
        wrong[solution.name] = code, snippets_in(result), crashes
        examples += [each for each in examples_in(result) if each.snippet]
        sizes += [each.size for each in examples_in(result)[:1] if each.size]
    assert wrong and right
    if exercise_id in WITHOUT_SNIPPETS:
        assert [snippet for _code, snippets, _ in wrong.values() for snippet in snippets] == []
        return
    assert len(examples) >= FEWEST_EXAMPLES
    found = complaints(wrong, right)
    told = "\n\n".join(f"# Shown to {name}:\n{text}" for name, text in found.items())
    assert not found, told
    if exercise_id in WITH_SMALL_EXAMPLES:
        assert median(sizes) <= 6


def test_the_lists_name_real_exercises():
    assert {*WITHOUT_SNIPPETS, *WITH_SMALL_EXAMPLES} <= set(COURSE.exercise_ids)


@pytest.mark.parametrize(
    ("snippet", "is_sound"),
    [
        ("assert half(4) == 2", True),
        ("half(0)", True),
        ("assert half(2) == 1", False),
        ("assert half(4) == 3", False),
        ("assert half(4) == two", False),
        ("assert half(4) = 2", False),
        ("assert half(4) == 2 or missing", False),
        ("half(1)", False),
        ("import searchkit; assert half(4) == 2", False),
    ],
)
def test_a_broken_snippet_is_noticed(snippet, is_sound):
    code = "def half(n): return {2: 1, 4: 1}[n] if n else 1 / n"
    wrong = {"wrong": (code, [snippet], {"ZeroDivisionError"})}
    assert (not complaints(wrong, {"right": "def half(n): return n / 2"})) == is_sound

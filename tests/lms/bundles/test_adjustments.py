"""Each platform shows a score that is not the sum of the checks, and the line to look at."""

import json
from typing import get_args

import pytest
from msgspec.structs import replace

from grader.lms.bundles.records import Settings, platform
from grader.result import Adjustment, StudentDisclosure
from tests.lms.bundles.platforms import RUNNERS
from tests.report.samples import MENDED, check, exercise, graded, slipped

SLIP = slipped(exercise("astar", [check("first"), check("second", hidden=True)], "failed"), 2)
CAPPED = replace(
    exercise("ucs", [check("first", "passed"), check("second")]),
    adjustment=Adjustment("other_algorithm", -0.75, "It is capped."),
).rescored()


def output(name, *exercises, **options):
    settings = Settings(platform=name, assignment="lab", exercises=(), **options)
    return platform(name).output(graded(*exercises or (SLIP, CAPPED)), settings, None)


@pytest.mark.parametrize("level", get_args(StudentDisclosure))
@pytest.mark.parametrize("name", RUNNERS)
def test_it_gives_the_reasons_and_the_line_but_never_the_edit(name, level):
    text = output(name, disclosure=level)
    assert SLIP.adjustment.reason in text and "It is capped." in text
    assert text.count("Cell 4, line 4: if problem.is_goal") == (0 if level == "scores" else 2)
    assert MENDED not in text


def test_the_lines_add_up_to_the_score():
    gradescope, prairielearn = (json.loads(output(name)) for name in ("gradescope", "prairielearn"))
    assert sum(test["score"] for test in gradescope["tests"]) == gradescope["score"] == 3.25
    assert sum(test["max_score"] for test in gradescope["tests"]) == 8
    assert (
        sum(test["points"] for test in prairielearn["tests"]) == 8 * prairielearn["score"] == 3.25
    )
    assert output("autolab").endswith('{"scores": {"astar": 2, "ucs": 1.25}}')
    assert "[−0.75] Exercise ucs: Not the algorithm asked for" in output("autolab")
    assert output("vpl").endswith("Grade :=>>3.25")


def test_gradescope_hides_an_adjustment_with_the_hidden_checks():
    tests = json.loads(output("gradescope", SLIP, visibility="after_due_date"))["tests"]
    assert [(test["score"], test["visibility"]) for test in tests] == [
        (0, "visible"),
        (0, "after_due_date"),
        (2, "after_due_date"),
    ]


def test_gradescope_counts_an_adjustment_once_beside_answers_that_are_withheld():
    guess = check("guess", "passed", hidden=True, guessable=True)
    judged = replace(SLIP, checks=[*SLIP.checks, guess], max_score=6).rescored()
    document = json.loads(output("gradescope", judged))
    assert sum(test["score"] for test in document["tests"]) == document["score"] == 4
    assert sum(test["score"] for test in document["tests"] if test["visibility"] == "visible") == 2

"""Outside the path searches, the handout names mistakes from recorded results alone."""

import json
import subprocess
import sys

import pytest

from grader.course.solutions import solutions_of
from grader.handout import handout_files
from grader.handout.folder import write_handout
from searchkit.recordings import FILE
from searchvault.recording import expected_files
from tests.support.course import COURSE, source

EXERCISES = sorted(path.parent.name for path in COURSE.exercises_dir.glob(f"*/{FILE}"))
# These are mistakes in a written-down answer, or in a function whose small cases would solve it.
LEFT_TO_THE_GRADER = {
    "branching_factor": "pools_the_runs prefers_larger_factor",
    "formulation": "counts_unreachable_boards forgets_empty_board miscounts_key_sets",
    "heuristic_properties": "adds_heuristics weak_combination one_dominates overestimates "
    "witness_is_consistent",
    "hill_climbing": "confuses_shoulder_and_plateau",
    "inadmissible_bound": "admissible_heuristic depends_on_ties harmless_overestimate "
    "relies_on_no_reopening weight_below_one within_the_bound",
    "pattern_database": "adds_overlapping_patterns adds_plain_tables never_adds",
    "puzzle_heuristics": "adds_heuristics conflicts_per_pair weak_heuristic",
}
SELF_CHECK = """
import json, sys
from grader.course import Course
from grader.grading import Grader

course, found = Course("."), {}
for exercise_id, solutions in json.load(sys.stdin).items():
    assignment = course.select(exercises=[exercise_id])
    with Grader(course, assignment, self_check=True, seeks_slips=False) as grader:
        for name, code in solutions.items():
            (judged,) = grader.grade_cells([code], "homework.ipynb", "sample-001").exercises
            found[name] = judged.mistakes[0] if judged.mistakes else judged.status
json.dump(found, sys.stdout)
"""


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    write_handout(handout_files(COURSE, COURSE.select(exercises=EXERCISES), "en"), folder)
    return folder / "selfcheck" / "kit"


def test_the_recordings_are_current():
    expected = dict(expected_files())
    assert sorted(path.parent.name for path in expected) == EXERCISES
    stale = [path for path, text in expected.items() if path.read_text("utf-8") != text]
    assert stale == [], "Run `make small-cases`."


def test_the_self_check_names_each_mistake_that_it_can_and_passes_the_reference(kit):
    jobs, expected = {}, {}
    for exercise_id in EXERCISES:
        unnamed = LEFT_TO_THE_GRADER.get(exercise_id, "").split()
        for solution in solutions_of(COURSE, COURSE.exercise(exercise_id)):
            if solution.name == "solution" or solution.mistake not in (None, *unnamed):
                name = str(solution.path.relative_to(COURSE.reference_dir))
                jobs.setdefault(exercise_id, {})[name] = source(exercise_id, solution.name)
                expected[name] = solution.mistake or "passed"
    run = subprocess.run(
        [sys.executable, "-E", "-c", SELF_CHECK],
        input=json.dumps(jobs),
        cwd=kit,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == expected


@pytest.mark.parametrize("exercise_id", LEFT_TO_THE_GRADER)
def test_the_mistakes_that_would_give_an_answer_away_do_not_ship(kit, exercise_id):
    files = [path for path in (kit / "exercises" / exercise_id).iterdir() if path.is_file()]
    shipped = "".join(path.read_text("utf-8") for path in files)
    hidden = LEFT_TO_THE_GRADER[exercise_id].split()
    assert [name for name in hidden if f'"{name}"' in shipped or f"'{name}'" in shipped] == []

"""Stamps, and the editions of personal questions that they stand for."""

import hashlib
import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

from branching_factor.judge import runs_for
from grader.authoring.scaffolding import scaffold
from grader.course import Course
from grader.course.editions import NEWEST, assignment_of, edition, editions_for, stamp_of
from grader.course.identity import pick
from grader.errors import GraderError
from grader.i18n import language
from heuristic_properties.display import map_of as roads_of
from hill_climbing.display import question_for
from searchkit.quiz import paper
from tests.support.course import COURSE, stamp
from traces.judge import map_of

# Handouts with these stamps and questions are in students' hands. Never change or remove a row:
# keep the pool in `before`, and add a row for the new edition.
RELEASED = [
    ("traces", 0, "ecd5486e", "f4811a4fb357"),
    ("traces", 1, "d5de1c57", "2aab8e7b3134"),
    ("branching_factor", 0, "4413d4a1", "5b0133ccbe3d"),
    ("branching_factor", 1, "bd24d028", "1c82a0db3054"),
    ("hill_climbing", 0, "9853fb31", "55dd5857dd3b"),
    ("hill_climbing", 1, "3f84297e", "4fa6f0a6d1e8"),
    ("heuristic_properties", 0, "9e1728bd", "fe298229e35d"),
    ("heuristic_properties", 1, "9d4d3e41", "a9f95740b9e0"),
    ("concepts", 0, "613b8bba", "c77e9e93141e"),
    ("search_costs", 0, "fea40939", "8572f6241312"),
]
QUESTIONS = {
    "traces": lambda each: [(roads := map_of(each)).edges, sorted(roads.estimates.items())],
    "branching_factor": runs_for,
    "hill_climbing": lambda each: [list((asked := question_for(each))[0].heights), asked[1]],
    "heuristic_properties": roads_of,
    "concepts": lambda each: quiz("concepts", each),
    "search_costs": lambda each: quiz("search_costs", each),
}
DISPLAY = """
from functools import cache
from grader.course.identity import pick
from grader.result import Evidence

{code}

def display(student_id):
    return Evidence(str(question(student_id)))
"""


def quiz(name, student):
    return [[each.name, each.variant] for each in paper(COURSE.exercises_dir / name, student)]


def picking(arguments):
    return f"def question(student):\n    return pick({arguments}, student_id=student, topic='t')"


@pytest.fixture
def course_with(tmp_path_factory):
    """Makes a course with one personal exercise, whose display calls `question` in this code."""

    def make(code):
        root = tmp_path_factory.mktemp("course")
        scaffold(root, "biggest")
        folder = root / "exercises" / "biggest"
        spec = json.loads((folder / "spec.json").read_bytes())
        (folder / "spec.json").write_text(json.dumps(spec | {"personal": True}))
        if code:
            (folder / "display.py").write_text(DISPLAY.format(code=code))
        return Course(root).select(exercises=["biggest"])

    return make


@pytest.mark.parametrize(("name", "number", "digest", "questions"), RELEASED)
def test_a_released_edition_keeps_its_stamp_and_its_questions(name, number, digest, questions):
    assert editions_for(COURSE.exercise(name), stamp(f"{name}={digest}")) == [number]
    with edition(number):
        asked = json.dumps([QUESTIONS[name](f"s{each}") for each in range(200)])
    assert hashlib.sha256(asked.encode()).hexdigest()[:12] == questions


def test_every_edition_is_pinned():
    personal = [each for each in map(COURSE.exercise, COURSE.exercise_ids) if each.spec.personal]
    editions = {(each.id, number) for each in personal for number in editions_for(each, "")}
    assert editions == {row[:2] for row in RELEASED}


@pytest.mark.parametrize("name", QUESTIONS)
@pytest.mark.parametrize("style", ["2023{:04}", "s{}", "sample-{:03}", "ada.{}@example.edu"])
def test_under_two_in_a_hundred_share_their_questions(name, style):
    counts = Counter(repr(QUESTIONS[name](style.format(each))) for each in range(300))
    assert sum(count for count in counts.values() if count > 1) < 6


def test_pick_follows_the_edition_and_defaults_to_the_newest():
    def picked():
        return pick("c", "s1", "t", before=["a", "b"]), pick("z", "s1", "u")

    for number, letter in [(0, "a"), (1, "b"), (2, "c"), (3, "c"), (NEWEST, "c")]:
        with edition(number):
            assert picked() == (letter, "z")
    assert picked() == ("c", "z")


@pytest.mark.parametrize("name", ["heuristic-search", "devoir 1; a=é", ""])
def test_a_stamp_names_its_assignment_and_the_newest_editions(name):
    assignment = replace(COURSE.select(exercises=["astar", "traces"]), name=name)
    handout = stamp_of(assignment)
    assert assignment_of(handout) == name
    assert [editions_for(each, handout) for each in assignment.exercises] == [[NEWEST], [1]]


def test_a_stamp_that_is_edited_or_lacks_the_exercise_allows_every_edition():
    traces, whole = COURSE.exercise("traces"), stamp_of(COURSE.assignment("heuristic-search"))
    typos = [whole[:at] + "x" + whole[at + 1 :] for at in range(len(whole))]
    for handout in ["", "\ud83d", whole[:-6], *(each for each in typos if each != whole)]:
        assert (assignment_of(handout), editions_for(traces, handout)) == ("", [0, 1])
    assert editions_for(traces, stamp_of(COURSE.assignment("review"))) == [0, 1]


def test_unknown_pools_affect_their_own_exercise_only():
    handout = stamp(
        "review", "traces=00000000", stamp_of(COURSE.select(exercises=["concepts"]))[:17]
    )
    assert editions_for(COURSE.exercise("traces"), handout) == []
    assert editions_for(COURSE.exercise("concepts"), handout) == [0]


def test_a_changed_pool_is_known_only_if_it_was_kept(course_with):
    handout = stamp_of(course_with(picking("[1, 2]")))
    (kept,) = course_with(picking("[3, 4], before=[[0], [1, 2]]")).exercises
    (lost,) = course_with(picking("[3, 4]")).exercises
    assert editions_for(kept, handout) == [1]
    assert editions_for(kept, "") == [0, 1, 2]
    assert editions_for(lost, handout) == []


def test_renumbering_questions_changes_the_stamp_and_rewording_does_not(course_with):
    def asking(words, topics):
        code = f"def question(s):\n    return {words!r}, [pick([1, 2], s, t) for t in {topics!r}]"
        return stamp_of(course_with(code))

    assert asking("Sort:", "ab") == asking("Please sort:", "abab") != asking("Sort:", "ba")


def test_a_pool_of_objects_has_one_stamp_in_any_process_folder_and_language(course_with):
    code = """
import datetime, fractions, pathlib
from grader.i18n import translator

class Town:
    def __init__(self, names):
        self.names, self.itself, self.rule = set(names), self, lambda: 0

POOL = [Town("{}"), pathlib.Path(__file__), translator(__file__).lazy("Town"), range(10**12)]
POOL += [fractions.Fraction(1, 3), datetime.date(2020, 1, 1), object()]
""" + picking("POOL")
    with language("fr"):
        here = stamp_of(course_with(code.format("abcdefgh")))
    root = course_with(code.format("abcdefgh")).exercises[0].folder.parents[1]
    script = (
        "import sys; from grader.course import Course, editions\n"
        "print(editions.stamp_of(Course(sys.argv[1]).select(exercises=['biggest'])))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "77"}
    there = subprocess.check_output([sys.executable, "-c", script, root], env=environment)
    assert there.decode().strip() == here != stamp_of(course_with(code.format("abcdefgz")))


@pytest.mark.parametrize(
    "code",
    [
        None,
        "question = len",
        "question = {'s1': 4}.__getitem__",
        "@cache\n" + picking("[1, 2]"),
    ],
)
def test_any_other_personal_exercise_has_one_edition(course_with, code):
    assignment = course_with(code)
    (exercise,) = assignment.exercises
    assert editions_for(exercise, stamp_of(assignment)) == editions_for(exercise, "") == [0]


def test_a_cache_that_would_mix_the_editions_up_is_refused(course_with):
    with pytest.raises(GraderError, match="Cache the pools"):
        stamp_of(course_with("@cache\n" + picking("[3, 4], before=[[1, 2]]")))

"""The practice that ships is on nobody's paper, and is marked as the graded exercises are."""

import re
from functools import cache
from itertools import combinations, islice
from random import Random

import pytest

from grader.checking import Failure
from grader.course.editions import edition, editions_for
from grader.course.identity import recorded_draws
from grader.course.modules import import_file
from grader.practice.bank import bank_of
from searchkit.quiz import Question, load_pool
from searchvault.quiz.drills import fresh_questions, topics_of
from searchvault.quiz.families import FAMILIES
from searchvault.quiz.marking import mark, solved
from tests.support.course import COURSE

TRACES = COURSE.exercise("traces")
judge, judge_maps, following, tracing = (
    import_file(TRACES.folder / f"{name}.py")
    for name in ("judge", "judge_maps", "following", "tracing")
)


@cache
def shipped(exercise_id):
    files = set(COURSE.exercises_dir.rglob("*practice.py"))
    (topics,) = bank_of([COURSE.exercise(exercise_id).folder], files).values()
    return {t.id: [each.restored(COURSE.exercises_dir) for each in t.drills] for t in topics}


def map_in(drill):
    """The map as a student reads it from the question."""
    lines = [line.rstrip(".").rpartition(" are ")[2] for line in drill.question.text.splitlines()]
    roads = [(road[0], road[2], int(road[4:])) for road in lines[0].split(", ")]
    has_h = "The estimates" in drill.question.text
    h = {each[0]: int(each[2:]) for each in lines[1].split(", ")} if has_h else {}
    return judge.Graph(roads, "S", "G", h, two_way=True)


def unordered(question):
    """The same options under other letters make the same question."""
    return frozenset(re.sub(r"(?m)^\(\w\) ", "", question).splitlines())


def test_no_practice_map_or_table_is_a_personal_one_of_any_edition():
    roads_of_s = set()
    editions = editions_for(TRACES, "")
    for number in editions:
        with edition(number), recorded_draws() as draws:
            judge.map_of("anybody")
        for entry in draws[0].pool:
            if isinstance(entry, dict):
                roads = judge.Graph(entry["roads"], "S", "G", two_way=True)
            else:  # a naming moves neither S nor a road
                roads = judge_maps.Network.from_line(entry).named(judge_maps.TOWNS)
            roads_of_s.add(len(roads.successors("S")))
    assert len(editions) > 1
    drills = [drill for topic in shipped("traces").values() for drill in topic]
    assert len(drills) == 70
    # The first row of a table lists the neighbours of S.
    assert roads_of_s.isdisjoint(len(map_in(drill).successors("S")) for drill in drills)


@pytest.mark.parametrize("quiz", ["concepts", "search_costs"])
def test_no_practice_question_is_in_a_quizs_pool(quiz):
    exercise = COURSE.exercise(quiz)
    assert editions_for(exercise, "") == [0], "Practice must avoid the earlier pools too."
    for name, form, variants in load_pool(exercise.folder):
        graded = {unordered(Question(name, form, each).text) for each in variants}
        asked = {unordered(each.question.text) for each in shipped(quiz)[form.family]}
        assert len(asked) >= 5
        assert graded.isdisjoint(asked), form.family


def altered(rows, rng):
    """A table with a town or a number changed, or with an entry or a row added or dropped."""
    rows, index = list(rows), rng.randrange(len(rows))
    row, town = rows[index], rng.choice("SABCDEG")
    head = row.rpartition(",")[0] or row
    entry = f"{town}:{rng.randrange(30)}" if ":" in row else town
    changes = [[town + row[1:]], [head], [f"{head}, {entry}"], [f"{row}, {entry}"], [], [row, row]]
    rows[index : index + 1] = rng.choice(changes)
    return "\n".join(rows)


@pytest.mark.parametrize("search", tracing.RULES)
def test_a_practice_table_is_marked_as_a_graded_one_would_be(search):
    rng, statuses = Random(search), set()
    for drill in shipped("traces")[f"trace_{search}"]:
        rows, roads = drill.answer.splitlines(), map_in(drill)
        for typed in [drill.answer, *(altered(rows, rng) for _ in range(20))]:
            sheet, verdict = judge.read_table(typed, "table"), drill.mark(typed)
            table = following.follow(roads, tracing.RULES[search], sheet.rows)
            has_full_marks = not (table.wrong_rows or sheet.unread) and set(table.marks) == {1}
            assert (verdict.status == "right") == has_full_marks, typed
            if verdict.status == "wrong":
                assert verdict.rows.marked == [table.wrong_rows[0].row], typed
            statuses.add(verdict.status)
    assert {"right", "wrong", "unfinished"} <= statuses


def test_a_wrong_row_is_given_its_mistake():
    for drill in shipped("traces")["trace_astar"]:
        first = tracing.trace(map_in(drill), tracing.RULES["ucs"])[0]
        verdict = drill.mark("S | " + ", ".join(f"{t}:{g}" for t, g in first.frontier.items()))
        assert str(following.rivals(tracing.RULES["astar"])[1][0].title) in verdict.message
        assert verdict.correction == drill.answer.splitlines()[0]


def test_thresholds_are_marked_one_by_one():
    for drill in shipped("traces")["trace_ida"]:
        right = tracing.thresholds(map_in(drill))
        tries = [right[:1], [right[0], right[1] + 1], right, [*right, 99], "many"]
        statuses = [drill.mark(str(each)).status for each in tries]
        assert statuses == ["unfinished", "wrong", "right", "wrong", "unreadable"]


@pytest.mark.parametrize("quiz", ["concepts", "search_costs"])
def test_a_practice_question_is_marked_as_a_graded_one_would_be(quiz):
    folder = COURSE.exercise(quiz).folder
    for topic, entry in zip(topics_of(folder), load_pool(folder)):
        graded = [each.given for each in entry.variants]
        (question,) = islice(fresh_questions(FAMILIES[topic.id], graded, Random(0)), 1)
        drill, solution = next(topic.drills(Random(0))), solved(question)
        tries = [", ".join(c) for n in (1, 2, 3) for c in combinations(question.letters, n)]
        if question.form.kind == "number":
            values = [solution.answer, *(each.answer for each in solution.distractors)]
            tries = [f"{value + off:.4f}" for value in values for off in (0, 0.004, -0.02, 1)]
        for typed in tries:
            try:
                mark(question, typed)
            except Failure:
                assert drill.mark(typed).status != "right", (topic.id, typed)
            else:
                assert drill.mark(typed).status == "right", (topic.id, typed)

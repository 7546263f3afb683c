"""The quizzes' answers against oracles that share no code with the course, and known values."""

from collections import deque
from inspect import signature
from itertools import islice, product
from random import Random

import pytest

from searchkit.quiz import Question, load_pool
from searchvault.quiz.drills import fresh_questions
from searchvault.quiz.families import FAMILIES, QUIZZES
from searchvault.quiz.marking import mark, solved
from searchvault.quiz.pools import EXERCISES
from tests.course.oracles.quiz import ORACLES

POOLS = {entry.form.family: entry for quiz in QUIZZES for entry in load_pool(EXERCISES / quiz)}


def answer(family, **given):
    return FAMILIES[family].solve(**given).answer


def variants(family):
    return [(each.given, answer(family, **each.given)) for each in POOLS[family].variants]


def expect_agreement(question):
    """The course's answer is the oracle's, and the oracle's earns the point when it is typed in."""
    oracle, claimed = ORACLES[question.form.family], solved(question).answer
    letters = {question.label(key): letter for letter, key in question.letters.items()}
    options = {"options": list(letters)} if "options" in signature(oracle).parameters else {}
    right = oracle(**question.variant.given, **options)
    if question.form.kind == "number":
        places = question.form.places
        assert claimed == (pytest.approx(float(right), rel=1e-9) if places else right)
        mark(question, float(round(right, places)) if places else right)
    elif question.form.kind == "one":
        assert question.label(claimed) == right
        mark(question, letters[right])
    else:
        assert set(map(question.label, claimed)) == right
        mark(question, sorted(letters[option] for option in right))


def test_every_family_has_an_oracle():
    assert set(ORACLES) == set(FAMILIES) == set(POOLS)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_whole_pool_and_new_questions_agree_with_the_oracle(family):
    name, form, shipped = POOLS[family]
    assert len(shipped) == FAMILIES[family].pool_size
    for variant in shipped:
        expect_agreement(Question(name, form, variant))
    for question in islice(fresh_questions(FAMILIES[family], [], Random(1)), 3):
        expect_agreement(question)


@pytest.mark.parametrize(
    ("family", "given", "known"),
    [
        ("tree_size", {"b": 10, "d": 5}, 111_111),
        ("bfs_generated", {"b": 10, "d": 5}, 111_110),
        ("ids_generated", {"b": 10, "d": 5}, 123_450),
        ("effective_branching", {"effective": 2, "d": 4}, 30),
        ("heuristic_tradeoff", {"node": 10, "old": 1, "new": 100, "fewer": 2}, 5.45),
        ("heuristic_tradeoff", {"node": 10, "old": 1, "new": 2, "fewer": 2}, 0.55),
        ("acceptance", {"now": 5, "proposed": 7, "temperature": 10}, 0.819),
        ("acceptance", {"now": 5, "proposed": 7, "temperature": 1}, 0.135),
        ("acceptance", {"now": 5, "proposed": 7, "temperature": 0.5}, 0.018),
        ("restarts", {"p": 0.14, "success": 4, "failure": 3}, 22.429),
    ],
)
def test_known_values(family, given, known):
    assert answer(family, **given) == pytest.approx(known, abs=5e-4)


def test_the_known_crossover():
    working = FAMILIES["crossover"].solve("64751517", "64278273", 4).working
    assert [line.split()[-1] for line in working.splitlines()] == ["64758273", "64271517"]


@pytest.mark.parametrize(("b", "d"), [(3, 4), (4, 3), (5, 2)])
def test_counts_agree_with_a_search_that_is_run(b, d):
    goal, generated, queue = (b - 1,) * d, [], deque([()])
    while (node := queue.popleft()) != goal:
        children = [(*node, index) for index in range(b)]
        generated += children
        queue += children
    early = generated.index(goal) + 1
    passes = [sum(len(node) <= limit for node in generated) for limit in range(d + 1)]
    assert answer("tree_size", b=b, d=d) == 1 + early
    assert answer("bfs_generated", b=b, d=d) == early
    assert answer("late_goal_test", b=b, d=d) == len(generated) - early
    assert answer("ids_generated", b=b, d=d) == sum(passes)
    assert answer("bidirectional_generated", b=b, d=2 * d) == 2 * early


def test_cooling_does_not_depend_on_rounding_along_the_way():
    for (given, count), places in product(variants("cooling"), (3, 15)):
        temperature, coolings = given["start"], 0
        while temperature >= given["floor"]:
            temperature, coolings = round(temperature * given["factor"], places), coolings + 1
        assert coolings == count


@pytest.mark.parametrize(
    ("tree", "costs", "wanted", "room", "limit", "sure"),
    [
        ("infinite", "varied", "cheapest", "ample", 12, {"ucs"}),
        ("infinite", "equal", "cheapest", "tight", 12, {"ids"}),
        ("infinite", "varied", "shortest", "ample", 12, {"bfs", "ids"}),
        ("infinite", "varied", "any", "tight", 12, {"ids", "dls"}),
        ("finite", "varied", "any", "tight", 6, {"dfs", "ids"}),
    ],
)
def test_choosing_a_strategy(tree, costs, wanted, room, limit, sure):
    given = {"tree": tree, "costs": costs, "wanted": wanted, "room": room, "limit": limit}
    assert answer("choose_strategy", b=10, d=9, **given) == sure

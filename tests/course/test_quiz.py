"""The quizzes' pools, papers and marking."""

import json
import re
from collections import Counter
from itertools import combinations, islice
from random import Random

import pytest

from grader.i18n import language
from searchkit.answers import Blank, Unreadable
from searchkit.quiz import Question, load_pool, paper
from searchvault.quiz.drills import fresh_questions
from searchvault.quiz.families import FAMILIES, QUIZZES
from searchvault.quiz.marking import WrongAnswer, mark, right_answer, solved
from searchvault.quiz.pools import EXERCISES, spec_text
from searchvault.quiz.sheets import answer_to, sheet
from tests.support.course import graded, shared_grader

POOLS = {entry.form.family: entry for quiz in QUIZZES for entry in load_pool(EXERCISES / quiz)}
STALE = "Rewrite the pools: see exercises/searchvault/quiz/__init__.py."


def pool(family):
    name, form, variants = POOLS[family]
    return [Question(name, form, variant) for variant in variants]


def of_kind(kind):
    return [family.id for family in FAMILIES.values() if family.kind == kind]


def credit(question, value):
    try:
        mark(question, value)
    except WrongAnswer as wrong:
        return wrong.credit
    return 1


@pytest.mark.parametrize("quiz", QUIZZES)
def test_the_shipped_files_match_the_families(quiz):
    forms = [entry.form for entry in load_pool(EXERCISES / quiz)]
    assert forms == [family.form for family in QUIZZES[quiz]], STALE
    assert (EXERCISES / quiz / "spec.json").read_text("utf-8") == spec_text(quiz), STALE


def test_the_statements_count_the_questions():
    assert {quiz: len(QUIZZES[quiz]) for quiz in QUIZZES} == {"concepts": 30, "search_costs": 11}
    assert len(FAMILIES) == 41


@pytest.mark.parametrize("quiz", QUIZZES)
def test_a_pool_ships_no_answer_and_no_explanation(quiz):
    text = (EXERCISES / quiz / "pool.json").read_text("utf-8")
    for entry in json.loads(text):
        assert set(entry) == {"name", "form", "fields", "variants"}
        wording = json.dumps(entry["form"])
        assert set(entry["fields"]) == set(re.findall(r"\{(\w+)\}", wording))
    assert not [family.id for family in QUIZZES[quiz] if str(family.rule) in text]


@pytest.mark.parametrize("family", FAMILIES)
def test_the_right_answer_passes_and_each_misconception_is_named(family):
    for question in pool(family):
        assert credit(question, answer_to(question)) == 1
        for distractor in solved(question).distractors:
            with pytest.raises(WrongAnswer) as caught:
                mark(question, typed := answer_to(question, distractor.mistake))
            if typed not in ("none", ", ".join(question.letters)):
                assert caught.value.mistake.id == distractor.mistake


@pytest.mark.parametrize("family", FAMILIES)
def test_every_variant_reads_whole_in_both_languages(family):
    for question in pool(family):
        english = question.text
        with language("fr"):
            french = question.text
            assert credit(question, right_answer(question).split(" ")[0]) > 0
        assert english != french
        assert not re.search(r"[{}\[\]]|None", english + french)


@pytest.mark.parametrize("family", FAMILIES)
def test_copying_a_neighbour_seldom_helps(family):
    questions = pool(family)
    assert len({question.text for question in questions}) == len(questions) >= 12
    typed = Counter(map(answer_to, questions))
    assert max(typed.values()) <= len(questions) / 2


def test_a_paper_follows_the_id_however_it_is_typed():
    folder = EXERCISES / "concepts"
    assert paper(folder, " Sample-001 ") == paper(folder, "sample-001")
    shared = [a == b for a, b in zip(paper(folder, "sample-001"), paper(folder, "sample-002"))]
    assert sum(shared) <= 5


@pytest.mark.parametrize("family", of_kind("one"))
def test_one_letter_earns_the_point_and_hedging_earns_nothing(family):
    for question in pool(family):
        assert sum(credit(question, letter) for letter in question.letters) == 1
        assert not any(credit(question, pair) for pair in combinations(question.letters, 2))


@pytest.mark.parametrize("family", of_kind("several"))
def test_one_set_of_letters_earns_the_point(family):
    question = pool(family)[0]
    letters = list(question.letters)
    sets = [list(each) for size in range(len(letters) + 1) for each in combinations(letters, size)]
    credits = [credit(question, each) for each in sets]
    assert credits.count(1) == 1
    assert credits[0] == credits[-1] == 0
    right = sets[credits.index(1)]
    assert credit(question, right[1:]) == pytest.approx(1 - 1 / len(right))


def test_a_decimal_may_be_rounded_either_way_but_no_further():
    name, form, (variant, *_others) = POOLS["acceptance"]
    given = {"now": 10, "proposed": 12, "temperature": 10}
    question = Question(name, form, variant._replace(given=given))
    for right in (0.819, 0.818, 0.81873, "0,819", (0, 819), "81.9 %", [0.819]):
        assert credit(question, right) == 1
    for wrong in (0.82, 0.817, -0.819, 10**100, float("inf")):
        assert credit(question, wrong) == 0


@pytest.mark.parametrize("value", [True, float("nan"), "about half", {1: 2}, [1, 2], b"12"])
@pytest.mark.parametrize("family", ["tree_size", "crossover", "consistency"])
def test_nonsense_is_unreadable(family, value):
    with pytest.raises(Unreadable) as caught:
        mark(pool(family)[0], value)
    assert not isinstance(caught.value, Blank)


@pytest.mark.parametrize("family", FAMILIES)
def test_practice_never_asks_a_graded_question(family):
    essence, asked = FAMILIES[family].essence, pool(family)
    givens = [question.variant.given for question in asked]
    count = 40 if family in {each.id for each in QUIZZES["search_costs"]} else 3
    for question in islice(fresh_questions(FAMILIES[family], givens, Random(0)), count):
        assert essence(question.variant.given) not in map(essence, givens)
        assert credit(question, answer_to(question)) == 1


def test_practice_does_not_replay_the_pool_from_the_pools_own_seed():
    givens = [question.variant.given for question in pool("manhattan")]
    family = FAMILIES["manhattan"]
    assert next(fresh_questions(family, [], Random(family.id))).variant.given in givens
    assert next(fresh_questions(family, givens, Random(family.id))).variant.given not in givens


def test_a_broken_or_missing_answer_costs_one_point():
    answers = sheet("search_costs", "sample-001")
    del answers["costs_2"]
    lines = [f"{name} = {value!r}" for name, value in answers.items()]
    grader = shared_grader("search_costs")
    result = grader.grade_cells(["costs_2 = 1 / 0", *lines], "homework.ipynb", "sample-001")
    assert (result.score, result.max_score) == (10, 11)


def test_a_wrong_answer_is_named_and_worked_through_in_french():
    (exercise,) = graded("concepts", "wrong_sign", "fr").exercises
    assert (exercise.score, exercise.mistakes) == (29, ["wrong_sign"])
    (diagnosis,) = exercise.diagnoses
    assert "mauvais signe" in diagnosis.title
    assert "Corrigé" in diagnosis.example.text
    assert all(diagnosis.example.expected not in check.message for check in exercise.checks)

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.sandbox.records import Opaque
from searchkit import answers
from searchkit.answers import Blank, Unreadable

STATES = "SABCDEFG"
OPTIONS = {"a": ["BFS", "en largeur"], "b": ["A*", "A étoile"], "c": ["depth-first"], "d": []}
seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1,92", 1.92),
        ((1, 92), 1.92),
        (" 1 188 ", 1188),
        ("1\u202f188,5", 1188.5),
        ("1,188.5", 1188.5),
        ("1.188,5", 1188.5),
        ("1,111,110", 1111110),
        ((1, 0, 0), 10**6),
        ("0,819", 0.819),
        ("1.917", 1.917),
        ("45 %", 0.45),
        ("1/4", 0.25),
        ("1½", 1.5),
        (Fraction(1, 4), 0.25),
        (np.float32(2.5), 2.5),
        (np.int64(7), 7),
        ("−2", -2),
        ("b* ≈ 1,92", 1.92),
        ("1,2 × 10⁶", 1.2e6),
        ("1e-3", 0.001),
        ("8^8", 8**8),
        ("12.", 12),
        ("∞", math.inf),
        ([3], 3),
    ],
)
def test_numbers(typed, meant):
    assert answers.read_number(typed, "x") == meant


@pytest.mark.parametrize(
    "typed",
    [True, math.nan, 10**400, "1/0", "1 2", "2 millions", "3 or 4", "1,2,3", [1, 2], "9^999"],
)
def test_what_is_not_one_number(typed):
    with pytest.raises(Unreadable, match="one number"):
        answers.read_number(typed, "x")


def test_a_worked_sum_is_read_as_its_result():
    assert answers.read_number("2 + 7+2 = 11", "x") == 11


def test_the_question_settles_an_ambiguous_comma():
    with pytest.raises(Unreadable, match=r"can mean 1\.188 or 1188"):
        answers.read_number("1,188", "x")
    assert answers.read_number("1,188", "x", whole=True) == 1188
    assert answers.read_number("1,188", "x", near=1000) == 1188
    assert answers.read_number("1,188", "x", near=2) == 1.188
    assert answers.read_number("45 %", "x", percent=True) == 45
    assert answers.read_numbers("8,9", "x", whole=True) == [8, 9]
    assert answers.read_numbers("1,5 ; 2,5", "x") == [1.5, 2.5]
    assert answers.read_numbers("1,1.5,2", "x") == [1, 1.5, 2]
    with pytest.raises(Unreadable, match="one number or two"):
        answers.read_numbers("8,9", "x")


@seeded
@given(st.integers(-(10**11), 10**11), st.sampled_from([",.", " ,", "\xa0,", ".,", "'.", "_."]))
def test_any_locale(cents, marks):
    typed = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert answers.read_number(typed, "x") == cents / 100


@seeded
@given(
    st.lists(st.integers(0, 99), min_size=1, max_size=6),
    st.sampled_from([",", ", ", " ", ";", "-", " - ", " → ", "->", " puis ", "\n"]),
)
def test_lists_of_whole_numbers(values, separator):
    assert answers.read_numbers(separator.join(map(str, values)), "x", whole=True) == values


@seeded
@given(
    st.lists(st.sampled_from(STATES), min_size=1, max_size=8),
    st.sampled_from(["", " ", "-", ", ", " → ", "->", "–", ";", " puis ", "\n", "\xa0"]),
    st.sampled_from([str.lower, str.upper, "[{}]".format, " {}. ".format, lambda text: [text]]),
)
def test_state_sequences(path, separator, dress):
    assert answers.read_states(dress(separator.join(path)), "x", STATES) == path
    assert answers.read_states(tuple(path), "x", STATES) == path
    assert answers.read_states(str(path), "x", STATES) == path


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("S X G", "'X' is not one of"),
        ({"S", "G"}, "no order"),
        ("G <- S", "backward"),
        (3, "quotes"),
    ],
)
def test_unreadable_sequences_name_the_cause(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        answers.read_states(typed, "x", STATES)


@seeded
@given(
    st.dictionaries(st.sampled_from(STATES), st.integers(0, 99), min_size=1),
    st.sampled_from(["{}:{}", "{}({})", "{}{}", "{} = {}", "({},{})", "({1}, {0})", "{} (f={})"]),
    st.sampled_from([" ", ",", ", ", " ; "]),
)
def test_states_with_values(frontier, form, separator):
    pairs = list(frontier.items())
    text = separator.join(form.format(*pair) for pair in pairs)
    for typed in (text, text.lower(), frontier, pairs, [pair[::-1] for pair in pairs]):
        assert answers.read_state_values(typed, "x", STATES) == pairs


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("B", "b"),
        (" (b) ", "b"),
        ("Réponse : b.", "b"),
        ("a*", "b"),
        ("A ETOILE", "b"),
        ("b) A*", "b"),
        ("Depth first", "c"),
        ("AC", "ac"),
        ("c et a", "ac"),
        (["a", "D"], "ad"),
        ("aucune", ""),
        ([], ""),
    ],
)
def test_choices(typed, meant):
    assert answers.read_choices(typed, "x", OPTIONS) == set(meant)


@pytest.mark.parametrize("typed", ["a or b", "e", "bad", "a) A*", 2, [], True])
def test_hedges_and_strangers_are_not_a_choice(typed):
    with pytest.raises(Unreadable, match="option"):
        answers.read_choice(typed, "x", OPTIONS)


@pytest.mark.parametrize("typed", ["(b) P, Q", "b)P,Q", "B: P, Q", "b. P, Q"])
def test_an_option_with_commas_may_be_copied_whole(typed):
    options = {"a": ["M, Q"], "b": ["P, Q"]}
    assert answers.read_choice(typed, "x", options) == "b"
    with pytest.raises(Unreadable):
        answers.read_choice(typed.replace("P", "M"), "x", options)


READERS = [
    answers.read_number,
    answers.read_numbers,
    lambda value, name: answers.read_choices(value, name, OPTIONS),
    lambda value, name: answers.read_states(value, name, STATES),
    lambda value, name: answers.read_state_values(value, name, STATES),
]


@pytest.mark.parametrize("blank", [None, "", " … ", "?", Opaque("ellipsis", "Ellipsis")])
def test_blanks(blank):
    for read in READERS:
        with pytest.raises(Blank, match="x has no answer"):
            read(blank, "x")


@settings(seeded, max_examples=150)
@given(
    st.recursive(
        st.none() | st.integers() | st.floats() | st.text("0123 ,.-/^e%²½٣AG:(", max_size=9),
        lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(), inner),
        max_leaves=4,
    )
)
def test_anything_is_read_or_refused_by_name(value):
    for read in READERS:
        try:
            read(value, "my_answer")
        except Unreadable as refusal:
            assert refusal.message.startswith("my_answer")

"""Copies among look-alikes are ranked first, and their lines are marked."""

import os
import subprocess
import sys
from random import Random

import pytest

from grader.similarity.code import CodeIndex, Document, Lines
from grader.similarity.code.corpus import MOST_CHARACTERS
from tests.benchmarks.copies import classes
from tests.benchmarks.copies.disguises import KINDS, disguised

ODD = """\
def astar(problem, h):
    ledger, shelves = {problem.start: [0, ()]}, {h(problem.start): [problem.start]}
    while any(shelves.values()):
        # lowest shelf first, like at the library
        state = shelves[min(k for k in shelves if shelves[k])].pop()
        if problem.is_goal(state):
            return ledger[state][1] + (state,)
        for child, cost in sorted(problem.successors(state)):
            price = round(ledger[state][0] + cost, 9)
            if price < ledger.setdefault(child, [1e99, ()])[0]:
                ledger[child][:] = price, ledger[state][1] + (state,)
                shelves.setdefault(price + h(child), []).append(child)
"""


def index_of(group, *others):
    documents = [Document(*each) for each in group.students.items()]
    others = [Document(classes.REFERENCE, group.reference), *others]
    return CodeIndex(documents, starter=group.starter, others=others)


def standing_out(index):
    return {frozenset(each[:2]) for each in index.rank() if each.weight >= index.notable}


def honest(size):
    return classes.of_searches(size, Random(7))


def test_each_kind_of_disguise_ranks_within_twice_the_number_of_copies():
    group = classes.planted(classes.of_searches, 40, 1, [(each, 5) for each in KINDS])
    top = {frozenset(each[:2]) for each in index_of(group).rank()[: 2 * len(KINDS)]}
    assert group.planted.keys() <= top


def test_nothing_stands_out_in_an_honest_class():
    index = index_of(honest(10))
    assert index.rank()
    assert not standing_out(index)


@pytest.mark.parametrize(("size", "members"), [(10, 5), (25, 10)])
def test_a_ring_does_not_hide_by_being_common(size, members):
    group = classes.with_ring(classes.of_searches, size, 2, members)
    top = {frozenset(each[:2]) for each in index_of(group).rank()[: 2 * len(group.planted)]}
    assert group.planted.keys() <= top


def test_a_lone_renamed_copy_of_the_reference_stands_out():
    group = classes.with_reference(classes.of_searches, 10, KINDS.index("renamed"), 5)
    index = index_of(group)
    assert standing_out(index) == group.planted.keys()
    assert index.rank()[0].second == classes.REFERENCE


def test_one_unusual_exercise_of_five_is_found_under_other_names():
    group = honest(30)
    group.students["s00003"][3] = ODD
    (group.students["s00020"][3],) = disguised([ODD], "padded", Random(0), group.asked)
    index = index_of(group)
    assert ("s00003", "s00020") in [each[:2] for each in index.rank()[:2]]


def test_matches_give_the_lines_on_each_side_and_the_rare_words():
    group = honest(10)
    group.students |= {"a": [ODD], "b": ["", "import math\n\n" + ODD.replace("price", "p")]}
    index = index_of(group)
    (match,) = index.matches("a", "b")
    assert (match.first, match.second) == ((Lines(0, 2, 12),), (Lines(1, 4, 14),))
    assert {"lowest shelf first like at the library", "ledger"} <= set(match.words)
    assert "price" not in match.words
    assert index.matches("b", "a")[0].first == match.second
    assert match.weight == index.weight("a", "b") == index.weight("b", "a")
    assert index.rank()[0] == ("a", "b", match.weight)


def test_the_starter_is_no_evidence_even_if_reformatted():
    documents = [
        Document(name, [ODD.replace(", ", gap)]) for name, gap in (("a", ","), ("b", ",  "))
    ]
    assert CodeIndex(documents).rank()[0].weight > 10
    assert CodeIndex(documents, starter=[ODD]).weight("a", "b") < 1


def test_others_are_not_paired_with_each_other_nor_an_author_with_themselves():
    others = [Document("old", [ODD], "ann"), Document("older", [ODD], "cy")]
    index = CodeIndex([Document("ann", [ODD], "ann")], others=others)
    assert [each[:2] for each in index.rank()] == [("ann", "older")]
    assert index.matches("ann", "old") == []


def test_many_identical_documents_give_a_few_pairs_each_and_all_meet_the_reference():
    documents = [Document(str(number), [ODD]) for number in range(150)]
    rest = [Document(f"blank{number}", []) for number in range(300)]
    pairs = CodeIndex(documents + rest, others=[Document("reference", [ODD])]).rank()
    assert len(pairs) < 20 * len(documents)
    assert sum(each.second == "reference" for each in pairs) == len(documents)


def test_no_documents_or_empty_ones_give_no_pairs():
    assert CodeIndex([]).rank() == []
    assert CodeIndex([Document("a", []), Document("b", ["", "\n"])]).rank() == []
    with pytest.raises(ValueError, match="same id"):
        CodeIndex([Document("a", [])], others=[Document("a", [])])


HOSTILE = {
    "brackets": "x = " + "(" * 5000,
    "sum": "x = " + "1 + " * 5000 + "1",
    "chained comparisons": "x = " + "a < (" * 60 + "a" + ") < a" * 60,
    "doubling": "def g(a):\n" + "    a = a + a\n" * 200 + "    return a",
    "nesting": "".join(" " * depth + "while x:\n" for depth in range(95)) + " " * 95 + "pass",
    "branches": "if a: pass\n" + "elif a: pass\n" * 400,
    "recursive helper": "def g(a):\n    return g(g(a)) + g(a)",
    "bytes": "x = '\0\ud800'\ry = 0x" + "f" * 5000,
    "data": "#" * 2 * MOST_CHARACTERS,
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_hostile_cell_hides_no_other(kind):
    index = CodeIndex([Document(name, [HOSTILE[kind], ODD]) for name in "ab"])
    assert index.rank()
    assert (Lines(1, 1, 12),) in [each.first for each in index.matches("a", "b")]


def test_the_ranking_depends_on_neither_hashes_nor_the_order_of_documents():
    documents = list(honest(6).students.items())
    script = (
        "from grader.similarity.code import *; "
        "print(CodeIndex(Document(*each) for each in eval(input())).rank())"
    )
    other = subprocess.check_output(
        [sys.executable, "-c", script],
        input=repr(documents[::-1]),
        env=os.environ | {"PYTHONHASHSEED": "12"},
        text=True,
    )
    assert other.strip() == repr(CodeIndex(Document(*each) for each in documents).rank()) != "[]"


def test_a_ring_weighs_about_as_much_as_one_pair_would():
    def weight(members):
        group = honest(12)
        group.students |= {f"ring{number}": [ODD] for number in range(members)}
        return index_of(group).weight("ring0", "ring1")

    assert weight(5) >= 0.9 * weight(2)


def test_the_code_of_a_lecture_is_one_source_and_hides_no_copy():
    group = honest(20)
    for number in range(10):
        group.students[f"s{number:05}"][3] = ODD
    group.students["copy"] = disguised(group.students["s00001"], "padded", Random(0), group.asked)
    index = index_of(group)
    assert standing_out(index) == {frozenset(("copy", "s00001"))}
    assert [len(each.holders) for each in index.sources()] == [11]


def test_a_renamed_copy_of_an_only_exercise_stands_out():
    group = classes.only(classes.of_searches, 3)(40, Random(7))
    group.students |= {"a": [ODD], "b": disguised([ODD], "cluttered", Random(0), group.asked)}
    index = index_of(group)
    assert frozenset("ab") in standing_out(index)
    assert index.rank()[0][:2] == ("a", "b")

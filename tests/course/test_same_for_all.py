"""No verdict on a path search depends on who the student is."""

from random import Random

import pytest

from grader.checking import Failure
from searchvault.search import fairness
from tests.support.course import SEARCHES, source
from tests.support.searches import InProcess, checks_of


def failed(exercise_id, code):
    """The hidden checks that the code fails."""
    names = []
    for name, check in checks_of(exercise_id, "hidden_checks").items():
        try:
            check(InProcess(code), Random(name))
        except Failure:
            names.append(name.removeprefix("test_"))
    return names


def shape(case):
    """All that a search can tell about a case, but for how its states are spelt."""
    problem = case.problem
    rank = {state: index for index, state in enumerate(sorted(problem.states))}
    steps = [
        (
            rank[s],
            problem.h(s),
            problem.is_goal(s),
            [(rank[c], k) for c, k in problem.successors(s)],
        )
        for s in problem.states
    ]
    return type(case), case.parameters, rank[problem.start], steps


@pytest.mark.parametrize("exercise_id", SEARCHES)
def test_two_students_get_the_same_cases_under_other_names(exercise_id, monkeypatch):
    one, other = [], []
    monkeypatch.setattr(fairness, "expect", list.extend)
    for check in checks_of(exercise_id, "hidden_checks").values():
        check(one, Random(1))
        check(other, Random(2))
    assert len(one) > 15
    assert list(map(shape, one)) == list(map(shape, other))
    assert one[0].problem.start != other[0].problem.start


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("solution", "len(tree) > memory"),
        ("one_remembered_value", "len(tree) > memory"),
        ("russell", "used == memory"),
        ("slots_from_the_root", "len(tree) == memory"),
        ("keeps_its_lists", "len(tree) >= memory"),
    ],
)
def test_an_sma_star_of_any_style_may_not_hold_one_node_more(name, limit):
    code = source("sma_star", name)
    assert failed("sma_star", code) == []
    assert "stays_within_memory" in failed("sma_star", code.replace(limit, f"{limit} + 1"))


@pytest.mark.parametrize("name", ["stale_keys", "stale_keys__fresh_test"])
def test_an_ara_star_with_old_keys_fails_the_check_about_keys(name):
    assert "recomputes_keys" in failed("ara_star", source("ara_star", name))


def test_an_ara_star_that_starts_again_is_not_also_charged_for_its_keys():
    assert "recomputes_keys" not in failed("ara_star", source("ara_star", "restarts_each_weight"))


@pytest.mark.parametrize("side", [0, 1])
def test_one_table_of_costs_cannot_serve_both_sides(side):
    code, both = source("bidirectional", "settled_on_both_sides"), "routes[0][state][0] + routes[1]"
    meets = code.replace(both, f"routes[{side}][state][0] + routes[{side}]")
    relaxes = code.replace("< routes[side][child][0]", f"< routes[{side}].get(child, [1e99])[0]")
    assert "best_meeting" in failed("bidirectional", meets)
    assert "keeps_the_best_route" in failed("bidirectional", relaxes)


def test_handing_over_all_pairs_at_the_end_hides_no_second_expansion():
    code = source("ara_star", "reopens_within_round")
    listed = "ara_star = lambda *given, rounds=ara_star: list(rounds(*given))"
    assert "once_a_round" in failed("ara_star", f"{code}\n{listed}")

"""The arithmetic of a term, and who is who in it, on assignments held in memory."""

import itertools
import random
from datetime import timedelta
from fractions import Fraction

import pytest
from msgspec.structs import replace

from grader.classroom.gradebook import Attempt, Rules, Student
from grader.classroom.gradebook.book import StudentRecord
from grader.classroom.gradebook.records import Override, Publication
from grader.classroom.people import Person
from grader.classroom.policy import Policy
from grader.classroom.term.assignments import Assignment
from grader.classroom.term.choosing import best_plan
from grader.classroom.term.matching import match_students
from grader.classroom.term.scheme import Category, Drop, Scheme, read_scheme
from grader.classroom.term.totals import standing_of
from grader.errors import GraderError
from tests.support.term import DUE, LATE_POLICY, Work, outline_of

BEST = replace(LATE_POLICY, counts="best")


def record(student, *work, overrides=(), extension=None):
    attempts = [
        Attempt(n, student.key, str(n), n, "", "", each.time, False, "", "", each.summary(10))
        for n, each in enumerate(work, 1)
    ]
    return StudentRecord(student, attempts, [], overrides, extension)


def assignment(name, records, policy=LATE_POLICY, lti=False, publication=None):
    return Assignment((name,), name, Rules(outline_of(name, 10), policy, publication), records, lti)


def standings(assignments, days=0, roster=(), same=(), so_far=False, **options):
    scheme = read_scheme(assignments, **options)
    members = match_students(assignments, roster, same)
    return [standing_of(each, assignments, scheme, days, so_far=so_far) for each in members]


def alone(*work, policy=LATE_POLICY, days=3, publication=None, so_far=False, **decided):
    records = [record(Student("s1"), *work, **decided)]
    hw = assignment("hw", records, policy, publication=publication)
    return standings([hw], days, so_far=so_far)[0]


def by_brute_force(scheme, shares, days):
    """Every allowed choice, as what it keeps, with its total."""
    pools = [(d.among & shares.keys(), d.count) for c in scheme.categories for d in c.drops]
    droppable = {index for among, _ in pools for index in among}
    for choice in itertools.product(*([*shares[i], *[None] * (i in droppable)] for i in shares)):
        kept = {index: spent for index, spent in zip(shares, choice) if spent is not None}
        if sum(kept.values()) > days or any(
            among and len(among - kept.keys()) > min(count, len(among) - 1)
            for among, count in pools
        ):
            continue
        earned = {index: shares[index][spent] for index, spent in kept.items()}
        averages = [
            (each.weight, sum(w * earned[i] for i, w in weights.items()) / sum(weights.values()))
            for each in scheme.categories
            if (weights := {i: w for i, w in each.weights.items() if i in kept})
        ]
        if averages:
            total = 100 * sum(w * mean for w, mean in averages) / sum(w for w, _ in averages)
            yield kept, total + sum(p * earned.get(i, 0) for i, p in scheme.extra_credit.items())


def random_term(rng):
    indexes = list(range(rng.randint(2, 6)))
    extra = {indexes.pop(): Fraction(rng.randint(1, 20))} if rng.random() < 0.3 else {}
    cut = rng.choice([len(indexes), rng.randint(1, len(indexes))])
    categories = []
    for members in filter(None, (indexes[:cut], indexes[cut:])):
        weights = {index: Fraction(rng.choice([1, 1, 3, 10, 50]), 2) for index in members}
        cut = rng.choice([len(members), rng.randint(1, len(members))])
        pools = filter(None, (members[:cut], members[cut:]))
        drops = tuple(Drop(frozenset(pool), rng.randint(0, 2)) for pool in pools)
        categories.append(Category("", Fraction(rng.randint(1, 5)), weights, drops))
    shares = {}
    for index in (each for each in [*indexes, *extra] if rng.random() < 0.9):
        days = [0, *sorted(rng.sample(range(1, 5), rng.randint(0, 2)))]
        # Few values, so that there are many ties.
        earned = sorted(rng.sample(range(7), len(days)))
        shares[index] = {spent: Fraction(each, 6) for spent, each in zip(days, earned)}
    return Scheme(categories, extra), shares, rng.randint(0, 5)


def test_the_plan_is_the_best_that_brute_force_finds_with_the_fewest_days():
    rng = random.Random(16)
    for _ in range(400):
        scheme, shares, days = random_term(rng)
        plan, choices = best_plan(scheme, shares, days), list(by_brute_force(scheme, shares, days))
        assert (plan is None) == (not choices)
        if plan:
            assert (plan.kept, plan.value) in choices
            assert (plan.value, -plan.days) == max((t, -sum(k.values())) for k, t in choices)


@pytest.mark.parametrize(
    ("work", "options", "total", "days"),
    [
        ([Work(10, 1.5)], {}, 100, 2),
        ([Work(10, 5)], {}, 60, 3),
        ([Work(0, 2)], {}, 0, 0),
        ([Work(10, 2)], {"policy": Policy(DUE)}, 100, 0),
        ([Work(10, 0.01)], {"policy": replace(LATE_POLICY, grace_minutes=15)}, 100, 0),
        ([Work(10, 1.01)], {"policy": replace(LATE_POLICY, grace_minutes=15)}, 100, 1),
        ([Work(10, 9)], {"policy": replace(LATE_POLICY, cap_percent=40)}, 60, 0),
        ([Work(10, 5)], {"extension": DUE + timedelta(days=4)}, 100, 1),
        ([Work(10, 2)], {"overrides": [Override("", 5, 10, "Agreed", "1")]}, 50, 0),
        ([Work(2, 2)], {"overrides": [Override("task", 5, 10, "Agreed", "1")]}, 50, 2),
        ([Work(7), Work(9, 2)], {"policy": BEST}, 90, 2),
        ([Work(7), Work(8, 2)], {"policy": BEST, "days": 1}, 70, 0),
        ([Work(9), Work(7, 2)], {"policy": BEST}, 90, 0),
        ([Work(9), Work(7, 2)], {}, 70, 2),
        ([Work(9), Work(status="unreadable", late=1)], {}, 90, 0),
    ],
)
def test_slip_days_follow_the_runs_own_policy(work, options, total, days):
    standing = alone(*work, **options)
    assert (standing.total, standing.plan.days, standing.status) == (total, days, "final")


@pytest.mark.parametrize(
    ("work", "options", "question", "so_far"),
    [
        ([Work(8, flags=("id_mismatch",))], {}, "held (the file gives another id)", None),
        ([Work(status="error")], {}, "the grader failed", None),
        ([Work(status="unreadable")], {}, "unreadable", None),
        ([Work(status="pending")], {}, "not graded yet", None),
        ([Work(4), Work(status="pending")], {}, "not graded yet", 40),
        ([Work(4), Work(status="error")], {}, "the grader failed", 40),
        ([Work(8, prose="text")], {}, "written answers to mark (1)", 80),
        ([], {"extension": DUE.replace(year=2999)}, "not due until 2999", None),
        ([Work(7), Work(9, 2, prose="new")], {"policy": BEST}, "attempt 2 count", 90),
    ],
)
def test_what_is_undecided_is_never_a_zero(work, options, question, so_far):
    standing = alone(*work, **options)
    assert (standing.total, standing.status) == (None, "undecided")
    assert question in standing.to_decide[0]
    assert alone(*work, **options, so_far=True).total == so_far


def test_a_slip_day_does_not_release_work_that_followed_the_answers():
    work = [Work(7, prose="old"), Work(10, 2)]
    options = {"policy": BEST, "publication": Publication(DUE, last_attempt=1), "so_far": True}
    standing = alone(*work, **options)
    assert (standing.total, standing.plan.days, standing.status) == (70, 0, "so far")


def known(key, name="", score=10, claim="", student_id="", **ids):
    student = Student(
        key, name, student_id or ids.get("student", ""), ids.get("email", ""), "", ids
    )
    return record(student, *[Work(score, claim=claim)] * (score is not None))


def totals(*lists, lti=(), **options):
    runs = [assignment(f"hw{n}", each, lti=n in lti) for n, each in enumerate(lists, 1)]
    return {each.member.student.label: each.total for each in standings(runs, **options)}


def test_ids_of_any_kind_and_unique_names_link_runs_in_any_order():
    lists = [
        [known("71", "zoeemile", 2, lms="71"), known("72", "other", 2, lms="72")],
        [known("7", "", 4, any="7"), known("bo", "", 4, any="bo")],
        [
            known("1", "Zoe, Emile", 6, participant="1"),
            known("2", "Bo Other", 6, email="BO@x.test"),
        ],
        [
            known("a", "Émile Zoé", 8, student="007", lms="71", roster="007"),
            known("b", "Bo Other", 0, student="008", lms="72", email="bo@x.test", roster="008"),
        ],
    ]
    for order in itertools.permutations(lists):
        assert totals(*order) == {"007": 50, "008": 30}


def test_namesakes_are_never_merged_and_never_given_a_zero_on_a_guess():
    both = [known(key, "Alex Roy", 10, student=key, roster=key) for key in ("s1", "s2")]
    unsure = [known("77", "Alex Roy", 6, lms="77")]
    assert totals(both, unsure) == {"s1": None, "s2": None, "77": None}
    assert totals(both, unsure, same=["77=s2"]) == {"s1": 50, "s2": 80}
    assert totals(both, [known("77", "Alex Roy", 6, "S2", lms="77")]) == {"s1": 50, "s2": 80}
    with pytest.raises(GraderError, match="both have a grade in hw1"):
        totals(both, unsure, same=["s1=s2"])

    # The run had a roster too, and could not place the work either.
    empty = [known(key, "Alex Roy", None, student=key, roster=key) for key in ("s1", "s2")]
    assert totals(both, empty + unsure) == {"s1": None, "s2": None, "77": None}
    assert totals(both, empty + unsure, same=["77=s2"]) == {"s1": 50, "s2": 80}
    roster = [Person("Alex Roy", {"student": f"s{n}", "lms": f"7{n + 5}"}) for n in (1, 2)]
    assert totals(both, empty + unsure, roster=roster) == {"s1": 50, "s2": 80}


@pytest.mark.parametrize(("kind", "total"), [("student", 50), ("lms", 50), ("email", None)])
def test_one_name_with_two_ids_is_two_rows(kind, total):
    """An address can change, so two addresses leave a doubt."""
    classmate = known("c", "Sam Lee", **{kind: "c"})
    lists = [[known(key, "Alex Roy", **{kind: key}), classmate] for key in ("a", "b")]
    assert totals(*lists) == {"a": total, "b": total, "c": 100}


def test_work_under_part_of_a_name_or_a_mistyped_id_is_a_question():
    people = {"s101": "Ada Quill", "s102": "Bo Other", "s103": "Sam Lee", "s104": "Kim Roy"}
    first = [known(key, name, student=key, roster=key) for key, name in people.items()]
    second = [known("ada", any="ada"), known("s120", claim="s102", any="s120"), first[2]]
    found = totals(first, second)
    assert [found[key] for key in people] == [None, None, 100, 50]
    found = totals(first, second, same=["ada=Ada Quill", "s102=s120"])
    assert found == {"s101": 100, "s102": 100, "s103": 100, "s104": 50}


def test_a_student_is_called_by_the_schools_id_where_any_run_has_it():
    lists = (
        [known("71", "Sam Lee", lms="71", email="s@x.test")],
        [known("s1", "Lee, Sam", student="s1")],
    )
    assert totals(*lists) == {"s1": 100}


def test_runs_with_no_id_in_common_give_no_zeros():
    lists = [[known(f"{prefix}{n}", any=f"{prefix}{n}") for n in range(3)] for prefix in "ab"]
    assert set(totals(*lists).values()) == {None}


def test_a_groups_work_reaches_the_members_in_the_roster():
    roster = [Person("", {"student": f"s{n}"}, group) for n, group in enumerate(["Équipe 1"] * 2)]
    lists = [known("equipe1", score=6, any="equipe1")], [known("s0", student="s0")]
    assert totals(*lists, roster=roster) == {"s0": 80, "s1": 30}


def test_the_services_students_are_matched_by_their_lti_id():
    def launched(sub, name, score, student_id="", email=""):
        return record(Student(sub, name, student_id or sub, email), Work(score))

    first = [launched("41", "Alex Roy", 2), launched("42", "Alex Roy", 4), launched("43", "", 6)]
    second = [launched("43", "", 8), launched("42", "Alex Roy", 10)]
    assert totals(first, second, lti={1, 2}) == {"41": 10, "42": 70, "43": 70}

    served = [launched("41", "Ada Quill", 2, email="ada@x.test"), launched("42", "B", 4, "s2")]
    local = [
        known("s1", "", 10, student="s1", email="Ada@x.test", roster="s1"),
        known("s2", "", 10, student="s2", roster="s2"),
        known("41", "Sam Lee", 10, student="41", roster="41"),
    ]
    assert totals(served, local, lti={1}) == {"s1": 60, "s2": 70, "41": 50}


def test_weights_are_rescaled_and_extra_credit_only_adds():
    excused = [Override("", None, 10, "Ill")]
    one, two = Student("s1", student_id="s1"), Student("s2", student_id="s2")
    runs = [
        assignment("hw1", [record(one, Work(10)), record(two, overrides=excused)]),
        assignment("hw2", [record(one, Work(10)), record(two, Work(5))]),
        assignment("exam", [record(one, Work(10)), record(two, Work(10))]),
        assignment("contest", [record(one, Work(5)), record(two)]),
    ]
    weights = ["hw1=1", "HW2/=1", "exam=3,0"]
    found = standings(runs, weights=weights, extra_credit=["contest=4"])
    assert [(each.total, each.zeros) for each in found] == [(102, []), (87.5, [])]
    found = standings(runs, weights=["hw1,hw2=50%", "exam=50%"], extra_credit=["contest=4"])
    assert [each.total for each in found] == [102, 75]

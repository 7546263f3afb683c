"""The search for a slip on an instructor's own exercise, which does nothing to help it."""

import json
import shutil

import pytest

from grader.course import Course
from grader.errors import GraderError
from grader.grading import Grader
from grader.report import disclose

REFERENCE = """
def ordered(values):
    result = []
    for value in values:
        at = 0
        while at < len(result) and result[at] < value:
            at += 1
        result.insert(at, value)
    return result

def is_odd(number):
    return number % 2 == 1

lucky = 7
"""
CHECKS = """
from grader.checking import check

@check(points=6)
def test_ordered(student, rng):
    "Sorts."
    lists = [[], *(rng.sample(range(50), 6) for _ in range(5)), [1]]
    assert [student.call("ordered", each) for each in lists] == list(map(sorted, lists))

@check(points=2)
def test_odd(student, rng):
    "Tells odd from even."
    for number in rng.sample(range(1000), 24):
        assert student.call("is_odd", number) is (number % 2 == 1)

@check(points=2)
def test_lucky(student):
    "Has the lucky number."
    assert student.value("lucky") == 7
"""
BUBBLE = """def ordered(values):
    values = list(values)
    for end in range(len(values), 1, -1):
        for at in range(1, end):
            if values[at - 1] > values[at]:
                values[at - 1], values[at] = values[at], values[at - 1]
    return values
"""
ODD = "def is_odd(number):\n    return number % 2 != 0\n"
SLIP = BUBBLE.replace("range(1, end)", "range(2, end)")


def make_course(root, shares):
    def answer(name, **more):
        return {"name": name, "summary": {"en": "Do it."}, "kind": "function", **more}

    answers = [answer("ordered", parameters=["values"]), answer("is_odd", parameters=["number"])]
    common = {"format": 1, "title": {"en": "Mine"}}
    spec = {"id": "mine", "points": 10, "answers": [*answers, answer("lucky", kind="value")]}
    files = {
        "exercises/course.json": json.dumps(common | {"secret": "a secret for these tests"}),
        "exercises/assignments/week.json": json.dumps(
            common | {"exercises": [{"id": "mine"}]} | ({"shares": shares} if shares else {})
        ),
        "exercises/mine/spec.json": json.dumps(common | spec),
        "exercises/mine/statement.en.md": "Do it.",
        "exercises/mine/hidden_checks.py": CHECKS,
        "reference/mine/solution.py": REFERENCE,
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return Course(root)


def grader_of(course):
    return Grader(course, course.select(), allow_unconfined=True)


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    with grader_of(make_course(tmp_path_factory.mktemp("course"), {"slip": 0.5})) as opened:
        yield opened


def graded(grader, *cells):
    result = grader.grade_cells(cells, "homework.ipynb", "sample")
    assert not result.staff_notes
    return result.exercises[0]


def lines(judged):
    return [(each.cell, each.line, each.verified) for each in judged.suspects]


def test_a_course_gets_the_line_but_keeps_its_scores_until_it_sets_a_share(tmp_path):
    with grader_of(make_course(tmp_path, None)) as grader:
        judged = graded(grader, SLIP, ODD, "lucky = 7")
    assert (lines(judged), judged.score, judged.adjustment) == ([(1, 4, True)], 4, None)


def test_the_credit_tells_nothing_of_an_answer_that_could_be_guessed(grader):
    right, wrong = (graded(grader, SLIP, ODD, f"lucky = {guess}") for guess in (7, 6))
    assert (right.score, wrong.score) == (6, 4)
    assert (right.suspects, right.adjustment) == (wrong.suspects, wrong.adjustment)


def test_a_share_is_never_all(tmp_path):
    with grader_of(make_course(tmp_path / "nearly", {"slip": 0.99999})) as grader:
        assert graded(grader, SLIP, ODD, "lucky = 7").score == 9.99
    with pytest.raises(GraderError, match="shares"):
        make_course(tmp_path / "all", {"slip": 1}).select()


@pytest.mark.parametrize(
    "code",
    [
        "def ordered(values):\n    return values",
        "def ordered(values):\n    out = list(values)\n    copy = out[:]\n    return copy",
        "def ordered(values):\n    out = list(values)\n    for at in range(len(out)):\n"
        "        if at > 0 and out[at] == out[at - 1]:\n            at += 1\n    return out",
    ],
)
def test_an_edit_that_supplies_the_answer_earns_nothing(grader, code):
    """Each passes with `sorted` around its result."""
    judged = graded(grader, code, ODD)
    assert (judged.score, judged.adjustment) == (2, None)


def test_a_function_that_is_not_written_leaves_the_other_its_line(grader):
    judged = graded(grader, SLIP)
    assert (lines(judged), judged.score) == ([(1, 4, False)], 0)


def test_code_cannot_learn_the_answers_from_the_trials(grader):
    """It changes its last guess whenever a check starts again, and keeps what it has learnt."""
    guesser = """
import json, mmap
memory = globals().get("memory") or mmap.mmap(-1, 4096)
def is_odd(number):
    known = json.loads(memory[:].rstrip(b"\\0") or "[]")
    asked = [each[0] for each in known]
    if known and number == asked[0]:
        known[-1][1] = not known[-1][1]
    if number not in asked:
        known.append([number, True])
    memory[:] = json.dumps(known).encode().ljust(4096, b"\\0")
    return dict(known)[number]
"""
    judged = graded(grader, BUBBLE, guesser)
    assert judged.adjustment is None
    assert all("%" in each.edit for each in judged.suspects if each.verified)


@pytest.mark.parametrize("accident", ["input()", "__import__('os')._exit(0)", "exit()"])
def test_edits_that_end_the_process_do_not_end_the_search(grader, accident):
    code = SLIP.replace(
        "    return values", f"    if len(values) > 99:\n        {accident}\n    return values"
    )
    assert lines(graded(grader, code, ODD)) == [(1, 4, True)]


@pytest.mark.parametrize(
    "padding",
    [
        f"    table = {list(range(5000))}\n",
        "".join(f"    name{n} = {n}\n" for n in range(400)),
        f"    deep = {'[' * 90}{']' * 90}\n    long = {' + '.join('1' * 900)}\n",
    ],
    ids=["long line", "many names", "deep"],
)
def test_very_large_code_is_graded_without_an_error(grader, padding):
    judged = graded(grader, SLIP.replace("    for end", padding + "    for end"), ODD)
    assert judged.score in (2, 4)


def test_an_error_in_the_search_keeps_the_checks_score_and_tells_staff(grader, monkeypatch):
    monkeypatch.setattr("grader.slips.mending.Mender.mend", lambda *_: 1 / 0)
    result = grader.grade_cells([SLIP, ODD], "homework.ipynb", "sample")
    assert (result.status, result.score) == ("graded", 2)
    assert "ZeroDivisionError" in result.staff_notes[0]
    assert not disclose(result, "full").staff_notes


def test_shares_and_right_solutions_are_in_the_fingerprint(tmp_path):
    def fingerprint(course):
        return course.fingerprint(course.select())

    course = make_course(tmp_path / "plain", None)
    found = {fingerprint(course), fingerprint(make_course(tmp_path / "half", {"slip": 0.5}))}
    shutil.rmtree(course.reference_dir)
    assert len({*found, fingerprint(course)}) == 3

"""Ten uploads of `review` must not beat ten blind guesses."""

import random
import re

import pytest

from searchkit.quiz import paper
from tests.service.harness import on_one_database, text_of
from tests.support.course import COURSE

pytestmark = on_one_database
STUDENT = "student-1"


@pytest.fixture(scope="module")
def course():
    return COURSE


def blind_guess(rng):
    """The handout shows each question's form and letters."""
    return {
        each.name: rng.randint(0, 30) if each.form.kind == "number" else rng.choice([*each.letters])
        for each in paper(COURSE.exercise("concepts").folder, STUDENT)
    }


def upload(site, answers):
    """Returns all that the student can then read: the report, their page, and the LMS's grade."""
    lines = [f"{name} = {value!r}" for name, value in {"STUDENT_ID": STUDENT, **answers}.items()]
    student = site.graded("\n".join(lines), assignment="review")
    site.deliver()
    overview = student.read()
    rank = re.search(r"Report (\d+)", overview)[1]
    scores = set(re.findall(r"([\d.]+) / 30", overview))
    return text_of(student.get(f"attempts/{rank}")), scores, site.lms.grades[STUDENT]


def test_after_the_first_look_nothing_tells_a_better_guess_from_a_worse(site):
    rng = random.Random(1)
    first_report, first_scores, first_grade = upload(site, blind_guess(rng))
    assert (
        "Expected" not in first_report and len(set(re.findall(r"concept_\d+", first_report))) <= 1
    )
    later, true_scores = [], []
    for _ in range(9):
        later.append(upload(site, blind_guess(rng)))
        [book] = site.store.classes()
        true_scores.append(book.grade(STUDENT).score)
    assert len(set(true_scores)) > 2
    assert all(seen == (later[0][0], first_scores, first_grade) for seen in later)

    student, staff = (site.visit(each, assignment="review") for each in (STUDENT, "staff-1"))
    assert student.csrf  # Their upload form stays open.
    seen, record = f"{first_grade[0]:g} / 30", staff.read(staff.page_of(STUDENT))
    assert true_scores[-1] != first_grade[0] and f"the student sees {seen}" in record
    assert f"Delivered {seen}" in record and f"Delivered {seen}" in staff.read("class/grades")
    staff.act("class/grades", "publish")
    site.deliver()
    assert site.lms.grades[STUDENT] == (true_scores[-1], 30)
    assert "Expected" in student.read("attempts/10")
    refused = student.upload("concept_1 = 1")
    assert refused.status_code == 403 and "answers are published" in text_of(refused)

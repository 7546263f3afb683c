import shutil

import pytest

from grader.classroom.gradebook import decisions
from tests.service.harness import on_one_database, text_of
from tests.service.test_api import Client
from tests.support.sorting import RUBRIC, SORTING, guessed, solved

HERE = {"assignment": "sorting"}
# These pick different lists.
ONE, TWO = "student-1", "student-2"


@pytest.fixture(scope="module")
def course():
    return SORTING


@pytest.fixture
def staff(site):
    return site.visit("staff-1", **HERE)


def test_a_classmates_file_is_not_sent_and_costs_no_attempt(site, staff):
    staff.configure(attempts="1")
    student = site.graded(solved(TWO), ONE, **HERE)
    site.deliver()
    assert site.lms.grades == {}
    assert f"Set STUDENT_ID to {ONE}" in student.read() and "no attempt used" in student.read()
    assert "Is it sorted?" not in student.read("attempts/1")
    assert f"3/14 for {ONE}, and 6/14 for {TWO}" in staff.read("class/held")
    site.graded(solved(ONE), ONE, **HERE)
    site.deliver()
    assert site.lms.grades == {ONE: (6, 14)}
    assert "No grade is held" in staff.read("class/held")


@pytest.mark.parametrize(("how", "score"), [("as_it_is", 3), ("as_declared", 6)])
def test_one_click_releases_a_grade(site, staff, how, score):
    site.graded(solved(TWO), ONE, **HERE)
    stale = staff.fields("class/held")
    site.graded(solved(TWO) + "\n# again", ONE, **HERE)
    assert "Nothing was released" in text_of(staff.post("class/held", **stale, how=how))
    form = staff.fields("class/held")
    assert f"went from held to {score}/14" in text_of(staff.post("class/held", **form, how=how))
    assert "Nothing changed" in text_of(staff.post("class/held", **form, how=how))
    other = site.visit("staff-2", **HERE)
    late = other.post("class/held", **form | {"csrf": other.csrf}, how="set_aside")
    assert late.status_code == 409 and f"is now {score}/14, last by Staff 1" in text_of(late)
    site.deliver()
    assert site.lms.grades == {ONE: (score, 14)}


@on_one_database
def test_the_blank_handout_spends_no_attempt_and_replaces_no_grade(site, staff):
    staff.configure(attempts="2")
    site.graded(solved(ONE), ONE, **HERE)
    student = site.graded("STUDENT_ID = ''\nafter_one_pass = []", ONE, **HERE)
    site.deliver()
    assert site.lms.grades == {ONE: (6, 14)}
    assert student.upload(solved(ONE)).status_code == 303


@on_one_database
def test_an_api_student_gets_one_look_and_holds(site):
    client = Client(site)

    def submit(source):
        id = client.submit(source, student=ONE, **HERE).json["id"]
        site.grade()
        return id

    held = client.get(submit(solved(TWO))).json
    assert (held["status"], held["score"], held["held"]) == ("held", None, ["id_mismatch"])
    assert client.get(submit(guessed(ONE, "after_one_pass[::-1]"))).json["score"] == 4
    right = submit(solved(ONE))
    assert client.get(right).json["score"] == 4 and RUBRIC not in client.get(right, "/result").text
    decisions.publish(site.store.find_class("api/portal/sorting"), by="admin")
    assert client.get(right).json["score"] == 6 and RUBRIC in client.get(right, "/result").text


@on_one_database
def test_health_says_when_a_disk_is_nearly_full(site, monkeypatch):
    assert site.app.test_client().get("/health").json["status"] == "ok"
    usage = shutil.disk_usage(".")._replace(free=10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage)
    response = site.app.test_client().get("/health")
    assert (response.status_code, response.json["status"]) == (503, "disk full")


@on_one_database
def test_a_regrade_request_tells_nothing_of_a_withheld_score(site, staff):
    site.graded(guessed(ONE, "after_one_pass[::-1]"), ONE, **HERE)
    student = site.graded(solved(ONE), ONE, **HERE)
    book = site.store.classes()[0]
    [exercise] = next(iter(book.grade(ONE).withheld.values()))
    student.act("work", "ask", exercise=exercise, question="Is it right now?")
    assert "Do not tell it" in staff.read("class/requests")
    form = staff.form("class/requests", "answer") | {"answer": "Wait and see."}
    assert "stays 6/14" in text_of(staff.post("class/requests", **form))
    page = student.read()
    assert "Wait and see." in page and "4 / 14" in page and "6 / 14" not in page

import threading
import time

import pytest

from grader.service import outbox
from grader.service.lti import client
from tests.service.harness import EXPLAINED, RIGHT, WRONG
from tests.service.platforms import Canvas, Moodle

HOUR = 3600


on_both_platforms = pytest.mark.parametrize(
    ("platform", "store"), [(Canvas, "postgresql"), (Moodle, "sqlite")], indirect=["store"]
)


@pytest.fixture
def either(open_site, platform):
    return open_site(platform)


def override(staff, score):
    staff.act(staff.page_of("student-1"), "override", score=score, reason="Appeal")


@on_both_platforms
def test_scores_within_one_second_all_count(either):
    either.graded(WRONG)
    staff = either.visit("staff-1")
    either.deliver(after=0)
    for score in (0, 1):
        override(staff, score)
        either.deliver(after=0)
    either.deliver()
    assert either.lms.grades == {"student-1": (1, 5)}


@on_both_platforms
def test_no_grade_is_cleared_or_zeroed(either):
    student = either.graded(RIGHT)
    either.deliver()
    student.upload(b"\0\xff", "homework.ipynb")
    either.visit("student-2").upload(b"\0\xff", "homework.ipynb")
    either.grade()
    staff = either.visit("staff-1")
    staff.act(staff.page_of("student-1"), "excuse", reason="Illness")
    either.deliver()
    assert (len(either.lms.posts), either.lms.grades) == (1, {"student-1": (3, 5)})
    assert "Withdrawn: 1" in staff.read("class/grades")


@on_both_platforms
def test_a_newer_grade_in_the_lms_is_left_alone(either):
    either.lms.stamps["student-1"] = time.time() + HOUR
    either.graded(WRONG)
    either.deliver()
    either.deliver(after=2 * HOUR)
    assert (len(either.lms.posts), either.lms.grades) == (1, {})
    assert "Superseded: 1" in either.visit("staff-1").read("class/grades")


@on_both_platforms
def test_a_refusal_is_shown_delays_nobody_and_can_be_sent_again(either):
    either.lms.outsiders.add("student-1")
    either.graded(RIGHT)
    either.graded(WRONG, "student-2")
    either.deliver()
    staff = either.visit("staff-1")
    assert either.lms.grades == {"student-2": (2, 5)}
    assert "Refused The LMS answered 4" in staff.read("class/grades?state=refused")
    either.lms.outsiders.clear()
    assert "sending: 1" in staff.act("class/grades", "resend")
    either.deliver()
    assert either.lms.grades["student-1"] == (3, 5)


@on_both_platforms
def test_an_outage_is_waited_out_and_only_the_newest_score_follows(either):
    lms = either.lms
    lms.token_troubles, lms.faults = [("Down", 503)], [("Down", 502), ("Down", 504)]
    either.graded(WRONG)
    for _ in range(3):
        either.deliver(after=HOUR)
    assert len(lms.posts) == 2 and lms.posts[0]["timestamp"] == lms.posts[1]["timestamp"]
    assert "Waiting The LMS answered 504" in either.visit("staff-1").read("class/grades")
    either.graded(RIGHT)
    either.deliver(after=HOUR)
    assert (len(lms.posts), lms.grades) == (3, {"student-1": (3, 5)})


@pytest.mark.parametrize(
    "status, headers", [(429, {}), (403, {"X-Rate-Limit-Remaining": "0.0"})], ids=["429", "403"]
)
def test_throttling_pauses_the_platform_for_as_long_as_it_asks(site, status, headers):
    site.lms.faults = [("Rate Limit Exceeded", status, {**headers, "Retry-After": "900"})]
    site.graded(RIGHT)
    site.graded(WRONG, "student-2")
    site.deliver()
    site.deliver(after=600)
    assert len(site.lms.posts) == 1
    site.deliver(after=600)
    assert (len(site.lms.grades), site.lms.attempts) == (2, 2)


def test_only_an_upload_spends_a_canvas_attempt_or_adds_a_comment(site):
    site.graded(EXPLAINED)
    site.deliver()
    staff = site.visit("staff-1")
    record = staff.page_of("student-1")
    staff.act(record, "regrade")
    site.grade()
    staff.act(record, "resend")
    site.deliver()
    override(staff, 1)
    site.deliver()
    assert (len(site.lms.posts), site.lms.attempts, len(site.lms.comments)) == (3, 1, 1)
    assert len({post["submission"]["submittedAt"] for post in site.lms.posts}) == 1
    site.graded(RIGHT)
    site.deliver()
    assert site.lms.attempts == 2


def test_a_score_whose_answer_timed_out_spends_one_attempt(site, monkeypatch):
    taken, given_up = threading.Event(), threading.Event()

    def slow(take):
        take()
        taken.set()
        given_up.wait(60)
        return {}

    site.graded(RIGHT, "student-2")
    site.deliver()
    site.graded(RIGHT)
    site.lms.faults = [slow]
    with monkeypatch.context() as patched:
        patched.setattr(client, "TIMEOUT_SECONDS", (60, 0.1))
        site.deliver()
    given_up.set()
    assert taken.wait(60)
    site.deliver(after=HOUR)
    assert (len(site.lms.posts), site.lms.attempts, site.service.outbox.length()) == (3, 2, 0)


def test_accepted_work_is_graded_even_when_canvas_has_no_attempt_left(site):
    site.lms.allowed_attempts = 0
    site.graded(RIGHT)
    site.deliver()
    assert site.lms.grades == {"student-1": (3, 5)}


def test_a_score_that_changes_on_its_way_is_followed_by_the_new_one(site):
    site.graded(WRONG)
    staff = site.visit("staff-1")
    site.lms.faults = [lambda take: override(staff, 3) or take()]
    site.deliver()
    site.deliver()
    assert [post["scoreGiven"] for post in site.lms.posts] == [2, 3]


def test_a_score_held_by_a_dead_server_goes_out_when_its_lease_ends(site):
    site.graded(RIGHT)
    site.clock.ahead += 2
    assert site.service.outbox.take(site.score_sender.platform.id)
    site.deliver()
    assert site.lms.posts == []
    site.deliver(after=outbox.LEASE_SECONDS)
    assert site.lms.grades == {"student-1": (3, 5)}


def test_an_access_token_is_reused_and_renewed_with_a_rotated_key(site):
    site.graded(WRONG)
    site.graded(WRONG, "student-2")
    site.deliver()
    assert len(site.lms.tokens) == 1
    site.lms.tokens.clear()
    site.service.keys.rotate(at_once=True)
    site.graded(RIGHT)
    site.deliver()
    assert site.lms.grades["student-1"] == (3, 5)

from concurrent.futures import Future

from grader.errors import GraderError
from grader.scoreless import scoreless_result
from grader.service import dispatch, queue
from grader.workers import Outcome
from tests.service.harness import RIGHT, WRONG


class BrokenWorkers:
    capacity = 1

    def submit(self, job):
        future = Future()
        future.set_exception(GraderError("No worker has this course."))
        return future


def test_an_error_of_ours_is_no_zero_and_spends_no_attempt(site, monkeypatch):
    monkeypatch.setattr(dispatch, "SECONDS_BETWEEN_TRIES", 0)
    student = site.visit()
    student.upload(RIGHT)
    site.grade(BrokenWorkers())
    site.deliver()
    assert "The grader failed no attempt used" in student.read()
    assert "This is not a zero" in student.read("attempts/1") and site.lms.posts == []
    site.visit("staff-1").act("class/grades", "regrade")
    site.grade()
    site.deliver()
    assert site.lms.grades == {"student-1": (3, 5)}


def test_a_result_that_the_machine_spoilt_is_tried_again(site, monkeypatch):
    class FullOnce:
        capacity = 1

        def submit(self, job):
            self.submit = site.workers.submit
            future = Future()
            future.set_result(Outcome.of(scoreless_result("en", 3, staff_notes=["No memory."])))
            return future

    monkeypatch.setattr(dispatch, "SECONDS_BETWEEN_TRIES", 0)
    student = site.visit()
    student.upload(RIGHT)
    site.grade(FullOnce())
    assert "The grader failed" not in student.read()
    assert "3 / " in student.read()


def test_a_regrade_that_fails_leaves_the_old_result(site, monkeypatch):
    monkeypatch.setattr(dispatch, "SECONDS_BETWEEN_TRIES", 0)
    student, staff = site.graded(RIGHT), site.visit("staff-1")
    staff.act("class/grades", "regrade")
    site.grade(BrokenWorkers())
    assert "3 / 5 counts" in student.read()
    assert "the old result stands" in staff.read(staff.page_of("student-1"))


def test_uploads_go_before_regrades_and_a_lost_lease_passes_on(site):
    student, waiting = site.graded(WRONG), site.service.queue
    site.visit("staff-1").act("class/grades", "regrade")
    student.upload(RIGHT)
    [upload], [regrade] = waiting.claim(1), waiting.claim(5)
    assert upload.attempt > regrade.attempt and waiting.claim(5) == []
    site.clock.ahead += queue.LEASE_SECONDS + 1
    [again] = waiting.claim(1)
    assert (waiting.finish(upload), waiting.finish(again)) == (False, True)

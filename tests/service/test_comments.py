"""Comments reach a student's report in the service, and nobody else's."""

from grader.classroom.explanation import comments_waiting
from grader.classroom.gradebook import decisions
from tests.service.harness import RIGHT, WRONG, on_one_database
from tests.service.platforms import CLAIM

ZERO = {"exercise": "largest", "mistake": "starts_from_zero"}


def comment_on_a_line(staff, text):
    path = staff.page_of("student-1") + "/attempts/1"
    form = {"attempt": staff.fields(f"{path}/work")["attempt"], "key": "a" * 32, "action": "save"}
    assert staff.post(f"{path}/comments", **form, file=0, line=2, comment=text).status_code == 200
    return f"{path}/comments", form


def test_comments_outlast_a_regrade_and_a_new_upload_and_stay_in_their_class(site):
    student = site.graded(WRONG, change={CLAIM + "launch_presentation": {"locale": "fr"}})
    staff, other = site.visit("staff-1"), site.visit("staff-1", course="2")
    path, form = comment_on_a_line(staff, "On a line.\0")
    staff.act("class/comments", "mistake", **ZERO, comment="For all.")
    staff.act("class/comments", "add", comment="In the bank.")
    key = staff.fields("class/comments")["key"]

    assert other.post(path, **form, file=0, line=1, comment="No.").status_code == 404
    assert other.post("class/comments", action="remove", key=key).status_code == 400
    assert other.post("class/comments", action="mistake", **ZERO, comment="No.").status_code == 400
    assert other.get("class/comments/bank").json == []
    assert "For all." not in other.read("class/comments")

    staff.act("class/grades", "regrade")
    student.upload(RIGHT)
    site.grade()
    first, second = student.read("attempts/1"), student.read("attempts/2")
    assert "Commentaire de correction For all." in first and "On a line." in first
    assert "Sur la tentative 1" in second and "On a line." in second and "For all." not in second
    assert "Staff 1" not in first + second


@on_one_database
def test_a_report_of_scores_does_not_even_count_a_mistakes_comment(site):
    student = site.graded(WRONG, assignment="exam")
    staff, [book] = site.visit("staff-1", assignment="exam"), site.store.classes()
    told = staff.act("class/comments", "mistake", **ZERO, comment="For all.")
    assert "once you publish" in told
    assert comments_waiting(book, next(book.grades())) is None
    comment_on_a_line(staff, "On a line.")
    report = student.read("attempts/1")
    assert "On a line." in report and "For all." not in report and "0 wins" not in report
    decisions.publish(book, by="staff")
    assert "For all." in student.read("attempts/1")
    assert comments_waiting(book, next(book.grades())) == (2, 1)

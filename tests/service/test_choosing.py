"""Staff change a link's assignment."""

from tests.service.harness import RIGHT, WRONG, Visitor, on_one_database, text_of


def change(staff, assignment):
    """Returns the visit that goes on, and what it was told."""
    response = staff.post("choose", **staff.form("choose", "change") | {"assignment": assignment})
    assert response.status_code == 200, text_of(response)
    return Visitor(staff.browser, response.request.path.removesuffix("choose")), text_of(response)


@on_one_database
def test_a_changed_assignment_keeps_the_old_work_and_sends_none_of_its_scores(site):
    student, staff = site.graded(RIGHT), site.visit("staff-1")
    site.deliver()
    site.graded(RIGHT, "student-2")
    staff.configure(deadline="2030-03-04T17:00", attempts="4")
    staff.act(staff.page_of("student-1"), "extend", deadline="2030-03-09T17:00", reason="Ill")
    assert "Students who have handed in: 2" in staff.read("choose")
    old_settings = staff.settings()

    moved, told = change(staff, "exam")
    assert "This link has Exam" in told and "clear them there" in told
    assert staff.post("class/settings", action="save", **old_settings).status_code == 401
    assert student.upload(RIGHT).status_code == 401
    site.deliver()
    assert site.lms.grades == {"student-1": (3, 5)}

    # Each launch still names the homework.
    assert "Your work on “Homework” is kept" in site.visit().read()
    assert "is kept" not in site.visit("student-3").read()
    page = site.graded(WRONG).read()
    assert "is kept" not in page
    assert "Exam" in page and "2030-03-09 17:00" in page and "1 of 4" in page
    site.deliver()
    assert site.lms.grades == {"student-1": (2, 5)}

    moved, _told = change(moved, "homework")
    site.deliver()
    assert site.lms.grades == {"student-1": (3, 5), "student-2": (3, 5)}
    assert "changed from Exam to Homework" in moved.read("class/settings")


@on_one_database
def test_editing_the_link_in_the_lms_still_changes_the_assignment(site):
    change(site.visit("staff-1"), "exam")
    assert "Exam" in site.visit(assignment="exam").read()
    opened = site.visit(assignment="")
    form = opened.fields("work")
    assert "Exam" not in site.visit(assignment="homework").read()
    assert opened.browser.post(opened.home + "attempts", data=form).status_code == 401


@on_one_database
def test_editing_the_link_in_the_lms_keeps_its_deadline_and_limits(site):
    site.visit("staff-1").configure(deadline="2030-03-04T17:00", attempts="4")
    page = site.visit(assignment="exam").read()
    assert "Exam" in page and "2030-03-04 17:00" in page and "0 of 4" in page


@on_one_database
def test_a_deadline_that_has_passed_costs_nothing_on_the_next_assignment(site):
    late = {"percent_per_day": "50", "closes_at_deadline": "on"}
    site.visit("staff-1").configure(deadline="2020-03-04T17:00", **late)
    site.graded(RIGHT, assignment="exam")
    site.deliver()
    assert site.lms.grades == {"student-1": (3, 5)}


@on_one_database
def test_a_first_choice_does_not_undo_a_colleagues(site):
    first, second = (site.visit(each, assignment="") for each in ("staff-1", "staff-2"))
    stale = second.form("choose", "choose")
    first.act("choose", "choose", assignment="exam")
    assert second.post("choose", **stale | {"assignment": "homework"}).status_code == 409
    assert "Exam" in site.visit(assignment="").read()

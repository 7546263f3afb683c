import json
import shutil
from contextlib import closing

from grader.course import Course
from grader.service.context import Service
from grader.workers import open_workers
from tests.service.harness import EXPLAINED, RIGHT, WRONG, text_of
from tests.service.platforms import ENDPOINT, LEARNER, SCOPE
from tests.support.classroom import cap_starting_from_zero

POINTS = {"points-0": "1", "points-1": "0,5"}


def learners(count):
    return [{"user_id": f"student-{n}", "roles": [LEARNER]} for n in range(1, count + 1)]


def test_staff_launch_into_the_dashboard_and_their_trials_go_nowhere(site):
    site.graded(WRONG)
    staff = site.graded(RIGHT, "staff-1")
    dashboard = staff.read()
    assert "0 wins, though it is not in the list" in dashboard and "Staff 1" not in dashboard
    assert "These uploads are trials" in staff.read("work")
    site.deliver()
    assert site.lms.grades == {"student-1": (2, 5)}
    assert "2 / 5 Delivered" in staff.read("class/grades")


def test_a_mark_reaches_the_student_and_the_lms(site):
    student, staff = site.graded(EXPLAINED), site.visit("staff-1")
    site.graded(RIGHT, "student-2")
    site.deliver()
    assert site.lms.grades == {"student-1": (3, 5), "student-2": (3, 5)}
    assert "1 written answer is not marked yet. Its maximum is 2." in student.read()
    form = staff.fields("class/marking") | POINTS | {"comment": "Say how many."}
    refused = staff.post("class/marking", **form | {"points-0": "2"})
    assert "between 0 and 1.5" in text_of(refused) and "Say how many." in text_of(refused)
    assert "No written answer is waiting" in text_of(staff.post("class/marking", **form))
    assert "1.5 / 2 Say how many." in student.read()
    site.deliver()
    assert site.lms.grades == {"student-1": (4.5, 5), "student-2": (3, 5)}
    assert "1.5 / 2 from Staff 1" in staff.read(staff.page_of("student-1"))


def test_an_answer_that_changed_while_it_was_read_is_not_marked(site):
    site.graded(EXPLAINED)
    staff = site.visit("staff-1")
    form = staff.fields("class/marking") | POINTS
    site.graded(EXPLAINED.replace("once", "twice"))
    assert "has changed this answer" in text_of(staff.post("class/marking", **form))


def test_an_override_outlives_a_regrade_and_is_in_the_history(site):
    site.graded(WRONG)
    staff = site.visit("staff-1")
    record = staff.page_of("student-1")
    staff.act(record, "override", exercise="largest", score="2.5", reason="Nearly")
    assert "regrading: 1" in staff.act("class/grades", "regrade")
    assert "Being graded: 1" in staff.read("class/grades")
    site.grade()
    site.deliver()
    assert site.lms.grades == {"student-1": (2.5, 5)}
    assert "Staff 1 (staff-1) override The largest value: 2.5 of 3 Nearly" in staff.read(record)
    staff.act(record, "restore", exercise="largest", reason="Mistaken")
    site.deliver()
    assert site.lms.grades == {"student-1": (2, 5)}
    assert staff.get(record + "/attempts/1/file").text == WRONG


def test_a_regrade_lists_whose_grades_moved_and_who_was_adjusted(site, course, tmp_path):
    site.graded(WRONG)
    site.graded(RIGHT, "student-2")
    capped = Course(shutil.copytree(course.root, tmp_path / "capped"))
    cap_starting_from_zero(capped, 0.5)
    staff = site.visit("staff-1")
    with closing(open_workers(capped, 1, allow_unconfined=True)) as workers:
        staff.act("class/grades", "regrade")
        site.grade(workers)
        # Regrading somebody else leaves the entry.
        staff.act(staff.page_of("student-2"), "regrade")
        site.grade(workers)
    site.deliver()
    assert site.lms.grades == {"student-1": (1.5, 5), "student-2": (3, 5)}
    assert "moved Students: 1 " in staff.read("class/grades")
    assert "2/5 → 1.5/5 (" in staff.read("class")
    assert "2/5 → 1.5/5 (The largest value 2 → 1.5)" in staff.read("class/grades")
    for page in ("class", "class/grades", staff.page_of("student-1")):
        assert staff.read(page).count("other algorithm: The largest value −0.5") == 1


def test_a_refused_form_says_why_keeps_what_was_typed_and_changes_nothing(site):
    site.graded(RIGHT)
    staff = site.visit("staff-1")
    record, settings = staff.page_of("student-1"), staff.settings()
    for path, action, fields, typed, cause in [
        (record, "override", {"score": "nan"}, "reason", "write a number"),
        (record, "override", {"score": "6"}, "reason", "between 0 and 5"),
        (record, "extend", {"deadline": "2030-03-04"}, "reason", "time of day"),
        ("class/settings", "save", settings, "zone", "not a time zone"),
        ("class/settings", "save", settings, "attempts", "write a number"),
    ]:
        response = staff.post(path, action=action, **fields | {typed: "As typed"})
        assert response.status_code == 400 and cause in text_of(response)
        assert 'value="As typed"' in response.text
    assert "Give a reason" in text_of(staff.post(record, action="excuse"))
    assert [book.audit.events() for book in site.store.classes() if book.audit.events()] == []


def test_a_deadline_is_typed_and_shown_in_the_classs_zone(site):
    staff = site.visit("staff-1")
    staff.configure(deadline="2030-07-01T17:00", zone="Europe/Paris")
    assert staff.settings()["deadline"] == "2030-07-01T17:00"
    assert 'datetime="2030-07-01T15:00:00+00:00">2030-07-01 17:00' in site.visit().get().text


def test_the_roster_is_read_to_its_last_page_or_not_at_all(site):
    leaver, staff = site.graded(RIGHT, "leaver"), site.visit("staff-1")
    site.lms.roster = [*learners(60), {"user_id": "gone", "roles": [LEARNER], "status": "Inactive"}]
    site.lms.broken_page = 1
    assert "answered 503" in text_of(staff.post("class/grades", action="roster"))
    assert "student-1" not in staff.read("class/grades")
    site.lms.broken_page = None
    page = staff.act("class/grades", "roster")
    assert "Students in the roster: 60" in page and "student-60" in page
    assert "Leaver" in page and leaver.get().status_code == 401


def test_scores_wait_for_a_column_which_staff_can_create(site):
    scopes = [SCOPE + "score", SCOPE + "lineitem"]
    no_column = {ENDPOINT: {"scope": scopes, "lineitems": f"{site.lms.url}/items"}}
    site.graded(RIGHT, change=no_column)
    staff = site.visit("staff-1", change=no_column)
    site.deliver()
    assert site.lms.posts == [] and "no gradebook column" in staff.read("class/grades")
    staff.act("class/grades", "column")
    staff.act("class/grades", "column")
    site.deliver()
    assert (len(site.lms.columns), site.lms.grades) == (1, {"student-1": (3, 5)})


def test_classes_follow_an_edited_course_from_the_next_start(site, course, tmp_path):
    site.visit()
    root = shutil.copytree(course.root, tmp_path / "edited")
    path = root / "exercises/assignments/homework.json"
    heavier = {"exercises": [{"id": "largest", "weight": 2}]}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | heavier))
    Service(Course(root), site.service.settings, site.store)
    assert [book.settings.outline.points for book in site.store.classes()] == [6]

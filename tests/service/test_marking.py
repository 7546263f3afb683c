from tests.service.harness import EXPLAINED, on_one_database
from tests.service.platforms import CLAIM


def in_sections(given):
    return {CLAIM + "custom": {"assignment": "homework", "sections": given}}


@on_one_database
def test_a_launch_gives_a_section_and_erases_none(site):
    fields = site.app.test_client().get("/lti/canvas.json").json["custom_fields"]
    site.visit(change=in_sections('["Lecture", "Lab 2"]'))
    site.visit("student-2", change=in_sections("17"))
    for nothing in (fields["sections"], "[]", "", None, [{}], "[null]"):
        site.visit(change=in_sections(nothing)).get()
    site.visit("staff-1", change=in_sections('["Staff"]'))
    [book] = site.store.classes()
    assert [each.section for each in book.students.all()] == ["Lab 2, Lecture", "17"]


def test_a_mark_for_identical_answers_reaches_the_lms_for_each(site):
    site.visit().upload(EXPLAINED)
    site.graded(EXPLAINED, "student-2")
    staff = site.visit("staff-1")
    form = staff.form("class/marking", "mark") | {"points-0": "1", "points-1": "0"}
    other = site.visit("staff-1", course="2")
    assert other.post("class/marking/lease", **form | {"csrf": other.csrf}).status_code == 404
    assert other.get(f"class/marking?answer={form['member']}").status_code == 404
    assert "Each value" not in other.read("class/marking/answers")
    staff.post("class/marking", **form)
    site.deliver()
    assert site.lms.grades == {"student-1": (4, 5), "student-2": (4, 5)}

from tests.service.harness import EXPLAINED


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

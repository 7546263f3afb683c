"""The routes come from the application, so that a new one is tested or fails these tests."""

import re

from grader.service import tokens
from tests.service.harness import EXPLAINED, RIGHT, WRONG, on_one_database, text_of
from tests.service.platforms import CLAIM, Moodle

PUBLIC = {
    "/",
    "/health",
    "/report.css",
    "/static/<path:filename>",
    "/service/<path:filename>",
    "/lti/jwks.json",
    "/lti/canvas.json",
    "/api/v1/openapi.json",
}
LAUNCH = {"/lti/login", "/lti/launch"}
VISIT = "/visit/<token>/"
OWN_ATTEMPT = {"attempts/1", "attempts/1/status", "attempts/1/file"}
FOR_STUDENTS = {"", "work", "handout", "attempts", *OWN_ATTEMPT}


def routes(site, prefix, student="1"):
    found = [
        (method, re.sub("<.*?>", "1", re.sub("<[^>]*:number>", student, path)))
        for rule in site.app.url_map.iter_rules()
        if (path := rule.rule.removeprefix(prefix)) != rule.rule and rule.rule not in PUBLIC
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
    ]
    assert found
    return found


def statuses(browser, base, wanted, **options):
    return {
        (method, path): browser.open(base + path, method=method, **options).status_code
        for method, path in wanted
    }


def test_every_route_is_public_a_launch_a_visits_or_the_apis(site):
    rules = {rule.rule for rule in site.app.url_map.iter_rules()}
    assert {r for r in rules if not r.startswith((VISIT, "/api/"))} <= PUBLIC | LAUNCH
    for rule in PUBLIC:
        file = "service.js" if rule.startswith("/service/") else "pages.js"
        with site.app.test_client().get(re.sub("<.*>", file, rule)) as response:
            assert response.status_code == 200
    for rule in LAUNCH:
        assert site.app.test_client().post(rule).status_code == 400


def test_no_visit_route_opens_without_its_own_address_and_cookie(site):
    staff, student, wanted = site.visit("staff-1"), site.visit(), routes(site, VISIT)
    form, refused = {"data": {"csrf": staff.csrf}}, dict.fromkeys(wanted, 401)
    assert statuses(staff.browser, "/visit/unknown/", wanted, **form) == refused
    assert statuses(site.app.test_client(), staff.home, wanted, **form) == refused
    cookie = student.browser.get_cookie("visit", "grader.test", student.home).value
    student.browser.set_cookie("visit", cookie, domain="grader.test", path=staff.home)
    assert statuses(student.browser, staff.home, wanted, **form) == refused


def test_students_open_no_staff_route(site):
    student = site.graded(RIGHT)
    number = site.visit("staff-1").page_of("student-1").rpartition("/")[2]
    wanted = [each for each in routes(site, VISIT, number) if each[1] not in FOR_STUDENTS]
    got = statuses(student.browser, student.home, wanted, data={"csrf": student.csrf})
    assert got == dict.fromkeys(wanted, 403)


def test_no_form_is_taken_without_its_visits_csrf_token(site):
    staff = site.visit("staff-1")
    wanted = [each for each in routes(site, VISIT) if each[0] == "POST"]
    for form in ({}, {"csrf": "é"}, {"csrf": site.visit("staff-1").csrf}):
        assert statuses(staff.browser, staff.home, wanted, data=form) == dict.fromkeys(wanted, 403)


def test_no_api_route_opens_without_a_current_token(site):
    revoked = tokens.issue(site.store, tokens.Client("old", True))
    tokens.revoke(site.store, "old")
    staff, wanted = site.visit("staff-1"), routes(site, "/api/")
    for given in ("", "Bearer wrong", f"Bearer {revoked}", "Basic YTpi"):
        got = statuses(staff.browser, "/api/", wanted, headers={"Authorization": given})
        assert got == dict.fromkeys(wanted, 401)


def test_a_student_reaches_only_their_own_work_on_this_link(site):
    site.graded(RIGHT)
    wanted = [each for each in routes(site, VISIT) if each[1].startswith("attempts/")]
    for other in (site.visit("student-2"), site.visit(link="2"), site.visit(course="2")):
        assert statuses(other.browser, other.home, wanted) == dict.fromkeys(wanted, 404)


def test_staff_reach_no_other_course_or_platform(site, open_site):
    site.graded(EXPLAINED)
    own = site.visit("staff-1")
    number, mark = own.page_of("student-1").rpartition("/")[2], own.fields("class/marking")
    wanted = [each for each in routes(site, VISIT, number) if "students/" in each[1]]
    elsewhere = open_site(Moodle)
    for other in (site.visit("staff-1", course="2"), elsewhere.visit("staff-1")):
        form = {"csrf": other.csrf, "action": "excuse", "reason": "No"}
        assert statuses(other.browser, other.home, wanted, data=form) == dict.fromkeys(wanted, 404)
        assert other.post("class/marking", **mark | {"csrf": other.csrf}).status_code == 404
        for path in ("class", "class/grades", "class/marking?names=1"):
            assert "Student 1" in own.read(path)
            assert "Student 1" not in other.read(path)


@on_one_database
def test_no_page_or_file_shows_another_courses_staff_anything_of_this_one(site):
    """Each address carries the ids of this course's student."""
    secret = "Only here"
    student = site.graded(f"{WRONG}why = {secret!r}", change={"name": secret})
    student.post("work", action="ask", exercise="largest", question=secret)
    own, other = site.visit("staff-1"), site.visit("staff-2", course="2")
    site.graded(EXPLAINED, "student-2", course="2")
    own.act("class/comments", "add", comment=secret)
    number = own.page_of("student-1").rpartition("/")[2]
    ids = dict.fromkeys(("answer", "after", "trail"), number) | {"names": 1}
    wanted = [path for method, path in routes(site, VISIT, number) if method == "GET"]

    def telling(staff):
        pages = {path: staff.get(path, query_string=ids) for path in wanted}
        assert all(page.status_code < 500 for page in pages.values())
        return {path for path, page in pages.items() if secret.encode() in page.data}

    assert {"class/requests", "class/comments/bank", "class/export/grades.csv"} <= telling(own)
    assert not telling(other)


def test_peoples_text_stays_text_under_a_strict_policy(site):
    markup = "<img src=x onerror=alert(1)>"
    who = {"name": markup + "\0", "email": markup, CLAIM + "context": {"id": "c", "title": markup}}
    student, staff = site.visit(change=who), site.visit("staff-1", change=who)
    student.upload(f"{WRONG}print({markup!r})\nwhy = {markup!r}", markup + ".py")
    site.grade()
    record = staff.page_of("student-1")
    staff.act(record, "override", score="1", reason=markup)
    pages = [student.get(), student.get("attempts/1")]
    pages += map(staff.get, ["class", "class/grades", "class/marking", record])
    for page in pages:
        assert markup in text_of(page) and "<img src=x" not in page.text
        policy = page.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    file = student.get("attempts/1/file")
    assert file.mimetype == "application/octet-stream"
    assert file.headers["Content-Disposition"].startswith("attachment")

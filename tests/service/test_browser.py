"""The platform is at localhost and the tool at 127.0.0.1, so the frame is another site's."""

from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.service.harness import EXPLAINED, RIGHT, WRONG, on_one_database, wait_until
from tests.service.platforms import on_loopback
from tests.service.server import Server


@pytest.fixture
def complaints(page):
    """Script errors, and whatever the content security policy blocked."""
    page.set_default_timeout(90_000)
    seen = []
    page.on("pageerror", seen.append)
    page.on("console", lambda line: "Security Policy" in line.text and seen.append(line.text))
    return seen


def upload(frame, source):
    file = {"name": "homework.py", "mimeType": "text/x-python", "buffer": source.encode()}
    frame.get_by_label("A notebook").set_input_files(file)
    frame.get_by_role("button", name="Upload and grade").click()


def test_open_edx_links_launches_and_gets_the_grade(course, tmp_path, page, complaints):
    from tests.service.openedx import OpenEdx

    frame = page.frame_locator("iframe")
    with Server(course, tmp_path) as server, on_loopback((lms := OpenEdx(server.url)).app) as port:
        lms.url = f"http://localhost:{port}"
        server.register(lms.registration)

        page.goto(f"{lms.url}/unit/instructor/LtiDeepLinkingRequest")
        frame.get_by_label("Homework").check()
        frame.get_by_role("button", name="Use this assignment").click()
        frame.get_by_text("The link is saved.").wait_for()
        assert lms.item["custom"] == {"assignment": "homework"}

        page.goto(f"{lms.url}/unit/student/LtiResourceLinkRequest")
        with page.expect_download() as download:
            frame.get_by_role("link", name="Download the handout").click()
        assert download.value.path().read_bytes().startswith(b"PK")
        upload(frame, WRONG + 'why = "It reads the list once."')
        frame.get_by_text("0 wins, though it is not in the list").first.wait_for()
        frame.get_by_role("link", name="Back").click()
        frame.get_by_role("link", name="Report 1").wait_for()
        score = wait_until(lambda: lms.scores.get("student-1"))
        assert (score.score_given, score.score_maximum) == (2, 5)

        page.goto(f"{lms.url}/unit/staff/LtiResourceLinkRequest")
        frame.get_by_role("link", name="Marking").click()
        frame.get_by_label("Counts the comparisons").fill("1.5")
        frame.get_by_label("Is clear").fill("0")
        frame.get_by_role("button", name="Save and next").click()
        wait_until(lambda: lms.scores["student-1"].score_given == 3.5)
        assert lms.scores["student-1"].score_maximum == 5
    assert complaints == []
    assert "eyJ" not in server.log and "traceback" not in server.log


@pytest.fixture
def live(open_site):
    """A site on loopback whose frames get no cookies, as in a browser that blocks them."""

    def without_cookies_in_frames(environ, start_response):
        if environ.get("HTTP_SEC_FETCH_DEST") == "iframe":
            environ.pop("HTTP_COOKIE", None)
        return site.app(environ, start_response)

    with on_loopback(without_cookies_in_frames) as port:
        site = open_site(url=f"http://127.0.0.1:{port}", upload_mb=1)
        yield site


def login_url(site, user="student-1", **hints):
    return f"{site.url}/lti/login?" + urlencode({"iss": site.lms.url, "login_hint": user, **hints})


@on_one_database
def test_without_cookies_the_platforms_storage_or_a_new_window_serves(live, page, complaints):
    frame = page.frame_locator("iframe")
    with_storage = login_url(live, lti_storage_target="_parent")
    page.goto(f"{live.lms.url}/course?" + urlencode({"login": with_storage}))
    upload(frame, "#" * 2**20 + "#")
    refusal = frame.get_by_label("A notebook").evaluate("input => input.validationMessage")
    assert "larger than 1 MB" in refusal
    upload(frame, RIGHT)
    frame.get_by_text("Your file is being graded.").wait_for()
    live.grade()
    frame.get_by_text("The largest value").first.wait_for()

    for query in ({"login": login_url(live)}, {"login": with_storage, "refuses": 1}):
        page.goto(f"{live.lms.url}/course?" + urlencode(query))
        with page.context.expect_page() as window:
            frame.get_by_role("link", name="Open in a new window").click()
        window.value.get_by_role("link", name="Report 1").wait_for(timeout=90_000)
    assert complaints == []


@on_one_database
def test_pages_are_accessible_and_fit_a_phone(live, page, complaints):
    live.graded(EXPLAINED).act("work", "ask", exercise="largest", question="Why?")
    live.deliver()
    record = live.visit("staff-1").page_of("student-1")
    page.set_viewport_size({"width": 375, "height": 700})
    for user, paths in {
        "student-1": ["work"],
        "staff-1": ["class/grades", "class/settings", record],
    }.items():
        page.goto(login_url(live, user), wait_until="commit")
        page.wait_for_url("**/visit/**")
        home = page.url.removesuffix("class")
        for path in paths:
            page.goto(home + path)
            assert page.evaluate("document.documentElement.scrollWidth") <= 375, path
            found = Axe().run(page)
            assert found.violations_count == 0, found.generate_report()
    assert complaints == []

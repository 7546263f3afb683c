from contextlib import closing

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.classroom import InProcess, write_text, write_zip
from tests.support.course import COURSE, source

MARKUP = "<img src=x onerror=alert(1)>"
ROSTER = f"Student ID,Name\ns1,Échantillon\ns2,{MARKUP}\ns3,Øre Łan\ns4,straße\ns5,Pattern\n"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dashboard")
    wrong = source("ucs", "goal_test_on_generation")
    files = {"s1.py": source("ucs"), "s2.py": wrong, "s3.py": wrong, "s4.pdf": "%PDF", "a.txt": ""}
    download, roster = write_zip(folder / "a.zip", files), write_text(folder / "r.csv", ROSTER)
    with closing(InProcess(COURSE, ["ucs"])) as workers:
        workers.batch(download, folder / "run", roster)
    return (folder / "run/index.html").as_uri()


def ids(page):
    return page.locator("#class tbody td:first-of-type").all_inner_texts()


def test_the_page_shows_whom_to_help_and_what_to_teach(page, index):
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.goto(index)
    concerns = page.locator("#attention summary strong").all_inner_texts()
    assert concerns[:2] == ["File could not be read", "Handed in nothing"]
    assert "Files that matched nobody" in concerns
    mistake = page.locator(".mistake").first
    assert mistake.locator(".count").first.inner_text() == "2"
    assert mistake.locator("svg").first.is_visible()
    assert {"33%", "100%"} <= set(page.locator("#checks .points").all_inner_texts())
    assert "From 90%: 1." in page.locator(".histogram").get_attribute("aria-label")
    assert page.locator("#class").get_by_role("link", name=MARKUP, exact=True).count() == 1
    assert complaints == []
    assert Axe().run(page).violations_count == 0
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_table_sorts_searches_and_leads_to_the_reports(page, index):
    page.goto(index)
    for expected in (["s2", "s3", "s1"], ["s1", "s2", "s3"]):
        page.get_by_role("button", name="Grade").click()
        assert ids(page) == [*expected, "s5", "s4"]
    page.get_by_role("button", name="Name").click()
    assert ids(page) == ["s2", "s1", "s3", "s5", "s4"]
    assert page.locator("th .most").inner_text() == f"/ {COURSE.exercise('ucs').points:g}"
    assert page.get_by_role("button", name=COURSE.exercise("ucs").title).count() == 1
    for typed, found in {"ore LAN": "s3", "STRASSE": "s4", "øre": "s3"}.items():
        page.fill("#search", typed)
        assert ids(page) == [found]
    page.fill("#search", "echant")
    assert ids(page) == ["s1"]
    page.locator("#class").get_by_role("link").first.click()
    page.wait_for_url("**/reports/s1/report.html")
    assert COURSE.exercise("ucs").title in page.inner_text("body")


def test_the_dashboard_the_work_and_the_staff_report_lead_to_one_another(page, index):
    page.goto(index)
    page.locator("#attention").get_by_role("link", name="Read the work of straße").click()
    assert "s4.pdf is neither" in page.inner_text(".verdicts")
    page.get_by_role("link", name="Dashboard").click()
    page.locator("#class").get_by_role("link", name="Read the work of Øre").click()
    page.locator(".verdicts").get_by_role("link", name=COURSE.exercise("ucs").title).click()
    assert "def ucs(" in page.inner_text(":target")
    assert page.locator(".verdicts .named").count() == 1
    page.get_by_role("link", name="Report").click()
    page.wait_for_url("**/staff/s3.html")
    page.get_by_role("link", name="Read the work").click()
    page.wait_for_url("**/staff/work/s3.html")

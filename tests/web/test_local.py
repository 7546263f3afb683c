"""`grader mark` is closed to everyone but the holder of its address."""

import re
import subprocess
import sys

import requests

from tests.service.harness import Visitor, wait_until
from tests.service.test_access import VISIT, routes, statuses
from tests.support.classroom import SOURCES, grades_in, invoke, report_of

CLASS = {"sample-001.py": f"{SOURCES[2]}why = 'One pass.'"}


def test_no_page_opens_without_the_key_and_then_its_own_address_and_cookie(pages):
    site = pages(CLASS)
    rules = {rule.rule for rule in site.app.url_map.iter_rules()}
    assert {r for r in rules if not r.startswith(VISIT)} == {
        "/",
        "/report.css",
        "/static/<path:filename>",
    }
    stranger = site.app.test_client()
    for query in ("", "?key=", "?key=é", f"?key={site.site.key[:-1]}"):
        refused = stranger.get(f"/{query}")
        assert refused.status_code == 401 and "Set-Cookie" not in refused.headers

    marker, colleague, wanted = site.visit(), site.visit(), routes(site, VISIT)
    form, refused = {"data": {"csrf": marker.csrf}}, dict.fromkeys(wanted, 401)
    assert statuses(marker.browser, "/visit/unknown/", wanted, **form) == refused
    assert statuses(stranger, marker.home, wanted, **form) == refused
    cookie = colleague.browser.get_cookie("marker", path=colleague.home)
    assert cookie.http_only and cookie.same_site == "Lax"
    stranger.set_cookie("marker", cookie.value, path=marker.home)
    assert statuses(stranger, marker.home, wanted, **form) == refused


def test_another_site_can_neither_post_nor_frame_nor_rename_the_host(pages):
    site = pages(CLASS)
    marker = site.visit()
    posts = [each for each in routes(site, VISIT) if each[0] == "POST"]
    for form in ({}, {"csrf": site.visit().csrf}):
        assert statuses(marker.browser, marker.home, posts, data=form) == dict.fromkeys(posts, 403)
    assert marker.get("class").headers["X-Frame-Options"] == "DENY"
    renamed = marker.browser.get(f"/?key={site.site.key}", headers={"Host": "other.test"})
    assert renamed.status_code == 400 and "Set-Cookie" not in renamed.headers


def test_the_command_keeps_the_runs_files_current_beside_other_commands(graded, tmp_path):
    run = graded(CLASS)
    command = [sys.executable, "-m", "grader", "mark", run, "--by", "first"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
            browser = requests.Session()
            home = browser.get(address).url.removesuffix("class")

            def post(path, **fields):
                form = Visitor(None, home).form(browser.get(home + path), fields["action"])
                assert browser.post(home + path, form | fields).ok

            post("name", action="save", name="Second marker")
            post("class/students/1", action="override", exercise="", score="5", reason="Seen")
            wait_until(lambda: grades_in(run)["sample-001"]["score"] == "5")
            assert "Second marker" in invoke("adjust", run, "log")
            post("class/grades", action="publish")
        finally:
            process.terminate()
            process.communicate()
    assert process.returncode == 0
    assert "Linear." in report_of(run, "sample-001")


def test_a_folder_that_is_no_run_is_refused(tmp_path):
    assert "has no gradebook.sqlite" in invoke("mark", tmp_path, fails=True)

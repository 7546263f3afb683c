"""`grader mark` is closed to everyone but the holder of its address."""

import re
import signal
import subprocess
import sys
from contextlib import closing

import pytest
import requests
from msgspec.structs import replace

from grader.classroom.gradebook import decisions
from grader.classroom.run import files_lock
from grader.web.local import refreshing
from grader.web.local.site import Site
from tests.service.harness import Visitor, text_of, wait_until
from tests.service.test_access import VISIT, routes, statuses
from tests.support.classroom import SOURCES, grades_in, invoke, report_of, tiny_course
from tests.support.written import store_run
from tests.web.harness import opened

CLASS = {"sample-001.py": f"{SOURCES[2]}why = 'One pass.'"}


@pytest.fixture
def stored(tmp_path):
    course = tiny_course(tmp_path / "course")
    with opened(store_run(tmp_path / "run", course, ["One", "Two"])) as pages:
        yield pages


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
            # As when its terminal is closed.
            process.send_signal(getattr(signal, "SIGHUP", signal.SIGTERM))
            process.communicate()
    assert process.returncode == 0
    assert "Linear." in report_of(run, "sample-001")


def test_a_folder_that_is_no_run_is_refused(tmp_path):
    assert "has no gradebook.sqlite" in invoke("mark", tmp_path, fails=True)


def test_a_browser_keeps_its_markers_name_after_a_restart_unless_by_changes(stored):
    cookie = stored.visit("Zoé").browser.get_cookie("grader-browser")

    def name_under(by, value):
        site = Site(stored.run, by, lambda: None)
        browser = site.app().test_client()
        browser.set_cookie(cookie.key, value)
        assert browser.get("/").status_code == 401
        browser.get(f"/?key={site.key}")
        return [*site.names.values()]

    assert name_under("marker", cookie.value) == ["Zoé"]
    assert name_under("marker", "another") == ["marker"]
    assert name_under("other", cookie.value) == ["other"]


def test_a_second_marker_under_one_name_is_asked_for_their_own(stored):
    markers = [stored.visit(), stored.visit(), stored.visit("Zoé")]
    asked = ["give your own name" in text_of(each.get("class/marking")) for each in markers]
    assert asked == [False, True, False]


def test_a_run_that_is_being_graded_can_be_marked_but_not_exported(stored):
    marker = stored.visit()
    stored.book.settings.remember("run", replace(stored.run.settings, finished=False))
    assert marker.get("class/marking").status_code == 200
    wanted = [each for each in routes(stored, VISIT) if "/export" in each[1]]
    found = statuses(marker.browser, marker.home, wanted, data={"csrf": marker.csrf})
    assert set(found.values()) == {409}


def test_the_log_is_read_while_the_files_are_written(stored):
    decisions.override(stored.book, "s000", 1, reason="Seen", by="first")
    with files_lock(stored.folder):
        assert "Seen" in invoke("adjust", stored.folder, "log")


def test_files_that_cannot_be_written_are_reported_once_and_caught_up(stored, monkeypatch, caplog):
    monkeypatch.setattr(refreshing, "LONGEST_REST_SECONDS", 0.01)
    monkeypatch.setattr(refreshing, "SHORTEST_REST_SECONDS", 0.01)
    obstacle = stored.folder / "grades.csv"
    obstacle.mkdir()
    with closing(refreshing.Refresher(stored.run)) as refresher:
        refresher.note_change()
        for _try in range(3):
            (stored.folder / "index.html").unlink(missing_ok=True)
            wait_until((stored.folder / "index.html").exists)
        obstacle.rmdir()
        wait_until(obstacle.is_file)
    assert caplog.text.count("out of date") == 1


def test_a_setting_rewrites_only_the_work_pages_that_it_changes(stored):
    page = stored.folder / "staff/work/s000.html"
    stored.write_files()
    before = page.read_bytes()
    stored.book.settings.remember("policy", replace(stored.book.settings.policy, grace_minutes=5))
    stored.write_files()
    assert page.read_bytes() == before
    decisions.count_written(stored.book, False, by="first")
    stored.write_files()
    assert "not marked yet" not in page.read_text("utf-8")


def test_no_command_brings_back_the_written_questions_that_settings_left_out(pages, tmp_path):
    site = pages(CLASS)
    marker, run = site.visit(), site.folder
    export = ("export", run, "--to", "csv", "--points-so-far", "--out", tmp_path / "out.csv")
    marker.configure(without_written="on")
    invoke(*export)
    invoke("review", run, "--out", tmp_path / "sheet.csv")
    assert "no effect while Settings" in invoke("review", run, "--marks", tmp_path / "sheet.csv")
    assert grades_in(run)["sample-001"]["max_score"] == "3"

    unticked = {name: v for name, v in marker.settings().items() if name != "without_written"}
    marker.act("class/settings", "save", **unticked)
    invoke(*(each.replace("--points-so-far", "--without-written") for each in map(str, export)))
    invoke(*export)
    assert grades_in(run)["sample-001"]["max_score"] == "6"

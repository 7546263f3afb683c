"""Comments on lines and on mistakes, the bank, and their way into a run's reports."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from grader.classroom.gradebook.comments import key_of
from grader.errors import GraderError
from grader.report import disclose
from grader.result import CheckResult, Diagnosis, ExerciseResult, Result
from tests.service.harness import text_of
from tests.support.classroom import SOURCES, report_of, result_of
from tests.web.harness import opened

MARKUP = "<img src=x onerror=alert(1)>"
ZERO = {"exercise": "biggest", "mistake": "starts_from_zero"}
CLASS = {"s001.py": SOURCES[2], "s002.py": SOURCES[2], "s003.py": SOURCES[3]}
CELLS = [("markdown", "<!-- a marker -->\n\nMy *notes*"), ("code", SOURCES[2])]
NOTEBOOK = json.dumps(
    {"nbformat": 4, "cells": [{"cell_type": kind, "source": text} for kind, text in CELLS]}
)


def attempt_of(book, label):
    """The path of the student's first attempt, and its id."""
    [student] = [each for each in book.students.all() if each.label == label]
    number, attempt = book.students.numbers()[student.key], book.attempts.all([student.key])[0]
    return f"class/students/{number}/attempts/1", attempt.id


def comment(marker, book, label, text, **fields):
    path, attempt = attempt_of(book, label)
    usual = {"action": "save", "key": secrets.token_hex(16), "file": 0, "line": 2}
    return marker.post(f"{path}/comments", **usual | {"attempt": attempt} | fields, comment=text)


def trail(book):
    return [(e.by, e.detail, e.reason) for e in book.audit.events() if "comment" in e.action]


def test_a_comment_reaches_its_students_files_with_the_stored_line_and_without_a_name(pages):
    site = pages(CLASS | {"s001.py": SOURCES[3], "s004.ipynb": NOTEBOOK})
    marker, key = site.visit("Marker One"), "a" * 32
    for _double_click in range(2):
        saved = comment(marker, site.book, "s001", MARKUP, key=key, source="forged")
        assert saved.status_code == 200 and "<img" not in saved.json["note"]
    comment(marker, site.book, "s004", "On the prose.", cell=1, line=1)
    site.write_files()
    source = "return max(values, default=None)"
    assert f"s001.py, line 2 {source} {MARKUP}" in report_of(site.folder, "s001")
    assert len(result_of(site.folder, "s001")["comments"]) == 1
    assert "Cell 1, line 3 My *notes* On the prose." in report_of(site.folder, "s004")
    assert result_of(site.folder, "s003")["comments"] == []
    folder = site.folder / "reports/s001"
    assert f"> {source}\n    {MARKUP}" in (folder / "grade.txt").read_text("utf-8")
    assert not any(b"Marker One" in path.read_bytes() for path in folder.iterdir())
    live = marker.get(attempt_of(site.book, "s001")[0] + "/work").text
    for html in (live, (site.folder / "staff/work/s001.html").read_text("utf-8")):
        assert "Marker One" in html and "&lt;img src=x" in html and "<img src=x" not in html

    comment(marker, site.book, "s001", "Better.", key=key, seen=key_of(MARKUP))
    site.write_files()
    assert "Better." in report_of(site.folder, "s001")
    comment(marker, site.book, "s001", "", key=key, seen=key_of("Better."), action="delete")
    site.write_files()
    assert "Comments" not in report_of(site.folder, "s001") and not (folder / "grade.txt").exists()
    assert [line for line in trail(site.book) if "s001" in line[1]] == [
        ("Marker One", f"attempt 1, s001.py, line 2: {what}", text)
        for what, text in [("added", MARKUP), ("changed", "Better."), ("deleted", "Better.")]
    ]


def test_a_comment_needs_a_real_line_and_overwrites_nothing_unseen(pages):
    site = pages(CLASS)
    first, second, key = site.visit("First"), site.visit("Second"), "a" * 32
    wrongs = [{"line": 99}, {"line": 0}, {"line": "x"}, {"cell": 1}, {"file": 1}, {"attempt": 0}]
    for wrong in [*wrongs, {"key": "<b>"}, {"action": "other"}]:
        assert comment(first, site.book, "s001", "No.", **wrong).status_code == 400
    for text in (" ", "x" * 5001):
        assert comment(first, site.book, "s001", text).status_code == 400
    assert not trail(site.book)

    comment(first, site.book, "s001", "One.", key=key)
    assert comment(first, site.book, "s002", "Not theirs.", key=key).status_code == 400
    stale = {"key": key, "seen": key_of("One.")}
    assert comment(first, site.book, "s001", "Two.", **stale).status_code == 200
    for action in ("save", "delete"):
        refused = comment(second, site.book, "s001", "Three.", action=action, **stale)
        assert refused.status_code == 409
        assert "First has changed" in refused.json["said"] and "Two." in refused.json["note"]
    comment(first, site.book, "s001", "", key=key, seen=key_of("Two."), action="delete")
    refused = comment(second, site.book, "s001", "Three.", **stale)
    assert refused.status_code == 409 and not site.book.line_comments.by_student()


def test_comments_follow_a_group_a_merge_and_a_new_attempt(graded):
    run = graded({"Team.py": SOURCES[2], "c@example.org.py": SOURCES[2]})
    with opened(run) as site:
        for label in ("Team", "c@example.org"):
            comment(site.visit(), site.book, label, f"For {label}.", key=key_of(label) * 2)
    roster = "Student ID,Email,Group\ns001,,Team\ns002,,Team\ns003,c@example.org,\n"
    graded({"Team.py": SOURCES[2], "c@example.org.py": SOURCES[2]}, roster)
    with opened(run) as site:
        marker = site.visit()
        assert "all 2 members" in marker.read(attempt_of(site.book, "s001")[0] + "/work")
        comment(marker, site.book, "s001", "Later.")
        edit = {"key": key_of("Team") * 2, "seen": key_of("For Team.")}
        comment(marker, site.book, "s002", "For both.", **edit)
    graded({"Team.py": SOURCES[3], "c@example.org.py": SOURCES[2]}, roster)
    told = {
        student: [
            (each["text"], each["is_current"]) for each in result_of(run, student)["comments"]
        ]
        for student in ("s001", "s002", "s003")
    }
    assert told["s001"] == told["s002"] == [("For both.", False), ("Later.", False)]
    assert told["s003"] == [("For c@example.org.", True)]
    assert "On attempt 1, as it was handed in Team.py, line 2 return max([0" in report_of(
        run, "s002"
    )


def test_one_comment_reaches_whoever_makes_the_mistake_now(graded):
    run = graded(CLASS)
    with opened(run) as site:
        first, second = site.visit("First"), site.visit("Second")
        listing = first.read("class/comments")
        assert "2 students" in listing and "0 wins, though it is not in the list" in listing
        assert "s001 s002" in listing and "s003" not in listing
        first.act("class/comments", "mistake", **ZERO, comment=MARKUP)
        refused = second.post("class/comments", action="mistake", **ZERO, comment="Mine.")
        assert refused.status_code == 409 and "last by First" in text_of(refused)
        assert "<img src=x" not in refused.text
        unknown = ZERO | {"mistake": "unknown", "action": "mistake", "comment": "No."}
        assert first.post("class/comments", **unknown).status_code == 400
        site.write_files()
        assert [line[0] for line in trail(site.book)] == ["First"]

    def readers():
        return [name for name in ("s001", "s002", "s003") if MARKUP in report_of(run, name)]

    assert readers() == ["s001", "s002"]
    graded(CLASS | {"s001.py": SOURCES[3], "s003.py": SOURCES[2]})
    assert readers() == ["s002", "s003"]
    graded(dict.fromkeys(CLASS, f"{SOURCES[3]}\n"))
    with opened(run) as site:
        marker = site.visit()
        assert "0 students" in (text := marker.read("class/comments")) and "0 wins" in text
        marker.act("class/comments", "mistake", **ZERO, seen=json.dumps({"comment": MARKUP}))
        assert not site.book.mistake_comments.all()


@pytest.mark.parametrize(
    ("level", "withheld", "shown"),
    [
        ("scores", None, []),
        ("hints", None, ["On code."]),
        ("examples", {"quiz": 0.0}, ["On code."]),
        ("full", None, ["On an answer.", "On code.", "On both."]),
    ],
)
def test_a_comment_tells_no_more_than_the_level_does(level, withheld, shown):
    checks = [
        CheckResult(name, name, "failed", 0, 1, guessable=name == "answer")
        for name in ("answer", "code")
    ]
    diagnoses = [
        Diagnosis("first", "First", checks=["answer"], comment="On an answer."),
        Diagnosis("second", "Second", checks=["code"], comment="On code."),
        Diagnosis("third", "Third", checks=["code", "answer"], comment="On both."),
    ]
    quiz = ExerciseResult("quiz", "Quiz", "failed", 0, 2, checks=checks, diagnoses=diagnoses)
    result = Result(status="graded", score=0, max_score=2, isolation="none", exercises=[quiz])
    told = disclose(result, level, withheld).to_json().decode()
    assert [each.comment for each in diagnoses if each.comment in told] == shown


def test_the_bank_loses_nothing_to_two_markers_and_puts_the_most_used_first(pages):
    site = pages(CLASS)
    bank, marker = site.book.bank, site.visit()
    with ThreadPoolExecutor(4) as pool:
        added = list(pool.map(lambda text: bank.add(text, by="marker"), ["A.", "B.", "C."] * 2))
    assert sum(added) == 3
    comment(marker, site.book, "s001", "Well, C. And more.")
    assert marker.get("class/comments/bank").json[0] == {"text": "C.", "uses": 1}
    marker.act("class/comments", "edit", key=key_of("A."), comment=MARKUP)
    with pytest.raises(GraderError, match="since been changed"):
        bank.edit(key_of("A."), "Mine.", by="colleague")
    assert MARKUP in marker.act("class/comments", "remove", key=key_of("B."))
    assert marker.post("class/comments/bank", comment=" ").status_code == 400
    assert [each.text for each in bank.all()] == ["C.", MARKUP]
    assert len(trail(site.book)) == 6


def test_a_marker_comments_by_keyboard_and_mouse_and_loses_no_text(pages, page):
    site = pages({"s001.ipynb": NOTEBOOK})
    site.book.bank.add("Évitez le zéro.", by="colleague")
    errors = []
    page.on("pageerror", errors.append)

    def is_accessible():
        return not Axe().run(page).response["violations"]

    def saved():
        return [(e.location.line, e.text) for e in next(site.book.grades()).line_comments]

    with site.served() as address:
        page.goto(address)
        home = page.url.removesuffix("class")
        page.goto(home + attempt_of(site.book, "s001")[0] + "/work")
        page.locator("#f0c2l1 .number").click(position={"x": 30, "y": 5})
        page.keyboard.type("Half written")
        page.locator("#pick-line").focus()
        for key in ("Enter", "ArrowDown", "ArrowDown", "Enter", "Alt+b"):
            page.keyboard.press(key)
        page.keyboard.type("evitez")
        expect(page.get_by_role("option")).to_have_count(1)
        assert is_accessible()
        page.keyboard.press("Enter")
        page.keyboard.press("Control+Enter")
        page.get_by_role("button", name="Edit the comment on cell 2, line 2").click()
        assert saved() == [(2, "Évitez le zéro.")]
        expect(page.get_by_role("textbox", name="cell 2, line 1")).to_have_value("Half written")

        key = page.locator("[data-key]").get_attribute("data-key")
        theirs = {"key": key, "seen": key_of("Évitez le zéro.")}
        comment(site.visit("Colleague"), site.book, "s001", "Theirs.", **theirs)
        page.keyboard.type(" Mine.")
        page.keyboard.press("Control+Enter")
        expect(page.get_by_text("Colleague has changed")).to_be_visible()
        expect(page.get_by_text("Theirs.")).to_be_visible()
        assert is_accessible()
        page.keyboard.press("Control+Enter")
        expect(page.locator(".editor")).to_have_count(1)
        page.get_by_role("button", name="Save").dblclick()
        expect(page.locator(".editor")).to_have_count(0)
        assert saved() == [(1, "Half written"), (2, "Évitez le zéro. Mine.")]
        page.locator(".text-cell").hover()
        page.get_by_role("button", name="Comment on cell 1:").click()
        expect(page.get_by_role("textbox", name="Comment on cell 1")).to_be_focused()

        page.goto(home + "class/comments")
        page.get_by_label("A new comment").fill("Not saved yet")
        page.get_by_text("Comment for all of them").click()
        page.get_by_label("Comment", exact=True).fill("Try [-1].")
        page.get_by_role("button", name="Save the comment").click()
        expect(page.locator(".remark")).to_contain_text("Try [-1].")
        expect(page.get_by_label("A new comment")).to_have_value("Not saved yet")
        assert is_accessible() and not errors

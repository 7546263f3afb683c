import json
import re
from contextlib import ExitStack
from html import unescape
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from msgspec.structs import replace

from grader.classroom.gradebook import decisions, leases, marks
from grader.classroom.gradebook.records import OutlineExercise
from grader.course import Course
from grader.course.editions import stamp_of
from grader.importing.points import rubric
from grader.result import AnswerCell, Criterion
from tests.service.harness import text_of
from tests.support.classroom import tiny_course
from tests.support.written import OUTLINE, result_with, store_results, store_run
from tests.web.harness import opened

PAGE, LIST = "class/marking", "class/marking/answers"
FULL, NONE = {"points-0": "2", "points-1": "1"}, {"points-0": "0", "points-1": "0"}
PIXEL = (
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwAD"
    "hgGAWjR9awAAAABJRU5ErkJggg=="
)
DISPLAY = """from grader.checking import Evidence, pick
def display(student_id):
    return Evidence(f"{pick(['New'], student_id, 'list', before=[['Old']])} list {student_id[-1]}")
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return tiny_course(tmp_path_factory.mktemp("marking") / "course")


@pytest.fixture
def desk(tmp_path, course):
    def desk(answers, sections="", course=course):
        return stack.enter_context(opened(store_run(tmp_path / "run", course, answers, sections)))

    with ExitStack() as stack:
        yield desk


def of(pages, student):
    return f"{PAGE}?answer={pages.book.students.numbers()[student]}"


def save(marker, page, **typed):
    """Send the page's form as a browser with no script does. None unticks a box."""
    page = marker.get(page) if isinstance(page, str) else page
    address = re.search(r'<form method="post" action="([^"]*)" class="mark-form"', page.text)[1]
    fields = {k: v for k, v in (marker.form(page, "mark") | typed).items() if v is not None}
    return marker.browser.post(unescape(address), data=fields, follow_redirects=True)


def follow(marker, page, label):
    address = re.search(f'href="([^"]*)"[^>]*>[^<]*{label}', page.text)[1]
    return marker.browser.get(unescape(address))


def shown(page):
    return re.search(r"Text \w+", page.text)[0]


def totals(pages):
    return {key[0]: sum(mark.points) for key, mark in marks.stored(pages.book).items()}


def test_a_mark_does_not_bring_back_written_questions_that_a_colleague_left_out(desk):
    pages = desk(["Text one", "Text two"])
    marker = pages.visit()
    page = marker.get(PAGE)
    decisions.count_written(pages.book, False, by="instructor")
    assert "It has no effect while Settings" in text_of(save(marker, page, **FULL))
    assert [*totals(pages).values()] == [3]
    assert {grade.max_score for grade in pages.book.grades()} == {3}


def test_a_question_is_gone_through_without_a_script_and_without_names(desk):
    pages = desk([*(f"Text {n}, by Zoé Sample, s00{n}" for n in range(6)), "", "Text excused"])
    decisions.override(pages.book, "s007", None, reason="Ill", by="staff")
    marker = pages.visit("Ada")
    page, order = marker.get(PAGE), []
    assert "Marking: The biggest 0 of 6 marked · 3 points each · 1 left blank" in text_of(page)
    assert "Zoé Sample (s00" in text_of(follow(marker, page, "Show names"))
    assert shown(follow(marker, follow(marker, page, "Skip"), "Previous")) == shown(page)
    for _answer in range(6):
        assert not re.search(r"Zoé|s00\d\b", page.text) and "anonymous=1" in page.text
        order.append(shown(page))
        page = save(marker, page, **FULL)
    assert "No written answer is waiting" in text_of(page)
    assert order != sorted(order) and len(set(order)) == 6
    assert not re.search(r"Zoé|s00\d\b", marker.get(LIST).text)

    page = follow(marker, page, "Review the marks")
    assert "3 / 3 from Ada" in text_of(page)
    other = pages.visit("Ben")
    page = save(other, f"{PAGE}?mode=review", **{"points-0": "0,5"}, comment="<b>Half</b>")
    assert shown(page) == order[1] and sorted(totals(pages).values()) == [1.5, 3, 3, 3, 3, 3]
    listed = marker.read(f"{LIST}?by=Ben")
    assert "<b>Half</b> 1.5 / 3 Ben" in listed and "Ada 5 3 / 3" in listed
    assert listed.count("Text ") == 2  # A row, and its column's title.
    said = text_of(save(other, f"{of(pages, 's007')}&mode=one", **FULL))
    assert "no effect while the student is excused" in said and "Text excused" in said


def test_a_lease_lapses_and_keeps_nobody_from_the_last_answer(desk, monkeypatch):
    pages = desk(["Text same", "Text same"])
    ada, ben = pages.visit("Ada"), pages.visit("Ben")
    form = ada.form(PAGE, "mark")
    assert ada.form(PAGE, "mark") == form
    waiting = ben.get(PAGE)
    assert "open in front of Ada" in text_of(waiting) and not ben.form(waiting, "mark")

    def wait(seconds):
        now = leases.time.time() + seconds
        monkeypatch.setattr(leases, "time", SimpleNamespace(time=lambda: now))

    wait(200)
    assert ada.post(f"{PAGE}/lease", **form).status_code == 204
    wait(200)
    assert not ben.form(PAGE, "mark")
    assert "also open in front of Ada" in text_of(follow(ben, waiting, "anyway"))
    wait(301)
    assert pages.visit().form(PAGE, "mark")


def test_identical_answers_are_marked_at_once_but_for_what_has_changed(desk):
    pages = desk(["Text same", "Text  same", *["Text same"] * 3, "Text other"])
    ada, ben = pages.visit("Ada"), pages.visit("Ben")
    page = ada.get(of(pages, "s000"))
    assert "Also mark 4 identical answers" in text_of(page)
    save(ben, of(pages, "s002"), **NONE, alike=None)
    store_results(pages.book, {"s003": result_with("s003", "Text new")})
    for _double_click in range(2):
        said = text_of(save(ada, page, **FULL, twins="2 3 4 5 6"))
        assert "for each of 3 identical answers. Left alone" in said
    assert totals(pages) == {"s000": 3, "s001": 3, "s002": 0, "s004": 3}
    trail = [(each.by, each.student) for each in pages.book.audit.events()]
    assert sorted(trail) == [("Ada", "s000"), ("Ada", "s001"), ("Ada", "s004"), ("Ben", "s002")]

    page = ben.get(of(pages, "s001"))
    assert "Also change 2 identical" in text_of(page) and "has been given 0 / 3" in text_of(page)
    assert "alike" not in ben.form(page, "mark")
    save(ben, page, **{"points-1": "0"}, alike="on")
    assert totals(pages) == {"s000": 2, "s001": 2, "s002": 0, "s004": 2}


def test_the_same_code_with_another_output_is_not_identical(desk):
    pages = desk([[AnswerCell("print(cost)", True, printed)] for printed in "112"])
    save(pages.visit(), of(pages, "s000"), **FULL)
    assert totals(pages) == {"s000": 3, "s001": 3}


def test_a_personal_question_is_shown_as_the_student_had_it_and_marked_alone(desk, tmp_path):
    folder = tiny_course(tmp_path / "personal").exercises_dir / "biggest"
    spec = json.loads((folder / "spec.json").read_bytes())
    (folder / "spec.json").write_text(json.dumps(spec | {"personal": True}))
    (folder / "display.py").write_text(DISPLAY)
    course = Course(tmp_path / "personal")
    pages = desk(["Text same"] * 2, course=course)
    work = f"HANDOUT = {stamp_of(course.select())!r}\nwhy = 'Text same'"
    store_results(pages.book, {"s001": result_with("s001", "Text same")}, work.encode())
    marker = pages.visit()
    assert "as this student had it Old list 0" in marker.read(of(pages, "s000"))
    assert "as this student had it New list 1" in marker.read(of(pages, "s001"))
    save(marker, of(pages, "s000"), **FULL, alike="on", twins="2")
    assert totals(pages) == {"s000": 3}


def test_work_is_split_by_section_or_into_parts(desk):
    pages = desk(["Text same"] * 7, sections="AB")
    marker = pages.visit()
    said = text_of(save(marker, f"{PAGE}?share=section-B", **FULL))
    assert "No written answer is waiting in B" in said
    assert {*totals(pages)} == {"s001", "s003", "s005"}
    assert marker.post(LIST, action="split", parts="0").status_code == 400
    said = text_of(marker.post(LIST, **marker.form(LIST, "split") | {"parts": "3"}))
    assert "A (4) B (3) Part 1 of 3 (3) Part 2 of 3 (2) Part 3 of 3 (2)" in said
    save(marker, f"{PAGE}?share=part-1", **NONE)
    assert {key for key, total in totals(pages).items() if not total} == {"s000", "s006"}


def test_a_conflict_shows_both_marks_and_saving_again_replaces(desk):
    pages = desk(["Text one"])
    ada, ben = pages.visit("Ada"), pages.visit("Ben")
    page = ben.get(PAGE)
    save(ada, of(pages, "s000"), **FULL, comment="Hers")
    refused = save(ben, page, **NONE, comment="His")
    assert refused.status_code == 409 and totals(pages) == {"s000": 3}
    assert re.search("Ada gave this answer 3 of 3.*3 / 3 from Ada .* Hers .*His", text_of(refused))
    assert "Previous" not in refused.text
    save(ben, refused)
    assert re.search("0 / 3 from Ben .* His", ada.read("class/students/1"))


def test_odd_addresses_and_forms_are_refused_or_ignored(desk):
    pages = desk(["Text one", ""])
    marker = pages.visit()
    for query in ("question=%00", "share=part-9", "after=é&trail=..x", "mode=x&by=y&page=-1"):
        assert marker.get(f"{PAGE}?{query}").status_code == 200
        assert marker.get(f"{LIST}?{query}").status_code == 200
    assert marker.get(f"{PAGE}?answer=99").status_code == 404
    for points in ("", "nan", "-1", "2.01", "1/2"):
        refused = save(marker, PAGE, **FULL | {"points-0": points}, comment="Kept")
        assert refused.status_code == 400 and marker.form(refused, "mark")["comment"] == "Kept"
    assert totals(pages) == {} and "needs no mark" in marker.read(of(pages, "s001"))


def test_two_markers_by_keyboard_lose_nothing(desk, browser):
    pages = desk([[AnswerCell(f"Text {n}", images=[PIXEL])] for n in range(4)])
    complaints = []

    def marker(context, name):
        page = context.new_page()
        page.on("pageerror", complaints.append)
        page.on("console", lambda line: "Security Policy" in line.text and complaints.append(line))
        home = context.request.get(address).url.removesuffix("class")
        pages.site.names[home.split("/")[-2]] = name
        page.goto(home + PAGE)
        return page

    def press(page, *keys):
        for key in keys:
            page.keyboard.press(key)

    def go(page, key):
        with page.expect_navigation(url=re.compile(r"[?&]answer=")):
            press(page, key)
        page.locator("#whose:focus").wait_for()

    def typed(page):
        return [each.input_value() for each in page.locator(".criterion input, textarea").all()]

    def audit(page):
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()

    with pages.served() as address, browser.new_context() as context:
        ada, ben = marker(context, "Ada"), marker(context, "Ben")
        first, hers = ada.locator(".cell").inner_text(), ada.url.partition("?")[2]
        assert first != ben.locator(".cell").inner_text()
        assert ada.locator(".cell img").evaluate("image => image.naturalWidth") == 1

        press(ada, "Enter", "f", "2", "c")
        ada.keyboard.type("1 jk?")
        assert typed(ada) == ["2", "0", "1 jk?"] and totals(pages) == {}
        press(ada, "Escape", "?")
        ada.get_by_role("dialog", name="Keys").wait_for()
        press(ada, "1", "Escape")
        go(ada, "j")
        assert typed(ada) == ["", "", ""]
        go(ada, "k")
        assert typed(ada) == ["2", "0", "1 jk?"]

        ben.goto(f"{ben.url.partition('?')[0]}?{hers}")
        pages.book.bank.add("Say why.", by="Ada")
        press(ben, "0", "p", "1", ".", "5", "Escape", "b", "Enter")
        ben.locator("textarea:focus").wait_for()
        ben.route("**/*", lambda request: request.abort(), times=1)
        press(ben, "Control+Enter")
        ben.get_by_text("No answer came").wait_for()
        assert typed(ben) == ["1.5", "0", "Say why."]

        press(ada, "Enter")
        ada.get_by_text("Saved: 2 points.").wait_for()
        assert ada.locator(".cell").inner_text() != first and typed(ada) == ["", "", ""]
        press(ben, "Control+Enter")
        ben.locator(
            ".saved-mark", has_text=re.compile("2 / 3 from Ada.*1 jk", re.DOTALL)
        ).wait_for()
        press(ben, "Escape", "Enter")
        audit(ben)
        assert typed(ben) == ["1.5", "0", "Say why."] and [*totals(pages).values()] == [2]
        press(ben, "Control+Enter")
        ben.get_by_text("Saved: 1.5 points.").wait_for()
        assert [*totals(pages).values()] == [1.5]

        ben.set_viewport_size({"width": 375, "height": 700})
        ben.emulate_media(color_scheme="dark")
        assert ben.evaluate("document.documentElement.scrollWidth") <= 375
        press(ben, "a")
        ben.get_by_role("heading", name="Markers").wait_for()
        audit(ben)
    assert complaints == []


def test_a_model_answer_keeps_its_lines_and_the_student_reads_titles(desk):
    pages, result = desk(["Text one"]), result_with("s000", "Text two")
    model = 'def f(n):\n    return "$<b>$"  # $n^2$, for $5 or $6'
    (exercise,), criteria = result.exercises, [Criterion(*e) for e in rubric(3, "", model)]
    exercise.written.append(replace(exercise.written[0], name="why_else", rubric=criteria))
    store_results(pages.book, {"s000": result})
    marker = pages.visit()
    page = marker.get(f"{PAGE}?question=biggest.why_else")
    assert '"as-typed">def f(n):\n    return &quot;$&lt;b&gt;$&quot;  # <math' in page.text
    assert "</math>, for $5 or $6</span>" in page.text
    save(marker, page, comment="Close.", **{"points-0": "2"})
    pages.write_files()
    for name in ("report.html", "grade.txt"):
        told = (pages.folder / "reports/s000" / name).read_text("utf-8")
        assert "The biggest, question 2, written answer: 2" in told
        assert "comment on The biggest, question 2" in told and "why_else" not in told


def test_unmarked_answers_make_nobody_a_student_who_needs_help(desk):
    pages, result = desk(["Text one"]), result_with("s000", "Text two")
    written = result.exercises[0].written
    written[0] = replace(written[0], max_score=30)
    store_results(pages.book, {"s000": result})
    pages.book.settings.remember(
        "outline", replace(OUTLINE, exercises=(OutlineExercise("biggest", "The biggest", 3, 30),))
    )
    marker = pages.visit()
    assert "Under 40%" not in marker.get("class").text
    save(marker, PAGE, **NONE)
    assert "Under 40%" in marker.get("class").text

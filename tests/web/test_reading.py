"""A student's work, in a run's folder and on the served pages."""

import base64
import io
import json
import re
import zipfile
from html import unescape

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image

from grader.classroom.gradebook import Attempt, Student, decisions
from grader.classroom.reading import Given, Mask, coloured_lines, layout, read_work, saving
from grader.handout import homework
from grader.report.markdown import render_student_text
from grader.zips import zipped
from tests.support.classroom import SOURCES, words_of, write_text, write_zip
from tests.support.course import COURSE
from tests.web.harness import opened

SCRIPT = "<script>document.title='ran'</script>"
SVG = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{SCRIPT}</svg>'
CRASHES = "# By Élodie Strauß\n\ndef biggest(values):\n    return values[99]\n"
ROSTER = "Student ID,Name\ns10001,Élodie Strauß\ns2,Sample B\ns3,Absent\ns4,Zip\ns5,Page\n"


def png():
    stream = io.BytesIO()
    Image.new("RGB", (3, 2)).save(stream, "png")
    return base64.b64encode(stream.getvalue()).decode()


def code(source, *outputs):
    return {"cell_type": "code", "source": source, "outputs": outputs}


def text(source, **more):
    return {"cell_type": "markdown", "source": source, **more}


def notebook(*cells):
    return json.dumps({"nbformat": 4, "cells": cells}, indent=1)


NOTEBOOK = notebook(
    text(
        f"# Notes\n**Bold** $x^2$ {SCRIPT} ![mine](attachment:a%20b.png) "
        "![far](http://example.invalid/a.png) [here](http://example.invalid/)",
        attachments={"a b.png": {"image/png": png()}},
    ),
    code(CRASHES),
    code(
        'STUDENT_ID = "s10001"',
        {"name": "stdout", "text": f"1%\r100%\n\x1b[31m{SCRIPT} /home/elo/strauss_elodie.py\n"},
        {"data": {"text/html": "<table id='theirs'>", "text/plain": "a table"}},
        {"data": {"application/javascript": "theirs()", "text/plain": "<a.Javascript object>"}},
        {"data": {"image/png": png()}},
        {"data": {"image/svg+xml": SVG}},
        {"ename": "KeyError", "evalue": "7", "traceback": []},
    ),
    code('check("biggest")'),
)
FILES = {
    "s10001.ipynb": NOTEBOOK,
    "s2.ipynb": NOTEBOOK[: NOTEBOOK.index("STUDENT_ID")],
    "s4.zip": zipped(
        {
            "a.py": b"x = 1",
            "data.csv": b"1,2\n" * 300,
            "hw.ipynb": notebook(
                code(f"%%writefile helper.py\n{CRASHES}"), code("from helper import biggest")
            ).encode(),
        }
    ),
    "s5.html": f"<html>{SCRIPT}",
}


@pytest.fixture(scope="module")
def run(tmp_path_factory, workers):
    folder = tmp_path_factory.mktemp("reading")
    download, roster = write_zip(folder / "a.zip", FILES), write_text(folder / "r.csv", ROSTER)
    workers.batch(download, folder / "run", roster)
    with opened(folder / "run") as pages:
        yield pages


def saved(run, name):
    return (run.folder / f"staff/work/{name}.html").read_text("utf-8")


def address(run, label):
    key = next(each.key for each in run.book.students.all() if each.label == label)
    return f"class/students/{run.book.students.numbers()[key]}/attempts/1/work"


def flagged(html):
    return re.findall(r'flagged" id="\w+" data-file="\d" data-cell="(\d*)" data-line="(\d+)"', html)


def test_a_notebook_shows_as_written_and_nothing_of_it_runs_or_loads(run, page):
    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto((run.folder / "staff/work/s10001.html").as_uri())
    shown = page.inner_text("#work")
    for expected in (SCRIPT, "100%", "a table", "HTML or JavaScript is not shown", "KeyError: 7"):
        assert expected in shown
    assert "1%\n" not in shown and "theirs" not in page.content() and "check(" not in shown
    assert page.locator("#work :is(script, svg, a)").count() == 0
    assert page.locator(".text-cell :is(strong:text('Bold'), math msup)").count() == 2
    widths = page.locator("#work img").evaluate_all("all => all.map(each => each.naturalWidth)")
    assert widths == [3, 3, 9]
    page.get_by_role("link", name="Cell 2, line 4").click()
    assert page.inner_text(":target code").strip() == "return values[99]"
    assert "IndexError" in page.inner_text(":target + .pointed")
    assert (complaints, requests[1:]) == ([], [])
    assert Axe().run(page).violations_count == 0
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_zip_shows_its_answers_first_and_a_written_modules_line_in_its_cell(run):
    html = saved(run, "s4")
    assert re.findall("<h2><bdi>(.*?)<", html) == ["hw.ipynb", "a.py", "data.csv"]
    assert flagged(html) == [("1", "5")]
    assert "Lines that are not shown: 100." in html


def test_an_unreadable_file_has_its_cause_its_text_and_an_original_that_is_no_page(run):
    assert "truncated or damaged" in saved(run, "s2")
    assert "return values[ 99 ]" in words_of(saved(run, "s2"))
    assert SCRIPT in words_of(saved(run, "s5")) and SCRIPT not in saved(run, "s5")
    with zipfile.ZipFile(run.folder / "staff/work/s5.zip") as original:
        assert original.read("s5.html").decode() == FILES["s5.html"]
    handed_back = b"".join(path.read_bytes() for path in run.folder.glob("reports/*/*"))
    assert b"staff/work" not in handed_back and b"index.html" not in handed_back


def test_the_served_page_leads_past_those_who_handed_in_nothing(run):
    marker, names = run.visit(), []
    html = marker.get(address(run, "s10001")).text
    assert flagged(html) == [("2", "4")] and "← Previous" not in html
    assert address(run, "s10001") in marker.get("class").text
    while found := re.search(r'href="([^"]+)">Next →', html):
        html = marker.browser.get(found[1]).text
        names += re.findall(r"<h1><bdi>(\w+)", html)
    assert names == ["Page", "Sample", "Zip"]
    assert marker.get(address(run, "s3")).status_code == 404


@pytest.mark.parametrize("label", ["s10001", "s2"])
def test_an_anonymous_page_names_nobody(run, label):
    marker = run.visit()
    named, hidden = (marker.get(address(run, label) + end).text for end in ("", "?anonymous=1"))
    own = ["Élodie", "Strauß", "strauss", "s10001", "/elo/"]
    for clue in own if label == "s10001" else ["Sample B", "s2.ipynb"]:
        assert clue in named and clue not in hidden
    assert flagged(hidden) == flagged(named)
    steps = re.findall(r'href="([^"]+)">(?:Next →|← Previous)', hidden)
    assert steps and all(each.endswith("anonymous=1") for each in steps)


def test_a_mask_leaves_code_alone():
    attempt = Attempt(1, "k", "", 1, "a.py", "", None, False, "")
    mask = Mask(Student("k", "Max Søren", "1000"), attempt)
    assert mask("best = max(range(1000))\nx = a@b") == "best = max(range(1000))\nx = a@b"
    assert mask("# MAX soren, maxsoren, Max\nSTUDENT_ID='7'") == '# •••, •••, •••\nSTUDENT_ID="•••"'


def test_pages_are_rewritten_only_when_they_change_and_a_fault_spares_the_class(pages, monkeypatch):
    run = pages({"a.py": SOURCES[3], "b.py": SOURCES[3]})
    folder = run.folder / "staff/work"
    for name in ("a", "b"):
        (folder / f"{name}.html").write_text(saved(run, name) + "kept", "utf-8")
    (folder / "former.html").write_text(saved(run, "a"), "utf-8")
    (folder / "mine.html").write_text("Not the grader's.")
    key = run.book.students.all()[0].key
    decisions.override(run.book, key, 1, exercise="biggest", by="x", reason="y")
    monkeypatch.setattr(saving, "read_work", lambda *_: 1 / 0)
    run.write_files()
    assert sorted(each.stem for each in folder.glob("*.html")) == ["a", "b", "mine"]
    assert "Staff set this score" in saved(run, "a") and "failed to show" in saved(run, "a")
    assert saved(run, "b").endswith("kept")


def test_a_latest_file_that_cannot_be_read_has_a_page_beside_the_one_that_counts(graded):
    graded({"a.py": SOURCES[3]})
    folder = graded({"a.pdf": "%PDF-"})
    assert 'href="staff/work/a~2.html"' in (folder / "index.html").read_text("utf-8")
    assert "PDF format" in (folder / "staff/work/a~2.html").read_text("utf-8")
    assert 'href="a~2.html"' in (folder / "staff/work/a.html").read_text("utf-8")


def test_only_what_is_untouched_is_folded():
    assignment = COURSE.select(exercises=["astar"])
    given = Given.of(assignment, ["en"])
    cells = read_work("a.ipynb", homework.notebook(assignment, "a.zip", "", "", [])).files[0].cells
    own = [a for a, b in zip(cells, [*cells[1:], None]) if not given.has(a, b)]
    assert ["STUDENT_ID" in own[0].source, "def astar" in own[1].source, len(own)] == [1, 1, 2]
    assert not given.has(cells[3]._replace(source=cells[3].source + "\nYes."), None)
    module = homework.module(assignment, "", "").decode()
    assert [title for _lines, title in given.statements_in(module)] == ["1. A* search (15 points)"]
    assert not list(given.statements_in(module.replace("# ### Terms", "# Mine\n# ### Terms")))


def test_a_huge_work_is_cut_and_says_so(monkeypatch):
    monkeypatch.setitem(layout.ROOM, "lines", 10)
    monkeypatch.setitem(layout.ROOM, "pictures", 10)
    outputs = [{"text": "a" * 10**6}, {"data": {"image/png": png()}}]
    work = read_work("a.ipynb", notebook(code("x" * 10**5 + "\ny" * 99, *outputs)).encode())
    laid_out = layout.Layout(work, "", Given(), [], str)
    [block] = laid_out.sheets[0].blocks
    assert (len(block.lines), block.left_out, laid_out.is_whole) == (10, 90, False)
    assert len(str(block)) < 15_000 and block.outputs[1].kind == "note"
    assert work.location(0, 1, 100).source == "y" and work.location("a.ipynb", 1, 101) is None


@pytest.mark.parametrize("source", ['a = """<b>\n# &amp;\n""" # if\nif', "'open\n\\", 'r"""\n\n'])
def test_colours_keep_every_character_and_line(source):
    lines = coloured_lines(source)
    assert [unescape(re.sub("<.*?>", "", str(each))) for each in lines] == source.split("\n")
    assert all(each.count("<span") == each.count("</span") for each in lines)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("w*h + 2*g in __init__, *really*", "w*h + 2*g in __init__, <em>really</em>"),
        ("one\ntwo<br>$5 or $6", "one<br />\ntwo<br>$5 or $6"),
        ("[a](../../settings)", 'a <span class="muted">(../../settings)</span>'),
        ("![](data:image/png;base64,AAAA)", '<span class="muted">[…]</span>'),
        ("<b onclick=x>", "&lt;b onclick=x&gt;"),
        (r"$\newcommand{\a}{\a\a}\a$", r"<code>\newcommand{\a}{\a\a}\a</code>"),
    ],
)
def test_a_students_markdown_loses_nothing_and_does_nothing(typed, shown):
    assert shown in render_student_text(typed)


def test_a_written_answer_is_shown_with_its_mathematics(graded):
    answer = SOURCES[3] + f'why = """It is **linear**: $n^1$. {SCRIPT}"""\n'
    report = (graded({"a.py": answer}) / "reports/a/report.html").read_text("utf-8")
    assert "<strong>linear</strong>" in report and "<msup>" in report and SCRIPT not in report

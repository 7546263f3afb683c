"""`grader similar`: what it writes, what it refuses, and what it does without a course."""

import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe

from grader.classroom.gradebook import Student
from grader.course import Course
from tests.support.classroom import invoke, read_rows, words_of, write_zip
from tests.support.similarity import ESSAY, notebook, odd_code, similar, standing_out, stored_run
from tests.support.sorting import ONE, SORTING, TWO, solved, sorting  # noqa: F401

BOTH = ("is_sorted", "bubble_pass")
MARKUP = "<img src=x onerror=alert(1)>"
FILES = {
    "=ada": notebook(odd_code() + f"print('{MARKUP}')", [ESSAY + MARKUP]),
    "bo": notebook(odd_code(low="i", high="j"), [ESSAY + " </code><script>"]),
    "cy": odd_code(low="a", high="b"),
    "dee": b"%PDF-1.7",
    **{f"other-{number}": "x = 1" for number in range(20)},
}


def copied(folder, course=SORTING):
    named = [Student("bo", MARKUP, "bo")]
    return stored_run(folder, course, BOTH, FILES, students=named)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    run = copied(tmp_path_factory.mktemp("run"))
    similar(run)
    return run / "similarity"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if not path.name.endswith(("-shm", "-wal"))}


def test_a_graded_run_is_compared_without_running_or_changing_anything(tmp_path, sorting):  # noqa: F811
    files = {f"{ONE}.py": solved(ONE), f"{TWO}.py": solved(ONE), "sample-003.py": "x = 1"}
    roster = tmp_path / "roster.csv"
    roster.write_text(f"id\n{ONE}\n{TWO}\nsample-003\n")
    sorting.batch(write_zip(tmp_path / "all.zip", files), tmp_path / "run", roster)
    before = contents(tmp_path / "run")
    printed = invoke("similar", tmp_path / "run", "--out", tmp_path / "out", "--no-references")
    titles, first, *_rest = read_rows(tmp_path / "out/pairs.csv", encoding="utf-8")
    assert titles[:3] == ["student_a", "student_b", "score"] and first[:2] == [ONE, TWO]
    assert "No grade has changed" in printed and contents(tmp_path / "run") == before
    page = words_of((tmp_path / "out/pair-1.html").read_text("utf-8"))
    assert f"The file of {TWO} gives the id of {ONE}." in page


def test_pairs_come_likeliest_first_and_text_stays_text(written):
    _titles, *rows = read_rows(written / "pairs.csv")
    assert rows[0][:2] == ["'=ada", "bo"]
    scores = [float(row[2]) for row in rows]
    assert scores == sorted(scores, reverse=True)
    index = words_of((written / "index.html").read_text("utf-8"))
    assert "1 pair and 1 cluster stand out" in index and "Cluster 1 · 3 students" in index
    assert "1 file held no code that could be read dee" in index and MARKUP in index
    for path in written.glob("*.html"):
        html = path.read_text("utf-8")
        assert "<img" not in html and "<script" not in html
        for file, anchor in re.findall(r'<a href="([^"#]*)#?([^"]*)"', html):
            assert (written / file).exists() and (not anchor or f'id="{anchor}"' in html)


def test_only_its_own_files_are_replaced_and_none_is_left_stale(tmp_path):
    run = copied(tmp_path / "run")
    similar(run)
    (run / "similarity/notes.txt").write_text("mine")
    similar(run, "--pages", "1")
    names = {path.name for path in (run / "similarity").iterdir()}
    assert names == {"index.html", "pairs.csv", "pair-1.html", "notes.txt"}
    for out in (run, run / "reports/ada", run / "similarity/../staff"):
        assert "a run's own files" in invoke("similar", run, "--out", out, fails=True)
    (tmp_path / "index.html").write_text("mine")
    assert "would be overwritten" in invoke("similar", run, "--out", tmp_path, fails=True)
    assert "being checked" in invoke("similar", run, "--earlier", run, fails=True)
    assert "has no gradebook" in invoke("similar", run, "--earlier", tmp_path, fails=True)
    assert (tmp_path / "index.html").read_text() == "mine"
    assert (run / "similarity/pair-1.html").exists()


@pytest.mark.parametrize(
    ("lost", "told"),
    [("", "course could not be read"), ("exercises/bubble_pass", "course has changed")],
)
def test_without_its_course_it_says_so_and_does_the_rest(tmp_path, lost, told):
    root = shutil.copytree(SORTING.root, tmp_path / "course")
    run = copied(tmp_path / "run", Course(root))
    shutil.rmtree(root / lost)
    assert len(standing_out(similar(run, "--pages", "0"))) == 3
    assert told in (run / "similarity/index.html").read_text("utf-8")


def test_the_pages_fit_a_phone_and_have_no_accessibility_fault(written, page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.goto((written / "index.html").as_uri())
    for _page in range(2):
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        assert Axe().run(page).response["violations"] == []
        page.locator(".pairs a, .reasons a").first.click()
    assert page.locator(":target mark").count() > 1

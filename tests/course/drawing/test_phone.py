"""The size of the text in drawings, as Chromium renders it on a phone."""

from itertools import pairwise
from pathlib import Path

import pytest

from grader.handout.selfcheck_backend import pages
from grader.i18n import language
from grader.report import disclose, render
from grader.result import Evidence
from searchkit.drawing import draw_graph, draw_queens
from tests.course.drawing.test_figures import DRAWINGS
from tests.support.course import COURSE, graded

PHONE, LEGIBLE = 375, 10.95
TEXT_SIZES = Path(__file__).with_name("text_sizes.js").read_text()
OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"


def legible_drawings(page, html):
    page.set_viewport_size({"width": PHONE, "height": 700})
    page.goto("about:blank")  # Or the last page's security policy would still apply.
    page.set_content(html)
    page.evaluate(OPEN_ALL)
    drawings = page.evaluate(TEXT_SIZES)
    assert [each for each in drawings if each["smallest"] < LEGIBLE] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE
    return drawings


@pytest.mark.parametrize(("lang", "student"), [("en", "sample-001"), ("fr", "sample-002")])
def test_every_drawing_of_the_statements_is_legible_and_whole(page, lang, student):
    with language(lang):
        html = pages.statements_page(COURSE.select(exercises=COURSE.exercise_ids), student)
    drawings = legible_drawings(page, html)
    assert len(drawings) > 40
    assert [each for each in drawings if each["scrolls"]] == []


@pytest.mark.parametrize(
    ("exercise_id", "mistake"),
    [("astar", "goal_test_on_generation"), ("hill_climbing", "not_the_steepest")],
)
def test_the_replays_of_a_report_are_legible_and_whole(page, exercise_id, mistake):
    html = render(disclose(graded(exercise_id, mistake, "fr"), "full"))
    drawings = legible_drawings(page, html)
    assert page.locator(".replay svg").count()
    assert [each for each in drawings if each["scrolls"]] == []


def test_every_kind_of_drawing_is_legible_and_only_a_large_one_scrolls(page):
    with language("fr"):
        figures = [draw(name) for name, draw in DRAWINGS.items()]
    chain = [(a, b, 1) for a, b in pairwise("SABCG")]
    figures.append(draw_graph(chain, "chain", start="S", goals="G", h=dict.fromkeys("SABCG", 10)))
    fork = [(a, b, 2) for branch in ("SACEG", "SBDF") for a, b in pairwise(branch)]
    figures.append(draw_graph(fork, "fork", start="S", goals="G", h=dict.fromkeys("SABCDEFG", 0)))
    figures.append(draw_queens(range(24), "large"))
    result = disclose(graded("bfs"), "full")
    check = result.exercises[0].checks[0]
    check.status, check.evidence = "failed", Evidence(figures=figures)
    for html in (render(result), pages.pictures_html([check.evidence])):
        drawings = legible_drawings(page, html)
        assert len(drawings) == len(figures)
        assert [each["name"] for each in drawings if each["scrolls"]] == ["large"]

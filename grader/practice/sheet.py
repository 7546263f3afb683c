"""Questions as HTML, each with its solution folded away: a page of them, or one in a notebook."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import jinja2

from grader.i18n import current_language, translator
from grader.practice.drills import Drill, Topic, Verdict, answer_line
from grader.report.templating import environment


def render_sheet(drills: Sequence[tuple[Topic, Drill]]) -> str:
    return _render("practice.html", drills=drills)


def render_drill(
    drill: Drill, title: str, position: str, verdict: Verdict | None, advice: str, code: str
) -> str:
    """One question with the marking of an answer, then `advice` and the `code` to run next."""
    texts = {"title": title, "position": position, "advice": advice, "code": code}
    return _render("drill.html", drill=drill, verdict=verdict, **texts)


def _render(template: str, **values: object) -> str:
    assert environment.loader
    own = jinja2.FileSystemLoader(Path(__file__).parent / "templates")
    pages = environment.overlay(loader=jinja2.ChoiceLoader([own, environment.loader]))
    return pages.get_template(template).render(
        lang=current_language(), _=translator(__file__), answer_line=answer_line, **values
    )

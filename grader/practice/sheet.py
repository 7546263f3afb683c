"""A page of questions, each with its solution folded away, for students who have no grader."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import jinja2

from grader.i18n import current_language, translator
from grader.practice.drills import Drill, Topic
from grader.report.templating import environment


def render_sheet(drills: Sequence[tuple[Topic, Drill]]) -> str:
    assert environment.loader
    own = jinja2.FileSystemLoader(Path(__file__).parent / "templates")
    pages = environment.overlay(loader=jinja2.ChoiceLoader([own, environment.loader]))
    return pages.get_template("practice.html").render(
        drills=drills, lang=current_language(), _=translator(__file__)
    )

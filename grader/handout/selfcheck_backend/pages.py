"""Renders an exercise's pictures and the statements, as HTML and as text."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup
from msgspec.structs import replace

from grader.course import Assignment, Exercise
from grader.course.editions import NEWEST, edition, likeliest_edition
from grader.course.modules import optional_module
from grader.i18n import current_language, translator
from grader.report import templating
from grader.result import Evidence, Figure, Table

_ = translator(__file__)


def pictures_of(exercise: Exercise, student: str, handout: str | None = None) -> Evidence | None:
    """What the exercise's display.py shows this student.

    With `handout`, the stamp of their work, it is the edition that the work is marked against.
    """
    module = optional_module(exercise.folder, "display")
    if module is None:
        return None
    if exercise.spec.personal and not student:
        return Evidence(
            _(
                "These questions are personal. Fill in STUDENT_ID at the top. Then, in a notebook, "
                "run that cell and this one; with a module, run: python -m selfcheck show"
            )
        )
    with edition(NEWEST if handout is None else likeliest_edition(exercise, handout)):
        shown: Evidence = module.display(student)
    return replace(shown, figures=list(map(_as_image, shown.figures)))


def pictures_html(cases: Sequence[Evidence]) -> str:
    # Jupyter strips the style sheet that would keep the lines apart, until the cell is run.
    lined = [replace(case, text=Markup("<br>").join(case.text.split("\n"))) for case in cases]
    return render("pictures.html", cases=lined)


def pictures_text(case: Evidence) -> str:
    captions = [f"[{figure.caption}]" for figure in case.figures]
    return "\n\n".join(filter(None, [case.text, *map(_table_text, case.tables), *captions]))


def statements_page(assignment: Assignment, student: str, handout: str | None = None) -> str:
    sections = [(each, pictures_of(each, student, handout)) for each in assignment.exercises]
    return render("statements.html", title=assignment.title, student=student, sections=sections)


def _table_text(table: Table) -> str:
    rows = [table.columns, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([table.caption, *lines])


def _as_image(figure: Figure) -> Figure:
    """Jupyter strips inline SVG from a notebook that it has not run itself, and keeps images."""
    data = base64.b64encode(figure.svg.encode()).decode()
    tag = Markup('<img src="data:image/svg+xml;base64,{}" alt="{}" style="max-width:100%">')
    return Figure(str(tag.format(data, figure.caption)), figure.caption)


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(_=_, lang=current_language(), **values)


@cache
def _environment() -> jinja2.Environment:
    """The report's own, so that its macros draw a case here as they do there."""
    own = jinja2.FileSystemLoader(Path(__file__).parent / "templates")
    loaders = filter(None, (own, templating.environment.loader))
    return templating.environment.overlay(loader=jinja2.ChoiceLoader(list(loaders)))

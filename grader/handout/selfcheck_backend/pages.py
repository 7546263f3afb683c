"""Renders an exercise's pictures and the statements, as HTML and as text."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup
from msgspec.structs import replace

from grader.checking import QuestionBlock
from grader.checking.images import images_of
from grader.course import Assignment, Exercise
from grader.course.editions import NEWEST, edition, likeliest_edition
from grader.course.modules import optional_module
from grader.errors import GraderError
from grader.i18n import current_language, translator
from grader.report import templating
from grader.report.svg import least_width
from grader.result import Evidence, Figure, Table

_ = translator(__file__)

Shown = Evidence | QuestionBlock
_WIDEST_RULE = 79


def pictures_of(exercise: Exercise, student: str, handout: str | None = None) -> list[Shown]:
    """What the exercise's display.py shows this student.

    With `handout`, the stamp of their work, it is the edition that the work is marked against.
    """
    modules = list(filter(None, (optional_module(each, "display") for each in exercise.folders)))
    if not modules:
        return []
    if exercise.spec.personal and not student:
        advice = _(
            "These questions are personal. Fill in STUDENT_ID at the top. Then, in a notebook, "
            "run that cell and this one; with a module, run: python -m selfcheck show"
        )
        return [Evidence(advice)]
    with edition(NEWEST if handout is None else likeliest_edition(exercise, handout)):
        shown = [module.display(student) for module in modules]
    cases = [case for each in shown for case in (each if isinstance(each, list) else [each])]
    if not all(isinstance(case, Shown) for case in cases):
        raise GraderError(
            f"{exercise.folder / 'display.py'}: display must return an Evidence, or a list of "
            "Evidence and QuestionBlock."
        )
    return cases


def pictures_html(cases: Sequence[Shown]) -> str:
    return render("pictures.html", cases=list(map(_for_a_notebook, cases)))


def pictures_text(cases: Sequence[Shown], title: str = "") -> str:
    blocks = [_underlined(title, "=")] if title else []
    for case in cases:
        if isinstance(case, Evidence):
            blocks.append(_evidence_text(case))
            continue
        heading = " · ".join(filter(None, [", ".join(case.answers), case.title]))
        lines = [_underlined(heading, "-"), _evidence_text(case.evidence)]
        blocks.append("\n".join([*lines, *(f"  {choice}" for choice in case.choices)]))
    return "\n\n".join(blocks)


def statements_page(assignment: Assignment, student: str, handout: str | None = None) -> str:
    sections = [
        (each, images_of(each), pictures_of(each, student, handout))
        for each in assignment.exercises
    ]
    return render("statements.html", title=assignment.title, student=student, sections=sections)


def _table_text(table: Table) -> str:
    rows = [table.columns, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([table.caption, *lines])


def _evidence_text(case: Evidence) -> str:
    captions = [f"[{figure.caption}]" for figure in case.figures]
    tables = [f"\n{_table_text(table)}" for table in case.tables]
    return "\n".join(filter(None, [case.text, *captions, *tables])).lstrip("\n")


def _underlined(heading: str, sign: str) -> str:
    return f"{heading}\n{sign * min(len(heading), _WIDEST_RULE)}"


def _for_a_notebook(case: Shown) -> Shown:
    """Jupyter strips style sheets and inline SVG from a notebook that it has not run itself."""
    if isinstance(case, QuestionBlock):
        return case._replace(evidence=_without_styles(case.evidence))
    return _without_styles(case)


def _without_styles(case: Evidence) -> Evidence:
    text = Markup("<br>").join(case.text.split("\n"))
    return replace(case, text=text, figures=list(map(_as_image, case.figures)))


def _as_image(figure: Figure) -> Figure:
    data = base64.b64encode(figure.svg.encode()).decode()
    style = f"max-width:100%;min-width:{least_width(figure.svg)}px"
    tag = Markup('<img src="data:image/svg+xml;base64,{}" alt="{}" style="{}">')
    return Figure(str(tag.format(data, figure.caption, style)), figure.caption)


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(_=_, lang=current_language(), **values)


@cache
def _environment() -> jinja2.Environment:
    """The report's own, so that its macros draw a case here as they do there."""
    own = jinja2.FileSystemLoader(Path(__file__).parent / "templates")
    loaders = filter(None, (own, templating.environment.loader))
    return templating.environment.overlay(loader=jinja2.ChoiceLoader(list(loaders)))

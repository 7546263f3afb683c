"""Renders a student's work beside its verdicts, for a run's folder and for the served pages."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from grader.classroom.explanation import standing
from grader.classroom.gradebook import Attempt, Grade, Rules
from grader.classroom.reading.given import Given
from grader.classroom.reading.layout import Block, Layout, Sheet
from grader.classroom.reading.masking import Mask, file_label
from grader.classroom.reading.verdicts import Verdicts
from grader.classroom.reading.work import Place, Work
from grader.i18n import language
from grader.report import resources
from grader.report.templating import environment
from grader.result import Result

_HERE = Path(__file__).parent


class Link(NamedTuple):
    label: str
    address: str


def render_work(
    work: Work,
    attempt: Attempt,
    result: Result | None,
    grade: Grade,
    rules: Rules,
    given: Given,
    *,
    links: Sequence[Link] = (),
    download: str = "",
    notes: Mapping[Place, Markup] | None = None,
    anonymous: bool = False,
) -> Markup:
    """The page's content. `notes` are trusted markup, each shown under its line."""
    mask: Callable[[str], str] = Mask(grade.student, attempt) if anonymous else str
    verdicts = Verdicts(work, result, given)
    pointers, notes = verdicts.by_place(), notes or {}
    layout = Layout(work, result.file if result else "", given, [*pointers, *notes], mask)
    under: dict[str, list[Markup]] = defaultdict(list)
    macros = _template("parts.html").module
    for place, said in pointers.items():
        under[layout.anchor(place)].append(macros.pointers(said, mask))  # type: ignore[attr-defined]
    flagged = set(under)
    elsewhere = [note for place, note in notes.items() if not layout.anchor(place)]
    for place, note in notes.items():
        under[layout.anchor(place)].append(note)

    def lines(sheet: Sheet, block: Block) -> Markup:
        """Written here, since a template would take five times as long over each line."""
        prefix = f"f{sheet.number}c{block.number or 0}l"
        where = f'data-file="{sheet.number}" data-cell="{block.number or ""}"'
        parts = []
        for number, code in enumerate(block.lines, 1):
            anchor = f"{prefix}{number}"
            parts.append(
                f'<div class="source{" flagged" * (anchor in flagged)}" id="{anchor}" {where} '
                f'data-line="{number}"><span class="number">{number}</span>'
                f"<code>{code}</code></div>\n"
            )
            parts += under.get(anchor, ())
        return Markup("".join(parts))

    with language("en"):
        counts = grade.attempt is not None and grade.attempt.id == attempt.id
        page = _template("work.html").render(
            work=work,
            attempt=attempt,
            result=result,
            grade=grade,
            told=standing(grade, rules) if counts else None,
            verdicts=verdicts,
            layout=layout,
            lines=lines,
            under=under,
            elsewhere=elsewhere,
            marked={place.file for place in [*pointers, *notes]},
            links=links,
            download="" if anonymous else download,
            anonymous=anonymous,
            mask=mask,
            file_label=file_label,
        )
    return Markup(page)


def whole_page(student: str, title: str, content: Markup) -> str:
    """A page that needs no other file, and can run and load nothing."""
    style, policy = _own_style()
    return _template("alone.html").render(
        student=student, title=title, content=content, style=Markup(style), policy=policy
    )


@cache
def stylesheet() -> str:
    """What the page needs besides the reports' style sheet."""
    source = re.sub(r"(?s)/\*.*?\*/", "", (_HERE / "work.css").read_text("utf-8"))
    return source.replace("&", ".grader-report")


@cache
def _own_style() -> tuple[str, str]:
    style = resources.stylesheet() + stylesheet()
    return style, resources.policy_for(style, "", forms_to="none")


@cache
def _environment() -> jinja2.Environment:
    assert environment.loader
    loader = jinja2.ChoiceLoader([jinja2.FileSystemLoader(_HERE), environment.loader])
    return environment.overlay(loader=loader)


def _template(name: str) -> jinja2.Template:
    return _environment().get_template(name)

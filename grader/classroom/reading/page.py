"""Renders a student's work beside its verdicts, for a run's folder and for the served pages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from grader.classroom.explanation import standing
from grader.classroom.gradebook import Attempt, Grade, Rules
from grader.classroom.hold_reasons import why_held
from grader.classroom.reading.given import Given
from grader.classroom.reading.layout import Block, Layout, Sheet
from grader.classroom.reading.masking import Mask, file_label
from grader.classroom.reading.verdicts import Verdict, Verdicts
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
    layout = Layout(work, verdicts.main, given, [*pointers, *notes], mask)
    under: dict[str, list[str]] = defaultdict(list)
    for place, said in pointers.items():
        under[layout.anchor(place)].append(_macros().pointers(said, mask))
    flagged = set(under)
    for place, note in notes.items():
        under[layout.anchor(place)].append(note)

    def cells(sheet: Sheet, blocks: list[Block]) -> Markup:
        if blocks[0].is_given and not any(block.outputs[1:] for block in blocks):
            return _given_cells(sheet.number, tuple(blocks))
        return Markup("".join(_cell(sheet.number, each, under, flagged) for each in blocks))

    with language("en"):
        counts = grade.attempt is not None and grade.attempt.id == attempt.id
        told = standing(grade, rules) if counts else None
        page = _template("work.html").render(
            attempt=attempt,
            result=result,
            grade=grade,
            told=told,
            held="" if anonymous else why_held(grade),
            verdicts=[
                _verdict(verdicts.on(each, told, grade, layout.anchor, mask))
                for each in (result.exercises if result else ())
            ],
            layout=layout,
            cells=cells,
            elsewhere=[note for place, note in notes.items() if not layout.anchor(place)],
            marked={place.file for place in [*pointers, *notes]},
            links=links,
            download="" if anonymous else download,
            anonymous=anonymous,
            mask=mask,
            file_label=file_label,
        )
    return Markup(page)


def whole_page(title: str, eyebrow: str, content: Markup, css: str, generator: str = "") -> str:
    """A page that needs no other file, and can run and load nothing."""
    style, policy = _own_style(css)
    values = {"title": title, "eyebrow": eyebrow, "content": content, "generator": generator}
    return _template("whole_page.html").render(style=Markup(style), policy=policy, **values)


@cache
def stylesheet() -> str:
    """What the page needs besides the reports' style sheet."""
    return resources.page_styles(_HERE / "work.css")


@lru_cache(maxsize=1024)
def _verdict(verdict: Verdict) -> Markup:
    """Most are the same for many students."""
    return Markup(_macros().verdict(verdict))


@lru_cache(maxsize=64)
def _given_cells(file: int, blocks: tuple[Block, ...]) -> Markup:
    return Markup("".join(_cell(file, block, {}, set()) for block in blocks))


def _cell(file: int, block: Block, under: Mapping[str, list[str]], flagged: set[str]) -> str:
    """Lines are written here, since a template would take five times as long over each."""
    prefix = f"f{file}c{block.number or 0}l"
    where = f'data-file="{file}" data-cell="{block.number or ""}"'
    rows = [
        f'<div class="source{" flagged" * (anchor in flagged)}" id="{anchor}" {where} '
        f'data-line="{number}"><span class="number">{number}</span><code>{code}</code></div>\n'
        + "".join(under.get(anchor, ()))
        for number, code in enumerate(block.lines, 1)
        for anchor in [f"{prefix}{number}"]
    ]
    for span, title in block.folds:
        opening = f'<details class="given">{_macros().fold(title, "from the handout")}'
        rows[span[0] - 1] = opening + rows[span[0] - 1]
        rows[span[-1] - 1] += "</details>"
    if rows:
        content = f'<div class="sources">{"".join(rows)}</div>'
    else:
        anchor = f"{prefix}1"
        text = f'<div class="text-cell prose" id="{anchor}" {where} data-line="1">'
        content = "".join([text, block.prose, "</div>", *under.get(anchor, ())])
    return str(_macros().cell(block, Markup(content)))


@cache
def _macros() -> Any:
    return _template("parts.html").module


@cache
def _own_style(css: str) -> tuple[str, str]:
    style = resources.stylesheet() + css
    return style, resources.policy_for(style, "", forms_to="none")


@cache
def _environment() -> jinja2.Environment:
    assert environment.loader
    loader = jinja2.ChoiceLoader([jinja2.FileSystemLoader(_HERE), environment.loader])
    return environment.overlay(loader=loader)


def _template(name: str) -> jinja2.Template:
    return _environment().get_template(name)

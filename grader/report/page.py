"""Render a Result as HTML. It shows all that the Result holds: `disclose` it first."""

from __future__ import annotations

import json
import re
from functools import cache
from html import unescape
from pathlib import Path
from typing import TYPE_CHECKING

from grader.i18n import language, number, translator
from grader.report import outline, resources
from grader.report.markdown import render_markdown
from grader.report.text import printable, shortened
from grader.result import Result, Step

if TYPE_CHECKING:
    import jinja2

_ = translator(__file__)


def render(result: Result) -> str:
    """One self-contained page, in the result's language."""
    return _render("page.html", result, standalone=True)


def render_fragment(result: Result) -> str:
    """The same feedback for another page to hold: scoped styles, no script, no ids."""
    return _render("fragment.html", result, standalone=False)


def _render(template: str, result: Result, standalone: bool) -> str:
    with language(result.lang):
        return _environment().get_template(template).render(result=result, standalone=standalone)


@cache
def _environment() -> jinja2.Environment:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.globals.update(_=_, outline=outline, resources=resources, number=number)
    environment.filters.update(
        markdown=render_markdown, shortened=shortened, at_step=_at_step, states=_states
    )
    return environment


def _states(step: Step) -> str:
    return json.dumps(step.states, ensure_ascii=False, separators=(",", ":"))


def _at_step(svg: str, step: Step) -> str:
    """The figure as the script would colour it at this step, for print and readers without one."""

    def restyled(key: re.Match[str]) -> str:
        state = step.states.get(unescape(key[1]))
        return f'{key[0]} data-state="{state}"' if state else key[0]

    # Text in a figure has its angle brackets escaped, so this finds only real attributes.
    return re.sub(r' data-key="([^"<>]*)"(?=[^<>]*>)', restyled, svg)

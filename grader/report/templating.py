"""The Jinja environment of the feedback's templates."""

from __future__ import annotations

import json
import re
import sys
from contextlib import suppress
from html import unescape
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from grader.i18n import number, translator
from grader.report import listings, outline, resources
from grader.report.markdown import render_formulas, render_markdown, render_statement
from grader.report.svg import least_width
from grader.report.text import printable, shortened
from grader.result import Step

_TEMPLATES = Path(__file__).parent / "templates"


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Kept as Python keeps its own bytecode, since compiling takes far longer than rendering."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                Path(self.directory).mkdir(exist_ok=True)
                super().dump_bytecode(bucket)


def _states(step: Step) -> str:
    return json.dumps(step.states, ensure_ascii=False, separators=(",", ":"))


def _at_step(svg: str, step: Step) -> str:
    """The figure as the script would colour it at this step, for print and readers without one."""

    def restyled(key: re.Match[str]) -> str:
        state = step.states.get(unescape(key[1]))
        return f'{key[0]} data-state="{state}"' if state else key[0]

    # Text in a figure has its angle brackets escaped, so this finds only real attributes.
    return re.sub(r' data-key="([^"<>]*)"(?=[^<>]*>)', restyled, svg)


environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_TEMPLATES),
    bytecode_cache=_CompiledTemplates(
        str(_TEMPLATES / "__pycache__"), f"%s.{sys.implementation.cache_tag}.pyc"
    ),
    autoescape=True,
    auto_reload=False,
    optimized=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
    # Markup, a subclass of str, has been through this already.
    finalize=lambda value: printable(value) if type(value) is str else value,
)
environment.globals.update(
    _=translator(__file__), listings=listings, outline=outline, resources=resources, number=number
)
environment.filters["least_width"] = least_width
environment.filters.update(
    formulas=render_formulas,
    markdown=render_markdown,
    statement=render_statement,
    shortened=shortened,
    at_step=_at_step,
    states=_states,
)

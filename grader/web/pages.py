"""What every page shares: the templates, the security policy and refusals."""

from __future__ import annotations

import io
from datetime import datetime
from zoneinfo import ZoneInfo

import jinja2
from flask import Flask, Response, render_template, send_file
from markupsafe import Markup, escape

from grader.classroom.hold_reasons import why_held
from grader.i18n import current_language, number, translator
from grader.report import content_security_policy, render, render_markdown
from grader.report.templating import environment
from grader.report.text import one_line, printable
from grader.result import Result

_ = translator(__file__)
_REPORT_TOP = '<main class="sheet">'


class Problem(Exception):
    """A refusal whose text is for the reader."""

    def __init__(self, status: int, text: str) -> None:
        super().__init__(text)
        self.status = status


def policy(form_action: str = "'self'") -> str:
    """Any site may frame us: a launch does not say which host the LMS's pages are on."""
    return (
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        f"img-src data:; base-uri 'none'; form-action {form_action}"
    )


def page(template: str, status: int = 200, /, **values: object) -> Response:
    return Response(render_template(template, **values), status)


def report_page(result: Result, back: str = "") -> Response:
    """A frame has no back button of its own, so the report gets a link above it."""
    html = render(result)
    if back:
        link = f'<nav><a class="button" href="{escape(back)}">← {escape(_("Back"))}</a></nav>'
        html = html.replace(_REPORT_TOP, _REPORT_TOP + link, 1)
    return Response(html, headers={"Content-Security-Policy": content_security_policy()})


def download(content: bytes, name: str) -> Response:
    """Never as its own type: a student's file must not run as one of our pages."""
    response = send_file(
        io.BytesIO(content), "application/octet-stream", True, one_line(name), conditional=False
    )
    response.headers["Cache-Control"] = "no-store"
    return response


def configure_templates(app: Flask) -> None:
    app.jinja_options = {
        "trim_blocks": True,
        "lstrip_blocks": True,
        "undefined": jinja2.StrictUndefined,
        "finalize": lambda value: printable(value) if type(value) is str else value,
    }
    written = environment.get_template("written.html").module
    app.jinja_env.globals.update(
        shared_texts=_,
        number=number,
        current_language=current_language,
        why_held=why_held,
        **{name: getattr(written, name) for name in ("written_work", "criterion_text")},
    )
    app.jinja_env.filters.update(
        points=lambda value: number(value, 2),
        local=_local,
        markdown=lambda text: Markup(render_markdown(text)),
    )


def _local(moment: datetime, zone: str) -> datetime:
    return moment.astimezone(ZoneInfo(zone)) if moment.tzinfo else moment

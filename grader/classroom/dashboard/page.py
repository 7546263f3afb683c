"""Render a class's overview with the reports' own styles, script and drawings."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from grader.classroom.concerns import EARLIER, HELD
from grader.classroom.dashboard.overview import ClassOverview, Link, WorkLink
from grader.classroom.gradebook import ClassBook
from grader.report import resources
from grader.report.templating import environment

_HERE = Path(__file__).parent


def render_dashboard(
    book: ClassBook,
    *,
    report_link: Link,
    work_link: WorkLink | None = None,
    student_link: Link | None = None,
    extra_html: str = "",
    how_to_release: str = "",
) -> str:
    """`extra_html` and `how_to_release` are trusted markup, for the top and for the held grades."""
    overview = ClassOverview(book, report_link, work_link, student_link)
    for grade in book.grades():
        overview.add(grade)
    return render_overview(overview, extra_html, how_to_release)


def render_overview(overview: ClassOverview, extra_html: str = "", how_to_release: str = "") -> str:
    return _template().render(
        overview=overview,
        extra_html=Markup(extra_html),
        how_to_release=Markup(how_to_release),
        held=HELD,
        earlier=EARLIER,
        policy=content_security_policy(),
        stylesheet=Markup(_stylesheet()),
        script=Markup(_script()),
    )


@cache
def content_security_policy() -> str:
    return resources.policy_for(_stylesheet(), _script(), forms_to="self")


@cache
def _template() -> jinja2.Template:
    assert environment.loader
    loader = jinja2.ChoiceLoader([jinja2.FileSystemLoader(_HERE), environment.loader])
    return environment.overlay(loader=loader).get_template("dashboard.html")


@cache
def _stylesheet() -> str:
    return resources.stylesheet() + resources.page_styles(_HERE / "dashboard.css", ".dashboard")


@cache
def _script() -> str:
    return resources.script() + (_HERE / "dashboard.js").read_text("utf-8")

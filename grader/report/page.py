"""Render a Result as HTML. It shows all that the Result holds: `disclose` it first."""

from __future__ import annotations

from grader.i18n import language
from grader.report.grade import overall_grade
from grader.result import Result


def render(result: Result) -> str:
    """One self-contained page, in the result's language."""
    from grader.report.templating import environment

    with language(result.lang):
        page = environment.get_template("page.html")
        return page.render(result=result, grade=overall_grade(result))

"""Render a Result as HTML. It shows all that the Result holds: `disclose` it first."""

from __future__ import annotations

from grader.i18n import language
from grader.report.grade import overall_grade
from grader.result import Result


def render(result: Result) -> str:
    """One self-contained page, in the result's language."""
    return _render("page.html", result, standalone=True)


def render_fragment(result: Result) -> str:
    """The same feedback for another page to hold: scoped styles, no script, no ids."""
    return _render("fragment.html", result, standalone=False)


def _render(template: str, result: Result, standalone: bool) -> str:
    from grader.report.templating import environment

    with language(result.lang):
        values = {"result": result, "grade": overall_grade(result), "standalone": standalone}
        return environment.get_template(template).render(values)

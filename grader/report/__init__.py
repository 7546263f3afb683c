"""Turn a Result into what people read: a page, or a few lines of text.

Jinja and the Markdown libraries are imported at first use, so importing this package is cheap.
"""

from grader.report.disclosure import disclose
from grader.report.files import write
from grader.report.markdown import render_markdown
from grader.report.page import render
from grader.report.resources import content_security_policy, stylesheet
from grader.report.terminal import summary

__all__ = [
    "content_security_policy",
    "disclose",
    "render",
    "render_markdown",
    "stylesheet",
    "summary",
    "write",
]

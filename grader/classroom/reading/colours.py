"""Python in colour, line by line. Pygments takes 20 ms a notebook, most of its grading time."""

from __future__ import annotations

import keyword
import re
from html import escape

from markupsafe import Markup

from grader.report.text import printable

# It reads escaped text, in which only `&`, `<` and `>` have changed. Each group names a class.
_TOKEN = re.compile(
    r"(?=[#'\"]|\b\w)(?:(?P<comment>#.*)"
    r"|(?P<string>(?:\b[rRbBfFuUtT]{1,2})?(?:"
    r"(?P<long>'''|\"\"\")(?s:(?:[^\\'\"]+|\\.?|(?!(?P=long)).)*)(?P=long)?"
    r"|'(?:[^\\'\n]+|\\(?s:.)?)*'?|\"(?:[^\\\"\n]+|\\(?s:.)?)*\"?))"
    r"|\b(?:(?P<name>(?:(?<=\bdef )|(?<=\bclass ))\w+)"
    rf"|(?P<keyword>(?:{'|'.join(keyword.kwlist)})\b)|(?P<number>\d[\w.]*)))"
)


def coloured_lines(source: str) -> list[Markup]:
    """The HTML of each line, however broken the code is. Lines end only at a newline."""
    return list(map(Markup, coloured(source).split("\n")))


def coloured(source: str) -> str:
    """The same as one text. No element runs from one line into the next."""
    return _TOKEN.sub(_coloured, escape(printable(source), False))


def _coloured(token: re.Match[str]) -> str:
    opening = f'<span class="py-{token.lastgroup}">'
    return opening + token[0].replace("\n", f"</span>\n{opening}") + "</span>"

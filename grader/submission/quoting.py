"""Finds where a written answer ends when its quotes do not tell Python."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from grader.submission import backslashes
from grader.submission.lexing import LITERAL, STRING

_TRIPLE = "(?:\"\"\"|''')"
_OPENING = re.compile(
    r"(?P<name>\w+)[ \t]*(?::[ \w]{,99})?(?P<sign>\+?=)[ \t]*"
    rf"""(?:(?P<prefix>[rRfFuU]{{,2}})(?P<quote>{_TRIPLE}|["'])|(?=[^\W\d][\w'’]*,? +\w))"""
)
_STRING = re.compile(STRING)
_GOES_ON_AS_CODE = re.compile(r"[ \t]*(?:\+|% *[\w(]|\.\w+\()")
_OPENS_ANOTHER = re.compile(
    rf"(?m)^(?:\w+ *= *[rf]?| *(?:def|class) .*:\n[ \t]+r?){_TRIPLE}\Z",
)
_SURELY_CODE = re.compile(
    r"(?m)^(?:(?:async )?def \w+\(|class \w+(?:\(.*\))?:$|@\w[\w.]*(?:\(.*\))?$"
    rf"|import [\w.]+(?: as \w+)?$|from [\w.]+ import |\w+ *= *[rf]?{_TRIPLE}|# -{{20}})"
)
_LIKE_CODE = re.compile(
    r"(?m)^(?:(?:if|for|while|with|try)\b|(?P<name>\w+)[\w, ]{,99}(?:[(\[]|\.\w|[-+*]?=)).*"
    r"(?:\n(?:[ \t)\]}].*|(?:else|elif|except|finally)\b.*))*"
)


class Mended(NamedTuple):
    """`source` is Python for the statement, which takes up the text as far as `end`."""

    source: str
    end: int


def runs_into_code(statement: str, names: Collection[str]) -> bool:
    """Whether an answer, or the spare quotes under one, close where another string opens."""
    opening = _OPENING.match(statement)
    if not (opening and opening["name"] in names) and not re.match(_TRIPLE, statement):
        return False
    return any(_OPENS_ANOTHER.search(token[0]) for token in LITERAL.finditer(statement))


def mended(
    text: str,
    start: int,
    names: Collection[str],
    values: Collection[str],
    is_python: Callable[[str], bool],
) -> Mended | None:
    """The statement at `start`, if it gives prose to one of `names`. `values` are all answers."""
    opening = _OPENING.match(text, start)
    if not opening or opening["name"] not in names:
        return None
    quote, first = opening["quote"] or "", opening.end()
    string = _STRING.match(text, opening.start("quote")) if quote else None
    if string and _GOES_ON_AS_CODE.match(text, string.end()):
        return None
    code = _SURELY_CODE.search(text, first)
    limit = code.start() if code else len(text)
    if len(quote) < 3:
        limit = _next_code(text, first, limit, values, is_python)
    if closing := _closing(text, first, limit, quote):
        body, end = text[first : closing.start()], closing.end()
    else:
        end = _next_code(text, first, limit, values, is_python)
        body = _without_leftovers(text[first:end], is_last=end == len(text))
    literal = backslashes.literal(body, "r" in (opening["prefix"] or "").lower())
    return Mended(f"{opening['name']} {opening['sign']} {literal}", end)


def _closing(text: str, start: int, limit: int, quote: str) -> re.Match[str] | None:
    """The first quote that ends a line, other than the second of a pair inside the text."""
    if not quote:
        return None
    at_line_end = re.compile(rf"(?m){quote}(?:\.strip\(\))?[ \t]*(?:(?<= )#.*)?$\n?")
    count, last = 0, None
    for last in at_line_end.finditer(text, start, limit):
        count += text.count(quote, start, last.end())
        start = last.end()
        if count % 2 or len(quote) == 1:
            break
    return last


def _next_code(
    text: str, start: int, limit: int, values: Collection[str], is_python: Callable[[str], bool]
) -> int:
    """Where code resumes: at another answer, or at a statement set apart from the text."""
    for found in _LIKE_CODE.finditer(text, start, limit):
        above = text[text.rfind("\n", 0, found.start() - 1) + 1 : found.start()]
        is_apart = not above.strip() or above.startswith("#")
        if (is_apart or found["name"] in values) and is_python(found[0]):
            return found.start()
    return limit


def _without_leftovers(body: str, is_last: bool) -> str:
    """Without what remains of the starter's quotes, or the comments of the code that follows."""
    lines = body.split("\n")
    while lines and (not lines[-1].strip("\"' \t") or (lines[-1][0] == "#" and not is_last)):
        lines.pop()
    return re.sub(rf"\A\s*{_TRIPLE}|{_TRIPLE}\Z", "", "\n".join(lines))

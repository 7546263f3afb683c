"""The traits of how lines are typed. They need no parsing, so broken code has them too."""

from __future__ import annotations

import re
from functools import lru_cache
from keyword import iskeyword
from typing import NamedTuple

from grader.similarity.code.terms import FIXED_WORDS
from grader.submission.lexing import COMMENT, STRING

_TOKEN = re.compile(rf"{COMMENT}|{STRING}|\w+|\S")
_WORD = re.compile(r"\w+")
_LONGEST_LINE = 300
_PHRASE = 3


class Line(NamedTuple):
    """`form` is the code without names, commas and parentheses. `wording` is freely chosen."""

    form: str
    wording: tuple[object, ...]


def read_line(text: str, is_prose: bool) -> Line:
    return _read(text.strip()[:_LONGEST_LINE], is_prose)


@lru_cache(maxsize=20_000)
def _read(text: str, is_prose: bool) -> Line:
    if is_prose:
        return Line("", _phrases(text))
    form: list[str] = []
    wording: list[object] = []
    tokens = _TOKEN.findall(text)
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""]):
        if token[0] in "#'\"":
            wording += _phrases(token)
            form.append("" if token[0] == "#" else "'")
        elif token.isidentifier() and not _is_fixed(before, token, after):
            wording.append(token)
            form.append("$")
        elif token not in "(),":
            form.append(token)
    if len(tokens) > 3:
        wording.append(("as typed", text))
    return Line("".join(form), tuple(wording))


def _is_fixed(before: str, word: str, after: str) -> bool:
    """A word such as `count` may be the library's, or a variable that a copier can rename."""
    return iskeyword(word) or (word in FIXED_WORDS and (before == "." or after == "("))


def _phrases(text: str) -> tuple[str, ...]:
    words = _WORD.findall(text.casefold())
    starts = range(max(len(words) - _PHRASE + 1, 1)) if words else ()
    return tuple(" ".join(words[start : start + _PHRASE]) for start in starts)

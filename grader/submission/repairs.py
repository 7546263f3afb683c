"""Mends what a keyboard or a word processor did to code, where only one reading is possible."""

from __future__ import annotations

import re
from collections.abc import Collection

from grader.submission.lexing import COMMENT, STRING, UNCLOSED, indentation, logical_lines, masked

STUDENT_ID = "STUDENT_ID"
HANDOUT = "HANDOUT"

_SIGNS = {
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\xad\x1a", ""),
    **dict.fromkeys("−–", "-"),
    **{"≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "…": "..."},
    **{"（": "(", "）": ")", "，": ",", "：": ":"},
}
_TYPOGRAPHY = re.compile(
    r'[“”]{3}(?P<long>[^“”]*)[“”]{3}|[“”„](?P<double>[^“”„"\n]*)[“”"]'
    r"|«(?P<angled>[^«»\n]*)»|[‘’](?P<single>(?:[^‘’'\n]|’(?=\w))*)[‘’']"
    rf"|{COMMENT}|{STRING}"
    r"""|"(?P<half>[^"“”\n]*)[“”]|'(?P<half_single>[^'‘’\n]*)[‘’]"""
    rf"|{UNCLOSED}|[{''.join(_SIGNS)}]"
)
_ASSIGNED = re.compile(r"\s*(\w+)(?:\[[^\]\n]*\])*[ \t]*(?::[^=\n]+)?=(?!=)[ \t]*")
_DECIMAL = r"([-+]?\d+,\d+)"
_WHOLE_DECIMAL = re.compile(_DECIMAL + r"\s*(?:;|$)")
_DECIMAL_IN_DICT = re.compile(r'(?:"[ ]*:|[(,]\s*\w+[ ]*=)\s*' + _DECIMAL + r"(?=\s*[,})])")
_BARE_ID = re.compile(r"(?![1-9]\d*\s*$)(?=[A-Za-z]*\d)([A-Za-z\d]+)\s*$")


def retyped(text: str) -> str:
    """With straight quotes, plain spaces and ASCII signs, outside strings and comments."""

    def straighten(match: re.Match[str]) -> str:
        if not match.lastgroup:
            return _SIGNS.get(match[0], match[0])
        inside = match[match.lastgroup]
        if match.lastgroup == "long":
            return f'"""{inside}"""'
        inside = inside.strip() if match.lastgroup == "angled" else inside
        return f"'{inside}'" if '"' in inside else f'"{inside}"'

    return _TYPOGRAPHY.sub(straighten, text)


def without_type_statement(text: str) -> str:
    """`type Route = list` needs Python 3.12. It is as lazy as a lambda, and only annotates."""
    return re.sub(r"\Atype +(\w+) *(?:\[[^=\n]*\] *)?=", r"\1 = lambda:", text)


def without_tabs(text: str, width: int) -> str:
    lines = (text[start:end] for start, end in logical_lines(text))
    return "".join(
        indentation(line).expandtabs(width) + line[len(indentation(line)) :] for line in lines
    )


def quoted_values(text: str, values: Collection[str]) -> str:
    """Quotes `1,50` in an answer and `007` as an id, which Python would misread or refuse."""
    if STUDENT_ID not in text and not (re.search(r"\d,\d", text) and values):
        return text
    code, spans = masked(text), []
    for start, end in logical_lines(code):
        assigned = _ASSIGNED.match(code, start, end)
        if assigned and assigned[1] == STUDENT_ID:
            found = [_BARE_ID.match(code, assigned.end(), end)]
        elif assigned and assigned[1] in values:
            found = [_WHOLE_DECIMAL.match(code, assigned.end(), end)]
            found += _DECIMAL_IN_DICT.finditer(code, assigned.end(), end)
        else:
            continue
        spans += [match.span(1) for match in found if match]
    cuts = [0, *(edge for span in spans for edge in span), len(text)]
    return '"'.join(text[start:end] for start, end in zip(cuts, cuts[1:]))  # noqa: RUF007

r"""Keeps the backslashes of a written answer, where Python would make `\frac` a form feed.

A string is left to Python only if all its backslashes are plainly meant as escapes.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Sequence

from grader.submission.lexing import COMMENT, STRING, UNCLOSED, logical_lines, masked

# Unlike a doubled backslash, this means the same when the result is read a second time.
_BACKSLASH = r"\x5c"
_TOKEN = re.compile(rf"{COMMENT}|(?P<prefix>\b[A-Za-z]{{1,2}})?(?P<string>{STRING})|{UNCLOSED}")
_ASSIGNED = re.compile(r"(?:^|[;:])[ \t]*(\w+)[ \t]*(?::[ \w]{,99})?\+?=(?!=)")
_ESCAPE = re.compile(r"\\[\s\S]?")
# The quotes in a replacement field hold code's own strings.
_ESCAPE_OR_FIELD = re.compile(_ESCAPE.pattern + r"""|\{[^{}\n"'\\]*["'][^{}\n]*\}""")
_BETWEEN_WORDS = re.compile(r"(?:(?<= )\\\n|\\\n )\s*\S")
_LINE_BREAK = re.compile(
    r"(?<!\b[CD]:)\\n(?!(?:u|e|eq|eg|i|ot|otin|abla|[lg]eq(?:slant)?|less|gtr|mid|orm|exists|sim"
    r"|ewline|oindent|onumber|atural|parallel|su[bp]seteq|(?:[ew]|[Rr]ight|[Ll]eft)arrow)"
    r"(?![A-Za-z]))|\\n(?![a-z])"
)
_CHARACTER = re.compile(
    r"\\(?:t(?!o|[a-z]{2})|r(?=\\n)|x[\da-fA-F]{2}|u(?![dD][89a-fA-F])[\da-fA-F]{4}"
    r"|U000[1-9a-fA-F][\da-fA-F]{4}|N\{(?P<name>[^{}\\]+)\})"
)


def kept(code: str, names: Collection[str]) -> str:
    """The same lines, with the strings that they assign to `names` made to read as typed."""
    if "\\" not in code or not any(name in code for name in names):
        return code
    lines = []
    for start, end in logical_lines(code):
        line = code[start:end]
        cuts = (each.end() for each in _ASSIGNED.finditer(masked(line)) if each[1] in names)
        cut = next(cuts, len(line))
        lines.append(line[:cut] + _TOKEN.sub(_rewritten, line[cut:]))
    return "".join(lines)


def literal(text: str, is_raw: bool) -> str:
    """A Python string for what stands between an answer's quotes, whatever quotes it holds."""
    text = text.replace("\0", " ")
    if is_raw or not _are_meant(list(_ESCAPE.finditer(text)), '"""'):
        text = text.replace("\\", _BACKSLASH)
    return '"""{}"""'.format(re.sub(r'(?s)(\\.)|"', lambda found: found[1] or '\\"', text))


def _rewritten(token: re.Match[str]) -> str:
    prefix, string = token["prefix"] or "", token["string"]
    if not string or "\\" not in string or prefix.lower() not in ("", "u", "f"):
        return token[0]
    quote = string[:3] if string[:3] in ('"""', "'''") else string[0]
    body = string[len(quote) : -len(quote)]
    pattern = _ESCAPE_OR_FIELD if prefix.lower() == "f" else _ESCAPE
    escapes = [each for each in pattern.finditer(body) if each[0][0] == "\\"]
    is_unclosed = not string.endswith(quote) or (escapes and escapes[-1][0] == "\\")
    if is_unclosed or _are_meant(escapes, quote):
        return token[0]
    is_one_line = len(quote) == 1 or "\n" not in body

    def as_typed(escape: re.Match[str]) -> str:
        first, second = escape[0][0], escape[0][1]
        following = body[escape.end() : escape.end() + 1]
        ends_line = is_one_line and second == "n" and not following.islower() and _is_plain(escape)
        if first != "\\" or second == quote or ends_line or _continues(escape, quote):
            return escape[0]
        return _BACKSLASH + {"\\": _BACKSLASH, quote[0]: escape[0]}.get(second, second)

    return prefix + quote + pattern.sub(as_typed, body) + quote


def _are_meant(escapes: Sequence[re.Match[str]], quote: str) -> bool:
    """Whether the backslashes of one string were all typed for Python."""
    body = escapes[0].string if escapes else ""
    # Who can break a line with the Enter key has no use for `\n`, and may be writing about it.
    is_one_line = len(quote) == 1 or "\n" not in body
    is_escaped = is_one_line or _BACKSLASH in body or bool(re.search(r"\\\\\S", body))
    return all(
        each[0] in ('\\"', "\\'") or _continues(each, quote) or (is_escaped and _is_plain(each))
        for each in escapes
    )


def _continues(escape: re.Match[str], quote: str) -> bool:
    """Whether this joins two lines, rather than ending the text or a line of Markdown."""
    start = escape.start()
    is_joining = len(quote) == 1 or start == 0 or _BETWEEN_WORDS.match(escape.string, start)
    return escape[0] == "\\\n" and bool(is_joining)


def _is_plain(escape: re.Match[str]) -> bool:
    """Whether this is one of Python's escapes, and not the start of a LaTeX command or a path."""
    text, start = escape.string, escape.start()
    if escape[0] == "\\\\" or _LINE_BREAK.match(text, start):
        return True
    character = _CHARACTER.match(text, start)
    if character and character["name"]:
        try:
            unicodedata.lookup(character["name"])
        except KeyError:
            return False
    return bool(character)

"""Finds the parts of an f-string or a t-string by the rules of Python 3.14.

Since 3.12 a field may hold any code, so a string no longer ends at the next quote of its kind.
"""

from __future__ import annotations

import re
from typing import NamedTuple

# Real code stays far below both. They bound the search for an end that is not there.
_DEEPEST, _LONGEST_FIELD = 12, 10_000
_PREFIX = re.compile(r"(?i)(?<![\w\x80-\xff])(?:r?[ft]|[ft]r)\Z")
_QUOTE = "\"\"\"|'''|\"|'"
_OPENING = re.compile(_QUOTE)
_IN_TEXT = re.compile(rf"\\N\{{[^{{}}\n\"']*\}}|\\[^{{}}]|{_QUOTE}|[{{}}\n]")
_IN_RAW_TEXT = re.compile(r"\\[^{}]|[\"'{}\n]")
_IN_CODE = re.compile(rf"#[^\n]*|{_QUOTE}|[=!<>]=|[()\[\]{{}}=!:]")
_IN_PLAIN_STRING = re.compile(r"\\[\s\S]|[\"'\n]")
_GAP = r"(?:\s|\\\n|#[^\n]*\n)*"
_AFTER_CODE = re.compile(rf"(?P<echo>={_GAP})?(?:!(?P<conversion>[rsa]){_GAP})?(?P<next>[:}}])")


class Field(NamedTuple):
    """The places of `code` and of its `echo`, which is what `{x = }` shows before the value."""

    code: slice
    echo: slice | None
    conversion: str | None
    spec: list[slice | Field] | None


class Formatted(NamedTuple):
    """`parts` are its text and its fields. One that `is_free` needs the rules of Python 3.12."""

    start: int
    end: int
    prefix: str
    quote: str
    parts: list[slice | Field]
    is_free: bool


class Malformed(Exception):
    """No version of Python takes this string."""


def formatted_at(text: str, quote_at: int, limit: int, depth: int = 0) -> Formatted | None:
    """The f-string or t-string that this quote opens, if it is one."""
    prefix = _PREFIX.search(text, max(quote_at - 2, 0), quote_at)
    if not prefix or not (quote := _OPENING.match(text, quote_at)):
        return None
    scanner = _Scanner(text, prefix[0].lower(), quote[0], depth)
    parts, end = scanner.parts(quote.end(), limit, 0)
    return Formatted(prefix.start(), end, scanner.prefix, quote[0], parts, scanner.is_free)


class _Scanner:
    def __init__(self, text: str, prefix: str, quote: str, depth: int) -> None:
        self._text, self.prefix, self._quote, self._depth = text, prefix, quote, depth
        self.is_free = False

    def parts(self, start: int, limit: int, level: int) -> tuple[list[slice | Field], int]:
        """Reads up to the closing quote, or above `level` 0, to the end of a format spec."""
        text, at, parts = self._text, start, list[slice | Field]()
        tokens = _IN_RAW_TEXT if "r" in self.prefix else _IN_TEXT
        while token := tokens.search(text, at, limit):
            here, at = token.span()
            is_closed = text.startswith(self._quote, here)
            if token[0] in "{}" and not level and text.startswith(token[0], at):
                at += 1
            elif token[0] == "{":
                field, at = self._field(at, min(limit, at + _LONGEST_FIELD), level)
                parts += [slice(start, here), field]
                start = at
            elif token[0] == "}" if level else is_closed:
                return [*parts, slice(start, here)], at if level else here + len(self._quote)
            elif is_closed or token[0] == "}" or (token[0] == "\n" and len(self._quote) == 1):
                break
        raise Malformed

    def _field(self, start: int, limit: int, level: int) -> tuple[Field, int]:
        if level > 2 or self._depth > _DEEPEST:
            raise Malformed
        stop = self._end_of_code(start, limit)
        if not (after := _AFTER_CODE.match(self._text, stop, limit)):
            raise Malformed
        typed = self._text[start : after.end()]
        self.is_free |= level > 1 or self._quote in typed or "\\" in typed or "#" in after[0]
        self.is_free |= "\n" in typed and len(self._quote) == 1
        self.is_free |= bool(after["conversion"]) and after.end("conversion") < after.start("next")
        spec, end = None, after.end()
        if after["next"] == ":":
            spec, end = self.parts(end, limit, level + 1)
        echo = slice(start, after.end("echo")) if after["echo"] else None
        return Field(slice(start, stop), echo, after["conversion"], spec), end

    def _end_of_code(self, at: int, limit: int) -> int:
        brackets = 0
        while token := _IN_CODE.search(self._text, at, limit):
            at = token.end()
            if token[0][0] in "\"'":
                at = self._end_of_string(token, limit)
            elif not brackets and token[0] in ("=", "!", ":", ")", "]", "}"):
                return token.start()
            else:
                self.is_free |= token[0][0] == "#"
                brackets += (token[0] in "([{") - (token[0] in ")]}")
        raise Malformed

    def _end_of_string(self, quote: re.Match[str], limit: int) -> int:
        if inner := formatted_at(self._text, quote.start(), limit, self._depth + 1):
            return inner.end
        for token in _IN_PLAIN_STRING.finditer(self._text, quote.end(), limit):
            if self._text.startswith(quote[0], token.start()):
                return token.start() + len(quote[0])
            if token[0] == "\n" and len(quote[0]) == 1:
                break
        raise Malformed

"""Writes code of Python 3.14 as a twin that 3.10 parses, with each name at its line and column.

The twin is never run. `newer_syntax` parses it, and puts the meaning back into the tree.

    f"a {d["k"]!r} b"        {_  [d["k"]]    }
    def f[T: int](x):        def f(        x):     with [T, int] in `type_parameters`
    type A = int             _  = A = int
    except A, B:             except A< B:
    except* A:  a[*b]        except  A:  a[ b]
"""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator

from grader.submission.fstrings import Field, Formatted
from grader.submission.lexing import masked, tokens
from grader.submission.program import OLDEST_PYTHON, OWN_PYTHON

_MOST_BRACKETS = 200  # as in Python itself
_NAME = r"[\w\x80-\xff]+"
_SPACE = r"(?:[ \t]|\\\n)"
_BRACKET = re.compile(r"[()\[\]{}]")
_SIGN = re.compile(r"[()\[\]{},:\n]|\\\n|[=!<>]=|=|\b(?:as|except)\b")
_PLAIN_PREFIX = re.compile(r"(?i)(?<!\w)(?:[rub]|rb|br)\Z")
_DEFINITION = re.compile(rf"\b(?:async{_SPACE}+)?(def|class){_SPACE}+{_NAME}{_SPACE}*\[")
_ALIAS = re.compile(rf"(?m)(?:^|[;:])[ \t]*(type){_SPACE}+({_NAME}){_SPACE}*(?:\[|=(?!=))")
_EXCEPT = re.compile(rf"\bexcept\b{_SPACE}*(\*)?")
_STARRED = re.compile(r"[\[,:]\s*\*(?!\*)")
_BEFORE_SUBSCRIPT = re.compile(rf"(?:{_NAME}|[)\]}}\"])\Z")
_PARAMETER = re.compile(rf"[\s\\]*(?:\*\*?\s*)?{_NAME}[\s\\]*([:=,\]])")
_NEXT = re.compile(r"(?:\s|\\\n)*(.?)")


class Twin:
    """`source` has one character for each byte, since that is how a tree counts its columns.

    `python` is the first version that has the syntax found. The other attributes say, by their
    offsets, what the `text` no longer shows.
    """

    def __init__(self, source: str) -> None:
        self.source, self.python = source, OLDEST_PYTHON
        self.strings: dict[int, list[Formatted | slice]] = {}
        self.aliases: set[int] = set()
        self.handlers: set[int] = set()
        self.generics: dict[int, int] = {}  # from a statement to the end of its type parameters
        self._text = list(source)
        for run in _runs(source):
            self._lower_strings(run)
        self._code = masked(self.text)
        self._closers = _closers(self._code)
        self._parameters = list(_blank(source))
        self._lower_stars()
        self._lower_generics()
        self._lower_handlers()

    @property
    def text(self) -> str:
        return "".join(self._text)

    @property
    def type_parameters(self) -> str:
        """One expression, with a subscript in the place of each list of them, a line lower."""
        return "(_\n" + "".join(self._parameters) + ")"

    def _needs(self, major: int, minor: int) -> None:
        self.python = max(self.python, (major, minor))

    def _drop_star(self, at: int) -> None:
        self._needs(3, 11)
        if OWN_PYTHON < (3, 11):
            self._put(at, " ")

    def _put(self, at: int, text: str) -> None:
        self._text[at : at + len(text)] = text

    def _lower_strings(self, run: list[Formatted | slice]) -> None:
        start, end = run[0].start, _end(run[-1])
        self.strings[start] = run
        self._put(start, _blank(self.source[start:end]))
        for string in (each for each in run if isinstance(each, Formatted)):
            if "t" in string.prefix or string.is_free:
                self._needs(3, 14 if "t" in string.prefix else 12)
            for code in (each.code for each in fields(string.parts)):
                self._put(code.start - 1, f"[{self.source[code]}]")
                for inner in _runs(self.source, code):
                    self._lower_strings(inner)
        self._put(start, "{_")
        self._put(end - 1, "}")

    def _lower_generics(self) -> None:
        code = self._code
        for found in _DEFINITION.finditer(code):
            if end := self._take_parameters(found.start(), found.end() - 1):
                following = _NEXT.match(code, end)
                if following and following[1] == "(":
                    self._put(found.end() - 1, "(" + _blank(code[found.end() : following.end()]))
                elif found[1] == "class":
                    self._put(found.end() - 1, f"({_blank(code[found.end() : end - 1])})")
        for found in _ALIAS.finditer(code):
            start, end = found.start(1), found.end()
            if keyword.iskeyword(found[2]):
                continue
            if code[end - 1] == "[":
                if not (end := self._take_parameters(start, end - 1)):
                    continue
                self._put(found.end(), _blank(code[found.end() : end - 1]))
                self._put(code.index(code[found.end() : end].lstrip()[0], found.end()), "_")
            self._needs(3, 12)
            self._put(start, "_  =")
            self.aliases.add(start)

    def _take_parameters(self, statement: int, opening: int) -> int:
        """Moves the list at `opening` to `type_parameters`. Gives its end, or 0 if it is none."""
        code, closing = self._code, self._closers.get(opening, 0)
        if not closing or not code[opening + 1 : closing].strip():
            return 0
        signs = [*self._signs(opening + 1, closing)]
        cuts = [each.start() for each in signs if each[0] == "="]
        self._needs(3, 13 if cuts else 12)
        for start in (opening + 1, *(each.end() for each in signs if each[0] == ",")):
            if parameter := _PARAMETER.match(code, start):
                cuts += [parameter.start(1)] * (parameter[1] == ":")
            elif code[start:closing].strip():
                return 0
        self._parameters[opening : closing + 1] = self._text[opening : closing + 1]
        for at in cuts:
            self._parameters[at] = ","
        for star in re.finditer(r"[\[,=]\s*(\*+)", code[opening:closing]):
            for at in range(opening + star.start(1), opening + star.end(1)):
                self._parameters[at] = " "
        self.generics[statement] = closing + 1
        return closing + 1

    def _lower_handlers(self) -> None:
        for found in _EXCEPT.finditer(self._code):
            if found[1]:
                self._drop_star(found.start(1))
            commas = []
            for sign in self._signs(found.end(), len(self._code)):
                if sign[0] == ",":
                    commas.append(sign)
                    continue
                if sign[0] == ":" and commas:
                    self._needs(3, 14)
                    self.handlers.add(found.start())
                    for comma in commas:
                        is_last = not self._code[comma.end() : sign.start()].strip()
                        self._put(comma.start(), " " if is_last else "<")
                break

    def _lower_stars(self) -> None:
        stars = {each.end() - 1: each[0][0] for each in _STARRED.finditer(self._code)}
        opened: list[int] = []
        for token in re.finditer(r"[()\[\]{}*]", self._code) if stars else ():
            if token[0] in "([{":
                opened.append(token.start())
            elif token[0] != "*":
                del opened[-1:]
            elif (kind := stars.get(token.start())) and opened:
                is_annotation = kind == ":" and self._code[opened[-1]] == "("
                if is_annotation or (kind != ":" and self._is_subscript(opened)):
                    self._drop_star(token.start())

    def _is_subscript(self, opened: list[int]) -> bool:
        """Whether the last of these open brackets is a subscript's."""
        at, is_nested = opened[-1], len(opened) > 1
        before = self._code[max(at - 200, 0) : at].rstrip(" \t\n" if is_nested else " \t")
        word = _BEFORE_SUBSCRIPT.search(before[-20:])
        is_value = word and not keyword.iskeyword(word[0]) and word[0] not in ("case", "match")
        return bool(is_value) and self._code[at] == "["

    def _signs(self, at: int, limit: int) -> Iterator[re.Match[str]]:
        """The punctuation that is outside any further bracket."""
        while sign := _SIGN.search(self._code, at, limit):
            at = self._closers.get(sign.start(), sign.end() - 1) + 1
            if sign.start() not in self._closers and sign[0] != "\\\n":
                yield sign


def fields(parts: list[slice | Field]) -> Iterator[Field]:
    """In the order of the text, with those of format specs."""
    for part in parts:
        if isinstance(part, Field):
            yield part
            yield from fields(part.spec or [])


def _runs(source: str, within: slice | None = None) -> Iterator[list[Formatted | slice]]:
    """Each row of strings that Python joins into one, if some of them are formatted."""
    run: list[Formatted | slice] = []
    start, stop = (within.start, within.stop) if within else (0, len(source))
    depth, last = int(bool(within)), start
    for begin, end, formatted in (*tokens(source, start, stop), (stop, stop, None)):
        sign = source[begin : min(begin + 1, end)]
        is_string = sign in ("'", '"')
        if is_string:
            prefix = _PLAIN_PREFIX.search(source, max(begin - 2, 0), begin)
            begin = formatted.start if formatted else prefix.start() if prefix else begin
        goes_on = is_string or sign in ("#", "\\") or (sign == "\n" and depth > 0)
        if not goes_on or source[last:begin].strip():
            if any(isinstance(each, Formatted) for each in run):
                yield run
            run = []
        run += [formatted or slice(begin, end)] if is_string else []
        depth, last = depth + (sign in ("(", "[", "{")) - (sign in (")", "]", "}")), end


def _end(string: Formatted | slice) -> int:
    return string.end if isinstance(string, Formatted) else string.stop


def _closers(code: str) -> dict[int, int]:
    closers, opened = {}, []
    for bracket in _BRACKET.finditer(code):
        if bracket[0] in "([{":
            opened.append(bracket.start())
        elif opened:
            closers[opened.pop()] = bracket.start()
        if len(opened) > _MOST_BRACKETS:
            break
    return closers


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)

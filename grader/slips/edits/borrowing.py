"""Edits that take a line from a right solution, put into the student's own variable names.

Two variables are matched by the words that stand around them.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Any

from grader.slips.draft import BUILT_IN, MODULE, Draft
from grader.slips.edits.additions import Gap, gaps, imports
from grader.slips.lines import Edit, Later, lines_of, parsed, parts_of, words, words_in
from grader.submission.lexing import STRING

_TOKEN = re.compile(rf"{STRING}|\.?\w+(?:=(?!=))?|[-+*/%<>=!]+|[^\s\w]")
_MOST_FUNCTIONS, _MOST_MATCHES, _MOST_WORDS = 5, 2, 10
_LEAST_COST = 6
_NOT_LENT = ("def", "class", "pass", "import", "from", "global", "nonlocal", "raise", "else", "")


class RightCode:
    """One right solution. It is only ever read here, and never run."""

    def __init__(self, source: str) -> None:
        self.draft = Draft(tuple(lines_of(source)))
        self.functions = _functions(self.draft)
        self.words = list(words_in(self.draft.lines))

    def imports(self, name: str) -> list[str]:
        first = self.draft.bound[MODULE].get(name)
        lines = [] if first is None else [self.draft.lines[first]]
        return [line.text for line in lines if line.keyword in ("import", "from")]

    def size(self, name: str) -> int:
        """How many words an answer has, with its helpers. 0 if the solution lacks it."""
        draft, pending, size = self.draft, [name], 0
        unseen = dict(draft.bound[MODULE])
        while pending:
            if (first := unseen.pop(pending.pop(), None)) is not None:
                body = draft.lines[first + 1 : draft.ends[first]]
                size += len(used := [word for line in body for word in words(line.text)])
                pending += used
        return size


@dataclass
class _Function:
    draft: Draft
    index: int

    @cached_property
    def body(self) -> list[int]:
        return [i for i, each in enumerate(self.draft.functions) if each == self.index]

    @cached_property
    def uses(self) -> dict[str, set[object]]:
        """For each variable, the words that stand around it, with other variables blanked."""
        draft = self.draft
        names = [*draft.variables(self.index + 1), *draft.bound[self.index]]
        uses = {name: set[object]([name, (name,)]) for name in names}
        for position, name in enumerate(draft.variables(self.index + 1)):
            if draft.bound[self.index].get(name) == self.index:
                uses[name] |= {(position, weight) for weight in range(3)}
        for index in self.body:
            tokens = ["", "", *_TOKEN.findall(draft.lines[index].text), "", ""]
            blanked = ["_" if token in uses else token for token in tokens]
            for at, token in enumerate(tokens):
                if token in uses:
                    a, b, _, c, d = blanked[at - 2 : at + 3]
                    uses[token] |= {(b, "", c), (a, b, ""), ("", c, d), ("", c), (b, "")}
        return uses

    def matches(self, uses: set[object]) -> list[tuple[float, str]]:
        """Its variables, each with its likeness to another function's, the most alike first."""
        found = ((_likeness(uses, own), name) for name, own in self.uses.items())
        return sorted(found, reverse=True)

    @cached_property
    def shorthands(self) -> dict[str, str]:
        """The variables that only name an expression, which other code may write out."""
        draft, parts = self.draft, (part for i in self.body for part, _ in self.draft.parts[i])
        stored = [p.id for p in parts if isinstance(p, ast.Name) and type(p.ctx) is ast.Store]
        assigned = (draft.lines[index].text.partition(" = ") for index in self.body)
        return {
            name: value
            for name, _equals, value in assigned
            if stored.count(name) == 1 and 1 < len(words(value)) < 5
        }

    @cached_property
    def outline(self) -> set[object]:
        name = words(self.draft.lines[self.index].text)[1]
        return set[object]((name, weight) for weight in range(6)).union(*self.uses.values())


def edits(draft: Draft, right: Sequence[RightCode]) -> Iterator[Edit | Later]:
    yield from imports(draft, lambda name: [each for code in right for each in code.imports(name)])
    theirs = [function for each in right for function in each.functions]
    for own in _functions(draft):
        if theirs and draft.ran(own.index + 1):
            yield Later(_LEAST_COST, _marked(_Borrower(own).from_any(theirs)))


def _marked(found: Iterable[Edit | Later]) -> Iterator[Edit | Later]:
    for each in found:
        if isinstance(each, Later):
            yield each._replace(edits=_marked(each.edits))
        else:
            yield each._replace(is_borrowed=True)


class _Borrower:
    """Borrows for one function of the student's."""

    def __init__(self, own: _Function) -> None:
        self._own, self._draft = own, own.draft
        self._tried: set[tuple[str, ...]] = set()

    @cached_property
    def _written(self) -> set[str]:
        return {_as_if(self._draft.lines[index].text) for index in self._own.body}

    @cached_property
    def _lines(self) -> list[tuple[int, str, frozenset[str]]]:
        """Each line that ran, with its kind and its words."""
        texts = (
            (i, _as_if(self._draft.lines[i].text)) for i in self._own.body if self._draft.ran(i)
        )
        return [(index, _kind(text), frozenset(words(text))) for index, text in texts]

    @cached_property
    def _values(self) -> dict[str, list[tuple[int, ast.expr]]]:
        """Where each expression is read, in the lines that ran."""
        found: dict[str, list[tuple[int, ast.expr]]] = {}
        for index, _kind, _words in self._lines:
            for part, parent in self._draft.parts[index]:
                is_read = isinstance(getattr(part, "ctx", None), ast.Load | None)
                is_called = getattr(parent, "func", None) is part
                if isinstance(part, ast.expr) and is_read and not is_called:
                    found.setdefault(self._draft.text(index, part), []).append((index, part))
        return found

    @cached_property
    def _gaps(self) -> list[Gap]:
        draft = self._draft
        return [gap for gap in gaps(draft) if draft.functions[gap.header + 1] == self._own.index]

    def from_any(self, functions: Sequence[_Function]) -> Iterator[Later]:
        alike = sorted(functions, key=lambda each: -_likeness(self._own.outline, each.outline))
        for rank, other in enumerate(alike[:_MOST_FUNCTIONS]):
            yield Later(_LEAST_COST + rank / 2, self._from(other, rank / 2))

    def _from(self, other: _Function, doubt: float) -> Iterator[Later]:
        matches = {name: self._own.matches(uses) for name, uses in other.uses.items()}
        if not all(matches.values()):
            return
        best = {name: found[0][1] for name, found in matches.items()}
        draft, size = other.draft, sum(len(words(other.draft.lines[i].text)) for i in other.body)
        around = {
            i: frozenset(best.get(w, w) for w in words(draft.lines[i].text)) for i in other.body
        }
        for index in other.body:
            text = _as_if(draft.lines[index].text)
            # A line that is most of a right answer would pass whatever the student wrote.
            if draft.lines[index].keyword in _NOT_LENT or 2 * len(words(text)) > max(size, 8):
                continue
            is_short_if = text.startswith("if ") and draft.ends[index] == index + 2
            texts = (text, draft.lines[index + 1].text) if is_short_if else (text,)
            names = [n for n in dict.fromkeys(words(" ".join(texts))) if n in matches]
            unsure = doubt + sum(1 - matches[name][0][0] for name in names) / 2
            mappings = [(unsure, best)]
            if _renamed(text, best) not in self._written:
                mappings += [
                    (unsure + 1 + 4 * (matches[name][0][0] - likeness), best | {name: each})
                    for name in names
                    for likeness, each in matches[name][1 : 1 + _MOST_MATCHES]
                ]
                mappings += [
                    (unsure + 0.5, best | {name: f"({_renamed(other.shorthands[name], best)})"})
                    for name in names
                    if name in other.shorthands
                    and not f" {text}".partition(" = ")[0].endswith(f" {name}")
                ]
            beside = [around.get(i, frozenset()) for i in (index - 1, draft.ends[index])]
            for extra, mapping in mappings:
                yield Later(_LEAST_COST + extra, self._placed(texts, mapping, extra, beside))

    def _placed(
        self,
        texts: Sequence[str],
        names: dict[str, str],
        doubt: float,
        beside: list[frozenset[str]],
    ) -> Iterator[Edit | Later]:
        own = tuple(_renamed(text, names) for text in texts)
        if own in self._tried:
            return
        self._tried.add(own)
        if own[0] not in self._written:
            yield from self._completed(own[0], doubt + _LEAST_COST)
        if not all(map(self._is_at_hand, own)):
            return
        if own[0] in self._written:
            doubt += 3
        else:
            yield from self._in_place(own[0], doubt)
            if _kind(own[0]) == "if" and len(words(own[0])) <= _MOST_WORDS:
                yield Later(doubt + 10.5, self._joined(own[0][3:-1], doubt + 10.5))
        if len(words(" ".join(own))) <= _MOST_WORDS and not own[-1].endswith(":"):
            yield Later(doubt + 6 + len(own), self._added(own, doubt + 10 + len(own), beside))

    def _is_at_hand(self, text: str) -> bool:
        """Whether the student's code has every name that this needs."""
        names = (token for token in _TOKEN.findall(text) if token.isidentifier())
        inside = self._own.index + 1
        return all(name in _KEYWORDS or self._draft.is_defined(name, inside) for name in names)

    def _completed(self, text: str, cost: float) -> Iterator[Edit]:
        """Where the student has only a part of one of this line's sums or calls, the whole."""
        for part, parent in parts_of(node) if (node := parsed(text)) else ():
            is_bounded = isinstance(parent, ast.Call) and words(_text(text, parent))[0] in BUILT_IN
            if isinstance(part, ast.expr) and (is_bounded or isinstance(parent, ast.BinOp)):
                whole, places = _text(text, parent), self._values.get(_text(text, part), ())
                if not places or not self._is_at_hand(whole):
                    continue
                for index, own in places if len(words(whole)) <= _MOST_WORDS else ():
                    line = self._draft.lines[index]
                    if whole not in line.text:
                        before, after = line.text[: own.col_offset], line.text[own.end_col_offset :]
                        new = f"{before}({whole}){after}"
                        fit = _overlap(frozenset(words(text)), words(new))
                        changed = (line.reworded(new, own.col_offset),)
                        yield Edit(cost + 1.5 - 3 * fit, index, index + 1, index, changed)

    def _in_place(self, text: str, doubt: float) -> Iterator[Edit]:
        theirs, kind = frozenset(words(text)), _kind(text)
        for index, own_kind, ours in self._lines:
            shared = len(theirs & ours)
            added, lost = len(theirs) - shared, len(ours) - shared
            if (
                own_kind == kind
                and added <= _MOST_WORDS
                and (kind or 2 * shared >= min(len(ours), 5))
            ):
                line = self._draft.lines[index]
                cost = doubt + 4.5 + 0.8 * added + 0.5 * lost - 0.2 * min(shared, 8)
                new = line.reworded("el" * (line.keyword == "elif") + text)
                yield Edit(cost - 2 * self._draft.crashed(index), index, index + 1, index, (new,))

    def _joined(self, condition: str, cost: float) -> Iterator[Edit]:
        for index in (index for index, kind, _words in self._lines if kind == "if"):
            line = self._draft.lines[index]
            terms = f"({line.text.removeprefix(line.keyword)[1:-1]})", f"({condition})"
            for sign in (" and ", " or "):
                for joined in (sign.join(terms), sign.join(terms[::-1])):
                    new = line.reworded(f"{line.keyword} {joined}:")
                    yield Edit(cost, index, index + 1, index, (new,))

    def _added(
        self, texts: Sequence[str], cost: float, beside: list[frozenset[str]]
    ) -> Iterator[Edit]:
        draft, used = self._draft, words(" ".join(texts))
        read = used[1:] if texts[0].startswith(f"{used[0]} = ") else used
        earliest = max(draft.bound[self._own.index].get(name, -1) for name in read) + 1
        for gap in self._gaps:
            is_jump = _kind(texts[-1]) == "jump"
            if gap.at < earliest or (_kind(texts[0]) in ("return", "jump") and not gap.is_last):
                continue
            if not is_jump or any(map(draft.is_loop, draft.headers(gap.header + 1))):
                neighbours = (words(draft.lines[i].text) for i in (gap.at - 1, gap.below))
                low, high = sorted(map(_overlap, beside, neighbours))
                yield gap.filled(draft, cost - 4 * high - low, *texts)


_KEYWORDS = BUILT_IN | {
    *("if", "else", "for", "in", "while", "not", "and", "or", "is", "return", "yield", "lambda"),
    *("break", "continue", "del"),
}


def _functions(draft: Draft) -> list[_Function]:
    return [_Function(draft, i) for i, line in enumerate(draft.lines) if line.keyword == "def"]


def _kind(text: str) -> str:
    """Lines of one kind can stand in for each other."""
    first = words(text)[0] if words(text) else ""
    if first in ("break", "continue"):
        return "jump"
    return first if text.endswith(":") or first == "return" else ""


def _text(line: str, node: Any) -> str:
    return line[node.col_offset : node.end_col_offset]


def _as_if(text: str) -> str:
    return text[2:] if text.startswith("elif ") else text


def _renamed(text: str, names: dict[str, str]) -> str:
    return _TOKEN.sub(lambda found: names.get(found[0], found[0]), text)


def _likeness(first: set[object], second: set[object]) -> float:
    return len(first & second) / sqrt(len(first) * len(second) or 1)


def _overlap(first: frozenset[str], second: Sequence[str]) -> float:
    return len(first.intersection(second)) / (len(first.union(second)) or 1)

"""Edits that add a forgotten line, made of the student's own variables."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from grader.slips.draft import MODULE, Draft
from grader.slips.edits import habits
from grader.slips.edits.operands import Texts
from grader.slips.lines import Edit, Later, Line, words

_EXITS = ("return", "break", "continue", "raise")
_FILLERS = {"list": "append", "deque": "append", "set": "add"}
_EMPTY_RESULTS = ("0", "[]", "None", "False", "True", "()", "''")
_FIRST_VALUES = ("0", "[]", "None", "set()", "{}", "-1", "False", "float('inf')", "()", "''", "1")
_MOST_NAMES, _STUCK_BONUS = 20, 2


class Gap(NamedTuple):
    """A place for a new statement: before the line `at`, in the block under `header`.

    `above` and `below` are its neighbours in that block, or else the header.
    """

    at: int
    header: int
    above: int
    below: int

    @property
    def is_last(self) -> bool:
        return self.below == self.header

    def filled(self, draft: Draft, cost: float, *texts: str) -> Edit:
        """Further texts go under the first. The line next to the gap gets the blame."""
        is_adjacent = self.above == self.at - 1 or self.is_last
        beside = draft.lines[self.at - 1 if is_adjacent else self.below]
        depth = draft.lines[self.header].depth + 1
        origin = beside.reworded("", len(beside.text) * is_adjacent).origin
        new = (Line(depth + bool(at), text, beside.unit, origin) for at, text in enumerate(texts))
        return Edit(cost, self.at, self.at, self.at, tuple(new))


def gaps(draft: Draft) -> Iterator[Gap]:
    """The places within functions that the failing run came to."""
    for header, line in enumerate(draft.lines):
        is_inside = line.keyword == "def" or draft.functions[header] != MODULE
        if line.is_header and is_inside and line.keyword not in ("class", "match"):
            block = draft.block(header)
            for above, below in zip([header, *block], [*block, header]):
                if above == header and not draft.ran(below):
                    break
                if above == header:
                    yield Gap(header + 1, header, above, below)
                elif draft.ran(above) and draft.lines[above].keyword not in _EXITS:
                    yield Gap(draft.end(above), header, above, below)


def edits(draft: Draft) -> Iterator[Edit | Later]:
    code = "\n".join(line.text for line in draft.lines)
    for gap in gaps(draft):
        filler, is_outermost = _Filler(draft, gap, code), draft.lines[gap.header].keyword == "def"
        if gap.is_last:
            cost = 5 if is_outermost else 7
            yield Later(cost, filler.edits(filler.endings(cost + 2 * (not is_outermost))))
        yield Later(7, filler.edits(filler.updates()))
        yield from _first_values(draft, gap)
        if is_outermost and gap.above == gap.header:
            yield from _openings(draft, gap)
    yield from imports(draft, habits.imports_of)


class _Filler:
    """Writes the statements that might be missing from one gap."""

    def __init__(self, draft: Draft, gap: Gap, code: str) -> None:
        self._draft, self._gap, self._code = draft, gap, code
        self._function = draft.functions[gap.header + 1]
        self._types = draft.types[self._function]
        self._header = draft.lines[gap.header].keyword

    @cached_property
    def _beside(self) -> set[str]:
        gap, lines = self._gap, self._draft.lines
        return {word for i in (gap.above, gap.below, gap.header) for word in words(lines[i].text)}

    @cached_property
    def _names(self) -> dict[str, float]:
        """The variables that are bound by then. Those that no line nearby has cost more."""
        draft, inside = self._draft, self._gap.header + 1
        own = [name for name, first in draft.bound[self._function].items() if first < self._gap.at]
        costs = {
            name: 0 if name in self._beside or draft.is_unread(name, inside) else 1.5
            for name in (*draft.variables(inside), *own)
            if name != "_"
        }
        return dict(sorted(costs.items(), key=lambda each: each[1])[:_MOST_NAMES])

    @cached_property
    def _stuck(self) -> set[str]:
        """What a `while` around the gap tests, if nothing in it gives any of that a new value."""
        draft, header = self._draft, self._gap.header
        if self._header != "while":
            return set()
        inside = (part for i in range(header, draft.ends[header]) for part, _ in draft.parts[i])
        stored = {p.id for p in inside if isinstance(p, ast.Name) and type(p.ctx) is ast.Store}
        tested = set(words(draft.lines[header].text)) & self._names.keys()
        is_emptied = any(self._types.get(name, set()) & _FILLERS.keys() for name in tested)
        return set() if tested & stored or (is_emptied and len(tested) == 1) else tested

    def edits(self, texts: Texts) -> Iterator[Edit]:
        return (self._gap.filled(self._draft, cost, text) for cost, text in texts)

    def endings(self, cost: float) -> Texts:
        draft = self._draft
        for name, distance in self._names.items():
            yield cost + distance / 3, f"return {name}"
            if self._types.get(name, set()) & {"list", "tuple"}:
                yield cost + 1, f"return len({name})"
        yield from ((cost + 1, f"return {each}") for each in _EMPTY_RESULTS)
        if self._header != "while" and any(map(draft.is_loop, draft.headers(self._gap.header + 1))):
            yield from ((7, "break"), (7, "continue"))

    def updates(self) -> Texts:
        """A variable that a line above has just tested is the likeliest to need one."""
        draft, gap = self._draft, self._gap
        above = (gap.above, *draft.headers(gap.header + 1))
        tested = {word for index in above for word in words(draft.lines[index].text)}
        is_edge = gap.is_last or gap.above == gap.header or draft.lines[gap.below].keyword in _EXITS
        for key in (each for each in self._types if each.startswith("self.")):
            if "list" in self._types[key] and gap.above != gap.header:
                yield 9 - is_edge, f"{key}.pop()"
        for name in self._names:
            first = draft.bound[self._function].get(name, self._function)
            if first != self._function and draft.lines[first].keyword == "def":
                is_called = any(name in words(e.text) for e in draft.lines[draft.ends[first] :])
                yield from ((7, f"{name}({each})") for each in ("", *self._names) if not is_called)
                continue
            cost, kinds = 11.0 - is_edge - 2 * (name in tested), self._types.get(name, set())
            cost -= 0.3 * (name in words(draft.lines[gap.above].text))
            cost -= _STUCK_BONUS * (name in self._stuck)
            others = [(cost + far, other) for other, far in self._names.items() if other != name]
            yield from self._of_containers(name, kinds, cost, others)
            if self._header != "def":
                yield from self._of_values(name, kinds, cost, others)

    def _of_containers(
        self, name: str, kinds: set[str], cost: float, others: list[tuple[float, str]]
    ) -> Texts:
        code, types = self._code, self._types
        uses = (f"{name}{use}" for use in (".append(", ".add(", " += ", ".extend("))
        # One that nothing ever fills was surely meant to be.
        bonus = 0 if any(use in code for use in (*uses, f"heappush({name}", f"\n{name}[")) else 3
        for kind in sorted(kinds & _FILLERS.keys()):
            yield from ((far - bonus, f"{name}.{_FILLERS[kind]}({each})") for far, each in others)
        if "set" in kinds and not bonus:
            # What was added on the way down is taken out on the way back.
            for far, each in others:
                is_undone = f"{name}.add({each})" in code and f"{name}.remove(" not in code
                yield far + 0.5 - 2.5 * is_undone, f"{name}.discard({each})"
        if "list" in kinds:
            least = min(cost, 8 + self._names[name])
            yield from ((least, f"{name}.reverse()"), (least + 1.5, f"{name}.sort()"))
            yield least + bonus, f"{name}.pop()"
        for key, distance in self._names.items() if "dict" in kinds else ():
            is_usual = f"{name}[{key}]" in code or f"{key} in {name}" in code
            yield from [(cost + distance, f"del {name}[{key}]")] if is_usual else ()
            for far, each in others if is_usual or not distance else ():
                if each != key and types.get(f"{name}[]") in (None, types.get(each)):
                    yield far + 2 * (not is_usual) - bonus, f"{name}[{key}] = {each}"

    def _of_values(
        self, name: str, kinds: set[str], cost: float, others: list[tuple[float, str]]
    ) -> Texts:
        types = self._types
        if "number" in kinds:
            yield from ((cost - 0.5, f"{name} += 1"), (cost + 1.5, f"{name} -= 1"))
        for far, other in others:
            if kinds & types.get(other, set()):
                # At the end of a loop, a new value often takes the place of the last.
                is_turn = self._gap.is_last and self._header in ("for", "while")
                yield far - 0.5 - 3 * is_turn, f"{name} = {other}"
        # A step along a chain, such as to a parent.
        for key in (each for each in types if types[each] & kinds):
            if key.startswith(f"{name}."):
                yield cost - 1, f"{name} = {key}"
            elif key.endswith("[]"):
                step = f"{key[:-1]}{name}]"
                yield cost - (step in self._code), f"{name} = {step}"


def _openings(draft: Draft, gap: Gap) -> Iterator[Edit]:
    """What a function may lack at its start: a case for empty input, a first value, or a copy."""
    function, survey = gap.header, draft.survey
    types, parameters = draft.types[function], draft.variables(function + 1)
    for name in parameters:
        if types.get(name, set()) & {"list", "tuple", "str", "dict", "set"}:
            for result in (*_EMPTY_RESULTS, name):
                yield gap.filled(draft, 9, f"if not {name}:", f"return {result}")
            yield gap.filled(draft, 9, f"{name} = list({name})")
        if "self" in parameters and draft.is_unread(name, function + 1):
            yield gap.filled(draft, 4, f"self.{name} = {name}")
    is_here = function < survey.last < draft.ends[function]
    if is_here and survey.error in ("NameError", "UnboundLocalError"):
        for name in _lacking(draft, survey.last):
            for scope in (each for each in draft.scopes(function) if name in draft.bound[each]):
                declaration = "global" if scope == MODULE else "nonlocal"
                yield gap.filled(draft, 3, f"{declaration} {name}")


def _first_values(draft: Draft, gap: Gap) -> Iterator[Edit]:
    """For a name that had none: just before the statement that first has it, innermost first."""
    survey, function = draft.survey, draft.functions[gap.header + 1]
    is_here = survey.last >= 0 and draft.functions[survey.last] == function
    if is_here and not gap.is_last and survey.error in ("NameError", "UnboundLocalError"):
        for name in _lacking(draft, survey.last):
            uses = (
                i
                for i in range(function + 1, survey.last + 1)
                if name in words(draft.lines[i].text)
            )
            if gap.below <= next(uses, survey.last) < draft.end(gap.below):
                cost = 6.5 - 0.2 * draft.lines[gap.below].depth
                yield from (gap.filled(draft, cost, f"{name} = {each}") for each in _FIRST_VALUES)


def _lacking(draft: Draft, index: int) -> list[str]:
    """The names of a line that had no value when it ran, or else any of its variables."""
    present = {name for name, _kind in draft.survey.types.get(index, ())}
    names = dict.fromkeys(node.id for node, _ in draft.parts[index] if isinstance(node, ast.Name))
    own = [name for name in names if name in draft.bound[draft.functions[index]]]
    undefined = [name for name in names if not draft.is_defined(name, index)]
    return undefined + [name for name in own if name not in present] or own


def imports(draft: Draft, known: Callable[[str], Iterable[str]]) -> Iterator[Edit]:
    """`known` gives the statements that import a name. The first line to use it gets the blame."""
    first_uses: dict[str, Line] = {}
    for index, parts in enumerate(draft.parts if draft.survey.error == "NameError" else ()):
        line = draft.lines[index]
        names = [node.id for node, _parent in parts if isinstance(node, ast.Name)]
        for name in names + list(words(line.text)[:1] if line.text[0] == "@" else ()):
            if not draft.is_defined(name, index):
                first_uses.setdefault(name, line)
    # Names from one module share a statement, so they are one slip.
    by_module: dict[str, tuple[Line, list[str]]] = {}
    for name, line in first_uses.items():
        for text in known(name):
            opening, _import, names_ = text.partition(" import ")
            by_module.setdefault(opening, (line, []))[1].extend(filter(None, names_.split(", ")))
    for opening, (line, names) in by_module.items():
        text = f"{opening} import {', '.join(dict.fromkeys(names))}" if names else opening
        yield Edit(-3, 0, 0, 0, (Line(0, text, line.unit, line.origin),))

"""Edits that add a forgotten line, made of the student's own variables."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from grader.slips.draft import MODULE, Draft
from grader.slips.edits import habits
from grader.slips.edits.operands import Texts
from grader.slips.lines import Edit, Later, Line, words

_EXITS = ("return", "break", "continue", "raise")
_FILLERS = {"list": "append", "deque": "append", "set": "add"}
_EMPTY_RESULTS = ("0", "[]", "None", "False", "True", "()")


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

    def later(gap: Gap) -> Iterator[Edit]:
        for cost, text in _statements(draft, gap, code):
            yield gap.filled(draft, cost, text)

    for gap in gaps(draft):
        yield Later(
            5 if draft.lines[gap.header].keyword == "def" and gap.is_last else 7, later(gap)
        )
        if gap.above == gap.header and draft.lines[gap.header].keyword == "def":
            yield from _openings(draft, gap)
    yield from imports(draft, habits.imports_of)


def _statements(draft: Draft, gap: Gap, code: str) -> Texts:
    inside = gap.header + 1
    function, header = draft.functions[inside], draft.lines[gap.header]
    types = draft.types[function]
    names = [n for n in draft.variables(inside) + list(draft.bound[function]) if n != "_"]
    names = [n for n in dict.fromkeys(names) if draft.bound[function].get(n, -1) < gap.at]
    tested = {word for each in draft.headers(inside) for word in words(draft.lines[each].text)}
    beside = {
        w for each in (gap.above, gap.below, gap.header) for w in words(draft.lines[each].text)
    }
    near = [name for name in names if name in beside or draft.is_unread(name, inside)]
    is_edge = gap.is_last or gap.above == gap.header or draft.lines[gap.below].keyword in _EXITS
    extra = 0 if is_edge else 1
    if gap.is_last:
        cost = 5 if header.keyword == "def" else 9
        yield from ((cost + 0.5 * (name not in beside), f"return {name}") for name in names)
        yield from ((cost + 1, f"return {each}") for each in _EMPTY_RESULTS)
        sized = (name for name in names if types.get(name, set()) & {"list", "tuple"})
        yield from ((cost + 1, f"return len({name})") for name in sized)
        if any(map(draft.is_loop, draft.headers(inside))) and header.keyword != "while":
            yield from ((7, "break"), (7, "continue"))
    for name in names:
        kinds = types.get(name, set())
        is_filled = any(f"{name}{use}" in code for use in (".append(", ".add(", " += ", ".extend("))
        is_filled |= f"heappush({name}" in code or f"\n{name}[" in code
        cost = 10 + extra - 2 * (name in tested or name in words(draft.lines[gap.above].text))
        others = [(1.5 * (other not in near), other) for other in names if other != name]
        for kind in sorted(kinds & _FILLERS.keys()):
            for distance, other in others:
                yield cost + distance - 3 * (not is_filled), f"{name}.{_FILLERS[kind]}({other})"
                if kind == "set" and is_filled:
                    yield cost + distance + 0.5, f"{name}.discard({other})"
            if kind == "list":
                yield 7 + extra + 2 * (name not in beside), f"{name}.reverse()"
                yield 8 + extra + 2 * (not is_filled), f"{name}.pop()"
                yield 9 + extra + 2 * (name not in beside), f"{name}.sort()"
        if "dict" in kinds:
            for key in (each for each in names if each in near or f"{name}[{each}]" in code):
                fit = 2 * (f"{name}[{key}]" not in code and f"{key} in {name}" not in code)
                for distance, other in others:
                    is_clash = types.get(f"{name}[]") and types.get(other) != types[f"{name}[]"]
                    if other != key and not is_clash:
                        yield (
                            cost + fit + distance - 2 * (not is_filled),
                            f"{name}[{key}] = {other}",
                        )
        if "number" in kinds and header.keyword != "def":
            yield from ((cost - 0.5, f"{name} += 1"), (cost + 1.5, f"{name} -= 1"))
        for distance, other in others if header.keyword != "def" else ():
            if kinds & types.get(other, set()):
                yield cost + distance - 0.5, f"{name} = {other}"
        for key in types:
            if key.startswith(f"{name}.") and types[key] & kinds:
                yield cost - 1, f"{name} = {key}"
            elif key.endswith("[]") and f"{key[:-1]}{name}]" in code and types[key] & kinds:
                yield cost - 1, f"{name} = {key[:-1]}{name}]"


def _openings(draft: Draft, gap: Gap) -> Iterator[Edit]:
    """What a function may lack at its start: a case for empty input, a first value, or a copy."""
    function = gap.header
    types, parameters = draft.types[function], draft.variables(function + 1)
    for name in parameters:
        if types.get(name, set()) & {"list", "tuple", "str", "dict", "set"}:
            for result in (*_EMPTY_RESULTS, name):
                yield gap.filled(draft, 9, f"if not {name}:", f"return {result}")
            yield gap.filled(draft, 9, f"{name} = list({name})")
    if draft.survey.error in ("NameError", "UnboundLocalError") and draft.survey.last > function:
        for name in (
            _lacking(draft, draft.survey.last) if draft.survey.last < draft.ends[function] else ()
        ):
            for value in ("0", "[]", "None", "set()", "{}", "-1", "False", "float('inf')", "()"):
                yield gap.filled(draft, 6, f"{name} = {value}")
            for scope in list(draft.scopes(function)):
                if name in draft.bound[scope]:
                    yield gap.filled(
                        draft, 3, f"{'global' if scope == MODULE else 'nonlocal'} {name}"
                    )
    if "self" in parameters:
        for name in parameters:
            if draft.is_unread(name, function + 1):
                yield gap.filled(draft, 4, f"self.{name} = {name}")


def _lacking(draft: Draft, index: int) -> list[str]:
    """The names of a line that had no value when it ran."""
    present = {name for name, _kind in draft.survey.types.get(index, ())}
    own = draft.bound[draft.functions[index]]
    names = dict.fromkeys(node.id for node, _ in draft.parts[index] if isinstance(node, ast.Name))
    return [
        n for n in names if not draft.is_defined(n, index) or (n in own and n not in present)
    ] or [name for name in names if name in own]


def imports(draft: Draft, known: Callable[[str], Iterable[str]]) -> Iterator[Edit]:
    """`known` gives the statements that import a name. The first line to use it gets the blame."""
    seen = set()
    for index, parts in enumerate(draft.parts if draft.survey.error == "NameError" else ()):
        line = draft.lines[index]
        names = [node.id for node, _parent in parts if isinstance(node, ast.Name)]
        for name in names + list(words(line.text)[1:2] if line.text[0] == "@" else ()):
            if name not in seen and not draft.is_defined(name, index):
                seen.add(name)
                for text in known(name):
                    yield Edit(-3, 0, 0, 0, (Line(0, text, line.unit, line.origin),))

"""What else might stand where a value does, drawn from the small expressions that are at hand."""

from __future__ import annotations

import ast
from collections import deque
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from grader.slips.draft import MODULE, Draft
from grader.slips.edits import habits
from grader.slips.lines import parsed, words, words_in

# Each is a cost, with the text to put in an expression's place or else with dearer rewrites.
Rewrites = Iterator[tuple[float, "str | Rewrites"]]
Texts = Iterator[tuple[float, str]]

_MOST_WORDS = 4
_MOST_OPERANDS = 60
_UNREAD_BONUS = 3
_SEQUENCES = {"list", "tuple"}


class Operand(NamedTuple):
    """`kinds` are its types, where they are known. `cost` adds to that of an edit that uses it."""

    text: str
    kinds: set[str]
    names: frozenset[str]
    words: frozenset[str]
    cost: float


def is_small(node: ast.AST) -> bool:
    return isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call | ast.Constant)


class Operands:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._of_function: dict[int, list[Operand]] = {}
        self._at_line: dict[int, list[Operand]] = {}
        # How each name is used: as the owner of these attributes, and of these methods.
        self._members: dict[tuple[str, bool], dict[str, None]] = {}
        self.called: set[str] = set()
        # By function and term, the sums and products that the term is a part of.
        self._sums: dict[tuple[int, str], dict[str, None]] = {}
        self.functions = [words(line.text)[1] for line in draft.lines if line.keyword == "def"]
        constants = dict.fromkeys([*words_in(draft.lines), *draft.right_words])
        self._strings = [each for each in constants if each[0] in "'\""][:200]
        self._numbers = [each for each in constants if each[0].isdigit()][:20]
        for index, parts in enumerate(draft.parts):
            for node, parent in parts:
                is_called = isinstance(parent, ast.Call) and parent.func is node
                if isinstance(node, ast.Attribute):
                    owner = draft.text(index, node.value)
                    for key in (owner, ""):
                        self._members.setdefault((key, is_called), {})[node.attr] = None
                elif is_called and isinstance(node, ast.Name):
                    self.called.add(node.id)
                if isinstance(parent, ast.BinOp) and not isinstance(node, ast.Constant):
                    term = draft.functions[index], draft.text(index, node)
                    self._sums.setdefault(term, {})[draft.text(index, parent)] = None

    def rewrites(self, index: int, node: ast.expr, parent: ast.AST, text: str) -> Rewrites:
        draft = self._draft
        kinds, crashed = draft.kinds(index, node), draft.crashed(index)
        is_owner = isinstance(parent, ast.Attribute | ast.Subscript) and parent.value is node
        if isinstance(node, ast.Constant):
            yield from () if is_owner else self._constants(index, node)
        if isinstance(node, ast.Name) and node.id in draft.bound[MODULE] and is_owner and not kinds:
            return  # a module, most likely
        least = self.least(index)
        if len(words(text)) <= _MOST_WORDS + 1:
            base = 5.5 if isinstance(node, ast.Name) else 6.5 if is_small(node) else 8
            if isinstance(node, ast.Name) and not draft.is_defined(node.id, index):
                base = 3
            yield base + least, self._others(index, text, kinds, is_owner, base)
        for whole in self._sums.get((draft.functions[index], text), ()):
            if not is_owner and whole not in draft.lines[index].text:
                yield 7, f"({whole})"
        is_constant = isinstance(node, ast.Constant)
        if not is_owner and ("number" in kinds or not (kinds or is_constant)):
            is_copy = isinstance(parent, ast.Assign) and is_small(node)
            doubt = (0 if kinds else 2.5) + 3 * is_constant - 1.5 * is_copy
            yield habits.TERMS[0][0] + doubt + least, self._terms(index, text, doubt)
        if is_result := isinstance(parent, ast.Return | ast.Yield):
            yield 6 + least, self._fuller_results(index, node, text)
        if not is_constant:
            extra = 2 * is_owner - is_result - crashed
            # A list joined to another, or a result that is passed on, often lacks a last touch.
            extra -= isinstance(parent, ast.BinOp) and "list" in draft.kinds(index, parent)
            extra -= is_result and isinstance(node, ast.Call)
            yield 6 + extra, self._wrapped(index, text, kinds, extra)
            if is_small(node) and not is_owner:
                cost = 9 if kinds == {"number"} else 11
                yield cost, ((cost, each) for each in ("0", "1", "None"))

    def least(self, index: int) -> float:
        return min((each.cost for each in self.at(index)[:1]), default=0)

    def _fuller_results(self, index: int, node: ast.expr, text: str) -> Rewrites:
        yield from ((8.5, each) for each in habits.CONSTANTS)
        for cost, other in self.forgotten(index, node):
            if text in ("True", "False"):
                yield from ((7.5 + cost, f"bool({other})"), (7.5 + cost, f"(not {other})"))
            yield from ((7.5 + cost, f"({text}, {other})"), (8.5 + cost, f"({other}, {text})"))

    def _wrapped(self, index: int, text: str, kinds: set[str], extra: float) -> Rewrites:
        for other in self.at(index) if "list" in kinds else ():
            if other.text.isidentifier() and other.text != text and "list" not in other.kinds:
                cost = 9 + extra + other.cost + 2 * ("number" in other.kinds)
                yield from (
                    (cost, f"({text} + [{other.text}])"),
                    (cost, f"([{other.text}] + {text})"),
                )
        if text.isidentifier():
            yield from ((9.5 + extra, f"{each}({text})") for each in self.functions[:10])
            for other in (each for each in self.at(index) if each.text.isidentifier()):
                if "dict" in other.kinds or (other.kinds & _SEQUENCES and "number" in kinds):
                    yield 9 + extra + other.cost, f"{other.text}[{text}]"
                elif other.text in self.called:
                    yield 9 + extra + other.cost, f"{other.text}({text})"
        for kind in sorted(kinds) or [""]:
            for cost, form in habits.WRAPPERS.get(kind, habits.WRAPPERS[""][:4]):
                yield cost + extra, form.format(text)

    def _constants(self, index: int, node: ast.Constant) -> Rewrites:
        value = node.value
        if isinstance(value, bool):
            yield 3, str(not value)
        elif isinstance(value, int | float):
            yield from ((3.5, f"({value + step})") for step in (1, -1))
            yield from ((5, each) for each in ("0", "1", f"(-{value})", "float('inf')"))
            # A digit too many or too few is likelier in a number that is not 0, 1 or 2.
            others = [*self._numbers, str(10 * value), str(value // 10)]
            yield from ((4 if abs(value) > 2 else 8, each) for each in others)
        elif isinstance(value, str):
            others = [*map(repr, (value.lower(), value.lstrip("-"), "-" + value))]
            others += get_close_matches(repr(value), self._strings, 6, 0.3)
            yield from ((5, each) for each in others if each != repr(value))
            yield from [(2, f"f{value!r}")] if "{" in value and parsed(f"f{value!r}") else ()
        yield from ((7.5, each) for each in habits.CONSTANTS)

    def _others(
        self, index: int, text: str, kinds: set[str], is_owner: bool, base: float
    ) -> Rewrites:
        draft, own = self._draft, frozenset(words(text))
        clash = 2 if draft.crashed(index) else 5
        for other in self.at(index):
            if other.text == text or (is_owner and not other.names):
                continue
            cost = base + other.cost
            if own and (
                own < other.words or other.words < own
            ):  # a forgotten part, or one too many
                yield cost - 0.5, other.text
            elif kinds and other.kinds:
                yield cost + (0 if kinds & other.kinds else clash), other.text
            else:
                yield cost + 1.5, other.text

    def _terms(self, index: int, text: str, doubt: float) -> Rewrites:
        """A forgotten term, factor or bound."""
        for other in self.at(index):
            if other.names and other.text != text and (not other.kinds or "number" in other.kinds):
                cost = doubt + other.cost + (0 if other.kinds else 2.5)
                for extra, form in habits.TERMS:
                    yield cost + extra, form.format(text, other.text)

    def forgotten(self, index: int, node: ast.expr) -> Texts:
        """What may have been left out of a call, a tuple or a result."""
        present = words(self._draft.text(index, node))
        for other in self.at(index):
            if other.cost < 1.6 and other.text not in present:
                yield other.cost, other.text
        yield from ((0.5, each) for each in ("0", "1", "None"))

    def cost_of_forgetting(self, index: int, node: ast.expr) -> float:
        draft, cost = self._draft, 8.5 - 2 * self._draft.crashed(index)
        if isinstance(node, ast.Call):
            name = draft.text(index, node.func).rpartition(".")[2]
            is_theirs = any(name in draft.bound[scope] for scope in draft.scopes(index))
            cost += 0 if is_theirs or name in ("range", "min", "max") else 3
        elif isinstance(node, ast.List) and not node.elts:
            cost -= 2.5
        return cost

    def targets(self, index: int, name: str) -> Rewrites:
        """The other variables that an assignment might have been meant for."""
        draft = self._draft
        function = draft.functions[index]
        types, bonus = draft.types[function], _UNREAD_BONUS * draft.is_unread(name, index)
        lacking = [each for each in draft.reads[function] if not draft.is_defined(each, index)]
        yield from ((3.5 - bonus, each) for each in lacking)
        for other in draft.bound[function] if function != MODULE else ():
            if other != name:
                is_clash = name in types and other in types and not types[name] & types[other]
                yield 7 + 4 * is_clash - bonus, other
        if "self" in draft.bound[function]:
            yield 7 - bonus, f"self.{name}"

    def attributes(self, index: int, owner: str, is_called: bool) -> list[str]:
        """The attributes, or else the methods, that this expression is known to have."""
        seen = self._draft.types[self._draft.functions[index]]
        found = [key.rpartition(".")[2] for key in seen if key.rpartition(".")[0] == owner]
        used = self._members.get((owner, is_called), ())
        if len(used) < 2 and not is_called and not found:
            used = self._members.get(("", False), ())
        return list(dict.fromkeys([*used, *(() if is_called else found)]))

    @cached_property
    def every_attribute(self) -> list[str]:
        names = {name for kind in (list, dict, set, str, deque) for name in dir(kind)}
        names |= {name for used in self._members.values() for name in used}
        names |= {word for scope in self._draft.bound.values() for word in scope}
        return sorted(
            name
            for name in names.union(habits.LIBRARY_NAMES, self._draft.right_words)
            if name.isidentifier()
        )

    def keys(self, index: int) -> Texts:
        """What a sort might have been meant to go by."""
        parts = ["[0]", "[1]", "[-1]", *(f".{each}" for each in self._members.get(("", False), ()))]
        for each in self.at(index):
            if each.text in self.called or each.kinds & {"function", "method"}:
                yield 7 + each.cost, each.text
        yield from ((8, f"lambda item: item{part}") for part in parts[:10])

    def at(self, index: int) -> list[Operand]:
        """The operands whose variables are bound by this line."""
        if index not in self._at_line:
            draft = self._draft
            function = draft.functions[index]
            if function not in self._of_function:
                self._of_function[function] = self._collect(function)
            later = {name for name, first in draft.bound[function].items() if first > index}
            if not draft.nodes[index] or " for " not in draft.lines[index].text:
                later |= {name for name, first in draft.bound[function].items() if first == index}
                later -= {name for name in later if f"lambda {name}" in draft.lines[index].text}
            usable = [each for each in self._of_function[function] if later.isdisjoint(each.names)]
            self._at_line[index] = sorted(usable, key=lambda each: each.cost)[:_MOST_OPERANDS]
        return self._at_line[index]

    def _collect(self, function: int) -> list[Operand]:
        draft, found = self._draft, dict[str, Operand]()
        types, inside = draft.types[function], function + 1

        def add(text: str, kinds: set[str], cost: float) -> None:
            spelt = words(text)
            names = frozenset(
                w for w in spelt if f".{w}" not in text and draft.is_defined(w, inside)
            )
            unread = function != MODULE and any(draft.is_unread(name, inside) for name in names)
            cost += 0.5 * (len(spelt) - 1) - _UNREAD_BONUS * unread
            if len(spelt) <= _MOST_WORDS and text not in found:
                found[text] = Operand(text, kinds, names, frozenset(spelt), cost)

        for scope in draft.scopes(inside) if function != MODULE else [MODULE]:
            for name, first in draft.bound[scope].items():
                is_data = draft.lines[first].keyword not in ("def", "class", "import", "from")
                if (is_data or first == scope) and name != "_":
                    add(name, types.get(name, set()), 1.5 * (scope == MODULE))
        for index in (i for i, each in enumerate(draft.functions) if each == function):
            for node, parent in draft.parts[index] if draft.lines[index].keyword != "print" else ():
                is_value = (
                    not isinstance(parent, ast.Expr) and getattr(parent, "func", 0) is not node
                )
                if is_value and is_small(node) and not isinstance(node, ast.Name):
                    is_constant = isinstance(node, ast.Constant)
                    add(draft.text(index, node), draft.kinds(index, node), 1 + is_constant)
        for key, kinds in types.items():
            if "." in key:
                add(key, kinds, 1)
        # A function that nothing calls, such as a heuristic, was meant for one of the variables.
        for name in draft.bound[function]:
            if draft.is_unread(name, inside) and types.get(name, set()) & {"function", "method"}:
                for other in [each.text for each in found.values() if each.text != name]:
                    add(f"{name}({other})", {"number"}, 1)
        return list(found.values())

"""Turns an expression into a term, so that equal ways to write it give the same one."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from grader.similarity.code.padding import only_result
from grader.similarity.code.terms import (
    FUNCTIONS,
    METHODS,
    Name,
    Node,
    Term,
    Variable,
    alias_of,
    argument_of,
    negated,
    node,
)

Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp
_DEEPEST = 40
_LARGEST_FORMULA = 60
_EMPTY = {"list": "[]", "tuple": "[]", "deque": "[]", "dict": "{}"}
_BACKWARDS = node(":", "0", "", node("USub", "1"))


class Formula(NamedTuple):
    """A helper that only returns one short expression, and stands for it where it is called."""

    parameters: list[str]
    value: ast.expr


def formulas_in(functions: Iterable[ast.stmt]) -> dict[str, Formula]:
    found = {}
    for each in functions:
        if isinstance(each, ast.FunctionDef) and (value := only_result(each)):
            parts = list(islice(ast.walk(value), _LARGEST_FORMULA))
            if len(parts) < _LARGEST_FORMULA and not any(map(_is_loop, parts)):
                found[each.name] = Formula([one.arg for one in each.args.args], value)
    return found


def _is_loop(tree: ast.AST) -> bool:
    return isinstance(tree, ast.comprehension)


class Expressions(ABC):
    """Knows a function's names. `Assignments` and `Steps` build on it, to read statements."""

    def __init__(self, formulas: Mapping[str, Formula]) -> None:
        self._formulas = formulas
        self.visible: dict[str, Variable] = {}
        self._names: dict[str, Name] = {}
        self._unknown: dict[str, Variable] = {}
        self._depth = 0
        # The idioms met since the last step. One that a copier changes costs only its own trait.
        self.habits: list[str] = []

    @abstractmethod
    def as_loop(self, tree: Comprehension) -> Term: ...

    @abstractmethod
    def assign(self, target: ast.expr, value: Term) -> None: ...

    def name(self, text: str) -> Name:
        return self._names.get(text) or self._names.setdefault(text, Name())

    def share(self, names: Iterable[str]) -> None:
        """A variable that an inner function uses is neither a temporary nor unused."""
        for each in names:
            self.name(each).is_local = False

    def read(self, text: str) -> Term:
        variable = self.visible.get(text)
        if variable is None:
            if text in FUNCTIONS and text not in self._names:
                return text
            self.name(text).varies = True
            if (variable := self._unknown.get(text)) is None:
                variable = self._unknown[text] = Variable(self.name(text))
                variable.name.is_outer = True
        variable.reads += 1
        return variable

    def term(self, tree: ast.expr | None) -> Term:
        if isinstance(tree, ast.Name):
            return self.read(tree.id)
        if tree is None or self._depth > _DEEPEST:
            return ""
        self._depth += 1
        term = self._compound(tree)
        self._depth -= 1
        return term

    def _compound(self, tree: ast.expr) -> Term:
        match tree:
            case ast.Call():
                return self._call(tree)
            case ast.Constant(value=value):
                return _constant(value)
            case ast.Subscript():
                return self._item(tree)
            case ast.Attribute(attr=name):
                if self._is_library(tree):
                    self.habits.append("module")
                    return name
                return node(".", self.term(tree.value), self.read(f".{name}"))
            case ast.List([ast.Starred(whole), *more]):
                self.habits.append("starred")
                return node("Add", self.term(whole), Node("[]", tuple(map(self.term, more))))
            case ast.Tuple(elts=items) | ast.List(elts=items):
                return Node("[]", tuple(map(self.term, items))) if items else "[]"
            case ast.BinOp():
                return node(type(tree.op).__name__, self.term(tree.left), self.term(tree.right))
            case ast.Compare(ops=signs):
                sides = [self.term(each) for each in (tree.left, *tree.comparators)]
                if sides[-1] in ("None", "0", "[]", "True", "False"):
                    self.habits.append(f"{type(signs[-1]).__name__} {sides[-1]}")
                sides[1:-1] = map(alias_of, sides[1:-1])
                each = tuple(map(_comparison, signs, sides, sides[1:]))
                return each[0] if len(each) == 1 else Node("And", each)
            case ast.BoolOp():
                return Node(type(tree.op).__name__, tuple(map(self.term, tree.values)))
            case ast.UnaryOp(op=ast.Not()):
                return negated(self.term(tree.operand))
            case ast.UnaryOp():
                return node(type(tree.op).__name__, self.term(tree.operand))
            case ast.Dict(keys=[]):
                return "{}"
            case ast.Slice():
                lower = self.term(tree.lower)
                return node(":", lower or "0", self.term(tree.upper), self.term(tree.step))
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self.as_loop(tree)
            case ast.Lambda():
                outside = {each.arg: self.visible.get(each.arg) for each in tree.args.args}
                self.visible.update((each, Variable()) for each in outside)
                body = self.term(tree.body)
                self.restore(outside)
                return node("lambda", body)
            case ast.NamedExpr():
                self.assign(tree.target, self.term(tree.value))
                return self.term(tree.target)
            case ast.JoinedStr():
                return "'"
        parts = (each for each in ast.iter_child_nodes(tree) if isinstance(each, ast.expr))
        return Node(type(tree).__name__, tuple(map(self.term, parts)))

    def restore(self, hidden: dict[str, Variable | None]) -> None:
        for text, variable in hidden.items():
            if variable is None:
                self.visible.pop(text, None)
            else:
                self.visible[text] = variable

    def _is_library(self, tree: ast.Attribute) -> bool:
        """Whether this is like `heapq.heappush`, under whatever name the module was imported."""
        base = tree.value
        is_module = isinstance(base, ast.Name) and base.id not in self.visible
        return is_module and tree.attr in FUNCTIONS and tree.attr not in METHODS

    def _item(self, tree: ast.Subscript) -> Term:
        whole, index = self.term(tree.value), self.term(tree.slice)
        if isinstance(index, Variable) and index.indexes and index.indexes[0] == whole:
            if isinstance(whole, Variable):
                whole.reads -= 1
            return index.indexes[1]
        if index == _BACKWARDS:
            self.habits.append("backwards")
            return node("reversed", whole)
        return node("item", whole, index)

    def _call(self, tree: ast.Call) -> Term:
        function, given = tree.func, list(map(self.term, tree.args))
        if tree.keywords:
            given += [self.term(each.value) for each in sorted(tree.keywords, key=_keyword)]
        if isinstance(function, ast.Attribute) and function.attr in METHODS:
            if function.attr == "extend" and given and (item := argument_of("[]", given[0])):
                return node(".append", self.term(function.value), item)
            return node(f".{function.attr}", self.term(function.value), *given)
        if isinstance(function, ast.Name) and (formula := self._formulas.get(function.id)):
            return self._applied(formula, given)
        called = self.term(function)
        if not isinstance(called, str):
            self.habits.append(f"{len(given)} arguments")
            return node("call", called, *given)
        if called in ("set", "deque") and given:
            self.habits.append(called)
        if not given:
            return _EMPTY.get(called, f"{called}()")
        if called in ("list", "tuple", "deque"):
            return given[0]
        if called == "set" and (item := argument_of("[]", given[0])):
            return node("Set", item)
        if called == "float" and given == ["inf"]:
            return "inf"
        if called == "range" and given[2:] == ["1"]:
            del given[2]
        if called == "range" and len(given) == 2 and given[0] == "0":
            del given[0]
        return node(called, *given)

    def _applied(self, formula: Formula, given: list[Term]) -> Term:
        outside = {each: self.visible.get(each) for each in formula.parameters}
        formulas, self._formulas = self._formulas, {}
        for text, value in zip(formula.parameters, given):
            self.visible[text] = alias_of(value)
        term = self.term(formula.value)
        self.restore(outside)
        self._formulas = formulas
        return term


def _keyword(argument: ast.keyword) -> str:
    return argument.arg or ""


def _constant(value: object) -> str:
    if isinstance(value, str | bytes):
        return "inf" if value in ("inf", "Inf", "infinity") else "'"
    if isinstance(value, int) and value.bit_length() > 64:
        return "huge"
    return repr(value).removesuffix(".0")


def _comparison(sign: ast.cmpop, left: Term, right: Term) -> Term:
    match sign:
        case ast.Lt():
            return _less(left, right)
        case ast.Gt():
            return _less(right, left)
        case ast.LtE():
            return negated(_less(right, left))
        case ast.GtE():
            return negated(_less(left, right))
        case ast.Eq() | ast.Is():
            return _equal(left, right)
        case ast.NotEq() | ast.IsNot():
            return negated(_equal(left, right))
    inside = node("in", left, argument_of(".keys", right) or right)
    return inside if isinstance(sign, ast.In) else negated(inside)


def _less(left: Term, right: Term) -> Term:
    if left == "0" and (whole := argument_of("len", right)):
        return whole
    return node("<", left, right)


def _equal(left: Term, right: Term) -> Term:
    for one, other in ((left, right), (right, left)):
        if one == "True":
            return other
        if one in ("[]", "False", "None"):
            return negated(other)
        if one == "0" and (whole := argument_of("len", other)):
            return negated(whole)
    return node("==", left, right)

"""Records steps, and follows which assignment each name stands for as blocks open and close."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from grader.similarity.code.expressions import Expressions, Formula
from grader.similarity.code.terms import Guard, Node, Step, Term, Variable, argument_of, node, owner

_GUARDS = 3


class Assignments(Expressions):
    def __init__(self, formulas: Mapping[str, Formula]) -> None:
        super().__init__(formulas)
        self.steps: list[Step] = []
        self._guards: tuple[Guard, ...] = ()
        self._hidden: list[dict[str, Variable | None]] = [{}]
        self._lines = (0, 0)
        self._loop: Variable | None = None

    def _add(self, term: Term, changes: Variable | None = None, assigns: bool = False) -> Step:
        self.steps.append(step := Step(term, self._lines, self._guards, changes, assigns))
        step.habits, self.habits = self.habits, []
        return step

    def _guard(self, guards: Sequence[Guard]) -> None:
        self._guards = (*self._guards, *guards)[-_GUARDS:]

    @contextmanager
    def _block(self, guards: Sequence[Guard] = ()) -> Iterator[None]:
        before, loop = self._guards, self._loop
        self._guard(guards)
        self._hidden.append({})
        yield
        self.restore(self._hidden.pop())
        self._guards, self._loop = before, loop

    def _expression(self, term: Term) -> None:
        if isinstance(term, Node):
            changed = None if term.label in ("call", "Yield", "YieldFrom") else owner(term)
            self._add(term, changed).has_effect = changed is None

    def assign(self, target: ast.expr, value: Term) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            self._unpack(target.elts, value)
        elif not isinstance(target, ast.Name):
            self._expression(node("=", self.term(target), value))
        elif value is not self.visible.get(target.id):
            self._assign_name(target.id, value)

    def _assign_name(self, text: str, value: Term) -> None:
        """`x = x + [y]` and `x = min(x, y)` are spelt out as the steps that they stand for."""
        old = self.visible.get(text)
        match value:
            case Node("Add", (whole, added)) if whole is old and (item := argument_of("[]", added)):
                self._expression(node(".append", whole, item))
            case Node("min" | "max" as label, (one, other)) if old and old in (one, other):
                new = other if one is old else one
                test = node("<", new, old) if label == "min" else node("<", old, new)
                self.habits.append(label)
                with self._block([(self._add(node("if", test)), True)]):
                    self._set(text, new)
            case _:
                self._set(text, value)

    def _set(self, text: str, value: Term) -> None:
        variable = self._bind(text, value)
        self._add(node("=", variable, value), variable, assigns=True)

    def _unpack(self, targets: Sequence[ast.expr], value: Term) -> None:
        if isinstance(value, Node) and value.label == "[]" and len(value.parts) == len(targets):
            for target, part in zip(targets, value.parts):
                self.assign(target, part)
            return
        whole = value
        if not isinstance(whole, Variable):
            whole = Variable(value=value)
            whole.name.is_local = True
            self._add(node("=", whole, value), whole, assigns=True)
        whole.reads += len(targets)
        for place, target in enumerate(targets):
            self.assign(target, node("item", whole, str(place)))

    def _bind(self, text: str, value: Term | None = None) -> Variable:
        name, hidden = self.name(text), self._hidden[-1]
        if text not in self.visible:
            name.is_local = True
        elif text not in hidden:
            name.varies = True
        hidden.setdefault(text, self.visible.get(text))
        self.visible[text] = variable = Variable(name, value)
        return variable

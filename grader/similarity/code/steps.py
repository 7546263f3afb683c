"""Turns a function into a flat list of steps, whatever way its loops and branches are written."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from grader.similarity.code.assignments import Assignments
from grader.similarity.code.expressions import Comprehension, Formula
from grader.similarity.code.loops import as_counted_loop, as_for_loop
from grader.similarity.code.padding import is_idle, outcome, runs_once
from grader.similarity.code.terms import Guard, Node, Step, Term, Variable, argument_of, node

Function = ast.FunctionDef | ast.AsyncFunctionDef
_DEEPEST = 30
_LARGEST_CONDITION = 20
_LEAVES = (ast.Return, ast.Continue, ast.Break)
_NOTHING = ("[]", node("range", "0"))
_ONCE = node("range", "1")


class Steps(Assignments):
    """Reads one function or run of statements. Functions inside it are left in `inner`."""

    def __init__(
        self, body: Sequence[ast.stmt], parameters: Sequence[str], formulas: Mapping[str, Formula]
    ) -> None:
        super().__init__(formulas)
        self.inner: list[Function] = []
        for each in parameters:
            self.visible[each] = Variable(self.name(each))
        self._body, self._parameters = body, parameters
        self._ending: Step | None = None
        self._statements(body)
        if self.steps and self.steps[-1] is self._ending:
            self.steps.pop()

    @cached_property
    def _mentions(self) -> Counter[str]:
        parts = (each for statement in self._body for each in ast.walk(statement))
        return Counter(each.id for each in parts if isinstance(each, ast.Name))

    def _only_renames(self, new: str, old: str) -> bool:
        is_first = old in self._parameters and new not in self._names and len(self._hidden) == 1
        return is_first and self._mentions[old] == 1

    def _statements(self, body: Sequence[ast.stmt]) -> None:
        for tree in body if len(self._hidden) < _DEEPEST else ():
            self._lines = (tree.lineno, tree.end_lineno or tree.lineno)
            self.habits = []
            self._statement(tree)

    def _statement(self, tree: ast.stmt) -> None:
        match tree:
            case ast.Assign([ast.Name(new)], ast.Name(old)) if self._only_renames(new, old):
                self.visible[new], self._names[new] = self.visible[old], self.name(old)
            case ast.Assign(targets=targets):
                value = self.term(tree.value)
                for target in targets:
                    self.assign(target, value)
            case ast.Expr() if is_idle(tree.value):
                pass
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(text), "reverse"))):
                self._set(text, node("reversed", self.read(text)))
            case ast.Expr():
                self._expression(self.term(tree.value))
            case ast.If():
                self._branches(tree.test, tree.body, tree.orelse)
            case ast.Return(value=ast.IfExp() as choice):
                one, other = (_at(ast.Return(each), tree) for each in (choice.body, choice.orelse))
                self._branches(choice.test, [one], [other])
            case ast.Return():
                step = self._add(node("return", result := self.term(tree.value) or "None"))
                step.has_effect = True
                if result == "None" and len(self._hidden) == 1:
                    self._ending = step
            case ast.For() | ast.AsyncFor():
                if (over := self.term(tree.iter)) == _ONCE:
                    self._statements(tree.body)
                elif over not in _NOTHING:
                    with self._block():
                        self._for(tree.target, over, tree.iter)
                        self._statements(tree.body)
                self._statements(tree.orelse)
            case ast.While(ast.Constant(never)) if not never:
                self._statements(tree.orelse)
            case ast.While() if runs_once(tree):
                self._statements(tree.body[:-1])
            case ast.While() if plain := as_for_loop(tree):
                self._statement(plain)
            case ast.While():
                self._while(tree)
            case ast.AugAssign():
                both = node(type(tree.op).__name__, self.term(tree.target), self.term(tree.value))
                self.assign(tree.target, both)
            case ast.AnnAssign(value=ast.expr() as given):
                self.assign(tree.target, self.term(given))
            case ast.Continue():
                for guard, _outcome in self._guards[-1:]:
                    guard.habits.append("continue")
            case ast.Break():
                self._add("break", self._loop)
            case ast.Delete():
                for target in tree.targets:
                    self._expression(node("del", self.term(target)))
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self.inner.append(tree)
            case ast.Global() | ast.Nonlocal():
                for text in tree.names:
                    self.visible[text] = Variable(self.name(text))
                    self.name(text).is_outer = True
            case ast.ClassDef() | ast.With() | ast.AsyncWith():
                self._statements(tree.body)
            case ast.Try():
                self._statements([*tree.body, *tree.orelse, *tree.finalbody])
                self._alternatives([each.body for each in tree.handlers])
            case ast.Match():
                self._add(node("match", self.term(tree.subject))).has_effect = True
                self._alternatives([each.body for each in tree.cases])

    def _alternatives(self, bodies: Sequence[Sequence[ast.stmt]]) -> None:
        for body in bodies:
            with self._block():
                self._statements(body)

    def _condition(self, test: ast.expr, whole: Term | None = None) -> list[Guard]:
        self._lines = (test.lineno, test.end_lineno or test.lineno)
        guards: list[Guard] = []
        waiting = [(whole or self.term(test), True)]
        for _turn in range(_LARGEST_CONDITION):
            if not waiting:
                break
            term, holds = waiting.pop()
            if isinstance(term, Variable) and _is_test(term.value) and not term.name.varies:
                term = term.value or term
            if isinstance(term, Node) and term.label == "not":
                waiting.append((term.parts[0], not holds))
            elif isinstance(term, Node) and term.label in ("And", "Or"):
                waiting += [(each, holds) for each in reversed(term.parts[:_LARGEST_CONDITION])]
            else:
                guards.append((self._add(node("if", argument_of("len", term) or term)), holds))
        return guards

    def _branches(self, test: ast.expr, yes: Sequence[ast.stmt], no: Sequence[ast.stmt]) -> None:
        whole = self.term(test)
        if (always := outcome(whole, self._number)) is not None:
            self._statements(yes if always else no)
            return
        guards = self._condition(test, whole)
        sides = [(yes, guards), (no, [(step, not holds) for step, holds in guards])]
        # What follows a branch that leaves is the other branch, with or without an `else`.
        if _leaves(no) and not _leaves(yes):
            sides.reverse()
        (first, first_guards), (second, second_guards) = sides
        with self._block(first_guards):
            self._statements(first)
        with self._block(second_guards):
            self._statements(second)
        if _leaves(first):
            self._guard(second_guards)

    def _number(self, term: Term) -> int | None:
        # A variable from an outer block may have been changed by a later line of a loop.
        if isinstance(term, Variable) and self.steps and self.steps[-1].changes is term:
            is_fresh = self.steps[-1].guards == self._guards
            term = term.value if is_fresh and term.value else term
        return int(term) if isinstance(term, str) and term.isdecimal() else None

    def _head(self, term: Node, item: Variable) -> None:
        self._loop = item
        item.name.is_local = True
        self._guard([(self._add(term, item, True), True)])

    def _for(self, target: ast.expr, over: Term, source: ast.expr) -> None:
        self._lines = (target.lineno, source.end_lineno or target.lineno)
        item, index, wanted = Variable(), None, None
        count, numbered = argument_of("range", over), argument_of("enumerate", over)
        if count and (whole := argument_of("len", count)):
            over, index = whole, target
        elif numbered and isinstance(target, ast.Tuple) and len(target.elts) == 2:
            over, (index, wanted) = numbered, target.elts
        else:
            wanted = target
        self._head(node("for", item, over), item)
        if isinstance(index, ast.Name):
            self._bind(index.id, node("index", item)).indexes = (over, item)
        if wanted:
            self.assign(wanted, item)

    def _while(self, tree: ast.While) -> None:
        counted = as_counted_loop(tree)
        if counted and (counter := self.visible.get(counted.counter.id)) and counter.value:
            start = () if counter.value == "0" else (counter.value,)
            over = node("range", *start, self.term(counted.stop))
            del self.visible[counted.counter.id]
            with self._block():
                self._for(counted.counter, over, tree.test)
                self._statements(counted.body)
            return
        with self._block():
            self._lines, turn = (tree.lineno, tree.lineno), Variable()
            self._head(node("while", turn), turn)
            if not isinstance(tree.test, ast.Constant):
                self._branches(tree.test, [], [_at(ast.Break(), tree.test)])
            self._statements(tree.body)
        self._statements(tree.orelse)

    def as_loop(self, tree: Comprehension) -> Term:
        lines, result = self._lines, Variable()
        result.name.is_local = True
        empty = "{}" if isinstance(tree, ast.DictComp) else "[]"
        self._add(node("=", result, empty), result, assigns=True)
        with self._block():
            for each in tree.generators:
                self._for(each.target, self.term(each.iter), each.iter)
                for test in each.ifs:
                    self._guard(self._condition(test))
            self._lines = lines
            if isinstance(tree, ast.DictComp):
                entry = node("item", result, self.term(tree.key))
                self._expression(node("=", entry, self.term(tree.value)))
            else:
                self._expression(node(".append", result, self.term(tree.elt)))
        return result


def _is_test(term: Term | None) -> bool:
    return isinstance(term, Node) and term.label in ("not", "And", "Or", "<", "==", "in")


def _leaves(body: Sequence[ast.stmt]) -> bool:
    return bool(body) and isinstance(body[-1], _LEAVES)


def _at(tree: ast.stmt, place: ast.stmt | ast.expr) -> ast.stmt:
    return ast.copy_location(tree, place)

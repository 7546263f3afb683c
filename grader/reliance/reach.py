"""Follows an answer through its helpers, to all the code that may run for it."""

from __future__ import annotations

import ast
from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Iterator

from grader.reliance.code import BLOCKS, END, Definition, Function, Namespace, header, spelling
from grader.reliance.meanings import Instance, Meanings
from grader.submission.effects import ANY_NAME

# Any other library call that stands alone only shows a value, as a demo's `table.max()` does.
_CHANGE_A_VALUE = (
    *("add", "append", "appendleft", "clear", "discard", "extend", "extendleft", "fill", "fit"),
    *("heapify", "heappop", "heappush", "insert", "insort", "insort_left", "insort_right", "pop"),
    *("popleft", "put", "remove", "reverse", "rotate", "setattr", "setdefault", "shuffle", "sort"),
    "update",
)
_FOR_DISPLAY = ("__repr__", "__str__")
_DEEPEST_CALL = 20


class Reach:
    """The code of one answer. It does not go into a global for which `is_apart` holds.

    `named` are the words of the exercise, among which are the methods that it asks for.
    """

    def __init__(
        self,
        meanings: Meanings,
        is_apart: Callable[[str, ast.AST], bool] = lambda _name, _binding: False,
        named: Container[str] = (),
    ) -> None:
        self._meanings, self._code = meanings, meanings.code
        self._is_apart, self._named = is_apart, named
        self._seen: set[object] = set()
        self._pending: deque[tuple[ast.AST, int]] = deque()
        self._changed: dict[ast.AST, set[str]] = {}
        self._mentioned: set[str] = set()
        self._methods: defaultdict[str, list[tuple[ast.AST, int]]] = defaultdict(list)

    def of(self, answer: str) -> Iterator[ast.AST]:
        """Yields the answer's own nodes first, and then those of its helpers."""
        self._follow(self._code.main, answer, END, END)
        for kind in self._classes_given_by(answer):
            methods = self._code.scopes[kind].bindings
            self._mention(each for each in methods if each not in _FOR_DISPLAY)
        while self._pending:
            node, moment = self._pending.popleft()
            if self._is_new(node, moment):
                yield node
                self._look_into(node, moment)

    def _classes_given_by(self, answer: str) -> Iterator[ast.ClassDef]:
        """A check may call any method of these."""
        meanings = self._meanings
        for meaning in meanings.of_name(self._code.main, answer):
            for each in meanings.returned(meaning) if isinstance(meaning, Function) else [meaning]:
                kind = each.kind if isinstance(each, Instance) else each
                yield from meanings.lineage(kind) if isinstance(kind, ast.ClassDef) else ()

    def _is_new(self, *key: object) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _add(self, nodes: Iterable[ast.AST], moment: int) -> None:
        self._pending += ((node, moment) for node in nodes)

    def _look_into(self, node: ast.AST, moment: int) -> None:
        parent = self._code.sites[node].parent
        # A function that is only passed on may be called at any time.
        called_at = moment if getattr(parent, "func", None) is node else END
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            self._follow(self._code.scope_of(node.id, node), node.id, moment, called_at)
        self._follow_members(node)
        self._add(self._meanings.evaluated(node), moment)
        parts = _parts(node)
        # A definition is looked into once its name is used, unless a decorator may use it.
        self._add((each for each in parts if not isinstance(each, Definition)), moment)
        for each in parts:
            if isinstance(each, Definition) and each.decorator_list:
                self._enter(each, moment)

    def _follow_members(self, node: ast.AST) -> None:
        for owners, name in self._meanings.accesses(node):
            self._mention([name])
            for file in (each for each in owners if isinstance(each, Namespace)):
                self._follow(file, name, END, END)

    def _follow(self, scope: Namespace, name: str, moment: int, called_at: int) -> None:
        if name == ANY_NAME or not self._is_new(scope, name, moment, called_at):
            return
        bindings = self._code.bindings(scope, name, moment)
        for file in () if bindings else self._meanings.starred(scope):
            if isinstance(file, Namespace):
                self._follow(file, name, END, END)
        bindings = [each for each in bindings if scope.outer or not self._is_apart(name, each)]
        for each in bindings:
            if isinstance(each, Definition):
                self._enter(each, called_at)
            elif not scope.outer:
                self._take_statement(each)
        values = [self._code.sites[each] for each in bindings if not isinstance(each, ast.alias)]
        for change in scope.changes if values and not scope.outer else ():
            is_in_time = values[0].moment <= self._code.sites[change].moment <= moment
            if is_in_time and name in self._changed_by(change):
                self._take_statement(change)

    def _enter(self, definition: Definition, moment: int) -> None:
        if not self._is_new("entered", definition, moment):
            return
        self._add(_parts(definition, blocks=False), self._code.moment_of(definition))
        for each in _live(definition.body):
            if isinstance(definition, ast.ClassDef) and isinstance(each, Definition):
                self._methods[each.name].append((each, moment))
                is_special = each.name.startswith("__") and each.name.endswith("__")
                is_special &= each.name not in _FOR_DISPLAY or each.name in self._named
                self._mention([each.name] * (is_special or each.name in self._mentioned))
            elif not isinstance(each, Definition):
                self._add([each], moment)
            elif each.decorator_list:
                self._enter(each, moment)

    def _mention(self, names: Iterable[str]) -> None:
        for name in names:
            self._mentioned.add(name)
            for method, moment in self._methods.pop(name, ()):
                assert isinstance(method, Definition)
                self._enter(method, moment)

    def _take_statement(self, node: ast.AST) -> None:
        """Takes the line that has this node, and the `if` and `for` lines that it is under."""
        for each in self._code.ancestors(node):
            if isinstance(each, ast.stmt) and not isinstance(each, Definition):
                parts = [node] if isinstance(each, ast.Import) else _parts(each, blocks=False)
                self._add(parts, self._code.moment_of(node))

    def _changed_by(self, node: ast.AST, depth: int = 0) -> set[str]:
        """The names whose values a store or a call fills in."""
        if not isinstance(node, ast.Call):
            return {_root(node)}
        owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
        functions = [each for each in self._meanings.of(node.func) if isinstance(each, Function)]
        if not functions:
            is_in_place = any(each.arg == "inplace" for each in node.keywords)
            if not is_in_place and spelling(node.func) not in _CHANGE_A_VALUE:
                return set()
            is_function = all(isinstance(m, str) for each in owner for m in self._meanings.of(each))
            return {*map(_root, node.args[:1] if is_function else owner)}
        changed = set[str]()
        for function in functions if depth < _DEEPEST_CALL else ():
            scope = self._code.scopes[function]
            if function not in self._changed:
                self._changed[function] = set()  # in case it calls itself
                for each in scope.changes:
                    self._changed[function] |= self._changed_by(each, depth + 1)
            inside = self._changed[function]
            is_method = isinstance(self._code.sites[function].scope.node, ast.ClassDef)
            given = zip(function.args.args, [*(owner if is_method else ()), *node.args])
            changed |= {_root(value) for parameter, value in given if parameter.arg in inside}
            changed |= inside - scope.bindings.keys()
        return changed


def _parts(node: ast.AST, blocks: bool = True) -> list[ast.AST]:
    """What runs when a node does. Annotations do no work."""
    notes = [getattr(node, name, None) for name in ("annotation", "returns")]
    parts = [each for each in header(node) if each not in notes]
    for value in (getattr(node, name, []) for name in BLOCKS if blocks):
        parts += _live(value) if isinstance(value, list) else [value]
    return parts


def _live(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Students leave an earlier attempt below a `return`."""
    for each in block:
        yield each
        if isinstance(each, ast.Return | ast.Raise):
            return


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""

"""Switches off the drawing in a program, so that it can run where there is no Matplotlib."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from grader.checking.wasm_lacks import parsed
from grader.submission import Statement, Submission
from grader.submission.effects import Scope

_PLOTTING = ("matplotlib", "mpl_toolkits", "seaborn")
# A check may look for the file.
_SAVES = re.compile(r"savefig|imsave|save")
# These change nothing, call nothing that they are given, and use up no iterator.
_PURE_BUILT_INS = frozenset({"abs", "float", "int", "len", "range", "round", "str"})
_PURE_IN_NUMPY = re.compile(
    r"(as)?array|arange|(lin|log)space|zeros|ones|cumsum|diff|mean|std|min|max|abs|log(2|10)?"
    r"|exp|sqrt|sin|cos"
)
_MAY_RUN_CODE = (ast.NamedExpr, ast.Yield, ast.YieldFrom, ast.Await, ast.comprehension, ast.Starred)
_DOES_NOTHING = b" or (lambda *_, **__: None))"


def without_plots(submission: Submission) -> Submission:
    """Only drawing whose result nothing uses goes. Other uses of Matplotlib fail as before."""
    parts = submission.parts.values()
    programs = [submission.program, *(part.submission.program for part in parts)]
    statements = {s for each in programs for s in chain(each.statements, *each.modules.values())}
    trees = {each: parsed(each.source) for each in statements}
    crowded = {node for each, tree in trees.items() for node in _sharing_a_line(each.source, tree)}
    plots = _Plots([node for tree in trees.values() for node in ast.walk(tree)], crowded)
    sources = {each: plots.switched_off(each.source, tree) for each, tree in trees.items()}
    changed = {each: source for each, source in sources.items() if source != each.source}
    return _reworded(submission, changed) if changed else submission


class _Plots:
    """Names are followed through the whole program at once, whatever their scope."""

    def __init__(self, nodes: Sequence[ast.AST], crowded: set[ast.AST]) -> None:
        self._binders: defaultdict[str, list[ast.AST]] = defaultdict(list)
        assigned = set[ast.AST]()
        for node in nodes:  # a statement comes before its parts
            for name, part in _bound_by(node):
                if part not in assigned:
                    assigned.add(part)
                    self._binders[name].append(node)
        self._numpy = self._imported_from("numpy")
        self._names = self._imported_from(*_PLOTTING)
        while more := {
            name
            for name, binders in self._binders.items()
            if name not in self._names and all(_root(_value(e)) in self._names for e in binders)
        }:
            self._names |= more
        self._dropped = {node for node in nodes if self._only_draws(node)} - crowded
        # A name that other code reads must fail where it is set, which is what names the cause.
        while True:
            gone = {p for each in self._dropped if self._is_pure(each) for p in ast.walk(each)}
            gone |= {p for each in self._dropped for p in ast.walk(_callee(each))}
            read = {e.id for e in nodes if isinstance(e, ast.Name) and e not in gone}
            if not (kept := {e for e in self._dropped if Scope([e]).now.binds & read}):
                break
            self._dropped -= kept

    def switched_off(self, source: str, tree: ast.Module) -> str:
        """Every line keeps its number, and nearly always its text."""
        insertions: list[tuple[int, int, bytes]] = []
        for node in (e for e in ast.walk(tree) if isinstance(e, ast.stmt) and e in self._dropped):
            callee = _callee(node)
            if not isinstance(callee, ast.expr):  # at the top level, it can fail on its own
                insertions += [(node.lineno, node.col_offset, b"if 0: ")] * (node not in tree.body)
            elif self._is_pure(node):
                insertions.append((node.lineno, node.col_offset, b"0 and "))
            else:
                insertions.append((callee.lineno, callee.col_offset, b"(0 and "))
                insertions.append((*_end(callee), _DOES_NOTHING))
        lines = source.encode().split(b"\n")
        for number, column, text in sorted(insertions, reverse=True):
            lines[number - 1] = lines[number - 1][:column] + text + lines[number - 1][column:]
        return b"\n".join(lines).decode()

    def _imported_from(self, *packages: str) -> set[str]:
        return {
            name
            for name, binders in self._binders.items()
            if all(_package_of(each) in packages for each in binders)
        }

    def _only_draws(self, node: ast.AST) -> bool:
        if _package_of(node):
            return Scope([node]).now.binds <= self._names - {"*"}
        if isinstance(node, ast.Assign):
            targets = (part for each in node.targets for part in getattr(each, "elts", [each]))
            return all(_root(each) in self._names for each in targets) and self._is_pure(node)
        if not isinstance(node, ast.Expr) or not isinstance(call := node.value, ast.Call):
            return False
        saves = _SAVES.fullmatch(getattr(call.func, "attr", ""))
        return _root(call) in self._names and not saves and self._is_pure(call.func)

    def _is_pure(self, node: ast.AST) -> bool:
        """Whether all of it can be left out. In doubt, a call's arguments are still worked out."""
        nodes = list(ast.walk(node))
        callees = (each.func for each in nodes if isinstance(each, ast.Call))
        return all(map(self._is_harmless, callees)) and not any(
            isinstance(each, _MAY_RUN_CODE) for each in nodes
        )

    def _is_harmless(self, callee: ast.expr) -> bool:
        match callee:
            case ast.Name(id=name) if name not in self._binders:
                return name in _PURE_BUILT_INS
            case ast.Name(id=name) | ast.Attribute(value=ast.Name(id=name)) if name in self._numpy:
                return bool(_PURE_IN_NUMPY.fullmatch(getattr(callee, "attr", name)))
        return _root(callee) in self._names


def _sharing_a_line(source: str, tree: ast.Module) -> Iterator[ast.AST]:
    """The imports and assignments that an `if` cannot be put in front of."""
    lines = source.encode().split(b"\n")
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom | ast.Assign):
            last, column = _end(node)
            before, after = lines[node.lineno - 1][: node.col_offset], lines[last - 1][column:]
            is_continued = node.lineno > 1 and lines[node.lineno - 2].endswith(b"\\")
            if before.strip() or is_continued or after.lstrip().startswith((b";", b"\\")):
                yield node


def _end(node: ast.stmt | ast.expr) -> tuple[int, int]:
    return node.end_lineno or node.lineno, node.end_col_offset or 0


def _bound_by(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """The names that this node sets, each with the part of it that holds the name."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield from ((each.asname or each.name.partition(".")[0], each) for each in node.names)
    elif isinstance(node, ast.arg):
        yield node.arg, node
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield node.name, node
    else:
        targets = node.targets if isinstance(node, ast.Assign) else [node]
        for each in chain.from_iterable(map(ast.walk, targets)) if _value(node) else targets:
            if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
                yield each.id, each


def _root(node: ast.AST | None) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _value(node: ast.AST) -> ast.AST | None:
    return node.value if isinstance(node, ast.Assign) else None


def _callee(node: ast.AST) -> ast.AST:
    return vars(node.value)["func"] if isinstance(node, ast.Expr) else node


def _package_of(node: ast.AST) -> str:
    if isinstance(node, ast.Import) and len(node.names) == 1:
        return node.names[0].name.partition(".")[0]
    return (node.module or "").partition(".")[0] if isinstance(node, ast.ImportFrom) else ""


def _reworded(submission: Submission, sources: dict[Statement, str]) -> Submission:
    def new(each: Statement) -> Statement:
        return each._replace(source=sources.get(each, each.source))

    return replace(
        submission,
        program=submission.program.reworded(sources),
        relies_on={name: frozenset(map(new, old)) for name, old in submission.relies_on.items()},
        parts={
            name: replace(part, submission=_reworded(part.submission, sources))
            for name, part in submission.parts.items()
        },
    )

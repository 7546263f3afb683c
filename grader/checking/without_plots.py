"""Switches off the drawing in a program, so that it can run where there is no Matplotlib."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from grader.checking.wasm_needs import parsed
from grader.submission import Statement, Submission
from grader.submission.effects import BUILT_IN, Scope

_PLOTTING = ("matplotlib", "mpl_toolkits", "seaborn")
# A check may look for the file.
_SAVES = re.compile(r"savefig|imsave|save")
_NEVER, _NOT_CALLED, _DOES_NOTHING = b"0 and ", b"if 0: ", b"(lambda *_, **__: None)"


def without_plots(submission: Submission) -> Submission:
    """Only drawing whose result nothing uses goes. Other uses of Matplotlib fail as before."""
    parts = submission.parts.values()
    programs = [submission.program, *(part.submission.program for part in parts)]
    statements = {s for each in programs for s in chain(each.statements, *each.modules.values())}
    trees = {each: parsed(each.source) for each in statements}
    plots = _Plots([node for tree in trees.values() for node in ast.walk(tree)])
    sources = {each: plots.switched_off(each.source, tree) for each, tree in trees.items()}
    changed = {each: source for each, source in sources.items() if source != each.source}
    return _reworded(submission, changed) if changed else submission


class _Plots:
    """Names are followed through the whole program at once, whatever their scope."""

    def __init__(self, nodes: Sequence[ast.AST]) -> None:
        self._binders: defaultdict[str, list[ast.AST]] = defaultdict(list)
        assigned = set[ast.AST]()
        for node in nodes:  # a statement comes before its parts
            for name, part in _bound_by(node):
                if part not in assigned:
                    assigned.add(part)
                    self._binders[name].append(node)
        self._harmless = self._imported_from("numpy", "math") | (BUILT_IN - {*self._binders})
        self._names = self._imported_from(*_PLOTTING)
        while more := {
            name
            for name, binders in self._binders.items()
            if name not in self._names and all(_root(_value(e)) in self._names for e in binders)
        }:
            self._names |= more
        self._dropped = {node for node in nodes if self._only_draws(node)}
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
        lines = source.encode().split(b"\n")
        found = (e for e in ast.walk(tree) if isinstance(e, ast.stmt) and e in self._dropped)
        for node in sorted(found, key=lambda each: (each.lineno, each.col_offset), reverse=True):
            line, callee = lines[node.lineno - 1], _callee(node)
            before, after = line[: node.col_offset], line[node.col_offset :]
            if not self._is_pure(node):
                if isinstance(callee, ast.expr) and callee.end_lineno == node.lineno:
                    after = _DOES_NOTHING + line[callee.end_col_offset :]
            elif isinstance(node, ast.Expr):
                after = _NEVER + after
            elif node not in tree.body and not before.strip():
                rest = lines[(node.end_lineno or node.lineno) - 1][node.end_col_offset :]
                after = after if rest.lstrip().startswith(b";") else _NOT_CALLED + after
            lines[node.lineno - 1] = before + after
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
        return _root(call) in self._names and not _SAVES.fullmatch(getattr(call.func, "attr", ""))

    def _is_pure(self, node: ast.AST) -> bool:
        """Whether its arguments, too, can be left out."""
        nodes = list(ast.walk(node))
        called = {e.func.id for e in nodes if isinstance(e, ast.Call) and type(e.func) is ast.Name}
        return (
            called <= self._harmless | self._names
            and Scope([node]).now.alters <= self._names
            and not any(isinstance(each, ast.NamedExpr | ast.Yield | ast.Await) for each in nodes)
        )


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

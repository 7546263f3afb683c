"""A program's syntax trees, with the scope of each node and the places that bind each name."""

from __future__ import annotations

import ast
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.submission import Program, Statement
from grader.submission.effects import ANY_NAME, BUILT_IN
from grader.submission.newer_syntax import tree_of

# The moment at which the whole file has run. Any other is the index of a top-level statement.
END = sys.maxsize
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


@dataclass(eq=False)
class Namespace:
    """A scope. A file's has no `node`, and `changes` lists its top-level calls and stores."""

    node: ast.AST | None = None
    outer: Namespace | None = None
    bindings: defaultdict[str, list[ast.AST]] = field(default_factory=lambda: defaultdict(list))
    declared: dict[str, Namespace] = field(default_factory=dict)
    changes: list[ast.AST] = field(default_factory=list)

    @property
    def file(self) -> Namespace:
        return self.outer.file if self.outer else self


class Site(NamedTuple):
    """Where a node stands. `moment` is the index of its top-level statement."""

    statement: Statement
    moment: int
    line: int
    scope: Namespace
    parent: ast.AST | None


class Code:
    """`skipped` are the statements that did not finish, and so replaced no earlier definition.

    `calls` has every call by the name that it is spelt with, and `members` every place that gives
    a class or an object an attribute.
    """

    def __init__(self, program: Program, skipped: Container[Statement] = ()) -> None:
        self.sites: dict[ast.AST, Site] = {}
        self.scopes: dict[ast.AST, Namespace] = {}
        self.calls: defaultdict[str, list[ast.Call]] = defaultdict(list)
        self.members: defaultdict[str, list[ast.AST]] = defaultdict(list)
        self.main, self.files = Namespace(), {path: Namespace() for path in program.modules}
        self._skipped = skipped
        self._evaluated: dict[tuple[ast.Call, str], list[ast.stmt]] = {}
        files = [(self.files[path], statements) for path, statements in program.modules.items()]
        for scope, statements in (*files, (self.main, program.statements)):
            for moment, each in enumerate(statements):
                if scope is self.main or not each.guarded:
                    site = Site(each, moment, each.line, scope, None)
                    self._take_in(_parsed(each.source), site, each.line - 1)

    def modules(self, name: str) -> list[Namespace]:
        """The student's files that an import or `%run` of this name may mean."""
        stem = re.sub(r"^ipynb\.fs\.\w+\.|\.(py|ipynb)$", "", name).replace(".", "/")
        if stem.partition("/")[0] in sys.stdlib_module_names:
            return []
        endings = (f"/{stem}", f"/{stem}/__init__")
        stems = {path: f"/{PurePosixPath(path).with_suffix('')}" for path in self.files}
        return [self.files[path] for path in stems if stems[path].endswith(endings)]

    def evaluated(self, call: ast.Call, text: str) -> list[ast.stmt]:
        """The code in a string, as if it stood where `eval` or `exec` is called."""
        if (call, text) not in self._evaluated:
            self._evaluated[call, text] = body = _parsed(text.strip())
            self._take_in(body, self.sites[call]._replace(parent=call), None)
        return self._evaluated[call, text]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while parent := self.sites[node].parent:
            yield (node := parent)

    def owner(self, node: ast.AST) -> str:
        """The name of the top-level function or class that a node is a part of, if any."""
        outermost = [node, *self.ancestors(node)][-1]
        return outermost.name if isinstance(outermost, Definition) else ""

    def moment_of(self, node: ast.AST) -> int:
        """When a node runs, if nothing says that its function is called earlier."""
        is_later = any(isinstance(each, Function) for each in self._enclosing(node))
        return END if is_later else self.sites[node].moment

    def scope_of(self, name: str, node: ast.AST) -> Namespace:
        """The scope in which `node` finds a name. It is the file's if no other has it."""
        own = scope = self.sites[node].scope
        while scope.outer:
            if name in scope.declared:
                return scope.declared[name]
            found = scope.bindings.get(name, ())
            if isinstance(scope.node, ast.ClassDef):  # its methods do not see its names
                line = self.sites[node].line
                found = [each for each in found if scope is own and self.sites[each].line < line]
            if found:
                return scope
            scope = scope.outer
        return scope

    def bindings(self, scope: Namespace, name: str, moment: int) -> list[ast.AST]:
        """The nodes that may have given a name the value that it has at this moment."""
        every = scope.bindings.get(name, [])
        if scope.outer:
            return every
        found: list[ast.AST] = []
        for each in every:
            at = self.sites[each].moment
            if name in BUILT_IN and self.sites[each].statement in self._skipped:
                continue
            if self._is_sure(each) and at < moment:
                is_removal = isinstance(getattr(each, "ctx", None), ast.Del)
                found = [] if is_removal else [each]
            elif not self._is_sure(each) and at <= moment:
                found.append(each)
        # A statement that lacks a name is run again once the name is there.
        waits = not found and moment != END and name not in BUILT_IN
        return self.bindings(scope, name, END) if waits else found

    def _is_sure(self, binding: ast.AST) -> bool:
        """Whether it replaces whatever the name held before."""
        statements = [
            each for each in (binding, *self.ancestors(binding)) if isinstance(each, ast.stmt)
        ]
        if len(statements) > 1 or self.sites[binding].statement in self._skipped:
            return False
        match statements[0]:
            case ast.AugAssign() | ast.AnnAssign(value=None) | ast.For():
                return False
        return getattr(binding, "name", None) != ANY_NAME and not isinstance(binding, ast.Call)

    def _enclosing(self, node: ast.AST) -> Iterator[ast.AST | None]:
        scope = self.sites[node].scope
        while scope.outer:
            yield scope.node
            scope = scope.outer

    def _take_in(self, body: list[ast.stmt], first: Site, lines_above: int | None) -> None:
        # Not recursive: a long sum is a deep tree.
        pending: list[tuple[ast.AST, Site]] = [(each, first) for each in reversed(body)]
        while pending:
            node, site = pending.pop()
            if lines_above is not None and hasattr(node, "lineno"):
                last = node.end_lineno if isinstance(node, ast.Attribute) else None
                site = site._replace(line=lines_above + (last or node.lineno))
            self.sites[node] = site
            self._note(node, site)
            outside = inside = site._replace(parent=node)
            if isinstance(node, Function | ast.ClassDef | Comprehension):
                self.scopes[node] = Namespace(node, site.scope)
                inside = outside._replace(scope=self.scopes[node])
            for name, value in reversed(list(ast.iter_fields(node))):
                is_inside = name == "body" or isinstance(node, Comprehension)
                for child in reversed(value) if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST):
                        pending.append((child, inside if is_inside else outside))

    def _note(self, node: ast.AST, site: Site) -> None:
        scope = site.scope
        match node:
            case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.MatchAs(name=str(name)):
                while isinstance(site.parent, ast.NamedExpr) and isinstance(
                    scope.node, Comprehension
                ):
                    scope = scope.outer or scope
                self._bind(name, node, scope)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self._bind(node.name, node, scope)
            case ast.ExceptHandler(name=str(name)) | ast.MatchStar(name=str(name)):
                self._bind(name, node, scope)
            case ast.alias():
                self._bind(node.asname or node.name.partition(".")[0], node, scope)
            case ast.arg():
                function = next(each for each in self.ancestors(node) if each in self.scopes)
                self._bind(node.arg, node, self.scopes[function])
            case ast.Global() if scope.outer:
                scope.declared |= dict.fromkeys(node.names, scope.file)
            case ast.Nonlocal() if scope.outer:
                scope.declared |= dict.fromkeys(node.names, scope.outer)
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                scope.changes.append(node)
                self.members[getattr(node, "attr", "")].append(node)
            case ast.Call():
                self._note_call(node, scope)

    def _note_call(self, call: ast.Call, scope: Namespace) -> None:
        self.calls[name := spelling(call.func)].append(call)
        scope.changes.append(call)
        match name, call.args:
            case "exec", [ast.Constant(value=str(text)), *_]:
                self.evaluated(call, text)
            case "run_line_magic", [ast.Constant(value="run"), ast.Constant(value=str())]:
                self._bind(ANY_NAME, call, scope.file)

    def _bind(self, name: str, node: ast.AST, scope: Namespace) -> None:
        scope.declared.get(name, scope).bindings[name].append(node)
        if isinstance(scope.node, ast.ClassDef):
            self.members[name].append(node)


def spelling(node: ast.AST) -> str:
    """The last word of a name or an attribute."""
    return getattr(node, "attr", None) or getattr(node, "id", "")


def header(statement: ast.AST) -> list[ast.AST]:
    """The parts of a statement that are outside its blocks."""
    values = (value for name, value in ast.iter_fields(statement) if name not in BLOCKS)
    parts = (part for value in values for part in (value if isinstance(value, list) else [value]))
    return [part for part in parts if isinstance(part, ast.AST)]


def _parsed(source: str) -> list[ast.stmt]:
    with warnings.catch_warnings(), suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        warnings.simplefilter("ignore")
        return tree_of(source).body
    return []

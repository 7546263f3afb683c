"""Which global names a statement reads, binds or changes, now or once its functions run."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

# Bound by `import *`. Stored by `exec`, `globals()`, `%run` and `%reset`.
ANY_NAME = "*"
BUILT_IN = frozenset({*dir(builtins), "display", "get_ipython", "exit", "quit"})

_ALTERS_ITS_OBJECT = re.compile(
    r"append\w*|extend|insert|pop\w*|push|remove|clear|sort|reverse|update|add|add_\w+|discard"
    r"|setdefault|fill|resize|fit|fit_\w+|train|step"
)
_ALTERS_ITS_ARGUMENT = re.compile(r"next|setattr|shuffle|heap\w+")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SCOPES = (*_FUNCTIONS, *_COMPREHENSIONS, ast.ClassDef)


@dataclass
class Effects:
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)  # x = v, del x
    stores: set[str] = field(default_factory=set)  # x[k] = v, x.a = v, x += v
    fills: set[str] = field(default_factory=set)  # x.method() or function(x), as a statement
    alters: set[str] = field(default_factory=set)  # x.pop() or shuffle(x), wherever it stands
    calls: bool = False

    def add(self, other: Effects, hidden: set[str]) -> None:
        self.reads |= other.reads - hidden
        self.binds |= other.binds - hidden
        self.stores |= other.stores - hidden
        self.fills |= other.fills - hidden
        self.alters |= other.alters - hidden
        self.calls |= other.calls


class Scope:
    """The effects of some code. `later` are those of the functions that it defines."""

    def __init__(self, nodes: Iterable[ast.AST]) -> None:
        self.now, self.later = Effects(), Effects()
        self.imports: list[ast.Import | ast.ImportFrom] = []
        self.scripts: list[str] = []  # what follows `%run`
        self.attributes: set[str] = set()  # what it may take from another file
        self._outer: set[str] = set()
        # Not recursive: a long sum is a deep tree.
        pending = list(nodes)
        while pending:
            node = pending.pop()
            if isinstance(node, ast.Name):
                (self.now.reads if isinstance(node.ctx, ast.Load) else self.now.binds).add(node.id)
            elif isinstance(node, _SCOPES):
                pending += self._enter(node)
            elif not isinstance(node, ast.Constant | ast.expr_context | ast.operator):
                self._note(node)
                pending += ast.iter_child_nodes(node)

    def _note(self, node: ast.AST) -> None:
        match node:
            case ast.Call():
                self._call(node)
            case ast.Attribute(ctx=ast.Load(), attr=name):
                self.attributes.add(name)
            case ast.Attribute() | ast.Subscript(ctx=ast.Store() | ast.Del()):
                self.now.stores.add(_root(node))
            case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                self.now.fills.add(_root(method))
            case ast.Expr(value=ast.Call(func=ast.Name(id=name), args=given)):
                self.now.fills.update(
                    () if name in BUILT_IN and name != "setattr" else map(_root, given)
                )
            case ast.AugAssign(target=ast.Name(id=name)):
                self.now.reads.add(name)
                self.now.stores.add(name)
            case ast.Global(names=names) | ast.Nonlocal(names=names):
                self._outer.update(names)
            case ast.Import() | ast.ImportFrom():
                self.imports.append(node)
                self.now.binds.update(a.asname or a.name.partition(".")[0] for a in node.names)
                self.attributes.update(alias.name for alias in node.names)
            case ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
                self.now.binds.add(name)

    def _call(self, node: ast.Call) -> None:
        self.now.calls = True
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        texts = [str(each.value) for each in node.args[:2] if isinstance(each, ast.Constant)]
        if _ALTERS_ITS_OBJECT.fullmatch(name or "") or any(
            k.arg == "inplace" for k in node.keywords
        ):
            self.now.alters.add(_root(node.func))
        if _ALTERS_ITS_ARGUMENT.fullmatch(name or ""):
            self.now.alters.update(map(_root, node.args[:1]))
        if name in ("import_module", "__import__"):
            self.imports += [ast.Import([ast.alias(text)]) for text in texts[:1]]
        if name == "run_line_magic" and texts[:1] == ["run"]:
            self.scripts += texts[1:]
        is_magic = name != "get_ipython" and _root(node) == "get_ipython"
        if is_magic or name in ("exec", "globals") or (name == "vars" and not node.args):
            self.now.stores.add(ANY_NAME)

    def _enter(self, node: ast.AST) -> list[ast.AST]:
        """Takes in a scope of its own, and returns the parts of it that run outside it."""
        parts = list(ast.iter_child_nodes(node))
        if isinstance(node, _COMPREHENSIONS):
            inner, parts = Scope(parts), [node.generators[0].iter]
            local = Scope(clause.target for clause in node.generators).now.binds
        else:
            body = {node.body} if isinstance(node, ast.Lambda) else set(vars(node)["body"])
            inner, parts = Scope(body), [part for part in parts if part not in body]
            local = inner.now.binds - inner._outer
            self.now.binds.update([vars(node)["name"]] if hasattr(node, "name") else ())
        if isinstance(node, _FUNCTIONS):
            local |= {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
        elif isinstance(node, ast.ClassDef):  # its methods do not see its names
            inner.now.binds, local = inner.now.binds - local, set()
        (self.later if isinstance(node, _FUNCTIONS) else self.now).add(inner.now, local)
        self.later.add(inner.later, local)
        self.now.calls |= bool(getattr(node, "decorator_list", None))
        self.imports += inner.imports
        self.scripts += inner.scripts
        self.attributes |= inner.attributes
        return parts


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""

"""Which global names a statement reads, binds or may change, now or once its functions run."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.submission import vocabulary

# Stand for state that has no name in the student's code.
FILES = "<files>"
ANY_NAME = "*"

_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Call(NamedTuple):
    """`np.random.seed(0)` has the root `np` and the name `seed`."""

    root: str
    name: str
    result_unused: bool


@dataclass
class Effects:
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    stores: set[str] = field(default_factory=set)  # x[k] = v, x.a = v, x.a.append(v)
    receivers: set[str] = field(default_factory=set)  # x.method()
    passed: set[str] = field(default_factory=set)  # function(x)
    invoked: set[str] = field(default_factory=set)  # x()
    calls: set[Call] = field(default_factory=set)

    def add(self, other: Effects, hidden: set[str]) -> None:
        self.reads |= other.reads - hidden
        self.binds |= other.binds - hidden
        self.stores |= other.stores - hidden
        self.receivers |= other.receivers - hidden
        self.passed |= other.passed - hidden
        self.invoked |= other.invoked - hidden
        self.calls |= {
            call._replace(root="") if call.root in hidden else call for call in other.calls
        }


class Scope:
    """The effects of some code. `later` are those of the functions that it defines."""

    def __init__(self, nodes: Iterable[ast.AST]) -> None:
        self.now, self.later = Effects(), Effects()
        # A name, and the names whose objects it may share: `row = table[0]`.
        self.shares: defaultdict[str, set[str]] = defaultdict(set)
        # The same for what was put into it: `table[0] = row`.
        self.holds: defaultdict[str, set[str]] = defaultdict(set)
        self._links: set[str] = set()
        self._returned: set[str] = set()
        self.imports: list[ast.Import | ast.ImportFrom] = []
        self._outer: set[str] = set()
        self._unused: set[ast.AST] = set()
        # Not recursive: a long sum is a deep tree.
        self._pending = list(nodes)
        while self._pending:
            node = self._pending.pop()
            if isinstance(node, ast.Name):
                if isinstance(node.ctx, ast.Load):
                    self.now.reads.add(node.id)
                elif isinstance(node.ctx, ast.Store):
                    self.now.binds.add(node.id)
            elif isinstance(node, _Function):
                self._function(node)
            elif isinstance(node, ast.ClassDef):
                self._class(node)
            elif isinstance(node, _Comprehension):
                self._comprehension(node)
            elif not isinstance(node, ast.Constant | ast.expr_context | ast.operator):
                self._note(node)
                self._pending.extend(ast.iter_child_nodes(node))

    def _note(self, node: ast.AST) -> None:
        match node:
            case ast.Call():
                self._call(node.func, node.args + [k.value for k in node.keywords], node)
            case ast.Attribute(ctx=context) | ast.Subscript(ctx=context):
                if not isinstance(context, ast.Load):
                    self.now.stores |= _owners(node)
            case ast.Assign(targets=targets, value=value):
                self._share(targets, value)
            case ast.Return(value=ast.expr() as value):
                self._returned |= _held(value)
            case ast.Expr(value=value):
                self._unused.add(value)
            case ast.AugAssign(target=ast.Name(id=name)):
                self.now.reads.add(name)
                self.now.stores.add(name)
            case (
                ast.For(target=target, iter=value)
                | ast.comprehension(target=target, iter=value)
                | ast.NamedExpr(target=target, value=value)
                | ast.AnnAssign(target=target, value=ast.expr() as value)
                | ast.withitem(optional_vars=ast.expr() as target, context_expr=value)
            ):
                self._share([target], value)
            case ast.Global(names=names) | ast.Nonlocal(names=names):
                self._outer.update(names)
            case ast.Import() | ast.ImportFrom():
                self.imports.append(node)
                self.now.binds.update(bound_name(alias) for alias in node.names)
            case ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
                self.now.binds.add(name)

    def _share(self, targets: list[ast.expr], value: ast.expr) -> None:
        if sources := _held(value):
            # One link between the two sides, where every pair would be quadratic.
            link = f"<value {id(value)}>"
            self._links.add(link)
            self.shares[link] = sources
            for target in targets:
                is_part = isinstance(target, ast.Attribute | ast.Subscript)
                for name in _held(target):
                    (self.holds if is_part else self.shares)[name].add(link)

    def _call(self, callee: ast.expr, arguments: list[ast.expr], node: ast.AST) -> None:
        root = _root(callee)
        name = callee.attr if isinstance(callee, ast.Attribute) else root
        self.now.calls.add(Call(root, name, node in self._unused))
        texts = [a.value for a in arguments if isinstance(a, ast.Constant)]
        if name in vocabulary.READS_FILES:
            self.now.reads.add(FILES)
        if name in vocabulary.WRITES_FILES or (name == "open" and vocabulary.writes(texts)):
            self.now.stores.add(FILES)
        if name in ("import_module", "__import__") and texts:
            self.imports.append(ast.Import([ast.alias(str(texts[0]))]))
        if isinstance(callee, ast.Name):
            if vocabulary.may_bind_any_name(name, len(arguments)):
                self.now.stores.add(ANY_NAME)
            if name == "eval" or ANY_NAME in self.now.stores:
                self.now.reads.add(ANY_NAME)
        if name in vocabulary.HARMLESS:
            return
        if name in ("setattr", "delattr") and arguments:
            self.now.stores.add(_root(arguments[0]))
        if isinstance(callee, ast.Attribute):
            inner = name in vocabulary.MUTATORS and not isinstance(callee.value, ast.Name)
            (self.now.stores if inner else self.now.receivers).update(_owners(callee))
        else:
            self.now.invoked.add(root)
        changed = self.holds[root] if name in vocabulary.MUTATORS else self.now.passed
        for argument in arguments[:1] if name.startswith("heap") else arguments:
            changed |= _held(argument)

    def _definition(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> None:
        self.now.binds.add(node.name)
        self._pending += node.decorator_list
        for decorator in node.decorator_list:
            self._call(decorator, [], decorator)

    def _function(self, node: _Function) -> None:
        signature = node.args
        parameters = [*signature.posonlyargs, *signature.args, *signature.kwonlyargs]
        parameters += filter(None, [signature.vararg, signature.kwarg])
        defaults = [*signature.defaults, *filter(None, signature.kw_defaults)]
        self._pending += [*defaults, *filter(None, (p.annotation for p in parameters))]
        if isinstance(node, ast.Lambda):
            inner = Scope([node.body])
        else:
            self._definition(node)
            self._pending += filter(None, [node.returns])
            inner = Scope(node.body)
        local = (inner.now.binds - inner._outer) | {p.arg for p in parameters}
        positional = [*signature.posonlyargs, *signature.args]
        for parameter, default in (
            *zip(reversed(positional), reversed(signature.defaults)),
            *zip(signature.kwonlyargs, signature.kw_defaults),
        ):
            if default:
                inner.shares[parameter.arg] |= _held(default)
        if not isinstance(node, ast.Lambda):
            self.shares[_result_of(node.name)] |= inner._outside(inner._returned, local)
        self._absorb(inner, self.later, local)

    def _class(self, node: ast.ClassDef) -> None:
        self._definition(node)
        self._pending += [*node.bases, *node.keywords]
        if node.bases or node.keywords:
            # A base class or a metaclass may register its subclasses.
            self.now.calls.add(Call("", "__init_subclass__", False))
            self.now.passed.update(map(_root, node.bases))
        inner = Scope(node.body)
        inner.now.binds &= inner._outer
        self._absorb(inner, self.now, set())

    def _comprehension(self, node: _Comprehension) -> None:
        inner = Scope(ast.iter_child_nodes(node))
        local = {name for clause in node.generators for name in _held(clause.target)}
        self._absorb(inner, self.now, local)
        self._pending.append(node.generators[0].iter)

    def _absorb(self, inner: Scope, into: Effects, local: set[str]) -> None:
        for effects in (inner.now, inner.later):
            changed = effects.stores | effects.receivers | effects.passed | effects.invoked
            effects.passed |= inner._outside(changed & local, local)
        into.add(inner.now, local)
        self.later.add(inner.later, local)
        self.imports += inner.imports

    def _outside(self, names: set[str], local: set[str]) -> set[str]:
        """The names outside this scope whose objects `names` may share."""
        inside, reached, pending = local | self._links, set(names), list(names)
        while pending:
            if (name := pending.pop()) in inside:
                shared = self.shares.get(name, set()) - reached
                reached |= shared
                pending += shared
        return reached - inside


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _result_of(function: str) -> str:
    return f"{function}()"


def _owners(node: ast.Attribute | ast.Subscript) -> set[str]:
    """What changes when this does: its root, and what a call at the root returned."""
    base: ast.expr = node
    while isinstance(base, ast.Attribute | ast.Subscript):
        base = base.value
    root = _root(base)
    return {root, _result_of(root)} if isinstance(base, ast.Call) else {root}


def _held(value: ast.expr) -> set[str]:
    """The names whose objects, or parts of them, this value may be or hold."""
    names = set()
    pending: list[ast.AST] = [value]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name):
            names.add(node.id)
        elif isinstance(node, ast.Attribute | ast.Subscript):
            pending.append(node.value)
        elif isinstance(node, ast.Call):
            pending += [*node.args, *node.keywords]
            if isinstance(node.func, ast.Attribute):
                pending.append(node.func)
            else:
                names.add(_result_of(_root(node.func)))
        elif not isinstance(node, ast.Constant | ast.BinOp | ast.Compare | ast.JoinedStr):
            pending += ast.iter_child_nodes(node)
    return names

"""Tells which given code would mean the same on the trusted side as in a student's notebook."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator, Sequence

from grader.importing.code import Step, called_name, is_assertion, strings_in
from grader.submission.effects import Scope
from grader.submission.parsing import Piece

# What these give depends on nothing but their arguments and the course's files.
REPEATABLE_MODULES = {"collections", "copy", "csv", "itertools", "json", "math", "re", "string"}
_COLLECTING = {"dict", "list", "tuple", "sorted"}
_CONTAINERS = (ast.Dict, ast.List, ast.Set, ast.Tuple, ast.DictComp, ast.ListComp)
# These hold a state, or come in an order that differs from one process to the next.
_UNREPEATABLE_NODES = (ast.Yield, ast.YieldFrom, ast.Nonlocal, ast.Set, ast.SetComp)
_UNREPEATABLE_NAMES = {"set", "frozenset", "hash", "id", "input", "iter", "object"}


def changed_names(steps: Sequence[Step]) -> set[str]:
    """The names whose objects some statement plainly changes, now or once its functions run."""
    return {
        name
        for step in steps
        for each in (step.piece.scope.now, step.piece.scope.later)
        for name in each.stores | each.alters | (set() if step.is_test else each.fills)
    }


def is_literal(node: ast.stmt) -> bool:
    """Whether this assigns a container that is written out. An empty one is there to be filled."""
    if not isinstance(value := _assigned(node), _CONTAINERS):
        return False
    try:
        return _is_full(ast.literal_eval(value))
    except (ValueError, TypeError):
        return False


def _is_full(value: object) -> bool:
    if not isinstance(value, dict | list | set | tuple):
        return True
    return any(map(_is_full, value.values() if isinstance(value, dict) else value))


def builds_data(node: ast.stmt, functions: Collection[str]) -> bool:
    """Whether this assigns a container that it computes, or what one of `functions` returns."""
    match value := _assigned(node):
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=keywords):
            return name in functions or (name in _COLLECTING and bool(arguments or keywords))
    is_computed = value and any(isinstance(p, ast.Name | ast.BinOp) for p in ast.walk(value))
    return bool(is_computed) and isinstance(value, _CONTAINERS)


def _assigned(node: ast.stmt) -> ast.expr | None:
    match node:
        case ast.Assign(targets=[ast.Name()], value=value):
            return value
        case ast.AnnAssign(value=annotated):
            return annotated
    return None


def is_repeatable(piece: Piece) -> bool:
    """Whether running this statement twice gives equal data, if what it reads is the same."""
    reads = piece.scope.now.reads | piece.scope.later.reads
    parts = list(ast.walk(piece.node))[1:]
    has_state = any(isinstance(p, (*_UNREPEATABLE_NODES, ast.FunctionDef)) for p in parts)
    return not has_state and reads.isdisjoint(_UNREPEATABLE_NAMES)


def handled_by(pieces: Sequence[Piece]) -> set[str]:
    """The names that a test replaces, deletes, or may patch by a string."""
    names = {name for piece in pieces for name in piece.scope.now.binds}
    calls = (part for piece in pieces for part in ast.walk(piece.node))
    patches = (
        call
        for call in calls
        if called_name(call) in ("patch", "object", "multiple", "setattr", "delattr")
        or (isinstance(call, ast.Subscript) and called_name(call.value) in ("globals", "vars"))
    )
    for patch in patches:
        names |= {text.rpartition(".")[2] for text in strings_in(patch)}
        names |= {each.arg or "" for each in getattr(patch, "keywords", ())}
    return names


def derived_from(names: Collection[str], pieces: Sequence[Piece]) -> set[str]:
    """These names, and those that the statements make from them."""
    derived = set(names)
    for scope in (piece.scope for piece in pieces):
        if not derived.isdisjoint(scope.now.reads | scope.later.reads):
            derived |= scope.now.binds
    return derived


def examined_by(pieces: Sequence[Piece], answers: Collection[str]) -> set[str]:
    """The names whose own objects a test is about, as in `data == [3, 1]` or `x is not data`.

    Those are the ones in a claim that no answer enters, and the ones that it tells apart by `is`.
    """
    derived, names = set(answers), set[str]()
    for piece in pieces:
        derived = derived_from(derived, [piece])
        for claim in _claims(piece.node):
            reads = Scope([claim]).now.reads
            names |= reads if derived.isdisjoint(reads) else set()
        for part in ast.walk(piece.node):
            compares = getattr(part, "ops", ())
            if any(isinstance(each, ast.Is | ast.IsNot) for each in compares):
                names |= _operands([vars(part)["left"], *vars(part)["comparators"]])
            elif called_name(part).replace("_", "").lower() in ("id", "assertis", "assertisnot"):
                names |= _operands(vars(part)["args"])
    return names


def _claims(statement: ast.stmt) -> Iterator[ast.AST]:
    if isinstance(statement, ast.Expr):
        yield statement
    for part in ast.walk(statement):
        if isinstance(part, ast.Assert | ast.If):
            yield from part.test.values if isinstance(part.test, ast.BoolOp) else [part.test]
        elif isinstance(part, ast.Call) and is_assertion(part):
            yield part


def _operands(nodes: Sequence[ast.expr]) -> set[str]:
    return Scope(node for node in nodes if not isinstance(node, ast.Call)).now.reads

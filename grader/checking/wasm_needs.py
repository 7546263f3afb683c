"""Finds the points that an answer lost because it ran on WebAssembly."""

from __future__ import annotations

import ast
import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, takewhile

from grader.checking.dependencies import MissingDependency, imported_by, is_import
from grader.checking.wasm_lacks import THREADS, lack_in, lack_named_in, parsed, silent_lack_in
from grader.sandbox.records import Fault, Skipped
from grader.submission import Statement
from grader.submission.effects import ANY_NAME, BUILT_IN, Effects, Scope
from grader.submission.newer_syntax import text_of
from grader.submission.parsing import Place

_Code = Sequence[ast.stmt | ast.expr]

_HIDES_A_LACK = re.compile(
    r"Exception|(Import|NotFound|Name|Attribute|Runtime|OS|Overflow|Arithmetic)Error"
    r"|\b[a-z]\w*\)?$"  # a variable may stand for any of them, or be undefined itself
)
_ABSENT_MEMBER = re.compile(r"(?:module '[\w.]+' has no attribute|cannot import name) '(\w+)'")
# `from numpy import *` replaces these with functions that take more.
_CALL_OF_A_BUILT_IN = re.compile(r"(?<![\w.])(abs|all|any|max|min|round|sum)\(")


class WasmNeeds:
    """Traces what went wrong in one run of a program back to what WebAssembly lacks.

    `statements` include those of the course's helper modules. `packages` are the libraries that the
    course allows and that do not import there. `others` are those that do, and may use the first.
    """

    def __init__(
        self,
        statements: Iterable[Statement],
        skipped: Sequence[Skipped],
        packages: Collection[str],
        others: Collection[str],
    ) -> None:
        self._packages, self._others = packages, others
        self._failed = {each.statement: each.fault for each in skipped}
        self._setters: defaultdict[str, list[Statement]] = defaultdict(list)
        for each in dict.fromkeys(chain(statements, self._failed)):
            for name in each.changes | each.binds:
                self._setters[name].append(each)
        self._statements = {each for setters in self._setters.values() for each in setters}

    def behind_lost_points(
        self, relied_on: Collection[Statement], names: Iterable[str], faults: Sequence[Fault]
    ) -> list[MissingDependency]:
        """`names` are those that the checks used besides the answers, and `faults` the calls'."""
        # The reader has followed the student's own files, and more closely than names alone can.
        files = {each.file for each in relied_on}
        reached = self._behind(_names_in(relied_on), beyond=files) | self._behind(names)
        code = sorted(reached.union(relied_on), key=Statement.position)
        failed = [each for each in code if each in self._failed and self._may_matter(each)]
        found = [self._cause(fault, None) for fault in dict.fromkeys(faults)]
        found += [self._cause(self._failed[e], e) for e in chain(failed, self._may_fill(code))]
        found += [self._hidden_by(each, code) for each in code]
        was_slow = "timeout" in {e.kind for e in (*faults, *(self._failed[s] for s in failed))}
        found += [_lack(silent_lack_in(each.source, was_slow), each) for each in code]
        return [each for each in found if each]

    def _behind(self, names: Iterable[str], beyond: Collection[str] = ()) -> set[Statement]:
        """The statements that these names lead to, other than those of the files in `beyond`."""
        pending, seen, found = list(names), set[str](), set[Statement]()
        while pending:
            if (name := pending.pop()) not in seen:
                seen.add(name)
                more = {each for each in self._setters.get(name, ()) if each.file not in beyond}
                pending += _names_in(more - found)
                found |= more
        return found

    def _cause(self, fault: Fault, statement: Statement | None) -> MissingDependency | None:
        """The lack that this fault shows, or that made a name's definition fail before it."""
        pending, seen = deque([(fault, statement)]), set[str]()
        while pending:
            fault, statement = pending.popleft()
            what = lack_in(fault, self._packages)
            if statement and is_import(statement) and fault.kind == "timeout":
                slow = imported_by(scope_of(statement.source)).intersection(self._others)
                what = min(slow, default="")
            if what:
                lines = [Place(each.file, each.cell, each.line) for each in fault.frames]
                return _lack(what, statement or (lines[-1] if lines else None))
            name = _lost_name(fault)
            for lost in (name, ANY_NAME) if name else ():
                setters = () if lost in seen else self._setters.get(lost, ())
                pending += [(self._failed[each], each) for each in setters if each in self._failed]
                seen.add(lost)
        return None

    def _may_matter(self, failed: Statement) -> bool:
        """A failed import shows as soon as its name is used, unless the name has another value."""
        if not is_import(failed):
            return True
        others = (each for name in failed.binds - {ANY_NAME} for each in self._setters[name])
        return bool(failed.binds & BUILT_IN) or any(each not in self._failed for each in others)

    def _may_fill(self, code: Sequence[Statement]) -> Iterator[Statement]:
        """Failed statements that were to change the answers' data through an alias or a call."""
        data = {name for each in code if not _is_definition(each) for name in each.binds}
        readers = (e for e in self._statements if e not in self._failed and _now(e).reads & data)
        shared = data.union(*(each.binds for each in readers if not _is_definition(each)))
        for each in (each for each in self._failed if not is_import(each)):
            called = (s for name in _now(each).reads for s in self._setters.get(name, ()))
            is_given_data = _now(each).reads & shared and (
                _changed(_now(each)) & (shared | each.binds) or any(map(_changes_input, called))
            )
            later = (scope_of(s.source).later for s in self._behind(_names_in([each])))
            if is_given_data or any((_changed(e) | e.binds) & shared for e in later):
                yield each

    def _hidden_by(
        self, statement: Statement, code: Sequence[Statement]
    ) -> MissingDependency | None:
        """The lack that a `try` or a probe in this statement may have kept out of sight."""
        if "find_spec" in statement.source:
            return _lack(lack_named_in(statement.source, set(), self._packages), statement)
        if not re.search(
            r"\b(except|finally|suppress|return_exceptions|__exit__)\b", statement.source
        ):
            return None
        tree = parsed(statement.source)
        if _guards_other_code(tree) and (lack := self._first_lack_in(code)):
            return lack
        for block in ast.walk(tree):
            if not (body := _guarded_by(block)) or not (lack := self._met_by(body, statement)):
                continue
            if block in tree.body and all(isinstance(e, ast.Import | ast.ImportFrom) for e in body):
                ran = takewhile(lambda each: not self._met_by([each], statement), body)
                lost = statement.binds - Scope(ran).now.binds
                if not lost & {ANY_NAME, *_names_in(each for each in code if each != statement)}:
                    continue
            return lack
        return None

    def _met_by(self, body: _Code, place: Statement) -> MissingDependency | None:
        """The first lack that this code, or whatever it uses, may run into."""
        scope, lines = Scope(body), place.source.split("\n")
        source = "\n".join(lines[body[0].lineno - 1 : body[-1].end_lineno])
        if what := lack_named_in(source, imported_by(scope), self._packages):
            return _lack(what, place)
        # A thread may be made outside the `try` that starts it.
        if scope.now.calls and lack_named_in(place.source, set(), ()) == THREADS:
            return _lack(THREADS, place)
        names = scope.now.reads | scope.later.reads | scope.attributes
        used = self._behind(names | ({ANY_NAME} if names - BUILT_IN - {*self._setters} else set()))
        if lack := self._first_lack_in(used - {place}):
            return lack
        imported = imported_by(scope).union(*(imported_by(scope_of(each.source)) for each in used))
        libraries = imported.intersection(self._others) if scope.now.calls else set()
        return _lack(min(libraries, default=""), place)

    def _first_lack_in(self, code: Iterable[Statement]) -> MissingDependency | None:
        for each in sorted(code, key=Statement.position):
            cause = self._cause(self._failed[each], each) if each in self._failed else None
            what = lack_named_in(each.source, imported_by(scope_of(each.source)), self._packages)
            if cause or what:
                return cause or _lack(what, each)
        return None


def _lack(what: str, place: Statement | Place | None) -> MissingDependency | None:
    return MissingDependency("missing_package", what, place, is_of_wasm=True) if what else None


def _lost_name(fault: Fault) -> str:
    if fault.kind == "missing":
        return fault.text
    if fault.type_name == "TypeError" and fault.frames:
        return ANY_NAME if _CALL_OF_A_BUILT_IN.search(fault.frames[-1].source) else ""
    member = _ABSENT_MEMBER.match(fault.text)
    return member[1] if member else fault.undefined_name


def _guarded_by(node: ast.AST) -> _Code:
    """The code whose errors this node may swallow or replace, if those of a lack are among them."""
    if getattr(node, "finalbody", None):
        return [*vars(node)["body"], *vars(node)["orelse"]]
    if handlers := getattr(node, "handlers", None):
        caught = [text_of(each.type) if each.type else "Exception" for each in handlers]
        return vars(node)["body"] if any(map(_HIDES_A_LACK.search, caught)) else ()
    if isinstance(node, ast.With):
        opened = " ".join(map(text_of, node.items))
        return node.body if "suppress(" in opened and _HIDES_A_LACK.search(opened) else ()
    if isinstance(node, ast.Call) and any(k.arg == "return_exceptions" for k in node.keywords):
        return node.args
    return ()


def _guards_other_code(tree: ast.Module) -> bool:
    """Whether it has a context manager, or a `try` around a function that it is given."""
    nodes = list(ast.walk(tree))
    given = {each.arg for each in nodes if isinstance(each, ast.arg)}
    guarded = (part for node in nodes for each in _guarded_by(node) for part in ast.walk(each))
    return any(isinstance(e, ast.FunctionDef) and e.name == "__exit__" for e in nodes) or any(
        isinstance(e, ast.Yield) or (isinstance(e, ast.Call) and text_of(e.func) in given)
        for e in guarded
    )


def _names_in(statements: Iterable[Statement]) -> set[str]:
    """What they read, and what they may take from another file."""
    scopes = [scope_of(each.source) for each in statements]
    return {name for s in scopes for name in chain(s.now.reads, s.later.reads, s.attributes)}


def _is_definition(statement: Statement) -> bool:
    return is_import(statement) or statement.source.startswith(("def ", "class ", "async ", "@"))


def _changed(effects: Effects) -> set[str]:
    return effects.stores | effects.fills | effects.alters


def _changes_input(statement: Statement) -> bool:
    """Whether it defines a function that changes one of its arguments."""
    nodes = ast.walk(parsed(statement.source))
    return any(
        _changed(Scope(each.body).now) & {argument.arg for argument in each.args.args}
        for each in nodes
        if isinstance(each, ast.FunctionDef)
    )


def _now(statement: Statement) -> Effects:
    return scope_of(statement.source).now


@lru_cache(maxsize=4096)
def scope_of(source: str) -> Scope:
    return Scope(parsed(source).body)

"""Works out what has to run before a test on the trusted side. Every other name is the student's.

That is the test's imports, the helpers and constants that no student may replace, and what earlier
tests left behind. A test's `reach` widens or narrows this, if the reference fails it as it is.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import NamedTuple

from grader.importing import given
from grader.importing.code import (
    DEFINITIONS,
    IMPORTS,
    Step,
    holds_assertion,
    pieces_of,
    used_names,
)
from grader.importing.effects import may_change, without_assertions
from grader.importing.records import Notebook, Test
from grader.submission.effects import ANY_NAME, BUILT_IN
from grader.submission.parsing import Piece

# From STUDENTS_OBJECTS on, given data and classes, and the helpers that solutions use, are the
# student's. With EVERY_EFFECT, any earlier call that was given a name is replayed. With
# STUDENTS_HELPERS, the helpers that assert nothing, the constants and the course's own modules are
# the student's too.
USUAL, STUDENTS_OBJECTS, EVERY_EFFECT, STUDENTS_HELPERS = range(4)
_CONSTANT = (ast.Constant, ast.Tuple, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.Load)


class Run(NamedTuple):
    """Source to run first. If it is only `for_effect`, its failure is not this test's."""

    source: str
    for_effect: bool


class Prelude(NamedTuple):
    """`students` are the globals that the test reads, and `shares` those that it also sets.

    `classes` are the given ones that must still be so, each with its source if that is in `runs`.
    """

    runs: list[Run]
    students: set[str]
    shares: list[str]
    classes: Sequence[tuple[str, str]] = ()


@dataclass
class _Search:
    """The earlier statements that one test may draw on, and those that it needs so far.

    The test replaces or deletes the `handled` names, and is about the `examined` objects.
    """

    steps: list[Step]
    reach: int
    handled: set[str]
    examined: set[str]
    classes: dict[str, str] = field(default_factory=dict)
    chosen: dict[int, list[Run]] = field(default_factory=dict)
    students: set[str] = field(default_factory=set)
    seen: set[tuple[str, int]] = field(default_factory=set)


class Preludes:
    """`own_modules` has, for each module beside the notebook, the names that it defines."""

    def __init__(
        self, notebook: Notebook, steps: Sequence[Step], own_modules: dict[str, set[str]]
    ) -> None:
        self._cells, self._steps, self._own_modules = notebook.cells, steps, own_modules
        # otter gives each test a copy of the globals, so what one assigns is lost to the rest.
        self._is_isolated = notebook.tool == "otter"
        self._code = [step for step in steps if not step.is_test]
        self._rebound = {name for step in steps for name in step.piece.scope.later.binds}
        self._rebound |= _bound(s for s in self._code if s.origin != "given" and not _imports(s))
        self._from_hypothesis = _bound(
            step for step in steps if _imports(step) and "hypothesis" in step.piece.source
        )
        self._answers = given.derived_from(self._rebound, [step.piece for step in self._code])
        self._changed = given.changed_names(steps)
        self._patched = {name for step in self._code for name in step.piece.scope.now.stores}
        self._used_by_solutions = _reached(
            [s for s in self._code if s.origin != "given"], self._code
        )

    def of(self, test: Test, source: str, is_hidden: bool) -> Prelude:
        """The prelude of `source`, which is the test's cell or its visible part."""
        earlier = set(self._cells[: self._cells.index(test.cell)])
        steps = [
            s for s in self._steps if s.cell in earlier and (is_hidden or s.origin != "hidden")
        ]
        pieces = pieces_of(source)
        earlier_tests = [step.piece for step in steps if step.is_test]
        examined = given.examined_by(pieces, given.derived_from(self._answers, earlier_tests))
        search = _Search(steps, test.reach, given.handled_by(pieces), examined)
        for name in sorted(used_names(pieces)):
            self._need(search, name, len(steps))
        # The student's functions may read a global that an earlier test has set.
        called = [s for s in self._code if s.piece.scope.now.binds & search.students]
        in_functions = {name for step in self._code for name in step.piece.scope.later.reads}
        for name in sorted(_reached(called, self._code) & in_functions):
            at = self._binder(search, name, len(steps))
            if at is not None and steps[at].is_test and not _imports(steps[at]):
                self._need(search, name, len(steps))
        assigned = {name for piece in pieces for name in piece.scope.now.binds}
        assigned |= _bound(steps[at] for at in search.chosen if steps[at].is_test)
        assigned -= _bound(step for step in self._steps if _imports(step))
        shares = (assigned & in_functions) | _barred(pieces)
        if self._is_isolated and test.reach < EVERY_EFFECT:
            shares = set()
        runs = [run for at in sorted(search.chosen) for run in search.chosen[at]]
        shares |= search.students & BUILT_IN
        return Prelude(runs, search.students, sorted(shares), sorted(search.classes.items()))

    def _need(self, search: _Search, name: str, before: int) -> None:
        if (name, before) in search.seen:
            return
        search.seen.add((name, before))
        at = self._binder(search, name, before)
        if at is None:
            if starred := self._starred(search, name, before):
                search.chosen.setdefault(starred[0], []).append(starred[1])
            elif name not in BUILT_IN:
                search.students.add(name)
            return
        binder = search.steps[at]
        if is_ours := self._is_trusted(search, at, name):
            self._choose(search, at, for_effect=False)
        else:
            search.students.add(name)
        if _is_given_class(binder) and search.reach == USUAL and name not in search.handled:
            if not is_ours:
                search.classes[name] = ""
            elif not holds_assertion(binder.piece.node):
                search.classes[name] = binder.piece.source
        is_fixed = isinstance(binder.piece.node, DEFINITIONS + IMPORTS) or _is_constant(binder)
        for later, step in enumerate(search.steps[at + 1 : before], at + 1):
            if step.is_test and _changes(step, name, is_ours, is_fixed, search.reach):
                self._choose(search, later, for_effect=True)

    def _choose(self, search: _Search, at: int, for_effect: bool) -> None:
        step = search.steps[at]
        if at in search.chosen or (for_effect and _is_stale(search, at)):
            return
        source = without_assertions(step.piece) if step.is_test else step.piece.source
        search.chosen[at] = [Run(source, for_effect)]
        pieces = pieces_of(source)
        later = {name for piece in pieces for name in piece.scope.later.reads}
        for name in sorted(used_names(pieces)):
            self._need(search, name, len(search.steps) if name in later else at)

    def _binder(self, search: _Search, name: str, before: int) -> int | None:
        """The statement that last gave `name` its value."""
        steps = search.steps
        found = [at for at in range(before) if name in steps[at].piece.scope.now.binds]
        in_code = [at for at in found if not steps[at].is_test]
        if in_code and self._is_isolated and search.reach < EVERY_EFFECT:
            return in_code[-1]
        kept = (at for at in reversed(found) if not (in_code and _restores(steps, at, name)))
        return next(kept, None)

    def _is_trusted(self, search: _Search, at: int, name: str) -> bool:
        if _is_the_answer(search.steps, at):
            return False
        if self._is_always_trusted(search, at, name):
            return True
        return search.reach == USUAL and self._stands_alone(search, at, name, set())

    def _stands_alone(self, search: _Search, at: int, name: str, seen: set[int]) -> bool:
        """Whether this is given code that rests on nothing of the student's."""
        step = search.steps[at]
        node, scope = step.piece.node, step.piece.scope
        if step.origin != "given" or name in self._rebound | self._patched | search.handled:
            return False
        if isinstance(node, ast.FunctionDef):
            is_fit = not (node.decorator_list or scope.later.binds | scope.later.stores)
        elif isinstance(node, ast.ClassDef):
            is_fit = name not in self._used_by_solutions
        else:
            is_fit = name not in self._changed | search.examined and self._is_data(step)
        if not is_fit or at in seen:
            return is_fit
        seen.add(at)
        reads = dict.fromkeys(scope.now.reads, at)
        reads |= dict.fromkeys(scope.later.reads, len(search.steps))
        for each, before in reads.items():
            found = self._binder(search, each, before)
            if found is None:
                is_ours = each in BUILT_IN - self._rebound or bool(
                    self._starred(search, each, before)
                )
            elif search.steps[found].is_test and not _imports(search.steps[found]):
                is_ours = False
            elif isinstance(search.steps[found].piece.node, ast.FunctionDef):
                is_ours = self._stands_alone(search, found, each, seen)
            else:
                is_ours = self._is_always_trusted(search, found, each)
                is_ours = is_ours or self._stands_alone(search, found, each, seen)
            if not is_ours:
                return False
        return True

    def _is_data(self, step: Step) -> bool:
        """Whether it sets a container that comes out the same wherever it is built."""
        if given.is_literal(step.piece.node):
            return True
        reached = _reached([step], self._code)
        sources = [each for each in self._code if each is step or _bound([each]) & reached]
        functions = _bound(s for s in sources if isinstance(s.piece.node, ast.FunctionDef))
        for each in sources:
            imported = {_module_of(node) for node in each.piece.scope.imports}
            if isinstance(each.piece.node, ast.Import):  # only some of its modules may be used
                imported = {
                    a.name for a in each.piece.node.names if (a.asname or a.name) in reached
                }
            is_class = isinstance(each.piece.node, ast.ClassDef)
            if (
                is_class
                or imported - given.REPEATABLE_MODULES
                or not given.is_repeatable(each.piece)
            ):
                return False
        is_known = reached <= BUILT_IN | _bound(sources)
        return is_known and given.builds_data(step.piece.node, functions)

    def _is_always_trusted(self, search: _Search, at: int, name: str) -> bool:
        step = search.steps[at]
        node = step.piece.node
        if isinstance(node, IMPORTS):
            return self._is_trusted_import(_module_of(node), name, search.reach)
        if step.is_test:
            return not _is_stale(search, at)
        if step.origin != "given" or name in self._rebound:
            return False
        if isinstance(node, DEFINITIONS) and holds_assertion(node):
            return not isinstance(node, ast.ClassDef) or name not in self._used_by_solutions
        if search.reach == STUDENTS_HELPERS:
            return False
        if isinstance(node, ast.FunctionDef) or isinstance(getattr(node, "value", 0), ast.Lambda):
            later = step.piece.scope.later
            return name not in self._used_by_solutions and not later.binds | later.stores
        is_strategy = not self._from_hypothesis.isdisjoint(step.piece.scope.now.reads)
        return _is_constant(step) or _is_guarded_import(node) or is_strategy

    def _is_trusted_import(self, module: str, name: str, reach: int) -> bool:
        """What solutions take from the course's own modules has to be the very same object."""
        if module.partition(".")[0] not in self._own_modules:
            return True
        return reach != STUDENTS_HELPERS and name not in self._used_by_solutions

    def _starred(self, search: _Search, name: str, before: int) -> tuple[int, Run] | None:
        """Names one name of an `import *`, since the others could hide the student's answers."""
        for at in reversed(range(before)):
            step = search.steps[at]
            if isinstance(step.piece.node, ast.ImportFrom) and ANY_NAME in _bound([step]):
                module = _module_of(step.piece.node)
                if self._offers(module, name):
                    is_trusted = self._is_trusted_import(module, name, search.reach)
                    return (at, Run(f"from {module} import {name}", False)) if is_trusted else None
        return None

    def _offers(self, module: str, name: str) -> bool:
        if module.partition(".")[0] in self._own_modules:
            return name in self._own_modules.get(module, ())
        if module == "nose.tools":
            return bool(re.match(r"assert_|(ok_|eq_|raises)$", name))
        try:
            library = import_module(module)
        except Exception:  # A library that is missing or broken is reported with the others.
            return False
        return name in getattr(library, "__all__", dir(library))


def _barred(pieces: Iterable[Piece]) -> set[str]:
    """A test sets a name such as `map` to None, to keep the student's code from using it."""
    return {
        name
        for piece in pieces
        if isinstance(piece.node, ast.Assign) and ast.unparse(piece.node.value) == "None"
        for name in piece.scope.now.binds
    }


def _module_of(node: ast.Import | ast.ImportFrom) -> str:
    return node.names[0].name if isinstance(node, ast.Import) else node.module or ""


def _imports(step: Step) -> bool:
    return isinstance(step.piece.node, IMPORTS)


def _bound(steps: Iterable[Step]) -> set[str]:
    return {name for step in steps for name in step.piece.scope.now.binds}


def _reached(start: Iterable[Step], code: Collection[Step]) -> set[str]:
    """The names that these statements read, also by way of the rest of the code."""
    pending, names = list(start), set[str]()
    while pending:
        scope = pending.pop().piece.scope
        new = (scope.now.reads | scope.later.reads) - names
        names |= new
        pending += [step for step in code if step.piece.scope.now.binds & new]
    return names


def _is_constant(step: Step) -> bool:
    match step.piece.node:
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
            return all(isinstance(part, _CONSTANT) for part in ast.walk(value))
    return False


def _is_given_class(step: Step) -> bool:
    return isinstance(step.piece.node, ast.ClassDef) and step.origin in ("given", "skeleton")


def _is_guarded_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Try) and all(isinstance(each, IMPORTS) for each in node.body)


def _changes(step: Step, name: str, is_ours: bool, is_fixed: bool, reach: int) -> bool:
    now, node = step.piece.scope.now, step.piece.node
    if name in now.stores or (is_fixed and name in now.fills and ".seed(" in step.piece.source):
        return True
    if is_fixed or isinstance(node, DEFINITIONS):
        return False
    if name in now.fills and not holds_assertion(node):
        return True
    is_every = reach >= EVERY_EFFECT
    return (is_ours or is_every) and may_change(node, name, as_argument=is_every)


def _is_stale(search: _Search, at: int) -> bool:
    """Whether a later cell rebinds what this statement of a test sets or reads."""
    step = search.steps[at]
    names = step.piece.scope.now.binds | used_names([step.piece])
    if isinstance(step.piece.node, DEFINITIONS):
        names = step.piece.scope.now.binds
    since = [each for each in search.steps[at + 1 :] if not each.is_test and not _imports(each)]
    filled = {name for each in since for name in _filled_by(each)}
    return bool(names & _bound(since) or (step.is_loaded and step.piece.scope.now.binds & filled))


def _filled_by(step: Step) -> Iterator[str]:
    yield from step.piece.scope.now.stores | step.piece.scope.now.fills


def _restores(steps: Sequence[Step], at: int, name: str) -> bool:
    """Whether the statement's test only sets `name` aside: `kept = name`, …, `name = kept`."""
    if not steps[at].is_test:
        return False
    nodes = (step.piece.node for step in steps if step.cell is steps[at].cell)
    copies = {
        (ast.unparse(part.targets[0]), ast.unparse(part.value))
        for node in nodes
        for part in ast.walk(node)
        if isinstance(part, ast.Assign)
    }
    return any((name, other) in copies for other, value in copies if value == name)


def _is_the_answer(steps: Sequence[Step], at: int) -> bool:
    """Whether this import is all that the latest question asks for."""
    solved = [step for step in steps if step.origin == "solution"]
    latest = [step for step in solved if step.cell is solved[-1].cell]
    return steps[at] in latest and all(map(_imports, latest))

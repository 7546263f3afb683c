"""Tells whether code below the place where an exercise is checked can change its verdict."""

from __future__ import annotations

import re
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from grader.i18n import translator
from grader.submission import Program, Statement, Submission
from grader.submission.effects import ANY_NAME, BUILT_IN, Scope
from grader.submission.newer_syntax import tree_of
from grader.submission.notes import listed, where
from grader.submission.program import Part

_ = translator(__file__)

_DEFINITION = re.compile(r"(def|class|async def)\b|@")
_IMPORT = re.compile(r"(import|from)\b")
_UNCHANGING = re.compile(r"(def|class|async def|import|from)\b|@|\w+ *= *(lambda\b|[-\d.e]+$)")
_ALIAS = re.compile(r"\w+ *= *\w+$")


class Changes(NamedTuple):
    """The statements that plainly change what some names hold, and whether any other one may."""

    plain: list[Statement]
    is_possible: bool


def changes_to(names: Collection[str], own: Program, loaded: Program) -> Changes:
    """What the `loaded` program does to these names that an exercise's `own` does not."""
    if own.statements is loaded.statements:
        return Changes([], False)
    ours, theirs = set(own.statements), set(loaded.statements)
    extra = [each for each in loaded.statements if each not in ours]
    extra += [each for each in own.statements if each not in theirs]
    if not extra:
        return Changes([], False)
    looked_up, held = _behind(names, own.statements)
    every = [*own.statements, *extra]
    variables = {n for each in every if not _UNCHANGING.match(each.source) for n in each.changes}
    setters = _setters(every)
    imports = {each.source for each in own.statements if _IMPORT.match(each.source)}
    # Another name may stand for the same object, and any value made from it may hold it.
    sharing = held & variables
    for each in every:
        scope = _scope(each.source)
        if _ALIAS.match(each.source) and scope.now.reads & held & variables:
            held |= scope.now.binds
        if (scope.now.reads | _reached(scope.now.reads, setters)) & sharing:
            sharing |= each.changes & variables
    plain, is_possible = [], False
    for each in (each for each in extra if each.source not in imports):
        now = _scope(each.source).now
        # The functions that it calls act on their own globals.
        called = [later for name in _reached(now.reads, setters) for later in setters[name]]
        effects = [now, *(_scope(s.source).later for s in called if now.calls)]
        binds = {name for effect in effects for name in effect.binds}
        stores = {name for effect in effects for name in effect.stores}
        reads = {name for effect in effects for name in effect.reads}
        stores |= {name for effect in effects for name in effect.alters} & variables
        if binds & looked_up or stores & held or (ANY_NAME in binds and looked_up):
            plain.append(each)
        is_possible |= bool(reads & sharing or now.fills & held or ANY_NAME in stores)
    return Changes(plain, is_possible or bool(plain))


def with_mended_code(part: Part, names: Collection[str]) -> Iterator[Submission]:
    """The exercise's program with the student's later versions of the functions that it uses.

    They are defined last, so no value is computed again and none gets a second chance.
    """
    submission = part.submission
    own = submission.program.statements
    later = [each for each in part.below if _UNCHANGING.match(each.source)]
    looked_up = _behind(names, own)[0] if later else set()
    mended = [
        each
        for each in later
        if each.binds & looked_up and (_DEFINITION.match(each.source) or "lambda" in each.source)
    ]
    if not mended:
        return
    bound = {name for each in own for name in each.binds}
    new = [each for each in part.below if each.binds and each.binds.isdisjoint(bound | {*names})]
    used = _behind([name for each in mended for name in each.binds], [*mended, *new])[1]
    added = [each for each in part.below if each in mended or (each in new and each.binds & used)]
    remark = _(
        "Your later version of {names} ({where}) was graded, since it does better.",
        names=listed(name for each in mended for name in sorted(each.binds)),
        where=where(mended[-1], submission.file),
    )
    answers = [name for name in submission.remarks if name in names][:1]
    yield replace(
        submission,
        program=replace(submission.program, statements=(*own, *added)),
        remarks=dict.fromkeys(answers, (remark,)),
        redefinitions={},
        relies_on=submission.relies_on
        | {name: submission.relies_on[name].union(added) for name in submission.remarks},
    )


def late_answers(part: Part, values: Collection[str]) -> Iterator[str]:
    """Says so if the student set one of these values again, too late for it to count."""
    for each in (each for each in part.below if not each.source.startswith("del ")):
        for name in sorted(each.binds.intersection(values)):
            yield _(
                "{name} was graded as it stands where this question is checked. What you put in "
                "it further down ({where}) does not count.",
                name=name,
                where=where(each, part.submission.file),
            )
            return


def _behind(names: Iterable[str], statements: Sequence[Statement]) -> tuple[set[str], set[str]]:
    """The names that are looked up when these are used, and all whose values they may hold."""
    setters = _setters(statements)
    held = _reached(names, setters, at_once=True) | set(names)
    later = (_scope(each.source).later for name in held for each in setters.get(name, ()))
    looked_up = {*names, *(name for effects in later for name in effects.reads)}
    return looked_up, held | looked_up


def _setters(statements: Iterable[Statement]) -> dict[str, list[Statement]]:
    found = defaultdict(list)
    for each in statements:
        for name in each.changes | _scope(each.source).now.binds:
            found[name].append(each)
    return dict(found)


def _reached(
    names: Iterable[str], setters: dict[str, list[Statement]], at_once: bool = False
) -> set[str]:
    """The defined names that these lead to through functions, and through values if `at_once`."""
    pending, reached = list(names), set()
    while pending:
        if (name := pending.pop()) in setters and name not in reached:
            reached.add(name)
            for scope in (_scope(each.source) for each in setters[name]):
                pending += (scope.now.reads if at_once else set()) - BUILT_IN | scope.later.reads
    return reached


@lru_cache(maxsize=4096)
def _scope(source: str) -> Scope:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return Scope(tree_of(source).body)

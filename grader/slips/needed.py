"""The top-level statements that edits are tried on: few, so that demos cost no time."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from grader.slips.draft import BUILT_IN
from grader.submission import Program, Statement, Submission
from grader.submission.program import Need

_USUAL_IMPORT = re.compile(r"(from|import) (collections|dataclasses|heapq|itertools|math)\b")
_CONSTANT = re.compile(r"[A-Z][A-Z_\d]* *= *(float\(.{5,6}\)|[^(\n]{1,80})$")
_DEFINITION = re.compile(r"def |class |@|from |import |\w+ *= *(lambda|[^(]*$)")
_MOST_NAMES = 300


def every_statement(program: Program) -> list[Statement]:
    """Those of imported files come first."""
    return [*(s for each in program.modules.values() for s in each), *program.statements]


def statements_for(submission: Submission, answers: Iterable[str]) -> list[Statement]:
    """What the answers rely on, and what an edit may make them rely on."""
    every, needed = every_statement(submission.program), set(submission.relied_on_by(answers))
    others = [each for each in every if each not in needed and _DEFINITION.match(each.source)]
    # A helper whose name is misspelt where it is called looks as if nothing needed it.
    bound = {name for each in needed for name in each.binds}
    unused = sorted({name for each in others for name in each.binds} - submission.relies_on.keys())
    mentioned = sorted(_names_in(needed) - bound - BUILT_IN)[:_MOST_NAMES]
    meant = {n for name in mentioned for n in get_close_matches(name, unused[:_MOST_NAMES], 1, 0.8)}
    needed |= with_what_they_name([each for each in others if each.binds & meant], others)
    return [each for each in every if each in needed or _may_serve_any(each)]


def statements_behind(names: set[str], program: Program) -> set[Statement]:
    """Those that set or change these names, and whatever they mention in turn."""
    found: set[Statement] = set()
    every = every_statement(program) if names else []
    while more := {each for each in every if each not in found and each.changes & {*names, "*"}}:
        found |= more
        names = names | _names_in(more)
    return found


def with_what_they_name(some: Iterable[Statement], others: Sequence[Statement]) -> set[Statement]:
    found = set(some)
    names = _names_in(found)
    while more := {each for each in others if each not in found and each.binds & names}:
        found |= more
        names |= _names_in(more)
    return found


def _names_in(statements: Iterable[Statement]) -> set[str]:
    return {name for each in statements for name in re.findall(r"\w+", each.source)}


def _may_serve_any(statement: Statement) -> bool:
    is_everything = statement.need is Need.PLAIN and "*" in statement.binds
    source = statement.source
    return is_everything or bool(_USUAL_IMPORT.match(source) or _CONSTANT.match(source))

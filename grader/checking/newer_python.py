"""Recognises what later versions of Python added, so that it is not taken for a mistake."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.sandbox import Fault, Session
from grader.submission import Submission
from grader.submission.newer_names import MODULES, version_of_names
from grader.submission.newer_syntax import syntax_version, tree_of
from grader.submission.program import OLDEST_PYTHON, OWN_PYTHON
from grader.submission.program import Version as Version

# Methods of Python's own types, which the text cannot tell from a student's.
NEWER_METHODS = {"'int' object has no attribute 'is_integer'": (3, 12)}
# Python 2 named the exception so. It parses on 3.14, but it is no reason to want that version.
_OF_PYTHON_2 = re.compile(r"(?m)^( *except +[\w.]+) *,( *[a-z]\w* *:)")


def version_of(text: str) -> Version:
    major, minor = text.split(".")
    return int(major), int(minor)


def needed_by(source: str) -> Version:
    """The first version that has all of this code's syntax and names, as far as we know them."""
    source = _OF_PYTHON_2.sub(r"\1 as \2", source)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            names = version_of_names(tree_of(source), MODULES)
    except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError):
        names = OLDEST_PYTHON
    return max(syntax_version(source), names)


def on_the_other_python(
    submission: Submission, session: Session, answers: Sequence[str], faults: Sequence[Fault]
) -> Iterator[Submission]:
    """A program with newer code, for the level that it did not run on, if that may do better.

    The newer Python lacks compiled packages, and the text does not show all that an answer needs.
    """
    program = submission.program
    every = [*program.statements, *(s for each in program.modules.values() for s in each)]
    needed = [each.python for each in every if each.need]
    needed += [NEWER_METHODS[each.text] for each in faults if each.text in NEWER_METHODS]
    if (newest := max(needed, default=OLDEST_PYTHON)) > session.python:
        yield replace(submission, program=replace(program, python=newest))
    elif program.python > OWN_PYTHON:
        own = submission.relied_on_by(answers)
        if any(syntax_version(each.source) > OWN_PYTHON for each in filter(program.runs, own)):
            return  # it would be left out, and an earlier definition graded in its place
        faults = [*faults, *(each.fault for each in session.skipped if each.statement in own)]
        lacks_a_module = any(each.type_name.startswith(("Import", "Module")) for each in faults)
        if lacks_a_module or (faults and all(each.python <= OWN_PYTHON for each in own)):
            yield replace(submission, program=replace(program, python=OLDEST_PYTHON))

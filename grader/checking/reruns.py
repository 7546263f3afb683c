"""Finds other ways in which the student may have run their file. The best score counts."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from grader.checking.newer_python import on_the_other_python
from grader.checking.running import after_stops
from grader.i18n import translator
from grader.sandbox import Fault, Session
from grader.submission import Statement, Submission
from grader.submission.effects import Scope
from grader.submission.newer_syntax import tree_of
from grader.submission.notes import listed, where
from grader.submission.parsing import shape

_ = translator(__file__)

_FUNCTION_OR_CLASS = re.compile(r"def |class |@")
_DEFINITION = re.compile(r"def |class |@|from |[\w, ]+(:[^=]+)?=")

# The statements to do without, and what to tell the student.
_Rerun = tuple[frozenset[Statement], tuple[str, ...]]


def reruns_for(
    submission: Submission, session: Session, answers: Sequence[str], faults: Sequence[Fault]
) -> Iterator[Submission]:
    """Yields variants of the submission, without some statements, to try these answers on.

    `faults` are those of the answers' calls in the first run.
    """
    reruns = [each for name in answers for each in _with_its_own_helpers(submission, name)]
    if any(fault.text.endswith("object is not callable") for fault in faults):
        reruns += _without_results(submission, answers)
    # Jupyter's Run All never goes back to a cell that failed.
    literal = session.waited.union(after_stops(submission, session, as_jupyter=True))
    if literal & submission.relied_on_by(answers):
        reruns.append((literal, ()))
    for dropped, remarks in dict(reruns).items():
        program = submission.program.without(dropped)
        yield replace(submission, program=program, remarks={answers[0]: remarks}, redefinitions={})
    yield from on_the_other_python(submission, session, answers, faults)


def _with_its_own_helpers(submission: Submission, name: str) -> Iterator[_Rerun]:
    """Drops a later exercise's helper that took the name of one that this answer uses."""
    own, statements = submission.relies_on[name], submission.program.statements
    written = [each for each in statements if name in each.binds]
    if not written:
        return
    answer = written[-1]
    below = statements[statements.index(answer) + 1 :]
    others = (each for each in below if each not in own and _FUNCTION_OR_CLASS.match(each.source))
    used_by_others = {n for each in others for n in Scope([tree_of(each.source)]).later.reads}
    # A cell runs as a whole, so a helper below the answer in its cell is still its own.
    later = {each for each in below if each.cell is None or each.cell != answer.cell}
    definitions = [each for each in statements if each in own and _DEFINITION.match(each.source)]
    taken: dict[Statement, str] = {}
    for helper in sorted(used_by_others - submission.relies_on.keys()):
        versions = [each for each in definitions if helper in each.binds]
        if len(versions) > 1 and len({shape(tree_of(each.source)) for each in versions}) > 1:
            taken |= {each: helper for each in versions[1:] if each in later}
    if taken:
        remark = _(
            "Later code replaces what {name} relies on ({helpers}), so {name} was graded "
            "with the earlier version. Give each helper a name of its own.",
            name=name,
            helpers=listed(taken.values()),
        )
        yield frozenset(taken), (remark,)


def _without_results(submission: Submission, answers: Sequence[str]) -> Iterator[_Rerun]:
    """Drops a demo that overwrites an answer with its result: `astar = astar(problem, h)`."""
    relied_on = submission.relied_on_by(answers)
    for name in submission.relies_on:
        binders = [s for s in submission.program.statements if name in s.binds and s in relied_on]
        taken = list(takewhile(lambda s: not _FUNCTION_OR_CLASS.match(s.source), binders[::-1]))
        if 0 < len(taken) < len(binders):
            remark = _(
                "Later code ({where}) puts a value in {name}, in place of your function. It was "
                "left out. Give that variable another name.",
                where=where(taken[0], submission.file),
                name=name,
            )
            yield frozenset(taken), (remark,)

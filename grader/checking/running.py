"""Runs a submission from the top, and corrects what reading its text alone got wrong."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from grader.checking.budget import Budget
from grader.sandbox import Fault, Limits, Opaque, Request, Sandbox, Session, Skipped
from grader.submission import Statement, Submission, Wanted
from grader.submission.effects import ANY_NAME

# These may come of something that the author's machine had and this one lacks.
_ABOUT_THE_MACHINE = re.compile("Import|Module|File|Permission|OS|URL|Connection|Tcl")
# The handout's first cell looks for this folder.
_SELF_CHECK = {"selfcheck/README": b""}


@contextmanager
def running(
    sandbox: Sandbox,
    submission: Submission,
    wanted: Sequence[Wanted],
    limits: Limits,
    budget: Budget,
) -> Iterator[tuple[Submission, Session]]:
    """Gives the submission as it ran, and the session that holds it."""
    with loaded(sandbox, submission, limits, budget) as session:
        yield as_it_ran(submission, session, wanted, limits), session


def loaded(sandbox: Sandbox, submission: Submission, limits: Limits, budget: Budget) -> Session:
    program = submission.program
    if any("selfcheck" in each.source for each in program.statements):
        program = replace(program, files=program.files | _SELF_CHECK)
    session = sandbox.load(program, limits)
    budget.spend(session.loading_seconds)
    # No further run should wait for these again.
    too_slow = [each for each in session.skipped if each.fault.kind == "timeout"]
    program = program.without({each.statement for each in too_slow})
    if scratch := after_stops(submission, session, as_jupyter=False):
        session.close()
        program = program.without(set(scratch))
        session = sandbox.load(program, budget.for_loading_again(limits))
        budget.spend(session.loading_seconds)
        session.skipped += [*too_slow, *(Skipped(each, Fault("stopped")) for each in scratch)]
    return session


def as_it_ran(
    submission: Submission, session: Session, wanted: Sequence[Wanted], limits: Limits
) -> Submission:
    """The submission without what must not run again, and with what the run showed of `wanted`."""
    skipped = {each.statement for each in session.skipped}
    dropped = {e.statement for e in session.skipped if e.fault.kind in ("timeout", "stopped")}
    filled = {each.name for each in wanted if _is_filled_in(each, submission, session, limits)}
    remarks = {
        name: (*(submission.redefinitions.get(name, ()) if ran_whole else ()), *remarks)
        for name, remarks in submission.remarks.items()
        for ran_whole in [skipped.isdisjoint(submission.relies_on[name])]
    }
    absent = {name: why for name, why in submission.absent.items() if name not in filled}
    program = submission.program.without(dropped) if dropped else submission.program
    return replace(submission, program=program, absent=absent, remarks=remarks)


def after_stops(submission: Submission, session: Session, as_jupyter: bool) -> list[Statement]:
    """Lists what follows an exit in its cell, less what only defines names that answers need.

    With `as_jupyter`, the rules are Run All's: an exit ends the whole notebook, and an error ends
    its cell.
    """
    unbound = {name for each in session.skipped for name in each.statement.binds}
    stops = {
        each.statement: each.fault.kind
        for each in session.skipped
        if each.fault.kind == "exit" or (as_jupyter and _fails_anywhere(each.fault, unbound))
    }
    program, dropped = submission.program, []
    for statements in (program.statements, *program.modules.values()) if stops else ():
        settled, stop = set[str](), None
        answers = submission.relies_on.keys() & {name for each in statements for name in each.binds}
        for each in statements:
            if stop and (each.cell == stop.cell or (as_jupyter and stops[stop] == "exit")):
                dropped += [] if _only_supplies(each, settled, answers) else [each]
            elif each in stops:
                stop = each
            else:
                settled |= each.binds
    return dropped


def _only_supplies(statement: Statement, settled: set[str], answers: set[str]) -> bool:
    """Whether a statement after a stop only adds what is needed, and changes no `settled` name."""
    if not statement.need or not settled.isdisjoint(statement.changes - {ANY_NAME}):
        return False
    if answers and settled.isdisjoint(answers):  # it stopped before the work began
        return True
    new = statement.binds if answers <= settled or statement.output else statement.changes
    return bool(new) and ANY_NAME not in statement.changes


def _fails_anywhere(fault: Fault, unbound: set[str]) -> bool:
    """Whether the student's own machine raised this too. Skipped code was to define `unbound`."""
    if name := fault.undefined_name:
        return unbound.isdisjoint((name, ANY_NAME))
    return fault.kind == "exception" and not _ABOUT_THE_MACHINE.match(fault.type_name)


def _is_filled_in(answer: Wanted, submission: Submission, session: Session, limits: Limits) -> bool:
    """Whether a starter was filled in some way that the text does not show, as through an alias."""
    name = answer.name
    if name not in submission.absent or answer.is_code or answer.cell:
        return False
    if sum(name in each.source for each in submission.program.statements) < 2:
        return False
    session.forget_calls()
    reply = session.call(Request((name,)), limits)
    with suppress(ValueError, SyntaxError):
        if reply.value == ast.literal_eval(answer.starter):
            return False
    return not reply.fault and not _is_blank(reply.value)


def _is_blank(value: object) -> bool:
    if isinstance(value, dict | list | tuple | set):
        return all(map(_is_blank, value.values() if isinstance(value, dict) else value))
    return not value.strip() if isinstance(value, str) else isinstance(value, Opaque | None)

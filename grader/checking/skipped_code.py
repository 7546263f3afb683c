"""Writes the notes on skipped or deleted code that an answer needed. Demos get no note."""

from __future__ import annotations

import re
from collections.abc import Collection, Container, Sequence
from dataclasses import replace

from grader.checking.dependencies import is_import
from grader.i18n import translator
from grader.result import ExerciseResult
from grader.sandbox.records import Fault, Skipped
from grader.submission import Statement, Submission
from grader.submission.effects import ANY_NAME
from grader.submission.notes import listed, where

_ = translator(__file__)

_MOST_NOTES = 4
_LOST = ("failed", "partial")

# An exercise's result, its answers' names, the submission as it ran, and what that run skipped.
_Run = tuple[ExerciseResult, Sequence[str], Submission, Sequence[Skipped]]


def notes_on_left_out(runs: Sequence[_Run], noted: Container[object]) -> list[str]:
    """Returns the notes for a whole submission. The statements in `noted` have one already."""
    whole = [run for run in runs if run[0].id not in run[2].parts]
    # An exercise of a blank notebook has a program of its own, much of which it does not use.
    groups = [[run] for run in runs if run[0].id in run[2].parts and run[0].status in _LOST]
    notes = []
    for group in filter(None, [whole, *groups]):
        names, submission, skipped = group[0][1:]
        if group is not whole:
            submission = replace(submission, relies_on={n: submission.relies_on[n] for n in names})
        lost = {name for run in group if run[0].status != "passed" for name in run[1]}
        undefined = undefined_names([run[0] for run in group])
        notes += _skipped_notes(skipped, submission, lost, undefined, noted)
        notes += _removal_notes(submission, undefined | lost)
    return list(dict.fromkeys(notes))


def _skipped_notes(
    skipped: Sequence[Skipped],
    submission: Submission,
    with_lost_points: Collection[str],
    undefined: Collection[str],
    noted: Container[object],
) -> list[str]:
    """Returns one note for each reason to skip. The statements in `noted` have one already."""
    relevant = submission.relied_on_by(with_lost_points) | _last_definitions(skipped, submission)
    roots: dict[str, Skipped] = {}
    blamed = []
    for each in skipped:
        # A statement that lacks a name fell with the one that was to define it.
        root = roots.get(each.fault.undefined_name, each)
        roots |= dict.fromkeys(each.statement.binds, root)
        if each.statement in relevant and not is_import(each.statement):
            blamed.append(root)
    for name in sorted(undefined):
        blamed += filter(None, [roots.get(name) or roots.get(ANY_NAME)])
    by_reason: dict[str, list[Statement]] = {}
    for each in blamed:
        if each.statement not in noted:
            by_reason.setdefault(_reason(each.fault), []).append(each.statement)
    return [
        _(
            "Code that bears on your answers was left out ({where}), because {reason}.",
            where=listed(where(each, submission.file) for each in statements),
            reason=reason,
        )
        for reason, statements in list(by_reason.items())[:_MOST_NOTES]
    ]


def undefined_names(exercises: Sequence[ExerciseResult]) -> set[str]:
    """The names behind public checks' NameErrors. A hidden check's could spell out its input."""
    errors = (c.error for each in exercises for c in each.checks if c.error and not c.hidden)
    return {Fault("exception", each.type, each.text).undefined_name for each in errors} - {""}


def _removal_notes(submission: Submission, names: set[str]) -> list[str]:
    """Returns notes on those of these names that `del` or `%reset` removed for good."""
    removed: dict[str, Statement | None] = {}
    for each in submission.program.statements:
        if each.source.startswith("get_ipython().run_line_magic('reset',"):
            removed = dict.fromkeys(removed, each)
        is_removal = each.source.startswith("del ")
        removed |= dict.fromkeys(each.binds & names, each if is_removal else None)
    by_place: dict[Statement, list[str]] = {}
    for name, statement in sorted(removed.items()):
        if statement:
            by_place.setdefault(statement, []).append(name)
    return [
        _(
            "Your answers are checked once the whole file has run, and by then it has deleted "
            "{names} ({where}). Remove that line.",
            names=listed(gone),
            where=where(statement, submission.file),
        )
        for statement, gone in by_place.items()
    ]


def _last_definitions(skipped: Sequence[Skipped], submission: Submission) -> set[Statement]:
    """The skipped statements that were the last to define a name that the answers use."""
    relied_on = submission.relied_on_by(submission.relies_on)
    left_out = relied_on & {each.statement for each in skipped}
    used = {word for each in relied_on - left_out for word in re.findall(r"\w+", each.source)}
    last = {
        name: each
        for each in sorted(relied_on, key=Statement.position)
        for name in each.binds & used
    }
    return set(last.values()) & left_out


def _reason(fault: Fault) -> str:
    error = f"{fault.type_name}: {fault.text[:200]}".rstrip(".: ")
    return {
        "timeout": _("it took too long"),
        "memory": _("it used too much memory"),
        "disk": _("it wrote too much to files"),
        "exit": _("it ends the program"),
        "input": _("it waits for the keyboard"),
        "crash": _("it crashed Python"),
        "stopped": _("it comes after the end of the program"),
    }.get(fault.kind) or _("it raised {error}", error=error)

"""Tells apart the answers that the public checks mark from those that they only read, or skip."""

from __future__ import annotations

from collections.abc import Collection, Container, Mapping, Sequence

from msgspec.structs import replace

from grader.course import Exercise
from grader.course.material import blank_notebook
from grader.i18n import translator
from grader.result import ExerciseResult

_ = translator(__file__)

_MOST_NAMED = 5


def with_unmarked(
    judged: ExerciseResult,
    exercise: Exercise,
    looked_at: Mapping[str, Collection[str]],
    blank: Container[str],
) -> ExerciseResult:
    """Says which answers are not marked yet, where the public checks would pass for a verdict.

    `looked_at` has the answers that each check used. One that awards no points marks none of them.
    """
    if judged.status != "passed":
        return judged
    marked, read = set[str](), set[str]()
    for check in judged.checks:
        (marked if check.max_score else read).update(looked_at[check.name])
    waiting = [each for each in exercise.spec.answers if each.name not in marked]
    if judged.max_score >= round(exercise.points, 4):
        waiting = [each for each in waiting if each.kind == "written"]
    if not waiting:
        return judged
    given = [each for each in waiting if each.name not in blank]
    notes = []
    # A notebook's visible tests judge more than a form, even where hidden ones hold the points.
    if blank_notebook(exercise) and any(each.name in read for each in given):
        notes.append(_("The visible tests pass. Hidden ones decide the points, after you hand in."))
        given = [each for each in given if each.name not in read]
    readable = [each.name for each in given if each.kind == "value" and each.name in read]
    unread = [each.name for each in given if each.name not in readable]
    # A blank written answer has a note already.
    lacking = [each.name for each in waiting if each.name in blank and each.kind != "written"]
    if readable:
        notes.append(
            _(
                "The form is fine, but this is not marked yet: {names}. It may be right or wrong. "
                "It is marked after you hand in.",
                names=_listed(readable),
            )
        )
    if unread:
        notes.append(
            _(
                "This is not marked yet: {names}. It is marked after you hand in.",
                names=_listed(unread),
            )
        )
    if lacking:
        notes.append(_("No answer yet: {names}.", names=_listed(lacking)))
    return replace(judged, status="unmarked", notes=[*notes, *judged.notes])


def _listed(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return ", ".join(names)
    first = names[: _MOST_NAMED - 1]
    return _("{names} and {count} others", names=", ".join(first), count=len(names) - len(first))

"""The result of a submission that could not be graded. It has no score, which is not a zero."""

from __future__ import annotations

from collections.abc import Sequence

from grader import __version__
from grader.i18n import language, translator
from grader.result import Result

_ = translator(__file__)


def scoreless_result(
    lang: str,
    max_score: float = 0.0,
    *,
    unreadable: str = "",
    staff_notes: Sequence[str] = (),
    isolation: str = "none",
    assignment: str = "",
    title: str = "",
    file: str = "",
    student: str = "",
) -> Result:
    """`unreadable` tells the student what is wrong with the file. Without it, the grader failed."""
    with language(lang):
        note = unreadable or _(
            "The grader failed, through no fault of yours, so there is no score yet. "
            "This is not a zero: tell your instructor."
        )
    return Result(
        status="unreadable" if unreadable else "error",
        score=None,
        max_score=max_score,
        isolation=isolation,
        notes=[note],
        staff_notes=list(staff_notes),
        assignment=assignment,
        title=title,
        file=file,
        student=student,
        lang=lang,
        grader_version=__version__,
    )

"""What a marker reads: an answer without its author's name, and its question as they had it."""

from __future__ import annotations

from contextlib import suppress

from markupsafe import Markup
from msgspec.structs import replace

from grader.classroom.answers import AnswerToMark
from grader.classroom.reading import Mask
from grader.course import Exercise
from grader.course.editions import editions_for
from grader.course.starters import wanted
from grader.errors import GraderError
from grader.i18n import language
from grader.report.templating import environment
from grader.result import Evidence, WrittenAnswer
from grader.submission import Unreadable, read_bytes
from grader.web.host import host


def is_personal(exercise: str) -> bool:
    """Without the course, it may be."""
    try:
        return host().course.exercise(exercise).spec.personal
    except GraderError:
        return True


def without_name(written: WrittenAnswer, answer: AnswerToMark) -> WrittenAnswer:
    mask = Mask(answer.student, answer.attempt)
    cells = [replace(c, source=mask(c.source), printed=mask(c.printed)) for c in written.cells]
    return replace(written, text=mask(written.text), cells=cells)


def personal_question(answer: AnswerToMark, *, named: bool) -> list[tuple[str, Markup]] | None:
    """The title and HTML of each part that the handout drew for this student, if it can be had."""
    # The checks' machinery is slow to import, and few written questions are personal.
    from grader.handout.selfcheck_backend.pages import pictures_of

    if not answer.asked_of:
        return None
    try:
        exercise = host().course.exercise(answer.exercise)
        with language(answer.attempt.lang or host().book.settings.outline.lang):
            cases = pictures_of(exercise, answer.asked_of, _handout(answer, exercise))
    except Exception:  # The course's own code runs here, and its fault must not stop the marking.
        return None
    draw = environment.get_template("evidence.html").module.evidence  # type: ignore[attr-defined]
    mask, parts = str if named else Mask(answer.student, answer.attempt), []
    asked = [each for each in cases if isinstance(each, Evidence) or answer.name in each.answers]
    # Prose that has no block of its own is about the exercise's other questions.
    for case in cases if all(isinstance(each, Evidence) for each in asked) else asked:
        title, shown = ("", case) if isinstance(case, Evidence) else (case.title, case.evidence)
        text = "\n".join([shown.text, *(() if isinstance(case, Evidence) else case.choices)])
        parts.append((title, draw(replace(shown, text=mask(text.strip())), "", False)))
    return parts


def _handout(answer: AnswerToMark, exercise: Exercise) -> str:
    """The stamp of the student's handout, where the questions have had several editions."""
    if len(editions_for(exercise, "")) > 1:
        content = host().book.attempts.content(answer.attempt.id) or b""
        with suppress(Unreadable):
            answers = [*map(wanted, exercise.spec.answers)]
            return read_bytes(answer.attempt.file, content, answers).handout
    return ""

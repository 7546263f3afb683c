"""The feedback on a student's work, in full or in brief, for a notebook and for a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.handout.selfcheck_backend import texts
from grader.handout.selfcheck_backend.pages import render
from grader.i18n import translator
from grader.report import outline
from grader.report.text import one_line, printable, shortened
from grader.result import CheckResult, Diagnosis, ExerciseResult, Result

_ = translator(__file__)

_MOST_NOTES = 3
_LONGEST_REASON = 160
_LONGEST_NOTE = 400


class Feedback(NamedTuple):
    """A result, with the sentences before and after it. A `brief` one has a line an exercise."""

    result: Result
    opening: Sequence[str]
    closing: Sequence[str]
    brief: bool

    @property
    def exercises(self) -> list[ExerciseResult]:
        """The exercises that have something to show. Among several, a blank one is only named."""
        every = self.result.exercises
        return [replace(e, statement="") for e in every if len(every) == 1 or not is_blank(e)]

    @property
    def unanswered(self) -> str:
        shown = {each.id for each in self.exercises}
        names = [each.id for each in self.result.exercises if each.id not in shown]
        return _("No answer yet: {names}.", names=", ".join(names)) if names else ""

    @property
    def notes(self) -> list[str]:
        notes = list(dict.fromkeys(self.result.notes))
        if not self.brief:
            return notes
        more = [_("Check your work to see the other notes.")] if notes[_MOST_NOTES:] else []
        return [shortened(one_line(note), _LONGEST_NOTE) for note in notes[:_MOST_NOTES]] + more

    def reason(self, exercise: ExerciseResult) -> str:
        """In one line, what to fix first in this exercise, or what it leaves unmarked."""
        if exercise.status == "unmarked":
            return shortened(one_line(next(iter(exercise.notes), "")), _LONGEST_NOTE)
        if not (fix := outline.first_fix(replace(self.result, exercises=[exercise]))):
            return ""
        said = fix.title if exercise.diagnoses or fix.error else fix.detail or fix.title
        said = shortened(one_line(said), _LONGEST_REASON)
        places = [*fix.suspects, *(fix.error.frames[::-1] if fix.error else ())]
        return f"{said} ({outline.place(places[0])})" if places else said

    def html(self) -> str:
        return render("feedback.html", feedback=self)

    def text(self) -> str:
        if self.brief:
            blocks = ["\n".join([*map(self._line, self.exercises), self.unanswered]).strip()]
        else:
            blocks = [*map(_in_full, self.exercises), self.unanswered]
        blocks += ["\n".join(f"- {note}" for note in self.notes), *self.result.staff_notes]
        opening, closing = "\n".join(self.opening), "\n".join(self.closing)
        return printable("\n\n".join(filter(None, [opening, *blocks, closing])))

    def _line(self, exercise: ExerciseResult) -> str:
        return ". ".join(filter(None, [_heading(exercise), self.reason(exercise)]))


def is_blank(exercise: ExerciseResult) -> bool:
    is_written = any(answer.text for answer in exercise.written)
    return exercise.status == "missing" and not (exercise.syntax_error or is_written)


def complaint(exercise: ExerciseResult, check: CheckResult) -> str:
    """Why a check did not pass, or an empty text."""
    if check.status == "passed":
        return ""
    lines = [check.title, check.message or "\n".join(exercise.notes)]
    if check.error and check.error.frames:
        frame = check.error.frames[-1]
        lines.append(texts.quoted(frame))
        lines.append(": ".join(filter(None, [check.error.type, check.error.text])))
    return printable("\n".join(filter(None, lines)))


def _heading(exercise: ExerciseResult) -> str:
    parts = [f"{exercise.title} ({exercise.id})", outline.shown_points(exercise)]
    return "  ".join(filter(None, [*parts, outline.status_name(exercise)]))


def _in_full(exercise: ExerciseResult) -> str:
    """In the page's order: the line, the mistakes with their examples, and then the checks."""
    # Only the likeliest mistake keeps its example, or the line would scroll out of sight.
    diagnoses = [replace(d, example=None) if n else d for n, d in enumerate(exercise.diagnoses)]
    named = [each for each in diagnoses if each.mistake or each.example]
    blocks = [_suspect_lines(exercise), *map(_diagnosis_lines, named)]
    explained = [textwrap.indent(text, "  ") for lines in blocks if (text := "\n".join(lines))]
    lines = []
    for group in outline.grouped_checks(exercise).groups:
        *alike, last = group.checks
        if last.status in ("failed", "partial"):
            lines += [f"  x {check.title}" for check in alike]
            lines.append("  x " + complaint(exercise, last).replace("\n", "\n    "))
    lines += [f"  - {note}" for note in exercise.notes]
    return ("\n\n" if explained else "\n").join(
        filter(None, [_heading(exercise), *explained, "\n".join(lines)])
    )


def _suspect_lines(exercise: ExerciseResult) -> Iterator[str]:
    if suspects := outline.likeliest(exercise.suspects):
        yield _("Where to look")
        yield from (f"  {line}" for line in outline.suspect_lines(exercise))
        for suspect in suspects:
            yield from (f"  {line}" for line in texts.listing_lines(suspect.code, suspects))


def _diagnosis_lines(diagnosis: Diagnosis) -> Iterator[str]:
    title = diagnosis.title
    yield _("Likely mistake: {title}", title=title) if diagnosis.mistake else title
    lines = [diagnosis.why]
    if diagnosis.question:
        lines.append(_("Ask yourself: {question}", question=diagnosis.question))
    if example := diagnosis.example:
        lines += texts.example_lines(example)
    yield from (textwrap.indent(line, "  ") for line in dict.fromkeys(lines) if line)

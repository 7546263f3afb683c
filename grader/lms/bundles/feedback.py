"""A result as a flat list of checks with simple feedback, which is what platforms can show."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape

from msgspec.structs import replace

from grader.i18n import number, translator
from grader.lms.bundles.records import Settings
from grader.report import disclose
from grader.report.grade import overall_grade
from grader.report.outline import (
    ADJUSTMENT_NAMES,
    first_fix,
    fix_lines,
    frames,
    headline,
    in_words,
    place,
    points,
    signed,
    suspect_lines,
    trimmed,
)
from grader.report.text import printable
from grader.result import CheckResult, CheckStatus, Error, Evidence, ExerciseResult, Figure, Result

_ = translator(__file__)
_ADJUSTMENT = "(adjustment)"


class Heading(str):
    __slots__ = ()


class Code(str):
    __slots__ = ()


Block = str | Figure


@dataclass(frozen=True)
class Entry:
    """A check, or an adjustment in the form of one, so that the entries add up to the score."""

    exercise: ExerciseResult
    check: CheckResult
    blocks: list[Block]

    @property
    def name(self) -> str:
        return _("{exercise}: {check}", exercise=self.exercise.title, check=self.check.title)

    @property
    def points(self) -> str:
        check = self.check
        return (
            signed(check.score)
            if check.name == _ADJUSTMENT
            else points(check.score, check.max_score)
        )


def shown(result: Result, settings: Settings) -> Result:
    """What to show on a platform that can leave work ungraded. Held work gets no feedback."""
    result = disclose(result, settings.disclosure)
    return replace(result, score=None, exercises=[]) if result.doubts else result


def opening(result: Result, with_score: bool = True, with_advice: bool = True) -> list[Block]:
    standing = overall_grade(result)
    if standing.held:
        return [Heading(_("This is on hold. It is not a zero.")), *result.notes]
    if result.score is None:
        return [Heading(_("Not graded. {reason}.", reason=headline(result))), *result.notes]
    blocks: list[Block] = []
    if with_score:
        blocks.append(Heading(_("Score: {score}", score=in_words(standing))))
    if with_advice and (fix := first_fix(result)):
        blocks += fix_lines(fix)
    return [*blocks, *standing.pending, *result.notes]


def rubrics(result: Result) -> Iterator[tuple[str, list[Block]]]:
    """A title and a text for each written answer whose rubric may be shown."""
    for exercise in result.exercises:
        for answer in (each for each in exercise.written if each.rubric):
            title = _("{exercise}: how {name} is marked", exercise=exercise.title, name=answer.name)
            lines = [f"{each.text} ({number(each.points, 2)})" for each in answer.rubric]
            yield title, [answer.prompt, *lines]


def entries(result: Result) -> Iterator[Entry]:
    """A diagnosis stands with the first check that it explains, and a note with the very first.

    The suspect lines stand with the first check that failed.
    """
    for exercise in result.exercises:
        notes = exercise.notes
        failed = next((c for c in exercise.checks if c.status in ("failed", "partial")), None)
        for check in exercise.checks:
            where = suspect_lines(exercise) if check is failed else []
            blocks = [*notes, check.message, *where, *_told(exercise, check)]
            yield Entry(exercise, check, [each for each in blocks if each])
            notes = []
        if adjustment := exercise.adjustment:
            title = str(ADJUSTMENT_NAMES[adjustment.kind])
            status: CheckStatus = "passed" if adjustment.points > 0 else "failed"
            # Its reason gives the points of the hidden checks too.
            line = CheckResult(_ADJUSTMENT, title, status, adjustment.points, 0, hidden=True)
            yield Entry(exercise, line, [adjustment.reason])


def as_text(blocks: Iterable[Block]) -> str:
    """Without the drawings, which the text never relies on."""
    return "\n".join(printable(each) for each in blocks if isinstance(each, str))


def as_html(blocks: Iterable[Block]) -> str:
    """Few tags and no styles, since platforms strip the rest."""
    return "".join(map(_html, blocks))


def data_url(figure: Figure) -> str:
    return "data:image/svg+xml;base64," + b64encode(figure.svg.encode()).decode()


def _html(block: Block) -> str:
    if isinstance(block, Figure):
        caption = escape(block.caption)
        return f'<p><img src="{data_url(block)}" alt="{caption}"><br><em>{caption}</em></p>'
    text = escape(printable(block))
    if isinstance(block, Code):
        return f"<pre>{text}</pre>"
    return f"<p><strong>{text}</strong></p>" if isinstance(block, Heading) else f"<p>{text}</p>"


def _told(exercise: ExerciseResult, check: CheckResult) -> Iterator[Block]:
    if check.error:
        yield _traceback(check.error)
    explaining = [each for each in exercise.diagnoses if check.name in each.checks]
    if check.evidence and not any(each.example for each in explaining):
        yield from _case(check.evidence)
    if check.printed:
        yield from (_("Your code printed:"), Code(trimmed(check.printed)))
    for diagnosis in explaining:
        if diagnosis.checks[0] == check.name:
            yield from (Heading(diagnosis.title), diagnosis.why, diagnosis.question)
            if diagnosis.comment:
                yield from (Heading(_("The marker’s comment")), diagnosis.comment)
            if diagnosis.example:
                yield from _case(diagnosis.example)


def _traceback(error: Error) -> Code:
    lines = []
    for frame, _repeats in filter(None, frames(error)):
        lines += [place(frame), f"    {frame.source.strip()}"]
    return Code("\n".join([*lines, ": ".join(filter(None, [error.type, error.text]))]))


def _case(evidence: Evidence) -> Iterator[Block]:
    yield evidence.text
    if evidence.expected:
        yield _("Expected: {value}", value=evidence.expected)
    if evidence.got:
        yield _("Yours: {value}", value=evidence.got)
    yield from evidence.figures or filter(
        None, [evidence.replay.figure if evidence.replay else None]
    )
    for table in evidence.tables:
        rows = [table.columns, *table.rows]
        widths = [max(map(len, column)) for column in zip(*rows)]
        lines = [
            ("* " if index in table.marked else "  ") + "  ".join(map(str.ljust, row, widths))
            for index, row in enumerate(rows, -1)
        ]
        yield from (table.caption, Code("\n".join(map(str.rstrip, lines))))
    if evidence.snippet:
        yield from (_("To see it for yourself, run:"), Code(evidence.snippet))

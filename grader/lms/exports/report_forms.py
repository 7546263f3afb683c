"""A student's report as the kind of file that its name says it is."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Callable, Iterator
from html import escape

from msgspec.structs import replace

from grader.i18n import language, translator
from grader.lms.bundles.feedback import Block, Code, Heading, as_html, entries, rubrics
from grader.lms.exports.plain_pdf import plain_pdf
from grader.report import render
from grader.report.files import REPORT_FILE
from grader.report.grade import overall_grade
from grader.report.outline import (
    first_fix,
    fix_lines,
    headline,
    in_words,
    place_among_files,
    shown_points,
)
from grader.report.text import printable
from grader.result import ExerciseResult, OverallGrade, Result
from grader.zips import zipped

_ = translator(__file__)
_WIDTH = 98
_SIGNS = {"passed": "✓", "partial": "◐", "failed": "✕"}

# A title, and what stands under it.
Section = tuple[str, list[Block]]


def report_as(shown: Result, suffix: str) -> bytes:
    """It holds only what is in `shown`, so disclose that first. `suffix` is one of `FORMS`."""
    with language(shown.lang):
        return FORMS[suffix](shown)


def _sections(shown: Result) -> Iterator[Section]:
    grade = overall_grade(shown)
    yield " · ".join(filter(None, [_("Feedback"), shown.title])), [*_opening(shown, grade)]
    if shown.comments:
        yield _("Comments on your work"), [*_comments(shown)]
    for exercise in shown.exercises:
        title = " · ".join(filter(None, [exercise.title, shown_points(exercise, grade)]))
        yield title, [*_exercise(shown, exercise, grade)]


def _opening(shown: Result, grade: OverallGrade) -> Iterator[Block]:
    yield " · ".join(filter(None, [shown.student, shown.file]))
    yield _(
        "This is your report, although Canvas gives it the name of your own file. "
        "Do not save it over your work."
    )
    if grade.held:
        yield Heading(_("This is on hold. It is not a zero."))
    elif grade.score is not None:
        yield Heading(_("Grade: {score}", score=in_words(grade)))
    if shown.score is None:
        yield Heading(_("Not graded. {reason}.", reason=headline(shown)))
        if grade.score is None and shown.status == "unreadable":
            yield _("This is not a zero. Correct the file and submit it again.")
        elif grade.score is None:
            yield _(
                "This is not a zero: the fault is the grader's, not yours. "
                "Please tell your instructor."
            )
    yield from dict.fromkeys([*grade.held, *grade.pending, *shown.notes])
    yield from grade.steps
    if fix := first_fix(shown):
        title, *lines = (line.removeprefix("  ") for line in fix_lines(fix))
        yield Heading(title)
        yield from (line if line == fix.about_lines else Code(line) for line in lines)


def _comments(shown: Result) -> Iterator[Block]:
    for comment in shown.comments:
        attempt = "" if comment.is_current else _("Attempt {number}", number=comment.attempt)
        yield Heading(" · ".join(filter(None, [attempt, place_among_files(comment, shown.file)])))
        yield from (Code(comment.location.source.strip()), comment.text)


def _exercise(shown: Result, exercise: ExerciseResult, grade: OverallGrade) -> Iterator[Block]:
    alone = replace(shown, exercises=[exercise])
    if not exercise.checks:
        yield from exercise.notes
    plain_passes = []
    for entry in entries(alone):
        check = entry.check
        points = f" ({entry.points})" if check.max_score or check.score else ""
        line = f"{_SIGNS.get(check.status, '–')} {check.title}{points}"
        if check.status == "passed" and not entry.blocks:
            plain_passes.append(line)
            continue
        yield Heading(line)
        yield from entry.blocks
    for marked in (each for each in grade.marks if each.exercise == exercise.id and each.comment):
        yield Heading(_("The marker’s comment on {name}", name=marked.title or marked.name))
        yield marked.comment
    for title, lines in rubrics(alone):
        yield from (Heading(title), *lines)
    if plain_passes:
        yield Heading(_.plural("{count} check passed", "{count} checks passed", len(plain_passes)))
        yield "\n".join(plain_passes)


def _notebook(shown: Result) -> bytes:
    """Markdown cells alone, so that nothing in it has to be run or trusted."""
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": _cell(title, blocks, bool(index))}
        for index, (title, blocks) in enumerate(_sections(shown))
    ]
    # Jupyter would otherwise open it by asking for a kernel.
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, indent=1).encode()


def _cell(title: str, blocks: list[Block], is_exercise: bool) -> str:
    """One line of HTML, inside which neither Markdown nor MathJax reads a student's text."""
    level = f"h{1 + is_exercise}"
    html = f"<{level}>{escape(printable(title))}</{level}>"
    for block in filter(None, blocks):
        html += as_html([block]).replace("\n", "\n" if isinstance(block, Code) else "<br>")
    return f'<div class="tex2jax_ignore mathjax_ignore">{html.translate(_INERT)}</div>'


def _lines(shown: Result) -> Iterator[str]:
    for title, blocks in _sections(shown):
        yield from ("=" * _WIDTH, *_wrapped(title), "=" * _WIDTH)
        for block in blocks:
            if isinstance(block, Code):
                yield from (f"    {line}" for line in printable(block).splitlines())
            elif isinstance(block, str):
                yield from [""] * isinstance(block, Heading)
                yield from _wrapped(block)
        yield ""


def _wrapped(text: str) -> Iterator[str]:
    for line in printable(text).splitlines():
        yield from textwrap.wrap(line, _WIDTH, break_on_hyphens=False) or [""]


def _python(shown: Result) -> bytes:
    return "".join(f"# {line}".rstrip() + "\n" for line in _lines(shown)).encode()


def _text(shown: Result) -> bytes:
    return "\n".join(_lines(shown)).encode("utf-8-sig")


def _pdf(shown: Result) -> bytes:
    lines = (line.translate(_WESTERN).expandtabs() for line in _lines(shown))
    return plain_pdf([part for line in lines for part in textwrap.wrap(line, _WIDTH) or [""]])


def _page(shown: Result) -> bytes:
    return render(shown).encode()


_WESTERN = str.maketrans(
    {"✓": "+", "◐": "~", "✕": "x", "→": "->", "−": "-", "\u202f": " "}
    | {"≤": "<=", "≥": ">=", "≠": "!=", "∞": "inf"}
)
_INERT = {ord(each): f"&#{ord(each)};" for each in "\n$\\`"}
# By the end of the file's name. Where a student handed in several files, the earliest is taken.
FORMS: dict[str, Callable[[Result], bytes]] = {
    ".html": _page,
    ".htm": _page,
    ".ipynb": _notebook,
    ".zip": lambda shown: zipped({REPORT_FILE: _page(shown)}),
    ".py": _python,
    ".txt": _text,
    ".md": _text,
    "": _text,
    ".pdf": _pdf,
}

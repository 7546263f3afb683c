"""The notebook and the module that students write in, with the same statements and starters."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Sequence

from grader.checking.images import images_of
from grader.course import Assignment, Exercise
from grader.course.editions import stamp_of
from grader.course.starters import starter
from grader.handout.aids import Aid
from grader.handout.selfcheck_backend import pages
from grader.handout.selfcheck_backend.records import MODULE, NOTEBOOK, PACKAGE, STATEMENTS
from grader.i18n import number, translator
from grader.notebooks import Cell, code_cell, notebook_bytes, text_cell
from grader.report.hints import passages
from grader.report.markdown import notebook_markdown

_ = translator(__file__)

_WIDTH = 88
_LIST_ITEM = re.compile(r" *(?:[-*+]|\d+[.)]) +")
_KEPT_AS_TYPED = re.compile(r"\||#|---|\$\$| *```|python -m")

# No file is replaced, and no blank one is unpacked that could be taken for the student's work.
# Their names share a string, since `hand_in` packs any file whose name stands alone in quotes.
_SET_UP = """\
import os
import zipfile

if not os.path.isdir("{package}"):
    assert os.path.isfile({archive}), {advice}
    with zipfile.ZipFile({archive}) as _handout:
        _names = set(_handout.namelist()) - set("{notebook} {module}".split())
        _handout.extractall(members=[name for name in _names if not os.path.exists(name)])

from {package} import check, hand_in, practice, show, watch"""


def notebook(
    assignment: Assignment, archive: str, student: str, environment: str, aids: Sequence[Aid]
) -> bytes:
    advice = _("Upload {archive} beside this notebook, then run this cell again.", archive=archive)
    cells = [
        _text(
            f"# {assignment.title}",
            _(
                "Run the next cell first. It sets everything up. On a hosted notebook, such as "
                "Colab, upload `{archive}` beside this notebook before you run it.",
                archive=archive,
            ),
            _(
                "Write each answer in its cell, run that cell, then run the `check` cell below it. "
                "Add as many cells as you like, but keep the names of the answers."
            ),
            _one_namespace(),
            environment,
            *(f"### {aid.title}\n\n{aid.text}" for aid in aids),
        ),
        code_cell(
            _SET_UP.format(
                package=PACKAGE,
                notebook=NOTEBOOK,
                module=MODULE,
                archive=_quoted(archive),
                advice=_quoted(advice),
            )
        ),
        code_cell(_identity(assignment, student)),
    ]
    for position, exercise in enumerate(assignment.exercises, 1):
        cells += [
            _text(
                f"## {_heading(position, exercise)}",
                notebook_markdown(exercise.statement, images_of(exercise)),
            ),
            *_pictures(exercise, student),
            code_cell(starter(exercise.spec).rstrip()),
            code_cell(f'check("{exercise.id}")'),
        ]
    cells += [
        _text(
            "## " + _("Hand in"),
            _(
                "**Save the notebook**, then run this cell. It checks the saved file from a clean "
                "state, as the grader will, and packs the zip to hand in."
            ),
        ),
        code_cell("hand_in()"),
    ]
    return notebook_bytes(cells)


def module(assignment: Assignment, student: str, environment: str) -> bytes:
    opening = _(
        "Write your answers in this file. {page} has the same statements, with their pictures.",
        page=STATEMENTS,
    )
    parts = [
        _comment(f"{assignment.title}\n\n{opening} {_one_namespace()}\n\n{environment}")
        + "\n#\n"
        + _comment(commands())
    ]
    parts.append(_identity(assignment, student))
    for position, exercise in enumerate(assignment.exercises, 1):
        rule = "-" * (_WIDTH - 2)
        heading = f"{rule}\n{_heading(position, exercise)}\n{rule}"
        command = f"python -m {PACKAGE} check {exercise.id}"
        statement = _comment(f"{heading}\n{_without_hints(exercise)}\n\n{command}")
        parts.append(f"{statement}\n\n{starter(exercise.spec).rstrip()}")
    return ("\n\n\n".join(parts) + "\n").encode()


def commands() -> str:
    purposes = {
        "show": _("pictures and personal questions"),
        "check": _("the public checks; pytest runs them too"),
        "practice": _("questions that are marked at once, and do not count"),
        "hand-in": _("check, then pack the zip to hand in"),
    }
    return "\n".join(f"python -m {PACKAGE} {name:<9}# {why}" for name, why in purposes.items())


def _one_namespace() -> str:
    return _(
        "Give each helper function or class a name of its own: a later one with the same name "
        "replaces it in every exercise."
    )


def _identity(assignment: Assignment, student: str) -> str:
    advice = _("Your student id, as your course's site has it. It picks your personal questions.")
    warning = _("Leave this line as it is. It tells the grader which questions you were given.")
    return (
        f"{_comment(advice)}\nSTUDENT_ID = {_quoted(student)}\n"
        f"{_comment(warning)}\nHANDOUT = {_quoted(stamp_of(assignment))}"
    )


def _heading(position: int, exercise: Exercise) -> str:
    rubrics = [criterion for answer in exercise.spec.answers for criterion in answer.rubric]
    points = exercise.points + exercise.weight * sum(criterion.points for criterion in rubrics)
    worth = _.plural("{points} point", "{points} points", round(points), points=number(points, 2))
    return f"{position}. {exercise.title} ({worth})"


def _without_hints(exercise: Exercise) -> str:
    """A comment cannot fold a hint away, so it says where the hints are."""
    parts = passages(exercise.statement)
    kept = [part.text for part in parts if not part.label]
    if hints := len(parts) - len(kept):
        kept.append(
            _.plural(
                "If you are stuck, {count} hint is folded away in {page}.",
                "If you are stuck, {count} hints are folded away in {page}.",
                hints,
                page=STATEMENTS,
            )
        )
    return "\n\n".join(kept)


def _pictures(exercise: Exercise, student: str) -> list[Cell]:
    """A `show` cell with its output saved, so that the pictures are there before anything runs."""
    cases = pages.pictures_of(exercise, student)
    if not cases:
        return []
    data = {"text/plain": pages.pictures_text(cases), "text/html": pages.pictures_html(cases)}
    return [code_cell(f'show("{exercise.id}")', shown=data)]


def _text(*paragraphs: str) -> Cell:
    return text_cell("\n\n".join(paragraphs))


def _comment(text: str) -> str:
    """Prose is wrapped, however its author broke the lines. Tables and code keep theirs."""
    lines: list[str] = []
    paragraph: list[str] = []
    is_code = False
    for line in [*text.splitlines(), ""]:
        is_code ^= line.lstrip().startswith("```")
        is_prose = line.strip() and not is_code and not _KEPT_AS_TYPED.match(line)
        if paragraph and (not is_prose or _LIST_ITEM.match(line)):
            lines += _wrapped(" ".join(paragraph))
            paragraph = []
        if is_prose:
            paragraph.append(line.strip() if paragraph else line)
        else:
            lines.append(line)
    return "\n".join(f"# {line}".rstrip() for line in lines[:-1])


def _wrapped(paragraph: str) -> list[str]:
    item = _LIST_ITEM.match(paragraph)
    return textwrap.wrap(
        paragraph,
        _WIDTH - 2,
        subsequent_indent=" " * (item.end() if item else 0),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _quoted(text: str) -> str:
    """A Python string, whatever the text holds."""
    return json.dumps(text, ensure_ascii=False) if text.isprintable() else ascii(text)

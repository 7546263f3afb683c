"""The notebook and the module that students write in, with the same statements and starters."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence

from grader.checking.images import images_of
from grader.course import Assignment, Exercise
from grader.course.editions import stamp_of
from grader.course.material import blank_notebook
from grader.course.rules import rule_of
from grader.course.starters import starter, starter_cells
from grader.handout.aids import Aid
from grader.handout.lecture import Lecture, lectures_of, question_of, role_of
from grader.handout.selfcheck_backend import pages
from grader.handout.selfcheck_backend.records import MANIFEST, MODULE, NOTEBOOK, PACKAGE, STATEMENTS
from grader.i18n import number, translator
from grader.notebooks import Cell, code_cell, notebook_bytes, text_cell
from grader.report.hints import passages
from grader.report.markdown import notebook_markdown

_ = translator(__file__)

_WIDTH = 88
_LIST_ITEM = re.compile(r" *(?:[-*+]|\d+[.)]) +")
_TITLE = re.compile(r"(?is).{,300}?(?:^|\n) *(?:# |<h1)")
_KEPT_AS_TYPED = re.compile(r"\||#|---|\$\$| *```|python -m")

# No file is replaced, and no blank one is unpacked that could be taken for the student's work.
# Their names share a string, since `hand_in` packs any file whose name stands alone in quotes.
# Safari unpacks what it downloads, and the zip that is made again holds the handout in a folder.
# A Mac writes its names in decomposed UTF-8, without the flag that says so.
# classroom/reading/given.py knows this cell by its number of lines.
_SET_UP = """\
import os
import zipfile

if not os.path.isdir("{package}"):
    from unicodedata import normalize as _normalize
    assert os.path.isfile({archive}), {advice}
    with zipfile.ZipFile({archive}) as _handout:
        _top = min(name for name in _handout.namelist() if name.endswith("{manifest}"))
        for _each in _handout.infolist():
            _name = _each.filename.removeprefix(_top.removesuffix("{manifest}"))
            try:
                _name = _normalize("NFC", _name.encode("cp437").decode())
            except UnicodeError:
                pass
            _is_wanted = "MACOSX/" not in _name and _name not in "{notebook} {module}".split()
            if _name and _is_wanted and not os.path.exists(_name):
                _each.filename = _name
                _handout.extract(_each)"""
_TOOLS = ("check", "hand_in", "practice", "show", "watch")


def notebook(
    assignment: Assignment, archive: str, student: str, environment: str, aids: Sequence[Aid]
) -> bytes:
    lectures = lectures_of(assignment.exercises)
    taken = {answer.name for each in assignment.exercises for answer in each.spec.answers}
    taken = taken.union(*(lecture.names() for lecture in lectures))
    calls = {name: f"{PACKAGE}.{name}" if name in taken else name for name in _TOOLS}
    has_more = (
        has_own_questions(assignment)
        or aids
        or any(pages.pictures_of(each, student) for each in assignment.exercises)
    )
    tools = _TOOLS if has_more else _TOOLS[:2]
    cells: list[Cell] = []
    for position, exercise in enumerate(assignment.exercises, 1):
        lecture = next((each for each in lectures if exercise.id in each.exercises), None)
        if not lecture:
            # An instructor's notebook numbers its questions in its own way.
            cells += _question(None if lectures else position, exercise, student, calls)
        elif exercise.id == next(iter(lecture.exercises)):
            cells += _with_checks(lecture, student, calls)
    # The instructor's own title stays at the top.
    titled = [cells.pop(0)] if lectures and _is_a_title(cells[0]) else []
    opening = [
        _text(
            "## " + _("Before you start") if titled else f"# {assignment.title}",
            _(
                "Run the next cell first. It sets everything up. On a hosted notebook, such as "
                "Colab, upload `{archive}` beside this notebook before you run it.",
                archive=archive,
            ),
            *_how_to_answer(assignment),
            environment,
            *(f"### {aid.title}\n\n{aid.text}" for aid in aids),
        ),
        code_cell(_set_up(archive, calls, tools)),
        code_cell(_identity(assignment, student)),
    ]
    closing = [
        _text(
            "## " + _("Hand in"),
            _(
                "**Save the notebook**, then run this cell. It checks the saved file from a clean "
                "state, as the grader will, and packs the zip to hand in."
            ),
        ),
        code_cell(f"{calls['hand_in']}()"),
    ]
    return notebook_bytes([*titled, *opening, *cells, *closing])


def has_lecture(assignment: Assignment) -> bool:
    """Whether some questions stand in an instructor's notebook, which no module can replace."""
    return any(map(blank_notebook, assignment.exercises))


def has_own_questions(assignment: Assignment) -> bool:
    """Whether some questions are written from their specs."""
    return not all(map(blank_notebook, assignment.exercises))


def _set_up(archive: str, calls: Mapping[str, str], tools: Sequence[str]) -> str:
    """A tool whose name the course has a use for is left in its package."""
    advice = _(
        "Unpack all of {archive}, and open the notebook that is in the new folder. On a hosted "
        "notebook, upload the zip beside it, then run this cell again.",
        archive=archive,
    )
    names = {"package": PACKAGE, "manifest": MANIFEST, "notebook": NOTEBOOK, "module": MODULE}
    lines = [_SET_UP.format(archive=_quoted(archive), advice=_quoted(advice), **names), ""]
    free = [name for name in tools if calls[name] == name]
    lines += [f"import {PACKAGE}"] if len(free) < len(tools) else []
    lines += [f"from {PACKAGE} import {', '.join(free)}"] if free else []
    return "\n".join(lines)


def _how_to_answer(assignment: Assignment) -> Iterator[str]:
    if not has_lecture(assignment):
        yield _(
            "Write each answer in its cell, run that cell, then run the `check` cell below it. "
            "Add as many cells as you like, but keep the names of the answers."
        )
        yield _one_namespace()
        return
    yield _(
        "Run the cells in order, and write each answer in the cell that is meant for it. A `check` "
        "cell tests the code that you have run so far. Add as many cells as you like, but keep "
        "those that you were given, and the names of the answers."
    )


def _question(
    position: int | None, exercise: Exercise, student: str, calls: Mapping[str, str]
) -> list[Cell]:
    statement = notebook_markdown(exercise.statement, images_of(exercise))
    return [
        _text(f"## {_heading(position, exercise)}", statement),
        *_pictures(exercise, student, calls["show"]),
        *starter_cells(exercise.spec),
        code_cell(f"{calls['check']}({_quoted(exercise.id)})"),
    ]


def _with_checks(lecture: Lecture, student: str, calls: Mapping[str, str]) -> Iterator[Cell]:
    """The instructor's cells as they are. Whatever we have to say stands in cells of its own."""
    numbered = list(enumerate(lecture.cells))
    first = {question_of(cell): index for index, cell in reversed(numbered)}
    last = {question_of(cell): index for index, cell in numbered}
    last |= {question_of(cell): index for index, cell in numbered if role_of(cell)}
    skeletons = {question_of(c): index for index, c in reversed(numbered) if role_of(c) == "answer"}
    for index, cell in numbered:
        question = question_of(cell)
        exercise = lecture.exercises.get(question)
        if index == first[question] and question in lecture.unmarked:
            yield _text(_("*The next question earns no points here, but later cells need it.*"))
        if index == first[question] and exercise and exercise.weight != 1:
            yield _text(
                _(
                    "*In this assignment, the next question is worth {worth}.*",
                    worth=_worth(exercise),
                )
            )
        if exercise and exercise.spec.forbidden and index == (first | skeletons)[question]:
            yield _text(rule_of(exercise.spec))
        if role_of(cell) != "test" or cell["source"].strip():
            yield cell
        if index == last[question] and exercise:
            yield from _pictures(exercise, student, calls["show"])
            if exercise.points:
                yield code_cell(f"{calls['check']}({_quoted(question)})")


def _is_a_title(cell: Cell) -> bool:
    return cell["metadata"].get("grader") is None and bool(
        cell["cell_type"] == "markdown" and _TITLE.match(cell["source"])
    )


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
    return "\n".join(f"{each:<29}# {purpose}" for each, purpose in purposes_of_commands().items())


def purposes_of_commands(*left_out: str) -> dict[str, str]:
    purposes = {
        "show": _("pictures and personal questions"),
        "check": _("the public checks, which pytest runs too"),
        "practice": _("questions that are marked at once, and do not count"),
        "hand-in": _("check, then pack the zip to hand in"),
    }
    return {
        f"python -m {PACKAGE} {name}": purposes[name] for name in purposes if name not in left_out
    }


def _one_namespace() -> str:
    return _(
        "Give each helper function or class a name of its own: a later one with the same name "
        "replaces it in every exercise."
    )


def _identity(assignment: Assignment, student: str) -> str:
    advice = _("Your student id, as your course's site has it. It picks your personal questions.")
    if not any(exercise.spec.personal for exercise in assignment.exercises):
        advice = _("Your student id, as your course's site has it.")
    warning = _("Leave this line as it is. It tells the grader which questions you were given.")
    return (
        f"{_comment(advice)}\nSTUDENT_ID = {_quoted(student)}\n"
        f"{_comment(warning)}\nHANDOUT = {_quoted(stamp_of(assignment))}"
    )


def _heading(position: int | None, exercise: Exercise) -> str:
    if position is None:
        return f"{exercise.title} (`{exercise.id}`, {_worth(exercise)})"
    return f"{position}. {exercise.title} ({_worth(exercise)})"


def _worth(exercise: Exercise) -> str:
    rubrics = [criterion for answer in exercise.spec.answers for criterion in answer.rubric]
    points = exercise.points + exercise.weight * sum(criterion.points for criterion in rubrics)
    return _.plural("{points} point", "{points} points", round(points), points=number(points, 2))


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


def _pictures(exercise: Exercise, student: str, show: str) -> list[Cell]:
    """A `show` cell with its output saved, so that the pictures are there before anything runs."""
    cases = pages.pictures_of(exercise, student)
    if not cases:
        return []
    data = {"text/plain": pages.pictures_text(cases), "text/html": pages.pictures_html(cases)}
    return [code_cell(f"{show}({_quoted(exercise.id)})", shown=data)]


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

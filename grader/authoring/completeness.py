"""What an exercise must hold before any solution is tried on it."""

from __future__ import annotations

import ast
import keyword
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from grader.checking.images import missing_images
from grader.course import Course, Exercise
from grader.course.files import missing, read_text
from grader.course.material import blank_notebook
from grader.course.starters import starter
from grader.i18n import LANGUAGES, catalogues
from grader.report import render_markdown

if TYPE_CHECKING:
    from grader.checking.declaration import Check


def gaps(course: Course, exercise: Exercise, checks: Sequence[Check]) -> Iterator[str]:
    """Yields a sentence for each thing that the exercise is missing."""
    spec_file = exercise.folder / "spec.json"
    names = [check.name for check in checks]
    yield from (f"two checks are named {n}. Rename one." for n in names if names.count(n) > 1)
    yield from (f"{spec_file}: {problem}" for problem in _answer_gaps(exercise))
    if not exercise.solution.exists():
        yield str(missing(exercise.solution))
    yield from _text_gaps(exercise)
    yield from missing_images(exercise)


def clashes(exercises: Sequence[Exercise]) -> Iterator[str]:
    """Yields each name that two exercises ask for. An assignment's answers share one file.

    Exercises of one blank notebook may share a name, as each is judged where it is checked.
    """
    owners: dict[str, Exercise] = {}
    for exercise in exercises:
        for answer in exercise.spec.answers:
            owner = owners.setdefault(answer.name, exercise)
            is_placed = owner.material == exercise.material and blank_notebook(exercise)
            if owner is not exercise and not is_placed:
                yield f"{owner.id} and {exercise.id} both ask for {answer.name}. Rename one."


def _answer_gaps(exercise: Exercise) -> Iterator[str]:
    names = [answer.name for answer in exercise.spec.answers]
    for index, name in enumerate(names):
        if keyword.iskeyword(name) or name in names[:index]:
            yield f"answers[{index}].name: {name} is taken. Choose another name."
    try:
        ast.parse(starter(exercise.spec))
    except SyntaxError as error:
        yield f"the starter is not Python at {(error.text or '').strip()!r}. Fix that field."


def _shows_a_hint(statement: str) -> bool:
    return "[!HINT]" in re.sub(r"(?s)<code\b.*?</code>", "", render_markdown(statement)).upper()


def _text_gaps(exercise: Exercise) -> Iterator[str]:
    """A text needs no translation, but one that is there must work."""
    statements = [exercise.folder / f"statement.{code}.md" for code in LANGUAGES]
    for path in list(filter(Path.exists, statements)) or [exercise.statement_file]:
        if _shows_a_hint(read_text(path)):
            yield f"{path} has a hint that is not folded. Start its line with `> [!HINT]`."
    for code in catalogues.PLURAL_FORMS:
        yield from catalogues.mismatches(exercise.folder, code)

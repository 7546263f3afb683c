"""Tells the cells that are still as they were handed out, so that a page can fold them."""

from __future__ import annotations

import re
from collections.abc import Iterator

import msgspec

from grader.checking.images import images_of
from grader.course import Assignment
from grader.course.material import blank_notebook
from grader.i18n import language
from grader.notebooks import without_hints
from grader.report.markdown import notebook_markdown
from grader.submission.blanks import blank_of
from grader.submission.documents import Cell
from grader.submission.tags import ANSWER, WRITTEN
from grader.submission.text_cells import HEADING
from grader.workers.summary import text_digest

GIVEN = "given"
_TOOLS = re.compile(
    r"""(selfcheck\.)?((check|show)\("[\w.-]+"\)|hand_in\(\))"""
    r"|import os\nimport zipfile\n\nif not os\.path\.isdir\(.*(\n    .*){4}\n"
    r"(\nimport selfcheck)?(\nfrom selfcheck import [\w, ]+)?"
)
_HAND_IN = re.compile(r"## .*\n\n\*\*[^\n]{,300}")


class Given(msgspec.Struct, frozen=True):
    """What a page needs to know of the handout. A run stores it, so that reading needs no course.

    `cells` and `statements` are digests. `answers` has the names that each exercise asks for.
    """

    cells: tuple[str, ...] = ()
    statements: tuple[str, ...] = ()
    answers: dict[str, list[str]] = {}

    @classmethod
    def of(cls, assignment: Assignment, languages: tuple[str, ...]) -> Given:
        cells = {
            text_digest(cell.source)
            for path in filter(None, set(map(blank_notebook, assignment.exercises)))
            for cell in blank_of(path.read_bytes()).cells
            if cell.tags.role not in (ANSWER, WRITTEN)
        }
        statements = {text_digest(each) for lang in languages for each in _texts(assignment, lang)}
        answers = {e.id: [answer.name for answer in e.spec.answers] for e in assignment.exercises}
        return cls(tuple(sorted(cells)), tuple(sorted(statements)), answers)

    def has(self, cell: Cell) -> bool:
        """A statement in which the student typed a single word is theirs."""
        source = cell.source.strip()
        if self.cells and text_digest(source) in self.cells:
            return True
        if cell.is_code:
            return bool(_TOOLS.fullmatch(source))
        title, _, rest = source.partition("\n")
        if not HEADING.match(source[:1000]):
            return False
        is_opening = title.startswith("# ") and cell.number == 1
        is_closing = not title.endswith(")") and bool(_HAND_IN.fullmatch(source))
        return is_opening or is_closing or text_digest(rest) in self.statements


def _texts(assignment: Assignment, lang: str) -> Iterator[str]:
    for exercise in assignment.exercises:
        with language(lang):
            text = notebook_markdown(exercise.statement, images_of(exercise))
        yield without_hints(text, keep_lines=False)

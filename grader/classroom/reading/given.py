"""Tells the cells that are still as they were handed out, so that a page can fold them."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

import msgspec

from grader.course import Assignment
from grader.course.material import blank_notebook
from grader.i18n import language
from grader.report.hints import passages
from grader.submission.blanks import blank_of
from grader.submission.documents import Cell
from grader.submission.tags import ANSWER, WRITTEN

GIVEN = "given"
_LONGEST = 2_000_000
_CALL = re.compile(r"""(selfcheck\.)?((check|show)\("[\w.-]+"\)|hand_in\(\))""")
# Today's has 14 indented lines, and those of earlier handouts have 4 to 7.
_SET_UP = re.compile(
    r"import os\nimport zipfile\n\nif not os\.path\.isdir\(.*((\n    .*){14}|(\n    .*){4,7})\n"
    r"(\nimport selfcheck)?(\nfrom selfcheck import [\w, ]+)?"
)
_HAND_IN = re.compile(r"## .*\n\n\*\*.{,300}")
_COMMENTED = re.compile(
    r"(?m)^# -{80,}\n# (?P<title>.*)\n# -{80,}\n"
    r"(?P<text>(?:#(?! -{80}).*\n)*?)# python -m selfcheck check \S+$"
)
_ON_HINTS = re.compile(r"#\n# .*(\n# .*)?statements\.html\.\n#\n\Z")
_MARKUP = re.compile(r"#|\]\([^()\]]*\)|<img [^<>]*>|<!--[^<>]*-->")


class Given(msgspec.Struct, frozen=True):
    """What a page needs to know of the handout. A run stores it, so that reading needs no course.

    `texts` are digests. `answers` has the names that each exercise asks for.
    """

    texts: tuple[str, ...] = ()
    answers: dict[str, list[str]] = {}

    @classmethod
    def of(cls, assignment: Assignment, languages: Iterable[str]) -> Given:
        texts = [
            _digest(cell.source)
            for path in filter(None, set(map(blank_notebook, assignment.exercises)))
            for cell in blank_of(path.read_bytes()).cells
            if cell.tags.role not in (ANSWER, WRITTEN)
        ]
        for lang in languages:
            with language(lang):
                texts += map(_words, _statements(assignment))
        answers = {e.id: [answer.name for answer in e.spec.answers] for e in assignment.exercises}
        return cls(tuple(sorted(set(texts))), answers)

    def has(self, cell: Cell, following: Cell | None = None) -> bool:
        """A statement in which the student typed a single word is theirs."""
        source = cell.source.strip()
        if len(source) > _LONGEST:
            return False
        if _digest(source) in self.texts:
            return True
        if cell.is_code:
            return bool(_CALL.fullmatch(source) or _SET_UP.fullmatch(source))
        below = following.source.strip() if following else ""
        if _SET_UP.fullmatch(below):
            return cell.number in (1, 2) and ".zip`" in source
        if below.endswith("hand_in()") and _HAND_IN.fullmatch(source):
            return True
        return source.startswith("## ") and _words(source.partition("\n")[2]) in self.texts

    def statements_in(self, module: str) -> Iterator[tuple[range, str]]:
        """The lines and the title of each untouched statement among a module's comments."""
        for found in islice(_COMMENTED.finditer(module), 100):
            if _words(_ON_HINTS.sub("", found["text"])) in self.texts:
                first = module.count("\n", 0, found.start()) + 1
                yield range(first, first + found[0].count("\n") + 1), found["title"]


def _statements(assignment: Assignment) -> Iterator[str]:
    for exercise in assignment.exercises:
        yield "".join(part.text for part in passages(exercise.statement) if not part.label)


@lru_cache(maxsize=64)
def _words(statement: str) -> str:
    """A digest that is the same for a statement, its text cell, and its comment in a module."""
    return _digest("".join(_MARKUP.sub("", statement.replace("&lt;", "<")).split()))


def _digest(text: str) -> str:
    """Editors trim the ends of lines. Indentation counts, since it changes what code does."""
    lines = "\n".join(filter(None, map(str.rstrip, text.strip().split("\n"))))
    return hashlib.sha256(lines.encode(errors="replace")).hexdigest()[:16]

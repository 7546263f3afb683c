"""Says where something is, and what was mended in an answer's code."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence

from grader.i18n import translator
from grader.submission.parsing import Parsed, Place
from grader.submission.program import BrokenStatement, Statement

_ = translator(__file__)

_MOST_LISTED = 5


def where(place: Place | Statement | BrokenStatement, main: str) -> str:
    """The file is named only when it is not `main`, the one that is graded."""
    if place.cell is None:
        text = _("line {line}", line=place.line)
    else:
        text = _("cell {cell}, line {line}", cell=place.cell, line=place.line)
    return text if place.file == main else f"{place.file}, {text}"


def listed(items: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(items))
    shown = distinct[:_MOST_LISTED] + (["…"] if len(distinct) > _MOST_LISTED else [])
    return _("; ").join(shown)


def notes_on(files: Sequence[Parsed], needed: Container[object]) -> Iterator[str]:
    main = files[0].document.file
    mended = (p.place for parsed in files for p in parsed.pieces if p.repaired and p in needed)
    if repaired := listed(where(place, main) for place in mended):
        yield _(
            "Curly quotes, special characters or uneven indentation were read as plain Python "
            "({where}). Python itself refuses them: retype them in a code editor.",
            where=repaired,
        )
    if restored := [piece for piece in files[0].restored if piece in needed]:
        yield _(
            "Code that the handout gives ({names}) was changed or deleted in your file. Your "
            "answers were graded with the handout's version of it.",
            names=listed(
                sorted(n for p in restored for n in p.scope.now.binds) or [restored[0].source[:40]]
            ),
        )
    if misquoted := listed(where(place, main) for parsed in files for place in parsed.misquoted):
        yield _(
            "Python refuses the way that a written answer is quoted ({where}), so it was read as "
            'plain text. Put it between r""" and """, with the closing quotes on their own line.',
            where=misquoted,
        )

"""Tells the student what was skipped or mended, in one note for each kind."""

from __future__ import annotations

import ast
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib.machinery import PathFinder

from grader.i18n import translator
from grader.submission import vocabulary
from grader.submission.parsing import Parsed, Piece, Place

_ = translator(__file__)

_MOST_LISTED = 5


def where(place: Place, main: str) -> str:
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


def is_installed(package: str) -> bool:
    return package in sys.stdlib_module_names or PathFinder.find_spec(package) is not None


def notes_on(
    files: Sequence[Parsed], skipped: Sequence[Piece], known_modules: Collection[str]
) -> Iterator[str]:
    main = files[0].document.file

    def places(found: Iterable[Place]) -> str:
        return listed(where(place, main) for place in found)

    errors = [error for parsed in files for error in parsed.broken]
    for error in errors[:_MOST_LISTED]:
        yield _(
            "A statement with a syntax error was skipped ({where}): {reason}.",
            where=where(error.place, main),
            reason=error.reason.rstrip("."),
        )
    if rest := places(error.place for error in errors[_MOST_LISTED:]):
        yield _("More statements with syntax errors were skipped ({where}).", where=rest)
    if repaired := places(place for parsed in files for place in parsed.repaired):
        yield _(
            "Curly quotes, special characters or uneven indentation were read as plain Python "
            "({where}). Python itself refuses them: retype them in a code editor.",
            where=repaired,
        )
    if misquoted := places(place for parsed in files for place in parsed.misquoted):
        yield _(
            "Python refuses the way that a written answer is quoted ({where}), so it was read as "
            'plain text. Put it between r""" and """, with the closing quotes on their own line.',
            where=misquoted,
        )
    if magics := places(place for parsed in files for place in parsed.magics):
        yield _("Notebook magics and shell commands were not run ({where}).", where=magics)
    if remarkable := places(p.place for p in skipped if _is_remarkable(p, known_modules)):
        yield _(
            "Top-level code that your answers do not need was skipped ({where}).", where=remarkable
        )


def _is_remarkable(piece: Piece, known_modules: Collection[str]) -> bool:
    """Prints and ordinary demos are not: only what would have waited, stopped or failed."""
    match piece.node:
        case ast.While() | ast.Raise():
            return True
        case ast.Import(names=[ast.alias(name=module)]) | ast.ImportFrom(module=str(module)):
            package = module.partition(".")[0]
            return package not in known_modules and not is_installed(package)
    return any(call.name in vocabulary.REMARKABLE for call in piece.scope.now.calls)

"""Decides which of several files holds the answers."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.i18n import translator
from grader.submission.answers import declared_as, definitions
from grader.submission.blanks import blank_of
from grader.submission.cell_answers import cells_of
from grader.submission.furniture import ends_a_question
from grader.submission.needs import Needs
from grader.submission.notes import listed
from grader.submission.parsing import Parsed
from grader.submission.program import Unreadable
from grader.submission.repairs import STUDENT_ID
from grader.submission.starters import is_starter
from grader.submission.workspace import Workspace

_ = translator(__file__)

# A folder's name or the end of a file's, so that old_town.ipynb is not taken for an old copy.
_SET_ASIDE = re.compile(
    r"(?i)(?<![a-z])(old|backups?|bak|ancien(ne)?|sauvegarde)[\W\d_]*(/|\.\w+$)|\.zip/"
)
_FOR_HANDING_IN = re.compile(
    r"(?i)(?<![a-z])(?<!test_)(hw|homework|devoir|assignment|solution|submission)"
)


class Choice(NamedTuple):
    """The file to grade. `borrowed` has the answers that it lacks, with the file that has each."""

    main: Parsed
    borrowed: dict[str, Parsed]
    passed_over: list[Parsed]
    of_other_assignments: Collection[Parsed] = ()


def own_answers(parsed: Parsed, workspace: Workspace) -> set[str]:
    """The answers written in this file, and not merely imported by it or handed out in it."""
    wanted = workspace.wanted
    written = [p for p in parsed.pieces if not isinstance(p.node, ast.Import | ast.ImportFrom)]
    written = [piece for piece in written if not piece.is_given or is_starter(piece, wanted)]
    return {name for name in wanted if definitions(written, name, wanted)}


def attempts_in(parsed: Parsed, workspace: Workspace) -> set[str]:
    """Adds those that only show where the student worked: one in cells, or with a syntax error."""
    broken = (error.names & workspace.wanted.keys() for error in parsed.broken)
    in_cells = {each.name for each in workspace.asked if each.cell and cells_of(parsed, each)}
    return own_answers(parsed, workspace).union(in_cells, parsed.begun, *broken)


def choose(workspace: Workspace) -> Choice:
    files = list(workspace.code.values())
    if len(files) == 1:
        return Choice(files[0], {}, [])
    answers = {parsed: own_answers(parsed, workspace) for parsed in files}
    attempts = {parsed: attempts_in(parsed, workspace) for parsed in files}
    if strangers := _of_other_assignments(attempts):
        attempts |= {parsed: set() for parsed in strangers}

    def set_aside(parsed: Parsed) -> int:
        file = parsed.document.file
        return len(_SET_ASIDE.findall(file)) + (file in workspace.written)

    def rank(parsed: Parsed) -> tuple[object, ...]:
        reach = set(attempts[parsed])
        if reach or parsed.document.is_notebook or _signs(parsed):
            reach.update(*(attempts[helper] for helper in workspace.helpers(parsed)))
        bound = {name for piece in parsed.pieces for name in piece.scope.now.binds}
        return (
            parsed in strangers,
            not reach,
            set_aside(parsed),
            -len(reach),
            -_signs(parsed),
            -len(parsed.pairs),
            not parsed.document.is_notebook,
            -len(bound & workspace.wanted.keys()),
            len(parsed.document.file),
            parsed.document.file,
        )

    main, *others = sorted(files, key=rank)
    helpers = workspace.helpers(main)
    holder = dict.fromkeys(attempts[main], main)
    passed_over = []
    for other in sorted(others, key=lambda parsed: parsed not in helpers):
        if other not in helpers and (shared := attempts[other] & holder.keys()):
            is_earlier = attempts[other] < holder.keys() or set_aside(other) > set_aside(main)
            is_earlier = is_earlier or _is_accessory(other, main, shared)
            if not is_earlier:
                _require_agreement(other, {name: holder[name] for name in shared}, workspace)
            if is_earlier or attempts[other] == shared:
                passed_over.append(other)
                continue
        holder = dict.fromkeys(attempts[other], other) | holder
    borrowed = {
        name: parsed
        for name, parsed in sorted(holder.items())
        if parsed is not main and name in answers[parsed]
    }
    return Choice(main, borrowed, passed_over, strangers)


def _of_other_assignments(attempts: dict[Parsed, set[str]]) -> set[Parsed]:
    """The notebooks that lie beside a copy of the blank one, and may well use the same names."""
    most = max(len(parsed.pairs) for parsed in attempts)
    copies = [parsed for parsed in attempts if 2 * len(parsed.pairs) > most]
    if not any(2 * len(each.pairs) >= len(blank_of(each.blank).cells) for each in copies):
        return set()
    is_begun = any(attempts[parsed] for parsed in copies)
    return {
        parsed
        for parsed in attempts
        for cells in [parsed.document.cells]
        if parsed.document.is_notebook and parsed not in copies
        if not parsed.pairs or 2 * len(parsed.pairs) < len(blank_of(parsed.blank).cells)
        if is_begun or any(cell.tags.role or ends_a_question(cell) for cell in cells)
    }


def _signs(parsed: Parsed) -> int:
    """Scores how plainly a file was meant for handing in: 2 for an id, 1 for its name."""
    is_named_so = _FOR_HANDING_IN.search(PurePosixPath(parsed.document.file).stem)
    return 2 if declared_as(STUDENT_ID, [parsed]) else bool(is_named_so)


def _is_accessory(other: Parsed, main: Parsed, answers: set[str]) -> bool:
    """Whether it merely lies beside the work, as a lecture's example may."""
    own, theirs = (PurePosixPath(parsed.document.file).stem for parsed in (other, main))
    signs = max(_signs(other), own in answers)
    if signs or _signs(main):
        return signs < _signs(main)
    return main.document.is_notebook and not other.document.is_notebook and own != theirs


def _require_agreement(other: Parsed, holders: dict[str, Parsed], workspace: Workspace) -> None:
    for name, holder in sorted(holders.items()):
        in_cells = [each for each in workspace.asked if each.name == name and each.cell]
        first, second = (
            (
                [piece.shape for piece in parsed.pieces if piece in needed],
                [cell.source.split() for each in in_cells for cell in cells_of(parsed, each)],
            )
            for parsed in (holder, other)
            for needed in [Needs(parsed.pieces, holders).of([name])]
        )
        if first != second:
            raise Unreadable(
                _(
                    "Several files hold different answers for {name} ({files}), and nothing shows "
                    "which one you meant. Hand in only the one to be graded.",
                    name=name,
                    files=listed(parsed.document.file for parsed in (holder, other)),
                )
            )

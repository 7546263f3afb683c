"""Reads one exercise's answers where the blank notebook checks them, and not at the file's end."""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.i18n import translator
from grader.submission import answers
from grader.submission.blanks import blank_of
from grader.submission.needs import Needs
from grader.submission.parsing import Parsed, Piece, Section
from grader.submission.program import Part, Statement, Submission, Wanted
from grader.submission.starters import is_starter
from grader.submission.syntax_errors import syntax_errors
from grader.submission.visible_tests import without_tests

_ = translator(__file__)

_IMPORTS = (ast.Import, ast.ImportFrom)


class Cut:
    """The graded file as one exercise sees it.

    `own` are the statements that the whole program runs from that file, and `others` those of the
    files that it uses. `statements` has each of them as the sandbox takes it.
    """

    def __init__(
        self,
        main: Parsed,
        own: Sequence[Piece],
        others: Sequence[Piece],
        statements: Mapping[Piece, Statement],
        asked: Sequence[Wanted],
    ) -> None:
        self._main, self._others, self._statements = main, others, statements
        self._exercise, self._blank = asked[0].exercise, blank_of(asked[0].blank)
        self._wanted = {each.name: each for each in asked if not each.is_prose}
        place = self._place_among(own, main.places[self._exercise])
        above = without_tests([piece for piece in own if piece.order < place])
        self._below = [piece for piece in own if piece.order >= place]
        self._pieces = above + self._suppliers(above)
        self._place = place

    def part(self, whole: Submission) -> Part:
        wanted, file = self._wanted, whole.file
        pieces = [*self._pieces, *self._others]
        needs = Needs(pieces, wanted)
        needed = {name: needs.of([name]) for name in wanted}
        view = self._as_parsed(self._main.pieces)
        errors = [each for each in syntax_errors(view, needed, wanted) if each.names]
        errors += [each for each in whole.syntax_errors if each.file != file]
        absent = {
            name: whole.absent[name]
            if name in whole.absent
            and not any(name in p.scope.now.binds for p in self._main.pieces)
            else answers.why_absent([view], name, wanted)
            for name in wanted
            if not self._is_answered(name, whole)
        }
        unanswered = self._unanswered(absent)
        relied_on = {piece for name in wanted for piece in needed[name] if isinstance(piece, Piece)}
        if unanswered and all(p.is_given or p.is_test or p in self._others for p in relied_on):
            absent, unanswered = absent | unanswered, {}
        present = [name for name in wanted if name not in absent]
        written = self._as_parsed(
            [p for p in self._main.pieces if not p.is_given or is_starter(p, wanted)]
        )
        ran = [piece for piece in written.pieces if piece in self._statements]
        submission = replace(
            whole,
            program=replace(whole.program, statements=self._statements_of(self._pieces)),
            absent={n: why for n, why in whole.absent.items() if n not in wanted} | absent,
            remarks={
                n: (*answers.remarks_on(written, wanted[n], wanted, errors),) for n in present
            },
            redefinitions={n: (*answers.redefinitions(ran, n, wanted, file),) for n in present},
            relies_on=whole.relies_on
            | {n: frozenset(self._statements_of([*relied_on & needed[n]])) for n in wanted},
            syntax_errors=tuple(errors),
        )
        below = sorted(set(self._below) - set(self._pieces), key=lambda piece: piece.order)
        own_below = [
            p for p in below if not p.is_given and not p.is_test and not self._is_anothers(p)
        ]
        return Part(submission, self._place, self._statements_of(own_below), unanswered)

    def _statements_of(self, pieces: Sequence[Piece]) -> tuple[Statement, ...]:
        return tuple(map(self._statements.__getitem__, pieces))

    def _is_claimed(self, name: str, section: Section) -> bool:
        """Whether another exercise, in whose section this name is set, has its own use for it."""
        if section.exercise in ("", self._exercise):
            return False
        answer = self._wanted.get(name)
        is_ours = answer and answer.is_code and name in self._blank.sections[self._exercise].binds
        return name in section.binds or (name in section.words and not is_ours)

    def _is_anothers(self, piece: Piece) -> bool:
        now = piece.scope.now
        return any(self._is_claimed(name, piece.section) for name in now.binds | now.stores)

    def _place_among(self, own: Sequence[Piece], checks: Sequence[int]) -> int:
        """The first check, unless the answer is below it, or is given again for a later one."""
        written = [p for p in own if not p.is_given and not self._is_anothers(p)]
        changed = [p.order for n in self._wanted for p in written if self._sets(p, n)]
        place = checks[0]
        for check in checks[1:]:
            place = check if any(place <= order < check for order in changed) else place
        above = [piece for piece in own if piece.order < place]
        below = [piece for piece in written if piece.order >= place]
        for name in self._wanted:
            if not self._definitions(above, name):
                late = answers.definitions(below, name, self._wanted)
                place = max([place, *(piece.order + 1 for piece in late)])
        return place

    def _sets(self, piece: Piece, name: str) -> bool:
        now = piece.scope.now
        return not piece.is_test and name in now.binds | now.stores | now.alters

    def _suppliers(self, above: Sequence[Piece]) -> list[Piece]:
        """The statements below that define what those above use and lack, as a helper may."""
        bound = {name for piece in above for name in piece.scope.now.binds}
        lacking = {n for p in above for n in p.scope.now.reads | p.scope.later.reads} - bound
        free = [
            piece
            for piece in self._below
            for changed in [piece.scope.now.binds | piece.scope.now.stores]
            if changed.isdisjoint(bound | self._wanted.keys()) or isinstance(piece.node, _IMPORTS)
        ]
        needed = Needs(free, ()).of(lacking) if lacking else set()
        return [
            piece
            for piece in free
            if piece in needed and (piece.scope.now.fills - {""}).isdisjoint(bound)
        ]

    def _definitions(self, pieces: Sequence[Piece], name: str) -> list[Piece]:
        """Those that no starter erases."""
        starters = (p for p in pieces if name in p.scope.now.binds and is_starter(p, self._wanted))
        start = max((piece.order for piece in starters), default=-1)
        return [
            piece
            for piece in answers.definitions(pieces, name, self._wanted)
            if not 0 <= piece.order < start or name in piece.scope.later.binds
        ]

    def _is_answered(self, name: str, whole: Submission) -> bool:
        binders = [piece for piece in self._pieces if name in piece.scope.now.binds]
        if not any(name in piece.scope.now.binds for piece in self._main.pieces):
            return name not in whole.absent
        if self._definitions([*self._pieces, *self._others], name):
            return True
        # `None` may be right, and a list may be filled in ways that the text does not show.
        value = getattr(binders[-1].node, "value", None) if binders else None
        is_plain_gap = isinstance(value, ast.Constant) and value.value is ...
        is_open = self._is_begun() or not self._blank.has_gap(self._exercise)
        return bool(value) and not is_plain_gap and is_open

    def _is_begun(self) -> bool:
        main = self._main
        sections = [p.section for p in main.pieces if not p.is_given and not p.is_test]
        sections += [main.sections[error.place.cell] for error in main.broken]
        return self._exercise in main.begun.union(each.exercise for each in sections)

    def _unanswered(self, absent: Mapping[str, str]) -> dict[str, str]:
        """A reason for each name, if the student wrote nothing for this exercise."""
        is_known = self._main.pairs or any(cell.tags.run for cell in self._main.document.cells)
        if not is_known or not self._blank.has_gap(self._exercise) or self._is_begun():
            return {}
        for name in self._wanted:
            for piece in self._definitions([*self._pieces, *self._others], name):
                if not piece.is_given and not self._is_claimed(name, piece.section):
                    return {}
        return {
            name: _(
                "{name} has no answer: this question's code is as it was handed out.", name=name
            )
            for name in self._wanted
            if name not in absent
        }

    def _as_parsed(self, pieces: Sequence[Piece]) -> Parsed:
        """The file with those of these statements that may be meant for this exercise."""
        main = self._main

        def is_meant(section: Section, names: frozenset[str] | set[str]) -> bool:
            return not any(self._is_claimed(name, section) for name in names & self._wanted.keys())

        last = self._pieces[-1].order if self._pieces else -1
        return replace(
            main,
            pieces=[
                piece
                for piece in pieces
                if piece.order <= max(last, self._place - 1) and not piece.is_test
                if is_meant(piece.section, piece.scope.now.binds)
            ],
            broken=[e for e in main.broken if is_meant(main.sections[e.place.cell], e.names)],
        )

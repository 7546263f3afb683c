"""Compares a class with itself, the references and earlier classes, and adds up the evidence."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timezone
from itertools import accumulate

from grader.classroom.gradebook import ClassBook
from grader.course import Course
from grader.report.text import shortened
from grader.result import Result
from grader.similarity.bugs import Bugs
from grader.similarity.clusters import clusters_of, listing_of, with_group
from grader.similarity.code import CodeIndex, Cores, Document, Fingerprints, Lines
from grader.similarity.handout import Handout, handout_of
from grader.similarity.personal import Personal
from grader.similarity.prose import Prose
from grader.similarity.records import (
    STANDS_OUT,
    Earlier,
    Finding,
    Kind,
    Observation,
    Reason,
    Span,
    Work,
)
from grader.similarity.references import references_of, widely_copied
from grader.similarity.values import sheets_of
from grader.similarity.works import Reader, recognise_returning

# A passage that earns less is about as alike as two textbook answers.
_TELLING = 1.2
# Students who share so many long passages are a cluster, however many they are.
_WHOLE_WORK = 3
_DEFINITION = re.compile(r"(?m)^(?:async +)?(?:def|class) +(\w+)|^\w")


class Comparison:
    """It only reads the gradebooks, and needs none of them once it is made.

    `findings` come likeliest first. `notes` say what could not be done. The code of a large
    class is compared in other `processes`, which leaves this one free to answer requests.
    """

    def __init__(
        self,
        book: ClassBook,
        open_course: Callable[[], Course],
        earlier: Sequence[Earlier] = (),
        *,
        with_references: bool = True,
        processes: int = os.cpu_count() or 1,
    ) -> None:
        self.outline = book.settings.outline
        self.made = book.settings.policy.local_time(datetime.now(timezone.utc))
        handout = handout_of(book, open_course)
        self.notes = handout.notes
        with Cores(processes) as cores:
            self._compare(book, handout, earlier, with_references, Fingerprints(cores))

    def _compare(
        self,
        book: ClassBook,
        handout: Handout,
        earlier: Sequence[Earlier],
        with_references: bool,
        prints: Fingerprints,
    ) -> None:
        reader = Reader(handout, prints.expect)
        self.works = reader.works_of(book)
        self.unread, self.cut = list(reader.unread), reader.cut
        books = dict.fromkeys(self.works, book)
        self.earlier: list[tuple[str, int]] = []
        for number, (name, other) in enumerate(earlier, 1):
            theirs = reader.works_of(other, f"e{number}-", name)
            recognise_returning(self.works, theirs)
            books |= dict.fromkeys(theirs, other)
            self.earlier.append((name, sum(len(work.students) for work in theirs)))
            self._note_other_assignment(name, other)
        self.references = references_of(handout, reader) if with_references else []
        students, everything = list(books), [*books, *self.references]
        self.by_id = {work.id: work for work in everything}
        self._order = {work: number for number, work in enumerate(everything)}

        def result_of(work: Work) -> Result | None:
            return books[work].results.find(work.attempt.id) if work.attempt else None

        titles = self.outline.titles
        sheets = sheets_of(students, handout, titles)
        personal = Personal(students, sheets)
        self._signals: dict[Kind, Prose | Bugs | Personal] = {
            "prose": Prose(everything, (cell.source for cell in handout.cells), handout.is_whole),
            "bugs": Bugs(students, sheets, titles, result_of),
            "personal": personal,
        }
        self._code = CodeIndex(
            map(_document, self.works),
            starter=[cell.source for cell in handout.cells if cell.is_code],
            others=map(_document, [*self.references, *students[len(self.works) :]]),
            prints=prints,
        )
        self._found: dict[tuple[Work, Work], Finding] = {}
        self.findings = self._ranked()
        self.standing_out = [each for each in self.findings if each.stands_out]
        self.clusters = clusters_of(self.standing_out, lambda *two: self.finding(*two).stands_out)
        self.observations = [
            *widely_copied(self.works, self.references, handout),
            *personal.observations,
        ]
        self._add_sources()
        self.listing = listing_of(self.findings, self.clusters)
        if self.cut:
            names = shortened("; ".join(work.name for work in self.cut), 500)
            self.notes.append(f"Work that is too long was compared only in part: {names}.")

    @property
    def students(self) -> int:
        return sum(len(work.students) for work in self.works)

    def finding(self, one: Work, other: Work, weight: float | None = None) -> Finding:
        """`weight` is that of their code, where it is known already."""
        first, second = sorted((one, other), key=self._order.__getitem__)
        if (first, second) not in self._found:
            weight = self._code.weight(first.id, second.id) if weight is None else weight
            points: dict[Kind, float] = {"code": self._code_points(weight)}
            points |= {kind: each.points(first, second) for kind, each in self._signals.items()}
            rounded = {kind: round(each, 1) for kind, each in points.items() if each >= 0.05}
            self._found[first, second] = Finding(first, second, rounded)
        return self._found[first, second]

    def reasons(self, finding: Finding) -> list[Reason]:
        """The weightiest first."""
        first, second = finding.first, finding.second
        found = [each for own in self._signals.values() for each in own.reasons(first, second)]
        for match in self._code.matches(first.id, second.id):
            ours, theirs = tuple(_spans(first, match.first)), tuple(_spans(second, match.second))
            lines = sum(each.end - each.start + 1 for each in match.first)
            points = self._code_points(match.weight)
            text = f"{lines} line{'s are' if lines != 1 else ' is'} alike, " if lines else "Alike "
            text += "in ways that are rare." if points >= _TELLING else "much as in other work."
            if match.words:
                words = ", ".join(f"“{shortened(word, 60)}”" for word in match.words[:8])
                text += f" Both have {words}, which few others do."
            names = dict.fromkeys([_defined_at(first, ours), _defined_at(second, theirs)])
            title = " and ".join(filter(None, names))
            title = f"Similar code in {title}" if title else "Similar code"
            found.append(Reason("code", points, title, text, ours, theirs))
        return sorted(found, key=lambda each: -each.points)

    def _add_sources(self) -> None:
        """Code that many have makes no pair stand out, so they are named together."""
        named = [set(each.works) for each in self.observations]
        for holders, examples in self._code.sources():
            works = [self.by_id[each] for each in holders]
            if len(examples) >= _WHOLE_WORK:
                self.clusters = with_group(self.clusters, works)
            elif not any(2 * len(each.intersection(works)) > len(works) for each in named):
                places = ((self.by_id[each], lines) for each, lines in examples)
                names = [_defined_at(work, list(_spans(work, lines))) for work, lines in places]
                text = (
                    f"Work that has the same {' and '.join(filter(None, names)) or 'code'}, step "
                    "for step. It may come from a lecture, a book or a website. What many share "
                    "adds little to a pair’s score."
                )
                self.observations.append(Observation(text, works))

    def _code_points(self, weight: float) -> float:
        return STANDS_OUT * weight / self._code.notable

    def _ranked(self) -> list[Finding]:
        for pair in self._code.rank():
            first, second = self.by_id[pair.first], self.by_id[pair.second]
            if first.may_pair_with(second):
                self.finding(first, second, pair.weight)
        for signal in self._signals.values():
            for first, second in signal.candidates():
                if first.may_pair_with(second):
                    self.finding(first, second)
        return sorted(
            (each for each in self._found.values() if each.score),
            key=lambda each: (-each.score, self._order[each.first], self._order[each.second]),
        )

    def _note_other_assignment(self, name: str, other: ClassBook) -> None:
        ours, theirs = self.outline, other.settings.outline
        if {part.id for part in ours.exercises}.isdisjoint(part.id for part in theirs.exercises):
            self.notes.append(
                f"{name} is a class of {theirs.title}, which has no exercise in common with this "
                "assignment. Only its code, prose and ids were compared."
            )


def _document(work: Work) -> Document:
    return Document(work.id, work.code, min(work.people))


def _spans(work: Work, places: Sequence[Lines]) -> Iterator[Span]:
    starts: dict[int, list[int]] = {}
    for piece, first, last in places:
        if piece not in starts:
            lines = work.pieces[piece].source.split("\n")
            starts[piece] = [0, *accumulate(len(line) + 1 for line in lines)]
        own = starts[piece]
        if first < len(own):
            yield Span(piece, own[first - 1], own[min(last, len(own) - 1)] - 1)


def _defined_at(work: Work, spans: Sequence[Span]) -> str:
    """The function or class in which the first of these lines stands."""
    if not spans:
        return ""
    source, start = work.pieces[spans[0].piece].source, spans[0].start
    above = [found[1] for found in _DEFINITION.finditer(source) if found.start() <= start]
    return shortened(above[-1] or "", 60) if above else ""

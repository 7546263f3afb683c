"""Every document as numbered traits, and how many have each trait."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from grader.similarity.code.fingerprints import Fingerprints, fingerprint
from grader.similarity.code.records import Document

MOST_CHARACTERS = 200_000
_Passages = list[list[tuple[int, list[Sequence[int]], int]]]
_Packed = tuple[int, list[int], _Passages]


class Traits(NamedTuple):
    """The numbers of a passage's traits, by kind, and where the passage is in its piece.

    The last trait of a structure stands for the whole of it.
    """

    structure: tuple[int, ...]
    form: tuple[int, ...]
    wording: tuple[int, ...]
    place: int

    @property
    def kinds(self) -> tuple[tuple[int, ...], ...]:
        return self.structure, self.form, self.wording


class Corpus:
    """`holders` counts the authors who have each trait. The starter's traits get no number."""

    def __init__(
        self, documents: Sequence[Document], starter: Iterable[str], prints: Fingerprints
    ) -> None:
        pieces: dict[str, list[Traits]] = {each: [] for each in starter}
        given = (kind for piece in pieces for passage in prints.take(piece) for kind in passage)
        # Numbers go by first appearance, and 0 stands for none.
        unused = count(1)
        self._numbers = defaultdict(unused.__next__, dict.fromkeys(chain.from_iterable(given), 0))
        self.documents = documents
        self.passages = [list(self._read(each, pieces, prints)) for each in documents]
        by_author: dict[str | int, list[Traits]] = defaultdict(list)
        for number, document in enumerate(documents):
            by_author[document.author or number] += (each for _, each in self.passages[number])
        counts: Counter[int] = Counter()
        for written in by_author.values():
            counts.update(set(chain.from_iterable(kind for each in written for kind in each.kinds)))
        self.size = len(by_author)
        self.holders = [counts[number] for number in range(next(unused))]

    def __getstate__(self) -> _Packed:
        """A process that only weighs needs neither the texts nor their fingerprints."""
        packed: _Passages = [
            [(piece, [array("I", kind) for kind in each.kinds], each.place) for piece, each in own]
            for own in self.passages
        ]
        return self.size, self.holders, packed

    def __setstate__(self, state: _Packed) -> None:
        self.size, self.holders, packed = state
        # One object for each number, as in the original, takes a fifth of the memory.
        number = list(range(len(self.holders))).__getitem__

        def traits(kinds: list[Sequence[int]], place: int) -> Traits:
            structure, form, wording = (tuple(map(number, kind)) for kind in kinds)
            return Traits(structure, form, wording, place)

        self.passages = [[(n, traits(kinds, at)) for n, kinds, at in own] for own in packed]

    def may_pair(self, one: int, other: int) -> bool:
        author = self.documents[one].author
        return not author or author != self.documents[other].author

    def number_of(self, trait: object) -> int | None:
        return self._numbers.get(fingerprint(trait)) or None

    def _read(
        self, document: Document, known: dict[str, list[Traits]], prints: Fingerprints
    ) -> Iterator[tuple[int, Traits]]:
        """Each passage, with the index of its piece."""
        for index, piece in pieces_read(document):
            if piece not in known:
                known[piece] = [
                    Traits(self._with_whole(steps), self._numbered(form), self._numbered(words), n)
                    for n, (steps, form, words) in enumerate(prints.take(piece))
                ]
            yield from ((index, each) for each in known[piece] if any(each.kinds))

    def _with_whole(self, prints: Sequence[int]) -> tuple[int, ...]:
        parts = self._numbered(prints)
        return parts and (*parts, self._numbers[hash(frozenset(parts))])

    def _numbered(self, prints: Sequence[int]) -> tuple[int, ...]:
        return tuple(filter(None, map(self._numbers.__getitem__, prints)))


def pieces_read(document: Document) -> list[tuple[int, str]]:
    """As much as the limit allows, short pieces first, so that one of data displaces no answer."""
    left, kept = MOST_CHARACTERS, []
    for index, piece in sorted(enumerate(document.pieces), key=lambda each: len(each[1])):
        if text := piece[:left]:
            kept.append((index, text))
            left -= len(text)
    return sorted(kept)

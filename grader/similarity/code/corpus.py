"""Every document as numbered traits, and how many have each trait."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from grader.similarity.code.passages import Found, passages
from grader.similarity.code.records import Document

MOST_CHARACTERS = 200_000


class Traits(NamedTuple):
    """The numbers of a passage's traits, by kind, and where the passage is in its piece."""

    structure: tuple[int, ...]
    form: tuple[int, ...]
    wording: tuple[int, ...]
    place: int

    @property
    def kinds(self) -> tuple[tuple[int, ...], ...]:
        return self.structure, self.form, self.wording


class Corpus:
    """`holders` counts the authors who have each trait. The starter's traits get no number."""

    def __init__(self, documents: Sequence[Document], starter: Iterable[str]) -> None:
        starter = list(starter)
        self._given = {
            hash(trait)
            for passage in chain.from_iterable(map(passages, starter))
            for found in chain(*passage)
            for trait in found.traits
        }
        self._numbers: dict[int, int] = {}
        self._pieces: dict[str, list[Traits]] = {each: [] for each in starter}
        self.documents = documents
        self.passages = [list(self._read(each)) for each in documents]
        by_author: dict[str | int, list[Traits]] = defaultdict(list)
        for number, document in enumerate(documents):
            by_author[document.author or number] += (each for _, each in self.passages[number])
        counts: Counter[int] = Counter()
        for written in by_author.values():
            counts.update(set(chain.from_iterable(kind for each in written for kind in each.kinds)))
        self.size = len(by_author)
        self.holders = [counts[number] for number in range(len(self._numbers))]

    def number_of(self, trait: object) -> int | None:
        return self._numbers.get(hash(trait))

    def _read(self, document: Document) -> Iterator[tuple[int, Traits]]:
        """Each passage, with the index of its piece."""
        for index, piece in pieces_read(document):
            if piece not in self._pieces:
                self._pieces[piece] = [
                    Traits(
                        self._numbered(structure), self._numbered(form), self._numbered(words), n
                    )
                    for n, (structure, form, words) in enumerate(passages(piece))
                ]
            yield from ((index, each) for each in self._pieces[piece] if any(each.kinds))

    def _numbered(self, found: Sequence[Found]) -> tuple[int, ...]:
        # Numbers go by first appearance, so nothing depends on this process's hashes.
        numbers, given = self._numbers, self._given
        hashes = dict.fromkeys(map(hash, chain.from_iterable([each.traits for each in found])))
        return tuple([numbers.setdefault(key, len(numbers)) for key in hashes if key not in given])


def pieces_read(document: Document) -> list[tuple[int, str]]:
    """As much as the limit allows, short pieces first, so that one of data displaces no answer."""
    left, kept = MOST_CHARACTERS, []
    for index, piece in sorted(enumerate(document.pieces), key=lambda each: len(each[1])):
        if text := piece[:left]:
            kept.append((index, text))
            left -= len(text)
    return sorted(kept)

"""Finds again the lines and words behind a link. Only the pairs that are shown need this."""

from __future__ import annotations

from itertools import chain

from grader.similarity.code.corpus import Corpus, pieces_read
from grader.similarity.code.passages import Found, Passage, passages
from grader.similarity.code.records import Lines

_MOST_WORDS = 8
_RARE_SHARE = 0.02


class Marker:
    """One document, read again with its lines."""

    def __init__(self, corpus: Corpus, number: int) -> None:
        self._corpus, self._passages = corpus, corpus.passages[number]
        self._pieces = dict(pieces_read(corpus.documents[number]))
        self._read: dict[int, tuple[list[Passage], list[str]]] = {}

    def _passage(self, place: int) -> tuple[int, Passage, list[str]]:
        piece, traits = self._passages[place]
        if piece not in self._read:
            self._read[piece] = passages(self._pieces[piece]), self._pieces[piece].split("\n")
        found, text = self._read[piece]
        return piece, found[traits.place], text

    def lines(self, place: int, shared: set[int]) -> tuple[Lines, ...]:
        piece, (structure, form, wording), text = self._passage(place)

        def count(found: Found) -> int:
            return sum(self._corpus.number_of(each) in shared for each in found.traits)

        # The first trait of a step or line is the whole of it.
        alike = [f for f in chain(structure, form) if self._corpus.number_of(f.traits[0]) in shared]
        code = {each.start for each in form}
        alike += [f for f in wording if f.start not in code and 2 * count(f) > len(f.traits)]
        ranges: list[Lines] = []
        for start, end in sorted({(each.start, each.end) for each in alike}):
            if ranges and not any(map(str.strip, text[ranges[-1].end : start - 1])):
                ranges[-1] = ranges[-1]._replace(end=max(end, ranges[-1].end))
            else:
                ranges.append(Lines(piece, start, end))
        return tuple(ranges)

    def words(self, place: int, shared: set[int]) -> tuple[str, ...]:
        """The shared names and phrases that few others have, longest first."""
        corpus, words = self._corpus, [""]
        most = max(2, _RARE_SHARE * corpus.size)
        for found in self._passage(place)[1].wording:
            for trait in found.traits:
                number = corpus.number_of(trait)
                if isinstance(trait, str) and number in shared and corpus.holders[number] <= most:
                    opening, _space, last = trait.rpartition(" ")
                    if " " in opening and words[-1].endswith(opening):
                        words[-1] += f" {last}"
                    else:
                        words.append(trait)
        long = [each for each in dict.fromkeys(words) if len(each) > 2]
        return tuple(sorted(long, key=len, reverse=True)[:_MOST_WORDS])

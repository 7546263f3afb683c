"""Pairs the passages of two documents, and weighs the evidence that each pair is a copy."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from grader.similarity.code.corpus import Corpus, Traits

# Tuned on seeds below 100 of tests/benchmarks/copies. Each is for structure, form and wording.
_FOR_LIKENESS = (3.0, 1.0, 4.0)
_FOR_RARITY = (3.0, 2.5, 1.5)
_DOUBT = 4.0
# So much surprise is added to both what is shared and what is not: a few lines prove nothing.
_SLACK = 5.0
_LEAST_WEIGHT = 0.2
_MOST_RIVALS = 4


class Link(NamedTuple):
    """A passage of each document, by its place in `Corpus.passages`."""

    weight: float
    first: int
    second: int
    shared: set[int]


class Scales:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.totals = [
            [[self.surprise(kind) for kind in traits.kinds] for _piece, traits in document]
            for document in corpus.passages
        ]

    def surprise(self, traits: Iterable[int]) -> float:
        return sum(map(self.corpus.surprise.__getitem__, traits))

    def rarity(self, traits: Iterable[int]) -> float:
        return sum(map(self.corpus.rarity.__getitem__, traits))


class Comparer:
    """One document, made ready to be compared with several others."""

    def __init__(self, scales: Scales, number: int) -> None:
        self._scales, self._totals = scales, scales.totals[number]
        own = [traits for _piece, traits in scales.corpus.passages[number]]
        self._sets = [[set(kind) for kind in each.kinds] for each in own]
        self._places: dict[int, list[int]] = {}
        for place, each in enumerate(own):
            for trait in _telling(each):
                if len(places := self._places.setdefault(trait, [])) < _MOST_RIVALS:
                    places.append(place)

    def links(self, other: int) -> list[Link]:
        """A passage is in one link at most, and a trait that several share counts once."""
        links, counted = [], set[int]()
        taken: set[tuple[bool, int]] = set()
        for link in sorted(self._possible(other), key=lambda each: -each.weight):
            ends = {(True, link.first), (False, link.second)}
            if taken.isdisjoint(ends):
                taken |= ends
                new = self._scales.surprise(link.shared - counted)
                weight = link.weight * new / self._scales.surprise(link.shared)
                if weight >= _LEAST_WEIGHT:
                    links.append(link._replace(weight=weight))
                    counted |= link.shared
        return links

    def _possible(self, other: int) -> Iterator[Link]:
        scales = self._scales
        for second, (_piece, theirs) in enumerate(scales.corpus.passages[other]):
            places = filter(None, map(self._places.get, _telling(theirs)))
            if not (votes := Counter(chain.from_iterable(places))):
                continue
            most = max(votes.values())
            for first in [each for each in votes if votes[each] >= 0.9 * most][:_MOST_RIVALS]:
                shared = list(map(set.intersection, self._sets[first], theirs.kinds))
                totals = map(sum, zip(self._totals[first], scales.totals[other][second]))
                if (weight := self._weight(shared, totals)) >= _LEAST_WEIGHT:
                    yield Link(weight, first, second, set().union(*shared))

    def _weight(self, shared: list[set[int]], totals: Iterable[float]) -> float:
        odds = -_DOUBT
        for kind, (traits, total) in enumerate(zip(shared, totals)):
            same = self._scales.surprise(traits)
            likeness = math.log((same + _SLACK) / (total - 2 * same + _SLACK))
            # A copier changes form and wording at will, so only their likeness says anything.
            odds += _FOR_LIKENESS[kind] * (max(likeness, 0) if kind else likeness)
            # Traits overlap, so ten rare ones are not ten coincidences.
            odds += _FOR_RARITY[kind] * math.sqrt(self._scales.rarity(traits))
        # An exercise that was not copied says nothing against the copying of another.
        return max(odds, 0) + math.log1p(math.exp(-abs(odds)))


def _telling(traits: Traits) -> tuple[int, ...]:
    """What a passage is recognised by. Comments and broken code have no structure."""
    return traits.structure or traits.form + traits.wording

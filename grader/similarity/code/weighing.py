"""Pairs the passages of two documents, and weighs the evidence that each pair is a copy."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from grader.similarity.code.corpus import Corpus, Traits

# Fitted on classes that the docs do not report. Each is for structure, form and wording.
_FOR_LIKENESS = (3.1, 1.5, 5.0)
_FOR_RARITY = (2.2, 4.2, 1.5)
_FOR_SAME_STRUCTURE = 3.4
_DOUBT = 4.2
# Padding adds to one side only, so what the fuller side has besides counts little, but in wording.
_FULLER_SIDE = (0.2, 0.2, 1.0)
# Likeness counts half when this many more have the same: a few, and a share of the class.
_FEW, _SHARE = 3, 0.12
# So much surprise is added to both what is shared and what is not: a few lines prove nothing.
_SLACK, _WHOLE_SLACK = 10.0, 50.0
_FOR_WHOLE, _USUAL_WHOLE, _MANY_PASSAGES = 10.0, 0.25, 3
# Even a trait that all of a tiny class share may be rare among students at large.
_UNSEEN_AUTHORS = 10
# In a class smaller than this, two authors often share a trait by chance alone.
_LARGE_CLASS = 300
_LEAST_WEIGHT = 0.2
_MOST_RIVALS = 4
_WORDING = 2


class Link(NamedTuple):
    """A passage of each document, by its place in `Corpus.passages`."""

    weight: float
    first: int
    second: int
    shared: set[int]
    surprise: float


class Scales:
    """What each trait weighs. Those of a `ring` count its members as if they were one pair."""

    def __init__(self, corpus: Corpus, ring: Sequence[int] = ()) -> None:
        self.corpus = corpus
        self._totals: dict[int, list[list[float]]] = {}
        self._structures: dict[int, tuple[tuple[int, ...], float]] = {}
        size = corpus.size + _UNSEEN_AUTHORS
        trust = math.pow(min(corpus.size / _LARGE_CLASS, 1), 0.7)
        others = [max(holders - 1, 1) for holders in range(corpus.size + 1)]
        surprises = [math.log(size / count) for count in others]
        rarities = [trust / (count * count) for count in others]
        inside = Counter(chain.from_iterable(map(self._traits_of, ring)))
        holders = {
            each: max(corpus.holders[each] - max(count - 2, 0), 1) for each, count in inside.items()
        }

        def by_trait(by_holders: list[float]) -> Callable[[int], float]:
            if ring:
                return {each: by_holders[count] for each, count in holders.items()}.__getitem__
            return list(map(by_holders.__getitem__, corpus.holders)).__getitem__

        self._surprise, self._rarity = by_trait(surprises), by_trait(rarities)
        many = _FEW + _SHARE * corpus.size
        self.discount = by_trait([1 / (1 + ((count - 1) / many) ** 2) for count in others])

    def _traits_of(self, number: int) -> set[int]:
        kinds = (kind for _piece, each in self.corpus.passages[number] for kind in each.kinds)
        return set(chain.from_iterable(kinds))

    def totals(self, number: int) -> list[list[float]]:
        """The surprise of each of a document's passages, by kind."""
        if number not in self._totals:
            own = self.corpus.passages[number]
            self._totals[number] = [list(map(self.surprise, each.kinds)) for _piece, each in own]
        return self._totals[number]

    def structure(self, number: int) -> tuple[tuple[int, ...], float]:
        """The traits of a whole document's structure, and their surprise."""
        if number not in self._structures:
            own = (each.structure for _piece, each in self.corpus.passages[number])
            traits = tuple(set(chain.from_iterable(own)))
            self._structures[number] = traits, self.surprise(traits)
        return self._structures[number]

    def surprise(self, traits: Iterable[int]) -> float:
        return sum(map(self._surprise, traits))

    def rarity(self, traits: Iterable[int]) -> float:
        return sum(map(self._rarity, traits))


class Comparer:
    """One document, made ready to be compared with several others."""

    def __init__(self, scales: Scales, number: int) -> None:
        self._scales, self._totals = scales, scales.totals(number)
        self._own = own = [traits for _piece, traits in scales.corpus.passages[number]]
        self._sets = [[set(kind) for kind in each.kinds] for each in own]
        structure, total = scales.structure(number)
        self._whole = set(structure), total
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
                again = self._scales.surprise(link.shared & counted)
                weight = link.weight * (1 - again / link.surprise)
                if weight >= _LEAST_WEIGHT:
                    links.append(link._replace(weight=weight))
                    counted |= link.shared
        # Many passages that are each a little alike prove more than the sum of their weights.
        if len(links) > 1:
            breadth = min((len(links) - 1) / (_MANY_PASSAGES - 1), 1)
            more = _FOR_WHOLE * breadth * max(self.likeness(other) - _USUAL_WHOLE, 0) / len(links)
            return [each._replace(weight=each.weight + more) for each in links]
        return links

    def likeness(self, other: int) -> float:
        """Of the two documents' whole structures: above 0 if they share more than they do not."""
        (own, own_total), (theirs, their_total) = self._whole, self._scales.structure(other)
        same = self._scales.surprise(own.intersection(theirs))
        return _likeness(same, own_total + their_total - 2 * same, _WHOLE_SLACK)

    def _possible(self, other: int) -> Iterator[Link]:
        scales, their_totals = self._scales, self._scales.totals(other)
        for second, (_piece, theirs) in enumerate(scales.corpus.passages[other]):
            places = filter(None, map(self._places.get, _telling(theirs)))
            if not (votes := Counter(chain.from_iterable(places))):
                continue
            enough, kinds = 0.9 * max(votes.values()), theirs.kinds
            for first in [each for each, count in votes.items() if count >= enough][:_MOST_RIVALS]:
                shared = list(map(set.intersection, self._sets[first], kinds))
                alike = list(map(scales.surprise, shared))
                wholes = self._own[first].structure[-1:] + theirs.structure[-1:]
                totals = zip(self._totals[first], their_totals[second])
                if (weight := self._weight(shared, alike, totals, wholes)) >= _LEAST_WEIGHT:
                    yield Link(weight, first, second, set().union(*shared), sum(alike))

    def _weight(
        self,
        shared: list[set[int]],
        alike: list[float],
        totals: Iterable[tuple[float, float]],
        wholes: tuple[int, ...],
    ) -> float:
        """`wholes` are the traits that stand for each side's structure, where it has one."""
        scales, odds = self._scales, -_DOUBT
        if wholes and wholes[0] in shared[0]:
            odds += _FOR_SAME_STRUCTURE * math.sqrt(scales.rarity(wholes[:1]))
        for kind, (traits, same, (one, other)) in enumerate(zip(shared, alike, totals)):
            apart = 2 * (min(one, other) - same) + _FULLER_SIDE[kind] * abs(one - other)
            likeness = _likeness(same, apart, _SLACK)
            if likeness > 0:
                # The lecture's code is alike in everyone's work.
                if wholes and kind != _WORDING:
                    likeness *= min(map(scales.discount, wholes))
                else:
                    likeness *= max(map(scales.discount, traits))
            # A copier changes form and wording at will, so only their likeness says anything.
            if likeness > 0 or not kind:
                odds += _FOR_LIKENESS[kind] * likeness
            # Traits overlap, so ten rare ones are not ten coincidences.
            odds += _FOR_RARITY[kind] * math.sqrt(scales.rarity(traits))
        # An exercise that was not copied says nothing against the copying of another.
        return max(odds, 0) + math.log1p(math.exp(-abs(odds)))


def _likeness(same: float, apart: float, slack: float) -> float:
    return math.log((same + slack) / (apart + slack))


def _telling(traits: Traits) -> tuple[int, ...]:
    """What a passage is recognised by. Comments and broken code have no structure."""
    return traits.structure or traits.form + traits.wording

"""Ranks the pairs of a class, and says where one pair is alike."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from grader.similarity.code.candidates import Candidates
from grader.similarity.code.corpus import Corpus
from grader.similarity.code.marking import Marker
from grader.similarity.code.records import Document, Match, Pair
from grader.similarity.code.weighing import Comparer, Link, Scales

# In the benchmark, an honest pair seldom weighs this much, in a class of any size.
NOTABLE = 25.0
_TIMES_THE_USUAL = 2.5
_ENOUGH_TO_JUDGE = 30
_LARGEST_RING = 12


class CodeIndex:
    """`starter` is the code that all were given. `others` are compared with the class only."""

    def __init__(
        self,
        documents: Iterable[Document],
        *,
        starter: Iterable[str] = (),
        others: Iterable[Document] = (),
    ) -> None:
        everyone = list(others)
        self._others = len(everyone)
        everyone += sorted(documents, key=lambda each: each.id)
        self._numbers = {each.id: number for number, each in enumerate(everyone)}
        if len(self._numbers) < len(everyone):
            raise ValueError("Two documents have the same id.")
        self._corpus = Corpus(everyone, starter)
        self._scales = Scales(self._corpus)

    def rank(self) -> list[Pair]:
        """The likeliest pairs, best first. There are a few for each student."""
        pairs = []
        for (later, earlier), weight in self._weights.items():
            ends = (later, earlier) if earlier < self._others else (earlier, later)
            first, second = (self._corpus.documents[each].id for each in ends)
            pairs += [Pair(first, second, weight)] if weight else []
        return sorted(pairs, key=lambda each: (-each.weight, each))

    @cached_property
    def notable(self) -> float:
        """The weight from which a pair stands out. It rises where honest work is much alike."""
        best = dict.fromkeys(range(self._others, len(self._corpus.documents)), 0.0)
        if len(best) < _ENOUGH_TO_JUDGE:
            return NOTABLE
        for pair, weight in self._weights.items():
            best.update({each: weight for each in pair if weight > best.get(each, weight)})
        # The lower quartile is an honest student's even if most of the class copied.
        return max(NOTABLE, _TIMES_THE_USUAL * sorted(best.values())[len(best) // 4])

    def weight(self, first: str, second: str) -> float:
        return _total(self._links(self._numbers[first], self._numbers[second]))

    def matches(self, first: str, second: str) -> list[Match]:
        one, other = self._numbers[first], self._numbers[second]
        left, right = Marker(self._corpus, one), Marker(self._corpus, other)
        return [
            Match(
                left.lines(each.first, each.shared),
                right.lines(each.second, each.shared),
                each.weight,
                left.words(each.first, each.shared),
            )
            for each in self._links(one, other)
        ]

    def _links(self, one: int, other: int) -> list[Link]:
        """Always weighed from the same side, so that the order of a pair changes nothing."""
        if self._have_one_author(one, other):
            return []
        links = Comparer(self._scales, max(one, other)).links(min(one, other))
        if one > other:
            return links
        return [each._replace(first=each.second, second=each.first) for each in links]

    @cached_property
    def _weights(self) -> dict[tuple[int, int], float]:
        """By the two documents' numbers, the later first."""
        candidates = Candidates(self._corpus, self._others)
        weights: dict[tuple[int, int], float] = {}
        self._weigh(
            weights,
            (
                (number, other)
                for number in range(self._others, len(self._corpus.documents))
                for other in candidates.of(number)
            ),
        )
        self._weigh(weights, self._within_rings(weights))
        return weights

    def _weigh(
        self, weights: dict[tuple[int, int], float], pairs: Iterable[tuple[int, int]]
    ) -> None:
        wanted = sorted({(max(each), min(each)) for each in pairs} - weights.keys())
        for later, group in groupby(wanted, key=itemgetter(0)):
            comparer = Comparer(self._scales, later)
            for _later, earlier in group:
                if later >= self._others and not self._have_one_author(later, earlier):
                    weights[later, earlier] = _total(comparer.links(earlier))

    def _within_rings(self, weights: dict[tuple[int, int], float]) -> Iterator[tuple[int, int]]:
        """Two who are both like a third are compared too. In a huge ring, only neighbours are."""
        alike: dict[int, set[int]] = defaultdict(set)
        for (one, other), weight in weights.items():
            if weight >= NOTABLE:
                alike[one].add(other)
                alike[other].add(one)
        while alike:
            ring = [next(iter(alike))]
            members = set(ring)
            for each in ring:
                ring += sorted(alike[each] - members)
                members |= alike.pop(each)
            for place, each in enumerate(ring):
                yield from ((each, other) for other in ring[place + 1 : place + _LARGEST_RING])

    def _have_one_author(self, one: int, other: int) -> bool:
        author, theirs = (self._corpus.documents[each].author for each in (one, other))
        return bool(author) and author == theirs


def _total(links: list[Link]) -> float:
    return sum(each.weight for each in links)

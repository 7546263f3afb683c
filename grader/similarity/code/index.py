"""Ranks the pairs of a class, and says where one pair is alike."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations, groupby
from operator import itemgetter

from grader.similarity.code.candidates import Candidates
from grader.similarity.code.corpus import Corpus
from grader.similarity.code.marking import Marker
from grader.similarity.code.records import Document, Match, Pair
from grader.similarity.code.weighing import Comparer, Link, Scales

# In the benchmark, about one small class in thirty has an honest pair that weighs this much.
_NOTABLE = 30.0
_TIMES_THE_USUAL = 3.0
_ENOUGH_TO_JUDGE = 30
_LARGEST_RING = 20
_CLOSE = 12.0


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
        # By the two documents' numbers, the later first.
        self._weights: dict[tuple[int, int], float] = {}
        candidates = Candidates(self._corpus, self._others)
        students = range(self._others, len(everyone))
        likely = ((each, other) for each in students for other in candidates.of(each))
        # A ring makes its own work common, so it is weighed again without that.
        self._rings: dict[int, Scales] = {}
        for ring in _groups(self._weigh(self._scales, likely)):
            if 2 < len(ring) <= _LARGEST_RING:
                self._rings |= dict.fromkeys(ring, scales := Scales(self._corpus, ring))
                self._weigh(scales, combinations(ring, 2))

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
            return _NOTABLE
        for pair, weight in self._weights.items():
            best.update({each: weight for each in pair if weight > best.get(each, weight)})
        # The lower quartile is an honest student's even if most of the class copied.
        return max(_NOTABLE, _TIMES_THE_USUAL * sorted(best.values())[len(best) // 4])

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
        ring = self._rings.get(one)
        scales = ring if ring and ring is self._rings.get(other) else self._scales
        links = Comparer(scales, max(one, other)).links(min(one, other))
        if one > other:
            return links
        return [each._replace(first=each.second, second=each.first) for each in links]

    def _weigh(self, scales: Scales, pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        """Records their weights, and returns those that are alike enough to be part of a ring."""
        close = []
        for later, group in groupby(sorted({(max(p), min(p)) for p in pairs}), key=itemgetter(0)):
            comparer = Comparer(scales, later)
            for _later, earlier in group:
                if later >= self._others and not self._have_one_author(later, earlier):
                    links = comparer.links(earlier)
                    self._weights[later, earlier] = weight = _total(links)
                    if weight >= _CLOSE and comparer.likeness(earlier) > 0:
                        close.append((later, earlier))
        return close

    def _have_one_author(self, one: int, other: int) -> bool:
        author, theirs = (self._corpus.documents[each].author for each in (one, other))
        return bool(author) and author == theirs


def _groups(pairs: Iterable[tuple[int, int]]) -> Iterator[list[int]]:
    """Those that the pairs join, directly or not."""
    joined: dict[int, set[int]] = defaultdict(set)
    for one, other in pairs:
        joined[one].add(other)
        joined[other].add(one)
    while joined:
        members = set(group := [next(iter(joined))])
        for each in group:
            group += joined[each] - members
            members |= joined.pop(each)
        yield group


def _total(links: list[Link]) -> float:
    return sum(each.weight for each in links)

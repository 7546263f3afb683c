"""Ranks the pairs of a class, and says where one pair is alike."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial
from statistics import median_high

from grader.similarity.code.corpus import Corpus
from grader.similarity.code.fingerprints import Fingerprints
from grader.similarity.code.marking import Marker
from grader.similarity.code.records import Document, Match, Pair, Source
from grader.similarity.code.searching import Weighed, likely_pairs, total, weigh
from grader.similarity.code.sources import common_sources
from grader.similarity.code.weighing import Comparer, Link, Scales

# In the benchmark, about one small class in thirty has an honest pair that weighs this much.
_NOTABLE = 30.0
# Work of a function or two has fewer ways to be alike, by chance or not.
_LEAST_NOTABLE, _FOR_TRAIT = 16.0, 0.12
_TIMES_THE_USUAL = 3.0
_ENOUGH_TO_JUDGE = 30
_LARGEST_RING = 20
_KEPT_MARKERS = 40


class CodeIndex:
    """`starter` is the code that all were given. `others` are compared with the class only.

    `prints` may have begun to read the pieces, and has the cores that share the work.
    """

    def __init__(
        self,
        documents: Iterable[Document],
        *,
        starter: Iterable[str] = (),
        others: Iterable[Document] = (),
        prints: Fingerprints | None = None,
    ) -> None:
        prints = prints or Fingerprints()
        everyone = list(others)
        self._others = len(everyone)
        everyone += sorted(documents, key=lambda each: each.id)
        self._numbers = {each.id: number for number, each in enumerate(everyone)}
        if len(self._numbers) < len(everyone):
            raise ValueError("Two documents have the same id.")
        self._corpus = Corpus(everyone, starter, prints)
        self._scales = Scales(self._corpus)
        # Those who share their work are in several of the pairs that are shown.
        self._marker = lru_cache(_KEPT_MARKERS)(partial(Marker, self._corpus))
        # By the two documents' numbers, the later first.
        self._weights: dict[tuple[int, int], float] = {}
        likely = likely_pairs(self._scales, self._others, prints.cores)
        # A ring makes its own work common, so it is weighed again without that.
        self._rings: dict[int, Scales] = {}
        for ring in _groups(self._record(likely)):
            if 2 < len(ring) <= _LARGEST_RING:
                self._rings |= dict.fromkeys(ring, scales := Scales(self._corpus, ring))
                for later in (each for each in ring if each >= self._others):
                    earlier = [e for e in ring if e < later and self._corpus.may_pair(e, later)]
                    self._record(weigh(scales, later, sorted(earlier)))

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
        sizes = [sum(len(t.structure) for _, t in self._corpus.passages[each]) for each in best]
        least = min(_LEAST_NOTABLE + _FOR_TRAIT * median_high(sizes or [0]), _NOTABLE)
        if len(best) < _ENOUGH_TO_JUDGE:
            return least
        for pair, weight in self._weights.items():
            best.update({each: weight for each in pair if weight > best.get(each, weight)})
        # The lower quartile is an honest student's even if most of the class copied.
        return max(least, _TIMES_THE_USUAL * sorted(best.values())[len(best) // 4])

    def sources(self) -> list[Source]:
        return list(common_sources(self._corpus, self._others))

    def weight(self, first: str, second: str) -> float:
        return total(self._links(self._numbers[first], self._numbers[second]))

    def matches(self, first: str, second: str) -> list[Match]:
        one, other = self._numbers[first], self._numbers[second]
        left, right = self._marker(one), self._marker(other)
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
        if not self._corpus.may_pair(one, other):
            return []
        ring = self._rings.get(one)
        scales = ring if ring and ring is self._rings.get(other) else self._scales
        links = Comparer(scales, max(one, other)).links(min(one, other))
        if one > other:
            return links
        return [each._replace(first=each.second, second=each.first) for each in links]

    def _record(self, weighed: Iterable[Weighed]) -> list[tuple[int, int]]:
        """Returns the pairs that are alike enough to be part of a ring."""
        close = []
        for pair, weight, is_close in weighed:
            self._weights[pair] = weight
            close += [pair] * is_close
        return close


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

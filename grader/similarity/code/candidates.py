"""An inverted index that names the few documents worth comparing with each one."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from grader.similarity.code.corpus import Corpus, Traits

# A passage looks up its rarest keys until it has seen this many holders.
_BUDGET = 200
_WINDOW = 20
_FIRST_OTHERS = 3
_NEAREST = 4
_MOST_PASSAGES = 20
_COMBINED = (2, 4, 8, 16)

_Key = int | tuple[int, ...]


class Candidates:
    """The corpus starts with `others` documents that are not of the class."""

    def __init__(self, corpus: Corpus, others: int) -> None:
        self._corpus, self._others = corpus, others
        self._holders: dict[_Key, list[int]] = defaultdict(list)
        self._keys = [[self._keys_of(each) for _, each in own] for own in corpus.passages]
        for number, keys in enumerate(self._keys):
            for key in set(chain.from_iterable(keys)):
                self._holders[key].append(number)

    def _keys_of(self, traits: Traits) -> list[_Key]:
        """Its rarest shared traits, and sets of them: common parts can make a rare whole."""
        holders = self._corpus.holders
        keys: list[_Key] = []
        for kind in traits.kinds:
            shared = sorted([each for each in kind if holders[each] > 1])
            shared.sort(key=holders.__getitem__)
            keys += shared[: _COMBINED[-1]]
            sizes = [size for size in _COMBINED if size < len(shared)] + [len(shared)]
            keys += [(hash(tuple(shared[:size])),) for size in sizes if size > 1]
        return keys

    def pairs(self) -> Iterator[tuple[int, list[int]]]:
        """Each document of the class in turn, with the earlier ones to compare it with."""
        earlier: dict[int, set[int]] = defaultdict(set)
        for number in range(self._others, len(self._keys)):
            for other in self._of(number):
                earlier[max(number, other)].add(min(number, other))
            yield number, sorted(earlier.pop(number, ()))

    def _of(self, number: int) -> set[int]:
        """The nearest document to each of its passages, and the nearest to the whole."""
        may_pair, nearest = self._corpus.may_pair, []
        overall: dict[int, float] = defaultdict(float)
        for keys in self._keys[number]:
            votes = Counter(chain.from_iterable(self._neighbours(number, keys)))
            best = [
                (each, count)
                for each, count in votes.most_common(_WINDOW)
                if each != number and may_pair(number, each)
            ]
            nearest += best[:1]
            for each, count in best:
                overall[each] += count
        nearest.sort(key=lambda each: -each[1])
        near = sorted(overall, key=overall.__getitem__, reverse=True)[:_NEAREST]
        return {*near, *(each for each, _count in nearest[:_MOST_PASSAGES])}

    def _neighbours(self, number: int, keys: list[_Key]) -> Iterator[list[int]]:
        left = _BUDGET
        for holders in sorted(map(self._holders.__getitem__, keys), key=len):
            if len(holders) > 2 * _WINDOW:
                # Of many who are alike, a few will do, but a reference must be among them.
                first = [each for each in holders[:_FIRST_OTHERS] if each < self._others]
                start = max(bisect_left(holders, number) - _WINDOW, len(first))
                holders = first + holders[start : start + 2 * _WINDOW]
            yield holders
            if (left := left - len(holders)) <= 0:
                return

"""An inverted index that names the few documents worth comparing with each one."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from operator import itemgetter

from grader.similarity.code.corpus import Corpus, Traits

# A passage looks up its rarest keys until it has seen this many holders.
_BUDGET = 200
_WINDOW = 20
_FIRST_OTHERS = 3
_NEAREST = 4
_MOST_PASSAGES = 20
_COMBINED = (2, 4, 8, 16)
# Beyond the best few passages, the nearest counts only if it is well ahead of the tenth nearest.
_BEST_PASSAGES, _CROWD, _LEAD = 6, 9, 6
_VOTES = itemgetter(1)


class Candidates:
    """The corpus starts with `others` documents that are not of the class."""

    def __init__(self, corpus: Corpus, others: int) -> None:
        self._corpus, self._others = corpus, others
        holders: dict[int, list[int]] = defaultdict(list)
        # By document, passage and key: the documents that have that key.
        self._holders: list[list[list[list[int]]]] = []
        for number, own in enumerate(corpus.passages):
            found = [list(map(holders.__getitem__, self._keys_of(each))) for _piece, each in own]
            self._holders.append(found)
            for each in chain.from_iterable(found):
                if not each or each[-1] != number:
                    each.append(number)

    def _keys_of(self, traits: Traits) -> list[int]:
        """Its rarest shared traits, and sets of them: common parts can make a rare whole."""
        holders = self._corpus.holders
        keys: list[int] = []
        for kind in traits.kinds:
            shared = sorted([each for each in kind if holders[each] > 1])
            shared.sort(key=holders.__getitem__)
            keys += shared[: _COMBINED[-1]]
            sizes = [size for size in _COMBINED if size < len(shared)] + [len(shared)]
            keys += [-abs(hash(tuple(shared[:size]))) for size in sizes if size > 1]
        return keys

    def pairs(self) -> Iterator[tuple[int, list[int]]]:
        """Each document of the class in turn, with the earlier ones to compare it with."""
        earlier: dict[int, set[int]] = defaultdict(set)
        for number in range(self._others, len(self._holders)):
            for other in self._of(number):
                earlier[max(number, other)].add(min(number, other))
            yield number, sorted(earlier.pop(number, ()))

    def _of(self, number: int) -> set[int]:
        """The nearest document to each of its passages, and the nearest to the whole."""
        may_pair, nearest = self._corpus.may_pair, []
        overall: dict[int, float] = defaultdict(float)
        for holders in self._holders[number]:
            votes = Counter(chain.from_iterable(self._neighbours(number, holders)))
            best = [
                (each, count)
                for each, count in sorted(votes.items(), key=_VOTES, reverse=True)[:_WINDOW]
                if each != number and may_pair(number, each)
            ]
            if best:
                crowd = best[_CROWD][1] if len(best) > _CROWD else -_LEAD
                nearest.append((*best[0], best[0][1] - crowd >= _LEAD))
            for each, count in best:
                overall[each] += count
        nearest.sort(key=_VOTES, reverse=True)
        kept = nearest[:_BEST_PASSAGES] + [
            e for e in nearest[_BEST_PASSAGES:_MOST_PASSAGES] if e[2]
        ]
        near = sorted(overall, key=overall.__getitem__, reverse=True)[:_NEAREST]
        return {*near, *(each for each, _count, _leads in kept)}

    def _neighbours(self, number: int, by_key: list[list[int]]) -> Iterator[list[int]]:
        left = _BUDGET
        for holders in sorted(by_key, key=len):
            if len(holders) > 2 * _WINDOW:
                # Of many who are alike, a few will do, but a reference must be among them.
                first = [each for each in holders[:_FIRST_OTHERS] if each < self._others]
                start = max(bisect_left(holders, number) - _WINDOW, len(first))
                holders = first + holders[start : start + 2 * _WINDOW]
            yield holders
            if (left := left - len(holders)) <= 0:
                return

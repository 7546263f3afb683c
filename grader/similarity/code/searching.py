"""Weighs the likely pairs of a class, on several cores if it is a large one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from grader.similarity.code.candidates import Candidates
from grader.similarity.code.cores import Cores
from grader.similarity.code.corpus import Corpus
from grader.similarity.code.weighing import Comparer, Link, Scales

_CLOSE = 12.0
# What a large ring shares is discounted like a lecture's code, but is more than a passage or two.
_SEVERAL, _CLOSE_IN_SEVERAL = 3, 4.0
# The whole class travels with each batch, so there are few. A small class makes only one.
_MOST_BATCHES, _LEAST_PASSAGES = 16, 600
# A document's number, and those of the earlier ones to compare it with.
_Batch = list[tuple[int, list[int]]]


class Weighed(NamedTuple):
    """`pair` has the later document first. One that `is_close` may be part of a ring."""

    pair: tuple[int, int]
    weight: float
    is_close: bool


def likely_pairs(scales: Scales, others: int, cores: Cores) -> Iterator[Weighed]:
    """The corpus starts with `others` documents that are not of the class."""
    corpus, weigher = scales.corpus, _Weigher(scales.corpus)
    enough = max(sum(map(len, corpus.passages)) // _MOST_BATCHES, _LEAST_PASSAGES)
    batch: _Batch = []
    started, size = [], 0
    for later, earlier in Candidates(corpus, others).pairs():
        batch.append((later, earlier))
        size += len(corpus.passages[later])
        if size >= enough and cores.processes:
            started.append(cores.start(weigher, batch))
            batch, size = [], 0
    last = _weigh_all(scales, batch)
    for result in started:
        yield from result()
    yield from last


def weigh(scales: Scales, later: int, earlier: Sequence[int]) -> Iterator[Weighed]:
    comparer = Comparer(scales, later)
    for each in earlier:
        weight = total(links := comparer.links(each))
        enough = _CLOSE_IN_SEVERAL if len(links) >= _SEVERAL else _CLOSE
        yield Weighed((later, each), weight, weight >= enough and comparer.likeness(each) > 0)


def total(links: Iterable[Link]) -> float:
    return sum(each.weight for each in links)


def _weigh_all(scales: Scales, batch: _Batch) -> list[Weighed]:
    return [each for later, earlier in batch if earlier for each in weigh(scales, later, earlier)]


class _Weigher:
    """It is sent to other processes, each of which makes its scales once."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    @cached_property
    def _scales(self) -> Scales:
        return Scales(self._corpus)

    def __call__(self, batch: _Batch) -> list[Weighed]:
        return _weigh_all(self._scales, batch)

"""Reads pieces of code into numbers that are the same in every process."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import chain

from grader.similarity.code.cores import Cores
from grader.similarity.code.passages import Found, passages

# Reading so many characters takes about as long as starting a process.
_BATCH = 150_000
# For each passage of a piece, and each kind of trait.
Prints = list[list[Sequence[int]]]


@lru_cache(maxsize=2**16)
def fingerprint(trait: object) -> int:
    return int.from_bytes(blake2b(repr(trait).encode(), digest_size=8).digest(), "big")


class Fingerprints:
    """The pieces that it is told to `expect` are read on other cores, if there are enough."""

    def __init__(self, cores: Cores | None = None) -> None:
        self.cores = cores or Cores()
        self._batch: dict[str, None] = {}
        self._characters = 0
        self._started: dict[str, Callable[[], dict[str, Prints]]] = {}
        self._ready: dict[str, Prints] = {}

    def expect(self, pieces: Iterable[str]) -> None:
        for piece in pieces:
            if piece not in self._started and piece not in self._batch:
                self._batch[piece] = None
                self._characters += len(piece)
        if self._characters >= _BATCH and self.cores.processes:
            result = self.cores.start(_read_all, list(self._batch))
            self._started |= dict.fromkeys(self._batch, result)
            self._batch, self._characters = {}, 0

    def take(self, piece: str) -> Prints:
        """It is not kept, so ask only once for each."""
        if result := self._started.pop(piece, None):
            if piece not in self._ready:
                self._ready |= result()
            return self._ready.pop(piece)
        return _read(piece)


def _read_all(pieces: Sequence[str]) -> dict[str, Prints]:
    return {piece: _read(piece) for piece in pieces}


def _read(piece: str) -> Prints:
    return [list(map(_distinct, passage)) for passage in passages(piece)]


def _distinct(found: Sequence[Found]) -> Sequence[int]:
    traits = dict.fromkeys(chain.from_iterable([each.traits for each in found]))
    return array("Q", map(fingerprint, traits))

"""Ranks pairs by the rare lines that they share, whatever their names."""

from __future__ import annotations

import keyword
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from grader.similarity.code.records import Document, Lines, Match, Pair

NOTABLE = 10.0
_RARE = 12


class CodeIndex:
    def __init__(
        self,
        documents: Iterable[Document],
        *,
        starter: Iterable[str] = (),
        others: Iterable[Document] = (),
    ) -> None:
        own = {each.id: each for each in documents}
        self._class = set(own)
        self._documents = own | {each.id: each for each in others}
        given = _lines(starter)
        self._lines = {key: _lines(each.pieces) for key, each in self._documents.items()}
        self._holders: dict[str, list[str]] = defaultdict(list)
        for key, lines in self._lines.items():
            for shape in lines.keys() - given.keys():
                self._holders[shape].append(key)

    def rank(self) -> list[Pair]:
        found = {
            (first, second)
            for holders in self._holders.values()
            if len(holders) <= _RARE
            for first, second in combinations(holders, 2)
            if first in self._class
        }
        pairs = [Pair(*each, self.weight(*each)) for each in found]
        return sorted((each for each in pairs if each.weight), key=lambda p: (-p.weight, p))

    def weight(self, first: str, second: str) -> float:
        return sum(each.weight for each in self.matches(first, second))

    def matches(self, first: str, second: str) -> list[Match]:
        author = self._documents[first].author
        if author and author == self._documents[second].author:
            return []
        theirs, size = self._lines[second], len(self._lines)
        return [
            Match((lines,), (theirs[shape],), math.log((size + 1) / len(self._holders[shape])))
            for shape, lines in self._lines[first].items()
            if shape in theirs and shape in self._holders
        ]


def _lines(pieces: Iterable[str]) -> dict[str, Lines]:
    def plain(word: re.Match[str]) -> str:
        return word[0] if keyword.iskeyword(word[0]) else "v"

    return {
        shape: Lines(index, number, number)
        for index, piece in enumerate(pieces)
        for number, line in enumerate(piece.split("\n"), 1)
        if (shape := re.sub(r"#.*|\s", "", re.sub(r"(?<![.\w])[^\W\d]\w*", plain, line)))
    }

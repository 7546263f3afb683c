"""What goes into a comparison of code, and what comes out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Document(NamedTuple):
    """One person's cells or files. Two documents with the same `author` are never paired."""

    id: str
    pieces: Sequence[str]
    author: str = ""


class Pair(NamedTuple):
    """`first` is in the class. `weight` is the sum of the weights of the pair's matches."""

    first: str
    second: str
    weight: float


class Lines(NamedTuple):
    """Lines of `Document.pieces[piece]`, counted from 1, with both ends included."""

    piece: int
    start: int
    end: int


class Match(NamedTuple):
    """A function or other passage on each side, with the lines that are alike.

    `words` are the rare names, strings and comments that both have.
    """

    first: tuple[Lines, ...]
    second: tuple[Lines, ...]
    weight: float
    words: tuple[str, ...] = ()


class Source(NamedTuple):
    """Passages that all of `holders` have. An example is a document's id, and its lines of one."""

    holders: list[str]
    examples: list[tuple[str, tuple[Lines, ...]]]

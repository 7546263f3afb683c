"""Finds the pairs of a class whose code is alike in rare ways: see docs/similarity-method.md."""

from grader.similarity.code.index import CodeIndex
from grader.similarity.code.records import Document, Lines, Match, Pair

__all__ = ["CodeIndex", "Document", "Lines", "Match", "Pair"]

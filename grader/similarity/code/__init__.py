"""Finds the pairs of a class whose code is alike in rare ways: see docs/similarity-method.md."""

from grader.similarity.code.cores import Cores
from grader.similarity.code.fingerprints import Fingerprints
from grader.similarity.code.index import CodeIndex
from grader.similarity.code.records import Document, Lines, Match, Pair

__all__ = ["CodeIndex", "Cores", "Document", "Fingerprints", "Lines", "Match", "Pair"]

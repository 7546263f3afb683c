"""What an exercise's display.py may return, beside plain `Evidence`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from grader.result import Evidence


class QuestionBlock(NamedTuple):
    """A personal question that the handout sets apart, under the names of its `answers`.

    `evidence` holds its text, with its own drawings and tables. The `choices` are listed last.
    """

    answers: Sequence[str]
    title: str
    evidence: Evidence
    choices: Sequence[str] = ()

"""Reads points, and shares them out so that they add up exactly at four decimals."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from grader.i18n import translator
from grader.importing.records import Cell, CellError

_ = translator(__file__)

_MOST = 10_000
_WORTH = re.compile(r"(?i)[(\[]?\+?(\d+(?:[.,]\d+)?) *(?:points?|pts?|marks?)\b[)\]]?")


def points_of(value: object, cell: Cell) -> float:
    try:
        points = float(str(value).replace(",", "."))
    except ValueError:
        points = -1
    if not 0 <= points <= _MOST:
        raise CellError(cell, f"its points are {value!r}. Give a number from 0 to {_MOST}.")
    return points


def rounded(shares: Sequence[float]) -> list[float]:
    """Rounds the running total, so that no error builds up: a third is 0.3333 or 0.3334."""
    totals = [round(total, 4) for total in accumulate(shares, initial=0.0)]
    return [round(after - before, 4) for before, after in pairwise(totals)]


def set_apart(quoted: str) -> str:
    """In a criterion, a quotation of several lines begins on a line of its own."""
    return "\n" * ("\n" in quoted.strip()) + quoted.strip()


def rubric(points: float, mark_scheme: str, model: str) -> list[tuple[str, float]]:
    """One criterion for each line of the scheme, if the lines' own points add up. Else just one."""
    lines = [re.sub(r"^\s*(#+|[-*+]\s|\d+[.)]\s)\s*", "", each) for each in mark_scheme.split("\n")]
    lines = [line.strip() for line in lines if line.strip()]
    criteria = [
        (_WORTH.sub("", line).strip(" :-–,") or line, float(worth[0].replace(",", ".")))
        for line in lines
        if len(worth := _WORTH.findall(line)) == 1
    ]
    shares = [share for _text, share in criteria]
    if len(criteria) == len(lines) and all(shares) and round(sum(shares) - points, 4) == 0:
        return criteria
    if model.strip() and not mark_scheme:
        mark_scheme = _("Compare with this answer: {model}", model=set_apart(model))
    return [(mark_scheme or _("The answer does what the question asks."), round(points, 4))]

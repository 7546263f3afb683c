"""Whether a grid of heights is a ridge."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from grader.checking import Evidence, Failure, Mistake, Table, number, translator
from searchkit.answers import read_numbers

_ = translator(__file__)

_SIZES = range(3, 11)

NOT_A_RIDGE = Mistake(
    "not_a_ridge",
    _.lazy("The grid is not a ridge"),
    _.lazy("A ridge traps a climber because it rises in a direction that no single move takes."),
    _.lazy("From each cell of the crest, where do the four moves lead? And the diagonal one?"),
)


def expect_ridge(answer: Any) -> None:
    grid = _read_grid(answer)
    crest = [row[index] for index, row in enumerate(grid)]
    for index, (here, further) in enumerate(pairwise(crest), 1):
        if further <= here:
            message = _("The diagonal does not rise as it reaches row {row}.", row=index)
            raise _not_a_ridge(grid, index, message)
    for index, height in enumerate(crest):
        near = [other for other in (index - 1, index + 1) if 0 <= other < len(grid)]
        if any(max(grid[index][other], grid[other][index]) >= height for other in near):
            message = _(
                "From the diagonal cell of row {row}, one of the four moves does not go down.",
                row=index,
            )
            raise _not_a_ridge(grid, index, message)


def _read_grid(answer: Any) -> list[list[float]]:
    if isinstance(answer, str):
        answer = answer.strip().splitlines()
    if isinstance(answer, list | tuple) and len(answer) in _SIZES:
        grid = [read_numbers(row, "ridge") for row in answer]
        if all(len(row) == len(grid) for row in grid):
            return grid
    raise Failure(_("ridge must be a square list of rows of numbers, from 3 by 3 to 10 by 10."))


def _not_a_ridge(grid: list[list[float]], row: int, message: str) -> Failure:
    columns = [_("row"), *map(str, range(len(grid)))]
    rows = [[str(index), *map(number, heights)] for index, heights in enumerate(grid)]
    told = Evidence(text=message, tables=[Table(_("Your grid."), columns, rows, [row])])
    return Failure(message, mistake=NOT_A_RIDGE, example=told)

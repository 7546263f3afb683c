"""What an instructor's notebook holds, whichever tool it was written for."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Role = Literal["given", "answer", "test"]


@dataclass(eq=False)
class Cell:
    """One cell in three forms. Cells count from 1, as in the instructor's file.

    `whole` has everything that runs, `solved` lacks the hidden tests, and `blank` lacks the
    solutions too. A cell whose `blank` is None is not handed out.
    """

    number: int
    kind: str
    whole: str
    solved: str
    blank: str | None
    role: Role = "given"
    label: str = ""
    is_locked: bool = False
    mark_scheme: str = ""
    stored: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def given(cls, number: int, kind: str, source: str) -> Cell:
        return cls(number, kind, source, source, source)

    @property
    def is_code(self) -> bool:
        return self.kind == "code"


@dataclass(eq=False)
class Test:
    """A test cell, which passes or fails as a whole.

    `shows` is the output that it must give. `reach` says how much is run before it: see
    `preludes.py`. With `gives_credit`, its last expression is the points earned.
    """

    cell: Cell
    points: float
    shows: str | None = None
    success_message: str = ""
    failure_message: str = ""
    gives_credit: bool = False
    reach: int = 0

    @property
    def is_hidden(self) -> bool:
        return self.cell.whole != self.cell.solved


@dataclass(eq=False)
class Written:
    """An answer that a person marks. The rubric has each criterion with its points."""

    cells: list[Cell]
    rubric: list[tuple[str, float]]
    model: str = ""
    name: str = ""


@dataclass(eq=False)
class Question:
    """What becomes one exercise."""

    cells: list[Cell] = field(default_factory=list)
    tests: list[Test] = field(default_factory=list)
    written: list[Written] = field(default_factory=list)
    label: str = ""
    all_or_nothing: bool = False
    forbidden: list[str] = field(default_factory=list)
    id: str = ""

    @property
    def answer_cells(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.role == "answer"]


class Remark(NamedTuple):
    """Something that the instructor has to know. `cell` is 0 if it is about no one cell."""

    cell: int
    text: str


@dataclass
class Notebook:
    """`files`, `hidden_files` and `requirements` are those that otter's settings list."""

    tool: Literal["nbgrader", "otter", "plain"]
    cells: list[Cell] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    hidden_files: list[str] = field(default_factory=list)
    requirements: list[str] = field(default_factory=list)

    def remark(self, cell: Cell | None, text: str) -> None:
        if (remark := Remark(cell.number if cell else 0, text)) not in self.remarks:
            self.remarks.append(remark)


class CellError(Exception):
    """A fault in one cell that stops the import."""

    def __init__(self, cell: Cell, text: str) -> None:
        super().__init__(f"cell {cell.number}: {text}")

"""The four operators: what they may return, and how a case is drawn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from grader.checking import Figure, translator
from searchkit.drawing import draw_queens
from searchkit.local import Flaw, Task, walks
from searchlab.local import Queens
from searchlab.local.problems import Board

_ = translator(__file__)


def _member(chosen: Any, population: Sequence[Board], _fitnesses: Sequence[float]) -> Flaw | None:
    if chosen not in population:
        return Flaw(_("roulette must return one individual of the population."))
    return None


def _mutant(mutant: Any, board: Board, _rate: float) -> Flaw | None:
    if not walks.is_state(mutant, Queens(len(board))):
        return Flaw(_("mutate must return a board of the same size, with rows from 0 to n − 1."))
    return None


def _draw_board(_fitness: Any, board: Board) -> list[Figure]:
    return [draw_queens(board, _("The board, with its attacks."))]


def _draw_family(children: Any, first: Board, second: Board, _cut: int) -> list[Figure]:
    boards = [(_("First parent."), first), (_("Second parent."), second)]
    if walks.are_states(children, Queens(len(first))):
        boards += zip((_("Your first child."), _("Your second child.")), children)
    return [draw_queens(board, name, attacks=False) for name, board in boards]


def _draw_mutation(mutant: Any, board: Board, _rate: float) -> list[Figure]:
    figures = [draw_queens(board, _("Before the mutation."), attacks=False)]
    if walks.is_state(mutant, Queens(len(board))):
        moved = [column for column, row in enumerate(mutant) if row != board[column]]
        figures.append(draw_queens(mutant, _("Your result."), marked=moved, attacks=False))
    return figures


FITNESS = Task("queens_fitness", draw=_draw_board)
ROULETTE = Task("roulette", _member, random=True)
CROSSOVER = Task("crossover", draw=_draw_family)
MUTATE = Task("mutate", _mutant, random=True, draw=_draw_mutation)

"""Judge the student's own heuristic: admissible everywhere, and how far above Manhattan."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations, repeat
from operator import add, le, lt, sub
from typing import Any

from grader.checking import Failure, Mistake, Student, translator
from searchkit.functions import LARGEST, TOLERANCE, is_number, same_number
from searchlab.puzzle import Board
from searchvault.functions import mistakes as shared
from searchvault.puzzles import GOAL, NEAR, eight_puzzle, manhattan, misplaced, on_every_board

from . import judge_mistakes, mistakes
from .formulas import manhattan_with_blank
from .judge import MANHATTAN, OWN, bad_estimate, is_admissible, not_admissible
from .sweeping import batches, values_on

_ = translator(__file__)

Batch = tuple[slice, list[Any]]
_MANHATTAN_MEAN, _WANTED_MEAN = 14, 14.5
_ROWS = tuple(slice(row, row + 3) for row in (0, 3, 6))
_COLUMNS = tuple(slice(column, None, 3) for column in range(3))


def expect_better_than_manhattan(student: Student) -> None:
    failure = _failure_of(batches(student, OWN))
    # A mistake in manhattan_distance is paid for in its own checks.
    if failure and not failure.fault and _has_wrong_manhattan(student):
        mended = _failure_of(_mended(student))
        if mended is None or mended.credit > failure.credit:
            failure = mended
            student.note(
                _(
                    "my_heuristic inherits a fault of manhattan_distance, and was judged as if "
                    "that were mended."
                )
            )
    if failure:
        raise failure


def _failure_of(sweep: Iterable[Batch]) -> Failure | None:
    try:
        _judge(sweep)
    except Failure as failure:
        return failure
    return None


def _judge(sweep: Iterable[Batch]) -> None:
    depths, baseline = eight_puzzle().depths, on_every_board(manhattan)
    count, gain, ever_above = 0, 0.0, False
    for run, values in sweep:
        if not (_are_numbers(values) and min(values) >= 0 and all(map(le, values, depths[run]))):
            _expect_admissible(run, values)
        count += len(values)
        gain += sum(values) - sum(baseline[run])
        ever_above = ever_above or max(map(sub, values, baseline[run])) > TOLERANCE
    mean = _MANHATTAN_MEAN + gain / count
    if not ever_above:
        message = _("my_heuristic is admissible, but on no board is it above Manhattan distance.")
        raise Failure(message, mistake=mistakes.WEAK_HEURISTIC)
    if mean < _WANTED_MEAN - TOLERANCE:
        message = _(
            "my_heuristic is admissible and beats Manhattan distance on some boards, but its mean "
            "is {mean}, below {wanted}.",
            mean=mean,
            wanted=_WANTED_MEAN,
        )
        raise Failure(message, mistake=mistakes.WEAK_HEURISTIC, credit=0.5)


def _expect_admissible(run: slice, values: list[Any]) -> None:
    space = eight_puzzle()
    seen = dict(enumerate(values, run.start))
    bad = [index for index, value in seen.items() if not is_admissible(value, space.depths[index])]
    if not bad:
        return
    index = min(bad, key=space.depths.__getitem__)
    board, depth, value = space.board(index), space.depths[index], seen[index]
    mistake = None
    if is_number(value) and value > depth:
        sample = {space.board(each): seen[each] for each in (index, *list(seen)[:60])}
        mistake = _why_too_high(sample, board)
    told = bad_estimate(board, depth, value)
    raise Failure(not_admissible(value), evidence=told, example=told, mistake=mistake)


def _why_too_high(sample: dict[Board, Any], board: Board) -> Mistake:
    def grows_with(extra: dict[Board, int]) -> bool:
        """Whether the excess over Manhattan distance is one multiple of `extra` throughout."""
        factor = (sample[board] - manhattan(board, GOAL)) / (extra[board] or 1)
        return all(same_number(sample[b], manhattan(b, GOAL) + factor * extra[b]) for b in sample)

    for lines in (_ROWS + _COLUMNS, _ROWS, _COLUMNS):
        if all(
            same_number(value, manhattan(b, GOAL) + 2 * _reversed_pairs(b, lines))
            for b, value in sample.items()
        ):
            return mistakes.CONFLICTS_PER_PAIR
    if grows_with({b: misplaced(b, GOAL) for b in sample}):
        return shared.ADDS_HEURISTICS
    if grows_with({b: manhattan(b, GOAL) for b in sample}):
        return mistakes.SCALED_HEURISTIC
    if all(_without_conflicts(b, v, manhattan_with_blank(b, GOAL)) for b, v in sample.items()):
        return judge_mistakes.BLANK_COUNTED
    return mistakes.OVERESTIMATES


def _without_conflicts(board: Board, value: Any, expected: int) -> bool:
    return _reversed_pairs(board) > 0 or same_number(value, expected)


def _reversed_pairs(board: Board, lines: Iterable[slice] = _ROWS + _COLUMNS) -> int:
    at_home = ([tile for tile in board[line] if tile and tile in GOAL[line]] for line in lines)
    return sum(a > b for tiles in at_home for a, b in combinations(tiles, 2))


def _has_wrong_manhattan(student: Student) -> bool:
    near = slice(0, NEAR)
    try:
        theirs = values_on(student, MANHATTAN.name, near, GOAL)
    except Failure:
        return False
    return theirs != list(on_every_board(manhattan)[near])


def _mended(student: Student) -> Iterator[Batch]:
    right = on_every_board(manhattan)
    for run, values in batches(student, OWN):
        theirs = values_on(student, MANHATTAN.name, run, GOAL)
        if not (_are_numbers(values) and _are_numbers(theirs)):
            raise Failure(not_admissible(None))
        yield run, list(map(add, map(sub, values, theirs), right[run]))


def _are_numbers(values: list[Any]) -> bool:
    """As `is_number` for each, in loops that run in C."""
    return set(map(type, values)) <= {int, float} and all(
        map(lt, map(abs, values), repeat(LARGEST))
    )

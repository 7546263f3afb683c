"""Heuristics for puzzles and grids."""

from __future__ import annotations

from itertools import combinations
from random import Random

from grader.checking import translator
from searchkit.quiz import Given
from searchvault.quiz.family import Distractor, Solved, among, family, need

_ = translator(__file__)


def _board(rng: Random) -> Given:
    tiles = rng.sample("12345678_", 9)
    inversions = sum(one > other for one, other in combinations([t for t in tiles if t != "_"], 2))
    need(inversions % 2 == 0)
    return {"board": " / ".join(" ".join(tiles[row : row + 3]) for row in (0, 3, 6))}


@family(
    _board,
    topic=_.lazy("Manhattan distance"),
    prompt=_.lazy(
        "The goal of an 8-puzzle is 1 2 3 / 4 5 6 / 7 8 _, row by row. What is the Manhattan "
        "heuristic of {board}?"
    ),
    rule=_.lazy(
        "Each move slides one tile by one row or one column, so the tiles' distances add up to a "
        "lower bound."
    ),
    hint=_.lazy("How many rows and columns is each tile from home, and is the blank a tile?"),
)
def manhattan(board: str) -> Solved:
    offsets = {}
    for place, tile in enumerate(board.replace("/", "").split()):
        home = "12345678_".index(tile)
        offsets[tile] = (abs(place // 3 - home // 3), abs(place % 3 - home % 3))
    blank = sum(offsets.pop("_"))
    away = {tile: sum(offsets[tile]) for tile in sorted(offsets)}
    total, misplaced = sum(away.values()), sum(map(bool, away.values()))
    need(misplaced == 6)
    working = _(
        "Tiles 1 to 8: {terms} = {total}.", terms=" + ".join(map(str, away.values())), total=total
    )
    return Solved(
        total,
        working,
        [
            Distractor("counts_blank", total + blank, _("The blank was counted as a tile")),
            Distractor(
                "misplaced_for_manhattan",
                misplaced,
                _("Misplaced tiles were counted, not their distances"),
            ),
            Distractor(
                "tiles_move_diagonally",
                sum(map(max, offsets.values())),
                _("Tiles were allowed to move diagonally"),
            ),
        ],
    )


@family(
    among(rows=range(3, 16), columns=range(3, 16), diagonal=(13, 14, 15, 16, 17)),
    essence=lambda given: ({given["rows"], given["columns"]}, given["diagonal"]),
    topic=_.lazy("Distance with diagonal moves"),
    prompt=_.lazy(
        "On a grid with eight moves, a straight step costs 10 and a diagonal step {diagonal}. The "
        "goal is {rows} rows and {columns} columns away, and you do not know where the walls are. "
        "What is the largest estimate that is sure to be admissible?"
    ),
    rule=_.lazy(
        "The best safe estimate is the exact cost with no walls, where a diagonal step replaces "
        "two straight ones."
    ),
    hint=_.lazy("On an empty grid, how many steps of a cheapest path are diagonal?"),
)
def diagonal_distance(rows: int, columns: int, diagonal: int) -> Solved:
    short, long = sorted((rows, columns))
    exact = diagonal * short + 10 * (long - short)
    return Solved(
        exact,
        f"{short} × {diagonal} + ({long} − {short}) × 10 = {exact}",
        [
            Distractor(
                "manhattan_with_diagonals",
                10 * (rows + columns),
                _("Manhattan distance overestimates once diagonal steps are allowed"),
            ),
            Distractor(
                "diagonals_priced_as_straight",
                10 * long,
                _("Pricing diagonal steps as straight ones is safe, but too low"),
            ),
            Distractor(
                "diagonals_only", diagonal * long, _("Every step was priced as a diagonal one")
            ),
        ],
    )


def _four_tables(rng: Random) -> Given:
    tiles = rng.sample(range(1, 16), 15)
    own = rng.sample([tiles[:5], tiles[5:10], tiles[3:7] + tiles[10:11]], 3)
    patterns = dict(zip(("p1", "p2", "p3", "p4"), map(sorted, [*own, tiles[10:]])))
    values = [*rng.sample(range(8, 17), 3), rng.randint(17, 24)]
    return patterns | dict(zip(("v1", "v2", "v3", "v4"), values))


@family(
    _four_tables,
    topic=_.lazy("Adding pattern databases"),
    prompt=_.lazy(
        "Four pattern databases are looked up for one board of the 15-puzzle. The first three "
        "count only the moves of their own tiles; the fourth counts every move.\n"
        "Tiles {p1} → {v1}\n"
        "Tiles {p2} → {v2}\n"
        "Tiles {p3} → {v3}\n"
        "Tiles {p4} → {v4}\n"
        "Using sums and maxima of these values, what is the largest estimate that is sure to be "
        "admissible?"
    ),
    rule=_.lazy(
        "Values may be added only if no move can be counted twice: the patterns share no tile, "
        "and each counts its own moves only."
    ),
    hint=_.lazy("For each pair of tables, could one move be counted by both?"),
)
def pattern_sum(
    p1: list[int], p2: list[int], p3: list[int], p4: list[int], v1: int, v2: int, v3: int, v4: int
) -> Solved:
    own = [(set(p1), v1), (set(p2), v2), (set(p3), v3)]
    ((x, y),) = [(x, y) for (one, x), (other, y) in combinations(own, 2) if not one & other]
    need(x + y > v4 > max(v1, v2, v3))
    working = _(
        "Only two tables can be added: {x} + {y} = {total}, which beats each value alone.",
        x=x,
        y=y,
        total=x + y,
    )
    return Solved(
        x + y,
        working,
        [
            Distractor(
                "maximum_only", v4, _("The maximum is safe, but some of these tables can be added")
            ),
            Distractor(
                "adds_overlapping_patterns",
                v1 + v2 + v3,
                _("Patterns that share a tile were added"),
            ),
            Distractor(
                "adds_all_moves",
                x + y + v4,
                _("A table that counts every move was added to others"),
            ),
            Distractor(
                "adds_everything",
                v1 + v2 + v3 + v4,
                _("All the tables were added, which counts some moves more than once"),
            ),
        ],
    )

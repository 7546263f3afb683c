"""Sliding puzzles and boards of queens."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import combinations

from grader.checking import Figure, svg, translator
from searchkit.drawing import marks
from searchkit.drawing.geometry import pair, polyline

_ = translator(__file__)

_TILE = 44
_CROWN = "m-7 5-2-10 5 4 4-7 4 7 5-4-2 10zm0 1.5h14v2h-14z"
_RULER = 16


def draw_puzzle(
    tiles: Sequence[int | None],
    caption: str,
    *,
    marked: Iterable[int] = (),
    columns: int | None = None,
) -> Figure:
    """Tiles in row order: 0 is the blank, None is outside a pattern. `marked` holds tiles."""
    columns = columns or math.ceil(math.sqrt(len(tiles))) or 1
    marked = set(marked).intersection(tiles)
    parts = []
    for index, tile in enumerate(tiles):
        centre = complex(index % columns + 0.5, index // columns + 0.5) * _TILE
        parts.append(_tile(centre, _TILE - 4, tile, tile in marked))
        if tile:
            parts.append(marks.label(str(tile), centre, font_size=18, font_weight="bold"))
    legend = [
        (0 in tiles, svg.Key(_tile(0, 13, 0, False), _("Blank"))),
        (None in tiles, svg.Key(_tile(0, 13, None, False), _("Outside the pattern"))),
        (marked, svg.Key(_tile(0, 13, 1, True), _("Look here"))),
    ]
    return svg.figure(
        parts,
        caption,
        width=columns * _TILE,
        height=math.ceil(len(tiles) / columns) * _TILE,
        legend=[key for shown, key in legend if shown],
    )


def draw_queens(
    rows: Sequence[int | None],
    caption: str,
    *,
    size: int | None = None,
    marked: Iterable[int] = (),
    attacks: bool = True,
) -> Figure:
    """The row, from 0, of the queen in each column. `marked` holds columns.

    A partial board has fewer rows than `size`, or None for an empty column.
    """
    size = size or max([len(rows), 1, *(row + 1 for row in rows if row is not None and row < 32)])
    square = max(20, min(36, 224 // size))
    queens = [(c, r) for c, r in enumerate(rows[:size]) if r is not None and 0 <= r < size]
    centres = {c: complex(c + 0.5, r + 0.5) * square + _RULER * (1 + 1j) for c, r in queens}
    clashes = [
        _clash(centres[a], centres[b], bowed=b - a > 1)
        for (a, row_a), (b, row_b) in combinations(queens, 2)
        if attacks and abs(row_a - row_b) in (0, b - a)
    ]
    parts = _chessboard(size, square)
    legend = [svg.Key(_queen(0), _("Queen"))]
    if clashes:
        parts.append(marks.line("".join(clashes), svg.ORANGE, 2))
        name = _.plural("{count} attacking pair", "{count} attacking pairs", len(clashes))
        legend.append(svg.Key(marks.line(marks.SAMPLE_LINE, svg.ORANGE, 2), name))
    parts += map(_queen, centres.values())
    if rings := [centres[column] for column in sorted(marked) if column in centres]:
        parts += [marks.ring(centre, square / 2) for centre in rings]
        legend.append(marks.marked_key())
    side = _RULER + size * square
    return svg.figure(parts, caption, width=side, height=side, legend=legend)


def _tile(centre: complex, side: float, tile: int | None, marked: bool) -> svg.Svg:
    return svg.element(
        "rect",
        x=centre.real - side / 2,
        y=centre.imag - side / 2,
        width=side,
        height=side,
        rx=side / 7,
        fill=svg.PALE_ORANGE if marked else svg.PAPER if tile == 0 else svg.RULE,
        stroke=svg.ORANGE if marked else None if tile is None else svg.MUTED,
        stroke_width=2.6 if marked else None,
        stroke_dasharray="3 3" if tile == 0 else None,
    )


def _chessboard(size: int, square: int) -> list[svg.Svg]:
    side = size * square
    dark = "".join(
        f"M{_RULER + (1 - row % 2) * square} {_RULER + (row + 0.5) * square}H{_RULER + side}"
        for row in range(size)
    )
    numbers = [
        marks.label(str(index), place)
        for index in range(size)
        for along in [_RULER + (index + 0.5) * square]
        for place in (complex(along, 6), complex(6, along))
    ]
    return [
        marks.line(dark, svg.RULE, square, str(square)),
        svg.element(
            "rect", x=_RULER, y=_RULER, width=side, height=side, fill="none", stroke=svg.MUTED
        ),
        svg.element("g", *numbers, fill=svg.MUTED),
    ]


def _clash(a: complex, b: complex, bowed: bool) -> str:
    """Bowed, so that three queens in a line show three pairs."""
    return (
        f"M{pair(a)}Q{pair((a + b) / 2 + (b - a) * 0.13j)} {pair(b)}" if bowed else polyline((a, b))
    )


def _queen(centre: complex) -> svg.Svg:
    outline = f"M{pair(centre)}{_CROWN}"
    return svg.element(
        "path", d=outline, fill=svg.INK, stroke=svg.PAPER, stroke_width=2, paint_order="stroke"
    )

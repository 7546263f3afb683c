import math
import re
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from grader.i18n import language
from grader.report.svg import INK, MUTED, SHADES
from searchkit.drawing import (
    Series,
    draw_chart,
    draw_graph,
    draw_pareto,
    draw_puzzle,
    draw_queens,
    draw_terrain,
)

MARKUP = '<script>"&\x00'
SWEEP = [(1, 464, 1.0), (2.5, 71, 1.0), (5, 54, 1.14), (8, 51, 1.33), (12, 51, 1.33)]
STYLES = ["line", "step", "points", "bars", "dashed"]
DRAWINGS = {
    "graph": lambda text: draw_graph([(text, "G", 1.5)], text, start=text, path=[text, "G", None]),
    "terrain": lambda text: draw_terrain(
        [[1, None], [3, 8]], text, path=[(0, 0), (9, 9)], goal=(1, 1)
    ),
    "pareto": lambda text: draw_pareto(SWEEP, text, front=[2.5, 5], knee=SWEEP[1], chosen=5),
    "chart": lambda text: draw_chart(
        [Series(text, [(1, 2), (2, 3)], style) for style in STYLES],
        text,
        x_label=text,
        y_label=text,
    ),
    "puzzle": lambda text: draw_puzzle([1, None, 3, 0, 4, 2], text, marked=[3], columns=3),
    "queens": lambda text: draw_queens([0, None, 2], text, size=4, marked=[0]),
    "empty graph": lambda text: draw_graph([], text),
    "empty terrain": lambda text: draw_terrain([], text),
    "empty pareto": lambda text: draw_pareto([], text, knee=2),
    "empty puzzle": lambda text: draw_puzzle([], text),
    "empty queens": lambda text: draw_queens([], text),
}


def texts(figure):
    return list(ElementTree.fromstring(figure.svg).itertext())


@pytest.mark.parametrize("draw", DRAWINGS.values(), ids=DRAWINGS)
def test_a_figure_is_a_self_contained_image(draw):
    figure = draw(MARKUP)
    root = ElementTree.fromstring(figure.svg)
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert root.get("aria-label") == '<script>"&\\x00'
    assert {part.tag.split("}")[1] for part in root.iter()} <= {
        "svg",
        "g",
        "rect",
        "circle",
        "path",
        "text",
    }
    assert not any({"id", "style", "class"} & set(part.attrib) for part in root.iter())
    assert figure == draw(MARKUP)


def test_legends_and_numbers_follow_the_language():
    with language("fr"):
        assert {"Votre chemin", "1,5"} <= set(texts(DRAWINGS["graph"]("S")))


@example([(1e-38, 1)], "bars")
@given(
    st.lists(st.tuples(st.floats(), st.floats() | st.integers(-(10**400), 10**400)), max_size=5),
    st.sampled_from(STYLES),
)
def test_a_chart_takes_any_numbers(points, style):
    figure = draw_chart([Series("s", points, style)], "", x_label="x", y_label="y")
    assert not re.search(r"nan|inf", figure.svg)
    assert len(figure.svg) < 5000


def test_a_chart_puts_a_value_level_with_its_tick():
    figure = draw_chart(
        [Series("", [(1, 10), (2, math.inf), (3, 50)])], "", x_label="x", y_label="y"
    )
    root = ElementTree.fromstring(figure.svg)
    ticks = {text.text: text for text in root.findall(".//{*}text")}
    first, last = [
        f"{ticks[x].get('x')} {ticks[y].get('y')}" for x, y in (("1", "10"), ("3", "50"))
    ]
    assert f'd="M{first} {last}"' in figure.svg


def test_the_pareto_curve_names_its_weights():
    assert {"w=1", "w=2.5", "w=5", "w=8–12", "Knee", "Your choice"} <= set(
        texts(DRAWINGS["pareto"](""))
    )


def test_terrain_covers_each_cell_with_its_own_ground_and_stays_small():
    grid = [
        [(1, 3, 1, 8, None)[(row * 7 + column**2) % 5] for column in range(25)] for row in range(25)
    ]
    expanded = {(row, column) for row in range(25) for column in range(row) if grid[row][column]}
    figure = draw_terrain(grid, "", expanded=expanded)

    def covered(stroke):
        path = ElementTree.fromstring(figure.svg).find(f".//{{*}}path[@stroke='{stroke}']")
        runs = re.findall(r"M(\d+) (\d+)h([\d.]+)", path.get("d"))
        return {
            (int(r), int(c) + i) for c, r, length in runs for i in range(math.ceil(float(length)))
        }

    for cost, stroke in [*zip((1, 3, 8), SHADES), (None, MUTED)]:
        assert covered(stroke) == {
            (r, c) for r in range(25) for c in range(25) if grid[r][c] == cost
        }
    assert covered(INK) == expanded
    assert len(figure.svg) < 8000


@pytest.mark.parametrize(
    ("rows", "legend"),
    [
        ((0, 1, 2, 3), ["6 attacking pairs"]),
        ((1, 1, 2, 3), ["4 attacking pairs"]),
        ((1, 0), ["1 attacking pair"]),
        ((1, 3, 0, 2), []),
    ],
)
def test_queens_show_their_attacking_pairs(rows, legend):
    assert [text for text in texts(draw_queens(rows, "", size=4)) if "pair" in text] == legend


def test_a_puzzle_fills_its_rows_in_order():
    tiles = ElementTree.fromstring(DRAWINGS["puzzle"]("").svg).findall("{*}text")
    places = {tile.text: (int(tile.get("y")) // 44, int(tile.get("x")) // 44) for tile in tiles}
    assert places == {"1": (0, 0), "3": (0, 2), "4": (1, 1), "2": (1, 2)}

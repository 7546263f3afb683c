"""Overlaps are judged on the SVG itself, with the text boxes and curves that Chromium measures."""

import random
from pathlib import Path
from xml.etree import ElementTree

import pytest

from grader.report.svg import ORANGE, PALE_BLUE
from searchkit.drawing import draw_graph

ROAD_MAP = [
    ("S", "A", 2),
    ("S", "B", 3),
    ("S", "D", 9),
    ("A", "C", 4),
    ("B", "C", 1),
    ("B", "D", 6),
    ("C", "G", 5),
    ("D", "G", 2),
]

FIND_COLLISIONS = Path(__file__).with_name("collisions.js").read_text()


def random_graph(seed):
    rng = random.Random(seed)
    names = ["S", "G", *"ABCDEF", "Mw", "(0, 1)", "Arad", "K"][: rng.randint(2, 12)]
    edges = [
        (
            rng.choice(names),
            rng.choice(names),
            rng.choice([rng.randint(0, 30), rng.randint(0, 999) / 4]),
        )
        for _ in range(rng.randint(1, len(names) * 5 // 2))
    ]
    return draw_graph(
        edges,
        f"seed {seed}",
        start="S",
        goals=["G"],
        states=names,
        h={name: rng.randint(0, 99) for name in names} if seed % 2 else None,
        path=rng.choices(names, k=3),
        best=edges[0][:2],
        marked=names[-1:],
        two_way=seed % 3 == 0,
    )


def paths(figure, stroke):
    drawing = ElementTree.fromstring(figure.svg).find("{*}g")
    return [path for path in drawing.findall("{*}path") if path.get("stroke") == stroke]


def test_nothing_overlaps_in_random_graphs(page):
    page.set_content("".join(random_graph(seed).svg for seed in range(80)))
    assert page.evaluate(FIND_COLLISIONS) == []


def test_nothing_overlaps_in_awkward_graphs(page):
    shapes = {
        "complete": [(a, b, 10) for a in "SABCDG" for b in "SABCDG" if a < b],
        "complete both ways": [(a, b, 10) for a in "SABG" for b in "SABG"],
        "star": [("S", leaf, 100) for leaf in "ABCDEFGHIJK"],
        "chain": list(zip("SABCDEFHIJK", "ABCDEFHIJKG", range(11))),
        "parallel": [("S", "G", cost) for cost in range(5)],
        "loops": [("S", "S", cost) for cost in range(3)],
    }
    figures = [draw_graph(edges, name, start="S", goals=["G"]) for name, edges in shapes.items()]
    page.set_content("".join(figure.svg for figure in figures))
    assert page.evaluate(FIND_COLLISIONS) == []


def test_every_state_is_a_keyed_node_and_the_start_is_left_of_the_goal():
    figure = draw_graph(ROAD_MAP, "", start="S", goals=["G"], states=["Z"], h={"S": 8.5})
    nodes = {
        n.get("data-key"): n for n in ElementTree.fromstring(figure.svg).findall(".//*[@data-key]")
    }
    assert set(nodes) == set("SABCDGZ")
    assert list(nodes["S"].itertext()) == ["S", "h=8.5"]
    assert float(nodes["S"][0].get("cx")) < float(nodes["G"][0].get("cx"))


def test_the_order_of_the_edges_changes_nothing():
    assert draw_graph(ROAD_MAP, "", start="S") == draw_graph(ROAD_MAP[::-1], "", start="S")


def test_a_road_given_in_both_directions_is_drawn_once():
    both = ROAD_MAP + [(b, a, cost) for a, b, cost in ROAD_MAP]
    assert draw_graph(both, "", two_way=True) == draw_graph(ROAD_MAP, "", two_way=True)


@pytest.mark.parametrize(("two_way", "dotted"), [(True, 0), (False, 2)])
def test_a_step_that_is_no_edge_is_dotted(two_way, dotted):
    figure = draw_graph(ROAD_MAP, "", path="GDS", best="SBCG", two_way=two_way)
    assert len(paths(figure, PALE_BLUE)) == 3
    assert len(paths(figure, ORANGE)) == 2
    assert sum("stroke-dasharray" in path.attrib for path in paths(figure, ORANGE)) == dotted
    assert ("No such edge" in figure.svg) == bool(dotted)

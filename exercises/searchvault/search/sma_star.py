"""The traps of SMA*."""

from searchkit.graphs import sketch
from searchkit.search.referees.routes import spider
from searchkit.search.referees.sma_star import SmaStar
from searchlab import Graph

# The more states a path has, the cheaper it is: 12 with two, 9 with three, 4 with five.
DEEPER_IS_CHEAPER = sketch("SG12 SA AG8 AB BC CG")
# With memory for four nodes, only the dearer route to B leaves room to reach G.
SHORT_BUT_DEAR = sketch("SA AB SB5 BC CG")
# With memory for four nodes, B is dropped for A's children, which then turn out worse.
SECOND_THOUGHTS = sketch("SA SB5 AC AD2 CG9 DG9 BG")
# With memory for four nodes, the two branches push each other out in turn.
RIVALS = sketch("SA SB2 AC2 BD2 CG2 DG3")


def cluttered(length: int) -> SmaStar:
    """Two rival legs that fit in memory together, provided that their dear twigs are dropped."""
    legs = spider(2, length)
    twigs = [(state, f"{state}x", 9 * length) for state in legs.states if state not in ("S", "G")]
    return SmaStar(Graph([*legs.edges, *twigs], "S", "G"), 2 * length + 6)


def crowded(memory: int) -> SmaStar:
    """Two dead ends of four states take turns, and push out the dear way to the goal."""
    legs = [edge for edge in spider(2, 4).edges if edge[1] != "G"]
    return SmaStar(Graph([*legs, ("S", "C", 20), ("C", "G", 1)], "S", "G"), memory, tight=True)


def second_visit(length: int) -> SmaStar:
    """Two rival legs lie below E. D's corridor fills the memory, so they are generated again."""
    legs, memory = spider(2, length), 3 * length + 1
    edges = [
        (source, target, 100 if target == "G" else cost) if source != "S" else ("F", target, cost)
        for source, target, cost in legs.edges
    ]
    corridor = [(f"D{n}", f"D{n + 1}", 1) for n in range(1, memory - 2)]
    edges += [("S", "E", 1), ("E", "F", 1), ("S", "D1", 20), *corridor]
    return SmaStar(Graph(edges, "S", "G"), memory, revisiting=True)

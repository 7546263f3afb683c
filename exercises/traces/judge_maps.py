"""A map is a network of roads, with names for its towns. A pool lists both in little room."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from searchlab import Graph

TOWNS = "SABCDEG"
# Roads between the places of a drawing with no crossing. Place 0 is S and place 6 is G.
ROADS = [(0, 1), (0, 2), (0, 3), (1, 2), (2, 3), (1, 4)]
ROADS += [(2, 4), (2, 5), (3, 5), (4, 5), (4, 6), (5, 6)]
NAMINGS = ["S" + "".join(names) + "G" for names in permutations(TOWNS[1:-1])]


class Network(NamedTuple):
    """A cost for each of `ROADS`, or 0 where there is no road, and an h for each place.

    Ties are alphabetical, so names change the searches. Only the vetted `namings` are given out.
    """

    costs: Sequence[int]
    estimates: Sequence[int]
    namings: Sequence[str] = ()

    @classmethod
    def from_line(cls, line: str) -> Network:
        """A digit for each cost, a digit in base 36 for each h, and a bit for each naming."""
        costs, estimates, digits = line.split()
        bits = int(digits, 16)
        namings = [each for bit, each in enumerate(NAMINGS) if bits >> bit & 1]
        return cls(list(map(int, costs)), [int(digit, 36) for digit in estimates], namings)

    def named(self, names: str) -> Graph:
        ends = (sorted((names[a], names[b]), key=TOWNS.index) for a, b in ROADS)
        roads = sorted((a, b, cost) for (a, b), cost in zip(ends, self.costs) if cost)
        return Graph(roads, "S", "G", dict(zip(names, self.estimates)), two_way=True)

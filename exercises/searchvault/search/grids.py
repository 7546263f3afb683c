"""The hidden cases on grids, for any course's conventions.

Which mistakes a picture shows depends on the costs and the moves, so each list has some for every
kind of grid. The irregular ones were picked from random ones for the mistakes that they show.
"""

from collections.abc import Iterator
from random import Random

from searchkit.diagnosis.grids import (
    GridMaker,
    around_the_tipping_point,
    detour,
    mirrored,
    second_route,
)
from searchkit.search import Case

_BORDERS = ("S#.. .#.# .#.G .#.. ....", "S#G .#. .#. ...", "..#.. S.#.G ..#..", "G.....S")
_AT_WEIGHT_ONE = (
    ",,.,. ~,~S~ G..#.",
    ",...,.#G. ~.S~~~..# .~.#..#,.",
    "S... #~~, .,.. #... .,.. G..#",
    "#~#S.,.# #.#.##.G .#......",
    ",...,, ...#.S .#.,.. ~X#.~~",
    "#.#...G. .#.#.#.. ..S...#. .#..#.#. ..~..### #,..##.#",
    "...S #.~~ G#,. .... ,~..",
    ".G.. ,~.~ ~... S#,. ,..~",
    "....... G.#.... #.#.... ..#.#.S",
)
# Open ground gives ties, and some tie-breaks first reach a cell by a dearer route.
_TIES = (".....# #...#G .S....", "...#G S.... .##.. #....")
_WEIGHED = (
    ("..#...# #G.#.S. ##....#", 2),
    ("..#.S G.#.# .#... ..... .....", 2),
    (",,.,. ~,~S~ G..#.", 2),
    (".....##.. ..#...#.. .#G##..S. ......#.#", 1.5),
    (".#.#.... ...#...G ...#.#.. ##..##.. ......#. .#S.....", 1.75),
    ("~#...~.~. #..~,..., .X....~S. #~,.#.,., ,...~.#~~ ..~..,.#.", 1.5),
)


def borders(make_case: GridMaker) -> Iterator[Case]:
    return (make_case(each, 1) for picture in _BORDERS for each in mirrored(picture))


def best_paths(make_case: GridMaker) -> Iterator[Case]:
    """On the longest detour, a heuristic that counts for 6% too much leads astray."""
    built = [detour(6, 3), detour(40, 3)]
    built += [each for picture in (second_route(1), *_TIES) for each in mirrored(picture)]
    drawn = [_random_picture(Random(seed), 12) for seed in range(4)]
    yield from (make_case(each, 1) for each in (*_AT_WEIGHT_ONE, *built, *drawn))
    yield from (make_case(detour(6, 3), w) for w in (0, 0.5))


def weights(make_case: GridMaker) -> Iterator[Case]:
    for picture in (detour(4, 3), detour(6, 3), detour(9, 4), detour(6, 3, "X")):
        yield from around_the_tipping_point(make_case, picture)
    yield from (make_case(*each) for each in _WEIGHED)
    yield from (make_case(each, w) for each in mirrored(second_route(1)) for w in (1.25, 2))


def heuristics(make_case: GridMaker) -> Iterator[Case]:
    """A dead end lies behind the start. How far a search goes into it depends on h."""
    for picture in mirrored("......S.....G#."):
        yield from (make_case(picture, 1, scale) for scale in (1, 0.5))
    yield from around_the_tipping_point(make_case, detour(6, 3), 0.5)
    yield from (make_case(each, 1, 0.5) for each in _AT_WEIGHT_ONE[:3])
    yield make_case(detour(6, 3), 5, 0)


def open_ground(make_case: GridMaker) -> Iterator[Case]:
    """The goal is walled in, or nearly, so a search that follows every route never ends."""
    field = ["S" + "." * 13, *["." * 14] * 10, "." * 11 + "###"]
    for last in (["...........#G.", ".............."], ["...........#G.", "...........#.."]):
        yield make_case(" ".join([*field, *last]), 1)
    yield make_case(" ".join([*field, "...........#G.", ".............."]), 2)


def _random_picture(rng: Random, size: int) -> str:
    cells = rng.choices(".,~#", (10, 3, 3, 3), k=size * size)
    cells[size + 1], cells[-size - 2] = "SG"
    return " ".join("".join(cells[row * size : (row + 1) * size]) for row in range(size))

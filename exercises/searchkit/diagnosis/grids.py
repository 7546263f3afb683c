"""Small grids that show mistakes, as pictures that any course's conventions can write out.

A picture is read by `OnAGrid.grid`. A cell that is walled off tells a table of h from a search
that goes everywhere.
"""

from collections.abc import Callable, Iterable, Iterator

from searchkit.search import Case
from searchkit.search.referees.grid import OnGrid

# It takes a picture, and optionally the weight and the scale of h.
GridMaker = Callable[..., OnGrid]
_HEAVIEST, _BISECTIONS, _MARGIN = 8, 10, 0.02

EDGE_CASES = ("S.#G", "S.. ... ..G", "S. .G", ".. .S", "S.#. ..#G", "G.. ..S", "G. .. .S")
_AT_WEIGHT_ONE = (
    "#.#~#..., .#,#.G... ..##..##. .#S~..... .~....#.. #~#...#..",
    ".#.##. S..... ..#X.#",
    ".~##.. ~.G,~. ...~.S ..#.#~ ...~~.",
    ",.#..S G~..~, .#..,~ ...~~.",
    "##...#... ###...##. .#.#.#G#. #.##.#..# .#.S..... #.#...#..",
    "#....##.. G.#....#. .##.##,.# .#,...... ..S.##...",
    "#.,.. ,.,~G ,S,#, .##..",
    "#...#G ..#.#. .S#... ..#..# ....#.",
    "S~G ...",
    "S,,,G .###. .....",
    ".#G..S....",
)
_WEIGHED = (
    ("...... ..#..S .G#...", 2),
    ("~G..~.. .~,~.., .~.,~.. ,,.,#.. S.~..,#", 4),
    (".##..~G.. ###,..#.. ##.,...~. ..#.#..#. ....S...#", 1.75),
    ("..#...# ..S...# ...#.## ##..#.G .#....# ...#...", 1.5),
    # Greedy search is right here, unlike one that weighs g by 1 - w.
    ("G#.... .#S... .....# ....##", 8),
)


def detour(length: int, depth: int, goal: str = "G") -> str:
    """The short way sets off away from the goal. The long one heads for it, then must go round."""
    rows = ["." * (length + 1), "." + "#" * (length - 1) + ".", f"S{'.' * (length - 2)}#{goal}"]
    rows += ["#" * (length - 2) + ".#."] * (depth - 1) + ["#" * (length - 2) + "..."]
    return " ".join(rows)


def second_route(tail: int) -> str:
    """The way out of the ring is first reached by its longer side, which is nearer the goal."""
    return " ".join(["S..#G", ".#.#.", "...#.", *["#.##."] * tail, "#...."])


def mirrored(picture: str) -> list[str]:
    """The picture, turned so that ties fall in other ways."""
    rows = picture.split()
    return [picture, picture[::-1], " ".join(map("".join, zip(*rows)))]


def around_the_tipping_point(make_case: GridMaker, picture: str, scale: float = 1) -> list[OnGrid]:
    """Two weights, either side of the one at which a right search turns to a dearer path."""

    def is_tipped(w: float) -> bool:
        case = make_case(picture, w, scale)
        least = case.length(case.best or [case.problem.start])
        return any(each.length > least + 1e-6 for each in case.endings or ())

    low, high = 1.0, float(_HEAVIEST)
    if "w" not in make_case(picture).parameters or not is_tipped(high):
        return []
    for _round in range(_BISECTIONS):
        middle = (low + high) / 2
        low, high = (low, middle) if is_tipped(middle) else (middle, high)
    weights = round(low * (1 - _MARGIN), 2), round(high * (1 + _MARGIN), 2)
    return [make_case(picture, w, scale) for w in weights]


def distinct(cases: Iterable[Case]) -> list[Case]:
    """Cases that differ only by a weight or an h are the same to a search that has none."""
    return list({repr(case): case for case in cases}.values())


def probes(make_case: GridMaker) -> Iterator[OnGrid]:
    yield from (make_case(each, 1) for each in (*_AT_WEIGHT_ONE, detour(7, 3), detour(12, 3)))
    yield from (make_case(each, 1) for each in mirrored("G#... ....S ....."))
    yield from (make_case(*each) for each in _WEIGHED)
    yield from (make_case(each, w) for each in mirrored(second_route(0)) for w in (1, 1.5))
    for picture in (detour(7, 4), detour(7, 3), detour(7, 3, "X")):
        yield from around_the_tipping_point(make_case, picture)
    yield from (make_case(detour(7, 3), w, scale) for w, scale in ((2, 0.5), (0, 1), (0.5, 1)))
    yield make_case("...S..G", 1, 0)

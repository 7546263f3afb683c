"""What goes wrong in a heuristic for a puzzle or a grid."""

from dataclasses import replace

from grader.checking import Mistake, translator
from searchkit.search import mistakes as search_mistakes

_ = translator(__file__)

BLANK_COUNTED = Mistake(
    "blank_counted",
    _.lazy("The blank is counted as a tile"),
    _.lazy(
        "One move shifts a tile and the blank together. Counting both charges that move twice, "
        "so the estimate can exceed the true cost."
    ),
    _.lazy("What does your function return one move away from the goal?"),
)
ASSUMES_ONE_GOAL = replace(
    search_mistakes.ASSUMES_ONE_GOAL,
    title=_.lazy("The goal is taken to be always the same"),
    why=_.lazy("Your values suit the tiles in order, whichever goal is passed in."),
    question=_.lazy("How does your code find out where a tile belongs?"),
)
ASSUMES_ONE_SIZE = Mistake(
    "assumes_one_size",
    _.lazy("The board is taken to be 3 × 3"),
    _.lazy("Your function suits the 8-puzzle, and goes wrong on a board of 16 cells."),
    _.lazy("Which numbers in your code should follow from the length of the board?"),
)
COUNTS_PLACED_TILES = Mistake(
    "counts_placed_tiles",
    _.lazy("The tiles that are in place are counted"),
    _.lazy("Your estimate grows as the goal gets nearer, so it leads a search away from it."),
    _.lazy("What should any heuristic return at the goal?"),
)
DISTANCE_ALONG_TUPLE = Mistake(
    "distance_along_tuple",
    _.lazy("Distance is measured along the tuple"),
    _.lazy("Two cells, one above the other, are one move apart, but far apart in the tuple."),
    _.lazy("In which row and which column does an index of the tuple lie?"),
)
SIGNED_DISTANCE = Mistake(
    "signed_distance",
    _.lazy("Distances can be negative"),
    _.lazy("A step up or to the left is taken off the total, though it costs as much as any."),
    _.lazy("Should the distance from one cell to another differ from the distance back?"),
)
STRAIGHT_LINE_DISTANCE = Mistake(
    "straight_line_distance",
    _.lazy("Distance is measured as the crow flies"),
    _.lazy("No sequence of the allowed moves follows that line, so its length is not their cost."),
    _.lazy("Which moves make up a cheapest path to a cell one row down and two columns across?"),
)
TILES_MOVE_DIAGONALLY = Mistake(
    "tiles_move_diagonally",
    _.lazy("Tiles are allowed to move diagonally"),
    _.lazy("You keep the larger of a tile's two distances, but each slide shortens only one."),
    _.lazy("How many slides take a tile one row down and one column across?"),
)
MANHATTAN_WITH_DIAGONALS = Mistake(
    "manhattan_with_diagonals",
    _.lazy("Manhattan distance is used on a grid with diagonals"),
    _.lazy(
        "A diagonal move covers a row and a column at once. Charging 2 for it overestimates, "
        "and A* may then miss the cheapest path."
    ),
    _.lazy("How many moves of a cheapest path can be diagonal?"),
)
IGNORES_DIAGONAL_COST = Mistake(
    "ignores_diagonal_cost",
    _.lazy("A diagonal move always gets the same price"),
    _.lazy("Your distance is right for one value of diagonal_cost, and does not change with it."),
    _.lazy("Where does your formula use its third argument?"),
)
DIAGONALS_CHARGED_TWICE = Mistake(
    "diagonals_charged_twice",
    _.lazy("A diagonal move is also charged as a straight one"),
    _.lazy("Your total is too high by 1 for each diagonal move, so it is not admissible."),
    _.lazy("Once the diagonal moves are made, how many straight ones are left?"),
)

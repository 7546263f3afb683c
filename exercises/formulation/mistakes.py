"""What goes wrong in counting states. These texts hint at the answer."""

from grader.checking import Mistake, translator

_ = translator(__file__)

COUNTS_UNREACHABLE_BOARDS = Mistake(
    "counts_unreachable_boards",
    _.lazy("Every arrangement of the tiles is counted"),
    _.lazy("No sequence of moves swaps just two tiles, so some arrangements are out of reach."),
    _.lazy("What share of the arrangements can be reached?"),
)
FORGETS_EMPTY_BOARD = Mistake(
    "forgets_empty_board",
    _.lazy("The empty board is not counted"),
    _.lazy("The start is a state like any other."),
    _.lazy("Which two states are there when n is 1?"),
)
COUNTS_FULL_BOARDS = Mistake(
    "counts_full_boards",
    _.lazy("Only full boards are counted"),
    _.lazy("A search also goes through the partly filled boards, and those that lead nowhere."),
    _.lazy("Which states lie between the start and a solution?"),
)
MISCOUNTS_KEY_SETS = Mistake(
    "miscounts_key_sets",
    _.lazy("The selections of keys are miscounted"),
    _.lazy(
        "Each key may be held or not, whatever the others are, and each selection makes a "
        "different state."
    ),
    _.lazy("With three keys, can you list all that the robot might be holding?"),
)

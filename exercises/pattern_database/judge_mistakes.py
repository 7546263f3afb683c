"""What goes wrong in building a pattern table."""

from dataclasses import replace

from grader.checking import Mistake, translator
from searchkit.diagnosis import mistakes as known

_ = translator(__file__)

SEARCHES_WHOLE_PUZZLE = Mistake(
    "searches_whole_puzzle",
    _.lazy("The search runs on whole boards"),
    _.lazy("That solves the real puzzle, which is the very work that a table is meant to spare."),
    _.lazy("What should the first state of your search look like?"),
)
REPEATS_WORK = Mistake(
    "repeats_work",
    _.lazy("The same views are expanded again and again"),
    _.lazy(
        "A search for each entry, or one that keeps returning to known views, is far too slow "
        "for a table of useful size."
    ),
    _.lazy("From where could one search reach every view, cheapest first, and only once?"),
)
BUILT_FROM_START = Mistake(
    "built_from_start",
    _.lazy("The table measures from the start"),
    _.lazy("It holds the cost of getting to each view. A heuristic needs the cost that is left."),
    _.lazy("Which view should have the entry 0?"),
)
BLANK_LEFT_OUT = Mistake(
    "blank_left_out",
    _.lazy("The keys leave out the blank"),
    _.lazy("Which moves are possible depends on where the blank is, so a view keeps it."),
    _.lazy("How does one of your keys differ from what view(board, pattern) returns?"),
)
GOAL_ENTRY_WRONG = Mistake(
    "goal_entry_wrong",
    _.lazy("The goal's view does not get the entry 0"),
    _.lazy("No move is needed there. A missing or higher entry breaks the heuristic at the goal."),
    _.lazy("What does your table hold before the first view is expanded?"),
)
COUNTS_EVERY_MOVE = Mistake(
    "counts_every_move",
    _.lazy("The additive table counts other tiles' moves"),
    _.lazy("Another table counts those moves too, so the sum of the two can overestimate."),
    _.lazy("What does it cost when tile_moved is -1?"),
)
COUNTS_TOO_FEW_MOVES = Mistake(
    "counts_too_few_moves",
    _.lazy("Some moves that should count are free"),
    _.lazy("Your entries are the distances under another pricing of the moves."),
    _.lazy("In this table, which tiles' moves cost 1?"),
)
IGNORES_CHEAPER_ROUTE = replace(
    known.IGNORES_CHEAPER_ROUTE,
    why=_.lazy("A cheaper route to it exists, so its entry is too high and can overestimate."),
    question=_.lazy(
        "In your order of search, is the first route to a view sure to be the cheapest?"
    ),
)

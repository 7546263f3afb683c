"""What goes wrong in formulating the three tasks."""

from grader.checking import Mistake, translator

_ = translator(__file__)

MOVES_THE_TILE = Mistake(
    "moves_the_tile",
    _.lazy("The action moves a tile, not the blank"),
    _.lazy(
        "An action says where the blank goes. The tile that it swaps with goes the opposite way."
    ),
    _.lazy("After “up”, is the blank in a higher row or a lower one?"),
)
ROWS_AND_COLUMNS_SWAPPED = Mistake(
    "rows_and_columns_swapped",
    _.lazy("Rows and columns are swapped"),
    _.lazy("Your “up” and “down” move along a row, and your “left” and “right” along a column."),
    _.lazy("Which of the two numbers changes when you go up?"),
)
WRAPS_ROUND_EDGES = Mistake(
    "wraps_round_edges",
    _.lazy("A move off one edge comes back in on the other side"),
    _.lazy(
        "Python takes the index without complaint, but the two cells are not neighbours. A search "
        "would use this short cut."
    ),
    _.lazy("In the first column, where does “left” lead?"),
)
IGNORES_DIAGONALS = Mistake(
    "ignores_diagonals",
    _.lazy("Queens may share a diagonal"),
    _.lazy(
        "At least one of the two diagonals goes unchecked, so a full board need not be a solution."
    ),
    _.lazy(
        "For two queens on a diagonal, rising or falling, how do the gaps in rows and in columns "
        "compare?"
    ),
)
IGNORES_ROWS = Mistake(
    "ignores_rows",
    _.lazy("Queens may share a row"),
    _.lazy("One queen in each column rules out attacks along columns, but not along rows."),
    _.lazy("Along which three lines can an earlier queen reach the new column?"),
)
CHECKS_LAST_QUEEN_ONLY = Mistake(
    "checks_last_queen_only",
    _.lazy("Only the latest queen is fully checked"),
    _.lazy(
        "A queen attacks at any distance, so one placed earlier can still reach the new column."
    ),
    _.lazy("Which of the queens already placed could attack the new one?"),
)
KEY_NOT_IN_STATE = Mistake(
    "key_not_in_state",
    _.lazy("The robot does not remember the key"),
    _.lazy(
        "Once it has left the key's cell, it acts as if it had never been there. Its position "
        "alone does not say what it can do next."
    ),
    _.lazy("Two robots stand before a door, and only one can pass. What tells their states apart?"),
)
DOOR_ALWAYS_OPEN = Mistake(
    "door_always_open",
    _.lazy("Doors open without the key"),
    _.lazy("A search would then find routes that the robot cannot follow."),
    _.lazy("What must be true of a state for a door to be entered?"),
)
GOAL_IGNORES_KEY = Mistake(
    "goal_ignores_key",
    _.lazy("The exit counts as a goal without the key"),
    _.lazy("A search would head straight for the exit and leave the key behind."),
    _.lazy("Which two conditions make a state a goal?"),
)
PAYS_FOR_CELL_LEFT = Mistake(
    "pays_for_cell_left",
    _.lazy("A move pays for the cell that it leaves"),
    _.lazy("Stepping into mud then costs 1, and stepping out of it 3."),
    _.lazy("Which of a move's two cells sets its cost?"),
)
IGNORES_MUD = Mistake(
    "ignores_mud",
    _.lazy("Every move costs the same"),
    _.lazy("A search would then take the route with the fewest moves, even through mud."),
    _.lazy("What does the cost of a move depend on?"),
)
UNHASHABLE_STATE = Mistake(
    "unhashable_state",
    _.lazy("A state cannot be hashed"),
    _.lazy(
        "A search keeps states in sets and dictionaries, to know which it has met. Lists, sets and "
        "dictionaries cannot go there."
    ),
    _.lazy("Which types hold the same data, but cannot be changed?"),
)
STATE_HOLDS_TOO_MUCH = Mistake(
    "state_holds_too_much",
    _.lazy("One situation has many different states"),
    _.lazy(
        "That happens when a state holds its route or its cost, or is an object that equals only "
        "itself. A search can then never tell that it has been somewhere before."
    ),
    _.lazy("After one step away and one step back, is your state equal to the one you left?"),
)
MEMORY_OUTSIDE_STATE = Mistake(
    "memory_outside_state",
    _.lazy("Something that matters is kept outside the state"),
    _.lazy(
        "The same state and action gave two different results. A search jumps between branches, so "
        "what happens on one would leak into the others."
    ),
    _.lazy(
        "Does robot_step change anything, such as a global variable or the state that it is given?"
    ),
)

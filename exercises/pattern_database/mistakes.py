"""What goes wrong in combining tables. These texts hint at the answer."""

from grader.checking import Mistake, translator

_ = translator(__file__)

ADDS_PLAIN_TABLES = Mistake(
    "adds_plain_tables",
    _.lazy("Tables that count every move are added"),
    _.lazy("Even for separate patterns, both tables can count one move, so the sum overestimates."),
    _.lazy("One move from the goal, what does each such table hold?"),
)
ADDS_OVERLAPPING_PATTERNS = Mistake(
    "adds_overlapping_patterns",
    _.lazy("Patterns that share a tile are added"),
    _.lazy("Each of their tables counts that tile's moves, so the sum can overestimate."),
    _.lazy("Does your code compare every pattern with every other?"),
)
NEVER_ADDS = Mistake(
    "never_adds",
    _.lazy("Entries are not added when they could be"),
    _.lazy("The largest entry is admissible, but it wastes what the other tables know."),
    _.lazy("Under which two conditions can no move be counted twice?"),
)

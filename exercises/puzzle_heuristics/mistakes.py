"""What goes wrong in the student's own heuristic. These texts hint at the answer."""

from dataclasses import replace

from grader.checking import Mistake, translator
from searchkit.diagnosis import mistakes as known
from searchvault.functions import mistakes as shared

_ = translator(__file__)

CONFLICTS_PER_PAIR = Mistake(
    "conflicts_per_pair",
    _.lazy("Linear conflicts are charged for each pair"),
    _.lazy(
        "One tile that leaves its line can settle several conflicts at once. Two moves for every "
        "pair is then more than the true cost, though only on a few boards."
    ),
    _.lazy("When three tiles share their home line out of order, how few of them must leave it?"),
)
SCALED_HEURISTIC = replace(
    known.SCALED_HEURISTIC,
    title=_.lazy("Manhattan distance is multiplied by a factor"),
    why=_.lazy("Manhattan distance is exact on some boards, so any factor above 1 overestimates."),
    question=_.lazy(
        "Which moves does Manhattan distance overlook, and on which boards are they needed?"
    ),
)
OVERESTIMATES = replace(
    shared.OVERESTIMATES,
    question=_.lazy("For each move that you charge, why must every solution make it?"),
)
WEAK_HEURISTIC = Mistake(
    "weak_heuristic",
    _.lazy("The heuristic is admissible, but adds too little"),
    _.lazy("A* saves work only where the estimate comes closer to the true cost."),
    _.lazy("Manhattan distance lets tiles pass through each other. When does that save moves?"),
)

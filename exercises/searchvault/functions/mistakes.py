"""Mistakes in building a heuristic that several exercises share. They hint at the answer."""

from grader.checking import Mistake, translator

_ = translator(__file__)

OVERESTIMATES = Mistake(
    "overestimates",
    _.lazy("The heuristic overestimates"),
    _.lazy("Above the true cost, an estimate can make A* pass over the cheapest path."),
    _.lazy("Working back from the goal, what does the cheapest path from each town cost?"),
)
ADDS_HEURISTICS = Mistake(
    "adds_heuristics",
    _.lazy("Two estimates of the same moves are added"),
    _.lazy("Each may be admissible alone, but their sum can charge one move twice."),
    _.lazy("Which way of combining two lower bounds always gives a lower bound?"),
)

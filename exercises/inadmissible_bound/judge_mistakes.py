"""What goes wrong in finding the overestimates."""

from grader.checking import Mistake, translator

_ = translator(__file__)

DEAD_END_MISHANDLED = Mistake(
    "dead_end_mishandled",
    _.lazy("A state that cannot reach the goal is mishandled"),
    _.lazy("No path leads from it to the goal, so a search for its true cost finds nothing."),
    _.lazy("What is its true cost, and can any estimate be above that?"),
)
GOAL_SKIPPED = Mistake(
    "goal_skipped",
    _.lazy("The goal's own estimate is not examined"),
    _.lazy("The goal is a state like any other, and its h need not be 0."),
    _.lazy("What is the true cost from the goal?"),
)
EDGES_THE_WRONG_WAY = Mistake(
    "edges_the_wrong_way",
    _.lazy("Edges are followed against their direction"),
    _.lazy(
        "With one-way edges, the cost from the goal to a state says nothing about the cost from "
        "that state to the goal."
    ),
    _.lazy("If you search outward from the goal, which edges lead you on from a state?"),
)

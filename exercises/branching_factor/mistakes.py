"""What goes wrong in comparing the two heuristics. These texts hint at the answer."""

from grader.checking import Mistake, translator

_ = translator(__file__)

POOLS_THE_RUNS = Mistake(
    "pools_the_runs",
    _.lazy("The runs are averaged before b* is computed"),
    _.lazy("N grows exponentially with the depth, so its mean reflects only the deepest run."),
    _.lazy("How many values of b* should each mean be taken over?"),
)
PREFERS_LARGER_FACTOR = Mistake(
    "prefers_larger_factor",
    _.lazy("You chose the heuristic with the larger b*"),
    _.lazy("Node counts cannot be compared across depths. b* can, which is what it is for."),
    _.lazy("What would b* be for a perfect heuristic?"),
)

"""What goes wrong in combining heuristics, and in building them. These texts hint at the answer."""

from grader.checking import Mistake, translator

_ = translator(__file__)

WEAK_COMBINATION = Mistake(
    "weak_combination",
    _.lazy("The combination is safe, but lower than it could be"),
    _.lazy("In some town it is below one of the heuristics that it was given, so A* works harder."),
    _.lazy("If a cost is at least 3, and also at least 5, what is the most that you know of it?"),
)
WITNESS_IS_CONSISTENT = Mistake(
    "witness_is_consistent",
    _.lazy("Your heuristic is consistent after all"),
    _.lazy("Along no road does it fall by more than the road's cost."),
    _.lazy("What happens to admissibility, and to consistency, when you lower one estimate?"),
)
ONE_DOMINATES = Mistake(
    "one_dominates",
    _.lazy("One of your two heuristics dominates the other"),
    _.lazy("Their maximum is then just the higher of the two, and combining them gains nothing."),
    _.lazy("Is each of them strictly the higher in at least one town?"),
)
SUM_IS_ADMISSIBLE = Mistake(
    "sum_is_admissible",
    _.lazy("The sum of your two heuristics is admissible"),
    _.lazy("It happens to be safe here, so it does not show the danger of adding heuristics."),
    _.lazy("Where one of them is exact, what can the other be without the sum overestimating?"),
)
NOT_EXACT = Mistake(
    "not_exact",
    _.lazy("An estimate that should be exact is too low"),
    _.lazy("It is admissible, but the question asks for the true cost there."),
    _.lazy("Working back from the goal, what does the cheapest path from each town cost?"),
)

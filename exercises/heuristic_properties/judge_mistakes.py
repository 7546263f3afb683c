"""What goes wrong in testing a property of heuristics."""

from grader.checking import Mistake, translator

_ = translator(__file__)

ONE_DIRECTION_ONLY = Mistake(
    "one_direction_only",
    _.lazy("Each road is followed one way only"),
    _.lazy("A road is listed once, but a search can take it in both directions."),
    _.lazy("Would your result change if a road's two towns were listed the other way round?"),
)
COMPARISON_REVERSED = Mistake(
    "comparison_reversed",
    _.lazy("The comparison is the wrong way round"),
    _.lazy("Your results are those of the definition with its two sides swapped."),
    _.lazy("On the small case, which value does the definition want to be the higher?"),
)
COUNTS_HOPS = Mistake(
    "counts_hops",
    _.lazy("Every road is taken to cost 1"),
    _.lazy("Estimates are costs, so comparing them with a number of roads says nothing."),
    _.lazy("Where does your code use the third item of a road?"),
)
GOAL_NOT_CHECKED = Mistake(
    "goal_not_checked",
    _.lazy("The goal's own estimate is not checked"),
    _.lazy("The goal is a town too, and an estimate can be too high there."),
    _.lazy("What is the true cost from the goal to the goal?"),
)
BOTH_DIRECTIONS_BLAMED = Mistake(
    "both_directions_blamed",
    _.lazy("The wrong direction of a road is blamed"),
    _.lazy("You find the right roads, but h can fall too fast in only one direction of a road."),
    _.lazy("Work out both inequalities for one road. Which of them fails?"),
)
STOPS_AT_THE_FIRST = Mistake(
    "stops_at_the_first",
    _.lazy("Only the first items are looked at"),
    _.lazy("Your result is right as far as it goes, but it leaves out the rest of the input."),
    _.lazy("Does your code return before it has been through everything?"),
)
DOMINATES_IN_PART = Mistake(
    "dominates_in_part",
    _.lazy("Higher somewhere, or on average, is taken for dominance"),
    _.lazy("One town where h1 is lower is enough for A* to expand a state that h2 would spare."),
    _.lazy("In how many towns must the inequality hold?"),
)
PAIRED_BY_POSITION = Mistake(
    "paired_by_position",
    _.lazy("Estimates are paired by position, not by town"),
    _.lazy("Two dicts can hold the same towns in different orders."),
    _.lazy("How do you make sure that two values belong to the same town?"),
)

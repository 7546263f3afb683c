from grader.checking import Mistake, translator

_ = translator(__file__)

IGNORES_GIVEN_SEARCH = Mistake(
    "ignores_given_search",
    _.lazy("The sweep never calls the search that it is given"),
    _.lazy("Two right searches can settle ties differently, so their counts need not agree."),
    _.lazy("What does your function do with its first parameter?"),
)
COUNT_NOT_RESET = Mistake(
    "count_not_reset",
    _.lazy("Expansions add up from one run to the next"),
    _.lazy("Each count holds the earlier runs too, so a higher weight never seems to save work."),
    _.lazy("What does your counter hold when a run begins?"),
)
COUNTS_THE_GOAL = Mistake(
    "counts_the_goal",
    _.lazy("Each count is one too high"),
    _.lazy(
        "An expansion is a call to successors, and the search ends without making one for the goal."
    ),
    _.lazy("How many expansions are there when the start is the goal?"),
)
COUNTS_STATES = Mistake(
    "counts_states",
    _.lazy("A state that is expanded twice counts once"),
    _.lazy("A search may reopen a state, and the second expansion is as much work as the first."),
    _.lazy("Are you counting calls to successors, or different states?"),
)
WRONG_OPTIMUM = Mistake(
    "wrong_optimum",
    _.lazy("The best cost of the sweep is taken for the optimum"),
    _.lazy(
        "If every weight is high, every path may be too dear, and yet a ratio of 1 is reported."
    ),
    _.lazy("Which weight is sure to find a cheapest path, whether or not it is in the list?"),
)
NOT_THE_RATIO = Mistake(
    "not_the_ratio",
    _.lazy("The third number is not cost ÷ optimum"),
    _.lazy("Only that ratio can be read against the bound: it lies between 1 and w."),
    _.lazy("What should the number be for a path that costs twice the optimum?"),
)
LENGTH_FOR_COST = Mistake(
    "length_for_cost",
    _.lazy("A path's length stands for its cost"),
    _.lazy("A short path through a swamp then looks better than a long one by road."),
    _.lazy("Do all steps cost the same?"),
)
KEEPS_TIED_LOSERS = Mistake(
    "keeps_tied_losers",
    _.lazy("A point stays on the front when it ties on one axis"),
    _.lazy("Nobody would choose more work for the same cost, or a dearer path for the same work."),
    _.lazy("On how many axes must a point be strictly better, to dominate another?"),
)
DROPS_EQUAL_POINTS = Mistake(
    "drops_equal_points",
    _.lazy("Equal points push each other off the front"),
    _.lazy(
        "Neighbouring weights often give the very same run, and neither is then worse than the "
        "other."
    ),
    _.lazy("Can a point dominate another without being better at anything?"),
)
DOMINANCE_REVERSED = Mistake(
    "dominance_reversed",
    _.lazy("The front holds the worst points"),
    _.lazy(
        "You keep the points that dominate no other, in place of those that no other dominates."
    ),
    _.lazy("Is more or less better, on each axis?"),
)
AXES_NOT_SCALED = Mistake(
    "axes_not_scaled",
    _.lazy("Expansions and ratios are added without scaling"),
    _.lazy("Counts run into hundreds and ratios stay near 1, so the count decides alone."),
    _.lazy("What range should each axis cover before you add them?"),
)
DIVIDES_BY_LARGEST = Mistake(
    "divides_by_largest",
    _.lazy("Each axis is only divided by its largest value"),
    _.lazy("The ratios never come near 0, so their axis weighs less than it should."),
    _.lazy("What should the least value of an axis become?"),
)
SCALES_OVER_FRONT = Mistake(
    "scales_over_front",
    _.lazy("The axes are scaled over the front alone"),
    _.lazy(
        "The run at w = 1 is often dominated. Without it the range of work shrinks, and the knee "
        "moves."
    ),
    _.lazy("Over which points does the statement take each least and largest value?"),
)
NEAREST_THE_CORNER = Mistake(
    "nearest_the_corner",
    _.lazy("The knee is the point nearest the corner"),
    _.lazy(
        "That is another usual definition, but it does not always give the point farthest below "
        "the chord."
    ),
    _.lazy("How does the statement combine the two scaled values?"),
)
WRONG_KNEE_TIE = Mistake(
    "wrong_knee_tie",
    _.lazy("A tie for the knee does not go to the smaller weight"),
    _.lazy("Of two equally good points, the smaller w carries the stronger guarantee."),
    _.lazy("What decides between equal sums in your code, if the points come in any order?"),
)
FLAT_AXIS = Mistake(
    "flat_axis",
    _.lazy("A flat axis breaks the scaling"),
    _.lazy("On an easy problem every weight finds the same cost, and that axis has a range of 0."),
    _.lazy("What do you divide by when the least and the largest value are equal?"),
)

"""What goes wrong in computing b*."""

from grader.checking import Mistake, translator

_ = translator(__file__)

ROOT_MISCOUNTED = Mistake(
    "root_miscounted",
    _.lazy("The two sides of the equation disagree about the root"),
    _.lazy("Your tree has one node too many or too few. In a small search that moves b* a lot."),
    _.lazy("Is the root among the generated nodes? Is it among the terms of your sum?"),
)
WRONG_NUMBER_OF_LEVELS = Mistake(
    "wrong_number_of_levels",
    _.lazy("The tree has one level too many or too few"),
    _.lazy("Your values solve the equation for another depth than the one given."),
    _.lazy("What is the highest power of b in your sum?"),
)
LAST_LEVEL_ONLY = Mistake(
    "last_level_only",
    _.lazy("Only the deepest level is counted"),
    _.lazy(
        "The d-th root of N puts every node on the last level. When b* is small, the levels "
        "above hold most of them."
    ),
    _.lazy("How many nodes does a tree with b = 2 and d = 2 have below its root?"),
)
NODES_PER_LEVEL = Mistake(
    "nodes_per_level",
    _.lazy("The nodes are divided by the depth"),
    _.lazy("That is the mean width of a level, not the number of children of a node."),
    _.lazy("If each node has b children, how does a level's width follow from the one above?"),
)
OVERFLOWS = Mistake(
    "overflows",
    _.lazy("A trial value of b overflows"),
    _.lazy("b* is small in a deep tree, but a large trial value raised to that depth is no float."),
    _.lazy("How large can b* be, given that its d-th power is only one term of the sum?"),
)
DIVIDES_BY_ZERO = Mistake(
    "divides_by_zero",
    _.lazy("The formula breaks down at b = 1"),
    _.lazy("A search that never strays has b* = 1, and there your function divides by zero."),
    _.lazy("What is the sum worth when b is 1?"),
)
NARROW_INTERVAL = Mistake(
    "narrow_interval",
    _.lazy("The search for b* cannot leave a fixed interval"),
    _.lazy("When b* lies outside it, your function returns the nearest end."),
    _.lazy("Which bounds on b* hold for every N and d?"),
)
TOO_COARSE = Mistake(
    "too_coarse",
    _.lazy("The value is close, but not close enough"),
    _.lazy("The nodes grow as b* to the power d, so heuristics differ in the second decimal."),
    _.lazy("When does your method stop, and is anything rounded?"),
)

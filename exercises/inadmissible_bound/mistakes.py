"""What goes wrong in a witness. These texts hint at the answer."""

from grader.checking import Mistake, translator

_ = translator(__file__)

ADMISSIBLE_HEURISTIC = Mistake(
    "admissible_heuristic",
    _.lazy("Your heuristic never overestimates"),
    _.lazy("With an admissible h the bound is a theorem, so no weight can break it."),
    _.lazy("What must h exceed, in at least one state?"),
)
HARMLESS_OVERESTIMATE = Mistake(
    "harmless_overestimate",
    _.lazy("h overestimates, but the search still finds a cheapest path"),
    _.lazy(
        "An overestimate removes the guarantee. It does harm only if it holds back the cheap path"
        " until a dear one is finished."
    ),
    _.lazy("Which states must look bad, and how bad, for the search to end by another route?"),
)
WITHIN_THE_BOUND = Mistake(
    "within_the_bound",
    _.lazy("The path is not the cheapest, but it is within the bound"),
    _.lazy(
        "Weighted A* promises w·C*, not C*. To break that promise, the cost must be strictly "
        "above it."
    ),
    _.lazy("When you raise w, which grows faster: the cost or the bound?"),
)
DEPENDS_ON_TIES = Mistake(
    "depends_on_ties",
    _.lazy("The bound breaks only if ties fall a particular way"),
    _.lazy(
        "It holds under each of the statement's tie rules, so most programs would not confirm "
        "your witness."
    ),
    _.lazy("How could you leave a wider margin between the cost and the bound?"),
)
RELIES_ON_NO_REOPENING = Mistake(
    "relies_on_no_reopening",
    _.lazy("The bound breaks only if states are never reopened"),
    _.lazy("That shows that h is not consistent. A search that reopens states recovers from it."),
    _.lazy("How can a state of the cheap path be kept waiting until G has been removed?"),
)
WEIGHT_BELOW_ONE = Mistake(
    "weight_below_one",
    _.lazy("The weight is below 1"),
    _.lazy(
        "Even a cheapest path then costs more than w·C*, whatever h is, so nothing is shown about"
        " h."
    ),
    _.lazy("For which weights does the bound hold when h is admissible?"),
)

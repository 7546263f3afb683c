"""Mistakes that any path search can make."""

from grader.checking import Mistake, translator

_ = translator(__file__)

REVERSED_PATH = Mistake(
    "reversed_path",
    _.lazy("The path is backward"),
    _.lazy(
        "It runs from the goal to the start, so whoever follows it sets off from the wrong end."
    ),
    _.lazy("When you follow parent links, which state do you meet first?"),
)
PATH_MISSING_AN_END = Mistake(
    "path_missing_an_end",
    _.lazy("The path lacks one of its ends"),
    _.lazy(
        "A path lists every state, the start and the goal included. Yours stops one state short."
    ),
    _.lazy("Follow your code by hand on a path of one step. Which state is never added?"),
)
PATH_WITH_EXTRAS = Mistake(
    "path_with_extras",
    _.lazy("The path comes wrapped with something else"),
    _.lazy("The caller expects the states alone, and takes whatever else it gets for a state."),
    _.lazy("What exactly does the statement ask you to return?"),
)
PATH_NOT_RETURNED = Mistake(
    "path_not_returned",
    _.lazy("The path is printed, but not returned"),
    _.lazy("Printing shows the path to a person. The code that called your function gets None."),
    _.lazy("What does your function hand back once it has found the goal?"),
)
RETURNS_EXPANSION_ORDER = Mistake(
    "returns_expansion_order",
    _.lazy("The states you visited are returned as the path"),
    _.lazy(
        "A search jumps between branches, so the order of its expansions is seldom a route "
        "that anyone could follow."
    ),
    _.lazy(
        "What must you remember about each state to retrace the one route that reached the goal?"
    ),
)
PATH_WHEN_THERE_IS_NONE = Mistake(
    "path_when_there_is_none",
    _.lazy("With no path, the answer is not None"),
    _.lazy(
        "The caller cannot tell that the goal is out of reach, and may follow a route to nowhere."
    ),
    _.lazy("What does your function return once there is nothing left to try?"),
)
CRASHES_WITHOUT_PATH = Mistake(
    "crashes_without_path",
    _.lazy("The search crashes when there is no path"),
    _.lazy("It explores all that it can reach, then goes on as if the goal had to be there."),
    _.lazy("What should happen when there is nothing left to try?"),
)
START_NOT_TESTED = Mistake(
    "start_not_tested",
    _.lazy("A start that is already a goal is mishandled"),
    _.lazy("The right path then has one state and no step."),
    _.lazy("Is the start ever given to is_goal, and what do you return if it passes?"),
)
NO_DUPLICATE_CHECK = Mistake(
    "no_duplicate_check",
    _.lazy("The same states are expanded over and over"),
    _.lazy(
        "Each new route to a state is treated as a new state. The work then grows with the "
        "number of routes, and a cycle makes it endless."
    ),
    _.lazy(
        "How do you recognise a state that you have met before? Do you compare states, or nodes?"
    ),
)
UNORDERABLE_NODES = Mistake(
    "unorderable_nodes",
    _.lazy("A tie makes Python compare things that have no order"),
    _.lazy(
        "When two priorities are equal, a heap or a sort goes on to compare the rest of each entry."
    ),
    _.lazy("What could stand after the priority, so that a tie is always settled there?"),
)
ASSUMES_ONE_GOAL = Mistake(
    "assumes_one_goal",
    _.lazy("The search relies on problem.goal"),
    _.lazy("A problem with several goals has no such attribute."),
    _.lazy("Which method tells you whether a state is a goal?"),
)
KEEPS_STATE_BETWEEN_CALLS = Mistake(
    "keeps_state_between_calls",
    _.lazy("The function works only the first time"),
    _.lazy(
        "Something from one call is still there in the next, so a new search starts from old data."
    ),
    _.lazy("Is any of your lists, sets or dictionaries a global, or a parameter's default value?"),
)

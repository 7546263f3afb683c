"""Mistakes that one run is enough to show. The others are in `searchkit.diagnosis.mistakes`."""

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
    _.lazy("A path must reach from the start to the goal, both included. Yours is one step short."),
    _.lazy("Follow your code by hand on a path of one step. What is never added?"),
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
    _.lazy("The answer is wrong when there is no path"),
    _.lazy(
        "The caller cannot tell that the goal is out of reach, and may follow a route to nowhere."
    ),
    _.lazy("What does your function hand back once there is nothing left to try?"),
)
CRASHES_WITHOUT_PATH = Mistake(
    "crashes_without_path",
    _.lazy("The search crashes when there is no path"),
    _.lazy("It explores all that it can reach, then goes on as if the goal had to be there."),
    _.lazy("What should happen when there is nothing left to try?"),
)
HANGS_WITHOUT_PATH = Mistake(
    "hangs_without_path",
    _.lazy("The search does not return when there is no path"),
    _.lazy("It explores all that it can reach, then waits or loops until its time is up."),
    _.lazy("How can your loop tell that there is nothing left to try?"),
)
START_NOT_TESTED = Mistake(
    "start_not_tested",
    _.lazy("A start that is already a goal is mishandled"),
    _.lazy("The right path then has one state and no step."),
    _.lazy("Is the start ever tested for the goal, and what do you return if it passes?"),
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
WRONG_PARENT = Mistake(
    "wrong_parent",
    _.lazy("The search is right, but the path is not the one it found"),
    _.lazy(
        "Your expansions reach the goal by a better route than the one you return. What is "
        "remembered about how a state was reached has fallen out of step with its cost."
    ),
    _.lazy("When a second route reaches a state, in which case should its parent change?"),
)
MALFORMED_RESULT = Mistake(
    "malformed_result",
    _.lazy("The result is not the pair (path, thresholds)"),
    _.lazy("The caller unpacks two values, in that order, whether or not there is a path."),
    _.lazy("What does `path, thresholds = ida_star(...)` put in each name, for each return?"),
)
MALFORMED_PAIR = Mistake(
    "malformed_pair",
    _.lazy("What is yielded is not the pair (w, path)"),
    _.lazy("The caller needs the weight to know how good the path is, and reads it first."),
    _.lazy("What does `for w, path in ara_star(...)` put in each name?"),
)
STOPS_AT_FIRST_MEETING = Mistake(
    "stops_at_first_meeting",
    _.lazy("The search stops at a meeting that may not be the best"),
    _.lazy(
        "The first state that both sides reach need not lie on a cheapest path. A cheaper one may "
        "run through states that are still waiting."
    ),
    _.lazy("What is the least that a path not yet found could cost, given the two frontiers?"),
)
FORGETS_BEST_MEETING = Mistake(
    "forgets_best_meeting",
    _.lazy("The path is not the best meeting that was found"),
    _.lazy(
        "The search runs for long enough, but the state where it stops need not be the one where "
        "the two sides join most cheaply."
    ),
    _.lazy("Each time a state has a cost on both sides, what is worth remembering?"),
)
SEARCHES_ONE_WAY = Mistake(
    "searches_one_way",
    _.lazy("Only one side searches"),
    _.lazy(
        "That is uniform-cost search. It covers the whole distance from one end, where two "
        "searches would each cover half."
    ),
    _.lazy("When does your second frontier get its turn?"),
    other_algorithm=True,
)
STOPS_TOO_LATE = Mistake(
    "stops_too_late",
    _.lazy("The search goes on long after the two sides have met"),
    _.lazy(
        "Each side then covers nearly the whole distance, which is more work than one "
        "uniform-cost search."
    ),
    _.lazy("From which moment can no path beat your best meeting?"),
)
BACKWARD_USES_SUCCESSORS = Mistake(
    "backward_uses_successors",
    _.lazy("The backward side follows edges forward"),
    _.lazy(
        "An edge may be one-way, or cost more in one direction. Where the goal leads says nothing "
        "about what leads to it."
    ),
    _.lazy("Which method gives the states from which a state can be reached?"),
)
MEETING_TWICE = Mistake(
    "meeting_twice",
    _.lazy("The meeting state is listed twice"),
    _.lazy(
        "Both halves of the path hold the state where they meet, so joining them whole repeats it."
    ),
    _.lazy("Where does your first half end, and where does the second begin?"),
)
HALF_REVERSED = Mistake(
    "half_reversed",
    _.lazy("The second half of the path is backward"),
    _.lazy("After the meeting, your path jumps to the goal and walks back from there."),
    _.lazy("On the backward side, which way do the parent links already lead?"),
)
KEEPS_WHOLE_FRONTIER = Mistake(
    "keeps_whole_frontier",
    _.lazy("The search remembers the branches that it leaves"),
    _.lazy(
        "It resumes them where it left off, as A* does, so its memory grows with all that it has "
        "explored and not with the depth."
    ),
    _.lazy("When you leave a branch, which one number is enough to know when to come back?"),
)
EXCEEDS_MEMORY = Mistake(
    "exceeds_memory",
    _.lazy("More nodes are held than the memory allows"),
    _.lazy(
        "A search that had forgotten a node would have to generate it again. Yours comes back to "
        "more nodes than it has room for, without doing so."
    ),
    _.lazy(
        "Do you count every node of the tree, and does a dropped node really leave all your lists "
        "and tables?"
    ),
)
PATH_LONGER_THAN_MEMORY = Mistake(
    "path_longer_than_memory",
    _.lazy("A route outgrows the memory"),
    _.lazy(
        "Every state of a route is a node in memory, the start and the goal included. A longer "
        "route cannot be held."
    ),
    _.lazy("At what depth is a node that is not a goal of no more use?"),
)
WRONG_COST = Mistake(
    "wrong_cost",
    _.lazy("The cost that you return is not that of your path"),
    _.lazy("The caller relies on that number, and does not add up the steps again."),
    _.lazy("Add up a path of two steps by hand. What does your number have more, or less?"),
)
WRONG_COUNT = Mistake(
    "wrong_count",
    _.lazy("The number of expansions is wrong"),
    _.lazy("A state is expanded when the search takes it and looks at its neighbours."),
    _.lazy("How many times does your count go up each time that this happens, and at other times?"),
)
CROSSES_WALLS = Mistake(
    "crosses_walls",
    _.lazy("The path goes through a wall"),
    _.lazy("A wall is not a dear cell: no move enters it, even when there is no other way."),
    _.lazy("Which cell do you test for a wall, and in which order are its two coordinates?"),
)
LEAVES_THE_GRID = Mistake(
    "leaves_the_grid",
    _.lazy("The path leaves the grid"),
    _.lazy("Python takes the index -1 for the last item, so it raises no error at that edge."),
    _.lazy("Which neighbours do you give to a cell of the first row, or of the first column?"),
)
NEVER_CALLS_H = Mistake(
    "never_calls_h",
    _.lazy("The heuristic that is passed in does not guide the search"),
    _.lazy("The caller chooses the heuristic, and may pass another than the usual one."),
    _.lazy("Where does each estimate in your search come from?"),
)

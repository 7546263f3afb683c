"""Mistakes of depth-first searches, bounded or not."""

from grader.checking import Mistake, translator

_ = translator(__file__)

NO_CYCLE_CHECK = Mistake(
    "no_cycle_check",
    _.lazy("The search goes round a cycle"),
    _.lazy(
        "A branch comes back to a state that it already holds, and so never runs out of children."
    ),
    _.lazy(
        "Which states must a child be compared with before you descend into it? Is its parent "
        "enough?"
    ),
)
WRONG_END_OF_QUEUE = Mistake(
    "wrong_end_of_queue",
    _.lazy("The search goes level by level"),
    _.lazy(
        "It takes the oldest waiting state, as breadth-first search does, so it holds a whole "
        "level in memory instead of one branch."
    ),
    _.lazy("Of the states that are waiting, which is the deepest: the first added, or the last?"),
)
NOT_DEPTH_FIRST = Mistake(
    "not_depth_first",
    _.lazy("The search switches between branches"),
    _.lazy(
        "It leaves a branch and comes back to it later, so it has to keep them all. A depth-first"
        " search needs memory for one branch only."
    ),
    _.lazy("What must be finished before the search turns to a state's next sibling?"),
)
CONTINUES_PAST_GOAL = Mistake(
    "continues_past_goal",
    _.lazy("The search goes on after it has reached a goal"),
    _.lazy("Any path will do here, so all the work after the first one is wasted."),
    _.lazy("Once the search below one child has found a path, what should become of the others?"),
)
CAPS_THE_DEPTH = Mistake(
    "caps_the_depth",
    _.lazy("The search gives up at a depth of its own"),
    _.lazy("It finds a goal that is near, but reports that there is no path to one that is far."),
    _.lazy("Which number in your code bounds the depth? What tells you that nothing is left?"),
)
NO_BACKTRACKING = Mistake(
    "no_backtracking",
    _.lazy("The first dead end stops the search"),
    _.lazy(
        "When one child leads nowhere, its siblings are never tried, so paths that exist are "
        "missed."
    ),
    _.lazy("What does your loop do when the search below one child comes back with nothing?"),
)
RESULT_NOT_PASSED_UP = Mistake(
    "result_not_passed_up",
    _.lazy("The search gets to the goal, but the answer is lost"),
    _.lazy("Even with a single route, it goes all the way down and then returns None."),
    _.lazy("Once the goal is found, how does the path travel back to the first caller?"),
)
SHARED_VISITED_SET = Mistake(
    "shared_visited_set",
    _.lazy("A state visited once is never tried again"),
    _.lazy(
        "Under a bound, the first visit to a state may come by a long route and be cut short. "
        "Your search then refuses the better route, which would have gone further."
    ),
    _.lazy(
        "To avoid cycles, must you shun every state seen so far, or only some of them? When "
        "should a state be forgotten?"
    ),
)
NEVER_GIVES_UP = Mistake(
    "never_gives_up",
    _.lazy("With no path, the bound grows for ever"),
    _.lazy("Once an iteration has cut nothing, every later one repeats it exactly."),
    _.lazy("How can an iteration tell the loop around it that a larger bound would not help?"),
)
WRONG_NEXT_THRESHOLD = Mistake(
    "wrong_next_threshold",
    _.lazy("The next threshold is not the least f that was cut"),
    _.lazy(
        "A higher threshold can admit a dearer goal before the cheapest one. A lower one repeats "
        "an iteration for nothing."
    ),
    _.lazy(
        "Of all the values of f that went over the threshold, which is the first that lets "
        "something new in? Does it reach the outer loop from every depth?"
    ),
)
THRESHOLD_NEVER_RISES = Mistake(
    "threshold_never_rises",
    _.lazy("The same iteration is repeated for ever"),
    _.lazy("Even with a single route, your search never gets past the start."),
    _.lazy(
        "Is a state cut when its f equals the threshold? Does the least cut replace the threshold?"
    ),
)
WRONG_FIRST_THRESHOLD = Mistake(
    "wrong_first_threshold",
    _.lazy("The first threshold is not h(start)"),
    _.lazy(
        "Below h(start), even the start is cut. Above it, the first goal found may not be the "
        "cheapest."
    ),
    _.lazy("What is f at the start?"),
)
MISREPORTS_THRESHOLDS = Mistake(
    "misreports_thresholds",
    _.lazy("The list does not hold one threshold for each iteration"),
    _.lazy(
        "Your search uses the right thresholds, but the list that it returns leaves some out or "
        "repeats some."
    ),
    _.lazy(
        "At which point of your loop is a threshold added? Are the first and the last both there,"
        " once each?"
    ),
)
GOAL_BEYOND_THRESHOLD = Mistake(
    "goal_test_on_generation",
    _.lazy("A goal is accepted beyond the threshold"),
    _.lazy(
        "The goal is tested as soon as it is generated, before its f is compared with the "
        "threshold. A cheaper route may still be waiting for a later iteration."
    ),
    _.lazy(
        "Which of the two tests must come first, for the threshold to prove anything about the "
        "path?"
    ),
)
IGNORES_HEURISTIC = Mistake(
    "ignores_heuristic",
    _.lazy("The threshold is compared with g alone"),
    _.lazy(
        "The path stays optimal, but nothing steers the search, so it needs more iterations and "
        "larger ones."
    ),
    _.lazy(
        "What do you know about the cost that is still to come, and where does your code use it?"
    ),
)
IGNORES_PATH_COST = Mistake(
    "ignores_path_cost",
    _.lazy("The cost of the route so far is left out of f"),
    _.lazy(
        "A state that looks near the goal is admitted however dear it was to reach, so the "
        "threshold no longer bounds the path's cost."
    ),
    _.lazy("What does a child's g owe to its parent's g?"),
)
HOP_COUNT = Mistake(
    "hop_count",
    _.lazy("g counts steps, not costs"),
    _.lazy("A few dear steps then look better than many cheap ones."),
    _.lazy("What does problem.successors give you beside each state?"),
)
HEURISTIC_OF_PARENT = Mistake(
    "heuristic_of_parent",
    _.lazy("A child's f uses its parent's h"),
    _.lazy(
        "The step's cost is then counted twice: in g, and in an estimate made before that step."
    ),
    _.lazy("To which state do you apply h when you compute a child's f?"),
)
SCALED_HEURISTIC = Mistake(
    "scaled_heuristic",
    _.lazy("h is multiplied by a factor"),
    _.lazy(
        "The thresholds are no longer values of g + h. With a factor above 1, they can pass the "
        "optimum."
    ),
    _.lazy("Does anything stand between h(state) and the sum that you compare with the threshold?"),
)
CUTOFF_TAKEN_FOR_FAILURE = Mistake(
    "cutoff_taken_for_failure",
    _.lazy("A cutoff is taken for a failure"),
    _.lazy(
        "Finding nothing within the limit does not show that there is no path. Whoever believes "
        "it stops deepening too soon."
    ),
    _.lazy(
        "If one child's search was cut off and the next one's failed, what do you know about "
        "their parent?"
    ),
)
FAILURE_TAKEN_FOR_CUTOFF = Mistake(
    "failure_taken_for_cutoff",
    _.lazy("A failure is reported as a cutoff"),
    _.lazy(
        "The caller is told that a larger limit might help when nothing was cut, so it can never "
        "conclude that there is no path."
    ),
    _.lazy("What must have happened somewhere below a state for its result to be a cutoff?"),
)
LIMIT_OFF_BY_ONE = Mistake(
    "limit_off_by_one",
    _.lazy("The limit is off by one"),
    _.lazy(
        "The limit counts steps. A path of exactly that many steps must be found, and no longer "
        "one."
    ),
    _.lazy(
        "What is the depth of the start? At the limit, do you test for the goal before you stop?"
    ),
)
SKIPS_LIMITS = Mistake(
    "skips_limits",
    _.lazy("The limit does not grow one step at a time"),
    _.lazy(
        "Under a limit that is too large, the first path that a depth-first search meets need not"
        " be the shortest."
    ),
    _.lazy("What does the iteration before the last prove, and which limit must it have had?"),
)

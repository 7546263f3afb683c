"""Mistakes in how a best-first search orders, updates and leaves its frontier."""

from grader.checking import Mistake, translator

_ = translator(__file__)

GOAL_TEST_ON_GENERATION = Mistake(
    "goal_test_on_generation",
    _.lazy("The search stops as soon as it generates the goal"),
    _.lazy(
        "The first route to touch the goal need not be the cheapest. A better one may still be "
        "waiting in the frontier."
    ),
    _.lazy("When is it safe to test for the goal?"),
)
CONTINUES_PAST_GOAL = Mistake(
    "continues_past_goal",
    _.lazy("The search goes on after it has found the goal"),
    _.lazy(
        "It empties the whole frontier. On a large problem, that throws away all that the "
        "ordering had saved."
    ),
    _.lazy("Once a goal is at the front of the frontier, what could the rest still offer?"),
)
IGNORES_CHEAPER_ROUTE = Mistake(
    "ignores_cheaper_route",
    _.lazy("A cheaper route to a known state is ignored"),
    _.lazy(
        "Each state keeps the first route that reached it, even when a cheaper one turns up "
        "before it is expanded."
    ),
    _.lazy("When you generate a state that you have seen before, what is worth comparing?"),
)
OVERWRITES_BETTER_ROUTE = Mistake(
    "overwrites_better_route",
    _.lazy("A worse route replaces a better one"),
    _.lazy(
        "Each state keeps the latest route that reached it, so a good route is lost to a worse "
        "one found later."
    ),
    _.lazy("What should be true of a new route before you record it?"),
)
PRIORITY_NOT_REORDERED = Mistake(
    "priority_not_reordered",
    _.lazy("A state gets a lower cost, but keeps its old place in the queue"),
    _.lazy(
        "You record the cheaper route, yet the state comes out as late as before, and worse "
        "states overtake it."
    ),
    _.lazy("How does your queue learn that a priority has changed?"),
)
NO_REOPENING = Mistake(
    "no_reopening",
    _.lazy("An expanded state is never reopened"),
    _.lazy(
        "If h is admissible but not consistent, a state can be expanded before its cheapest "
        "route is known. Closing it for good loses that route, and every path through it."
    ),
    _.lazy(
        "What should happen when a cheaper route reaches a state that you have already expanded?"
    ),
)
IGNORES_HEURISTIC = Mistake(
    "ignores_heuristic",
    _.lazy("The heuristic plays no part in the order"),
    _.lazy(
        "States come out by path cost alone. That is uniform-cost search, which spreads in all "
        "directions."
    ),
    _.lazy("Which number decides who leaves your frontier next, and where does h come into it?"),
)
IGNORES_PATH_COST = Mistake(
    "ignores_path_cost",
    _.lazy("The cost so far plays no part in the order"),
    _.lazy(
        "States come out by h alone. That is greedy search, which takes any route that looks "
        "close to the goal."
    ),
    _.lazy("Two states have the same h, but one cost far more to reach. Which should come first?"),
)
HOP_COUNT = Mistake(
    "hop_count",
    _.lazy("Steps are counted, and their costs ignored"),
    _.lazy("A route of a few dear steps then beats one of many cheap steps."),
    _.lazy("What do you do with the second item of each pair that successors gives you?"),
)
ROUNDS_COSTS = Mistake(
    "rounds_costs",
    _.lazy("Small differences of cost are lost"),
    _.lazy("Your search is right when costs are whole numbers, but not when they are fractions."),
    _.lazy("Is a cost rounded, or stored as a whole number, on its way to your frontier?"),
)
ROUNDS_PRIORITY = Mistake(
    "rounds_priority",
    _.lazy("The priority is rounded"),
    _.lazy("Two states whose f differs a little then tie, and the worse one may come out first."),
    _.lazy("What happens to f between the sum and your frontier?"),
)
REPEATS_EQUAL_ROUTES = Mistake(
    "repeats_equal_routes",
    _.lazy("A route that is only as cheap as a known one is followed too"),
    _.lazy(
        "You drop dearer routes, but each tie expands a state again, and all that lies beyond it. "
        "Where ties are many, as on a grid, the work doubles again and again."
    ),
    _.lazy("What does your comparison of two routes do when their costs are equal?"),
)
FINITE_INFINITY = Mistake(
    "finite_infinity",
    _.lazy("The search fails once costs are large"),
    _.lazy("It is right on the same graph with small costs, but a route may cost any amount."),
    _.lazy("Does some large number stand for infinity in your code? What if a route costs more?"),
)
LAST_STEP_ONLY = Mistake(
    "last_step_only",
    _.lazy("The priority uses the last step's cost, not the whole path's"),
    _.lazy("A long chain of cheap steps looks good however much it adds up to."),
    _.lazy("How does a child's g follow from its parent's?"),
)
HEURISTIC_OF_PARENT = Mistake(
    "heuristic_of_parent",
    _.lazy("A child is ranked with its parent's h"),
    _.lazy(
        "All the children of a state get the same estimate, so h cannot tell a good move from a "
        "bad one."
    ),
    _.lazy("Which state do you pass to h when you add a child to the frontier?"),
)
ACCUMULATES_HEURISTIC = Mistake(
    "accumulates_heuristic",
    _.lazy("Estimates pile up along the path"),
    _.lazy(
        "A child's priority is built on its parent's priority, so it holds the h of every state "
        "on the way."
    ),
    _.lazy("The number that you take from the frontier: is it g, or does it hold an estimate too?"),
)
SCALED_HEURISTIC = Mistake(
    "scaled_heuristic",
    _.lazy("The heuristic is multiplied by a factor of your own"),
    _.lazy(
        "Too much h breaks the promise about the path's cost. Too little expands states for "
        "nothing."
    ),
    _.lazy(
        "Work out one priority by hand from the statement's formula. Does your code give that "
        "number?"
    ),
)
WRONG_END_OF_QUEUE = Mistake(
    "wrong_end_of_queue",
    _.lazy("States are taken from the wrong end of the frontier"),
    _.lazy(
        "The state that should wait longest comes out first, so the search promises nothing about "
        "its path."
    ),
    _.lazy("At which end do you add states, and from which end do you take them?"),
)
UNORDERED_FRONTIER = Mistake(
    "unordered_frontier",
    _.lazy("States leave the frontier in the order they came"),
    _.lazy("Their priorities change nothing, so this is breadth-first search."),
    _.lazy("What makes your frontier give back its lowest priority first?"),
)
ORDERS_BY_STATE = Mistake(
    "orders_by_state",
    _.lazy("The frontier is sorted by the states' names"),
    _.lazy("The state that sorts first leaves first, whatever its priority."),
    _.lazy("When Python compares two entries of your frontier, which part does it look at first?"),
)
ORDERS_BY_COST = Mistake(
    "orders_by_cost",
    _.lazy("States are ordered by cost, not by depth"),
    _.lazy("That is uniform-cost search. It finds the cheapest path, which may have more steps."),
    _.lazy("What does breadth-first search promise about its path?"),
)
GREEDY_WITH_PATH_COST = Mistake(
    "greedy_with_path_cost",
    _.lazy("Costs have crept into the priority"),
    _.lazy(
        "Greedy search looks only ahead. With the cost already paid added in, it is another "
        "algorithm."
    ),
    _.lazy("Which one number should decide the order here?"),
)
FOLLOWS_BEST_CHILD = Mistake(
    "follows_best_child",
    _.lazy("Only the latest state's children compete"),
    _.lazy(
        "The search dives into the best child, even when a better state has been waiting since "
        "earlier."
    ),
    _.lazy("Among which states should the next one be chosen?"),
)
WEIGHTS_WRONG_TERM = Mistake(
    "weights_wrong_term",
    _.lazy("The weight falls on the path cost"),
    _.lazy(
        "Raising w should make the search trust h more and hurry. In yours, it changes how much g "
        "counts."
    ),
    _.lazy("As w grows very large, which search should yours come to resemble?"),
)
IGNORES_WEIGHT = Mistake(
    "ignores_weight",
    _.lazy("The weight changes nothing"),
    _.lazy(
        "The order is that of plain A* for every w. Leaving w out does that, and so does "
        "multiplying the whole sum."
    ),
    _.lazy("Which term must grow with w for the order of two states to change?"),
)
ROUNDS_WEIGHT = Mistake(
    "rounds_weight",
    _.lazy("The weight is rounded to a whole number"),
    _.lazy("Most useful weights lie between 1 and 2, and rounding loses all of them."),
    _.lazy("What priority does your code compute when w is 1.5?"),
)
ZERO_WEIGHT = Mistake(
    "zero_weight",
    _.lazy("A weight of 0 is treated as a special case"),
    _.lazy(
        "The formula holds for w = 0 as it does for any other weight, but your search switches to "
        "another order."
    ),
    _.lazy("Put w = 0 into g + w·h. Which search is left?"),
)

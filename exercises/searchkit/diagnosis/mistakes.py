"""Mistakes that show only when several runs are compared. Each id is defined once."""

from functools import partial

from grader.checking import Mistake, translator

_ = translator(__file__)

# Any search
KEEPS_STATE_BETWEEN_CALLS = Mistake(
    "keeps_state_between_calls",
    _.lazy("The function works only the first time"),
    _.lazy(
        "Something from one call is still there in the next, so a new search starts from old data."
    ),
    _.lazy("Is any of your lists, sets or dictionaries a global, or a parameter's default value?"),
)
ASSUMES_A_SQUARE = Mistake(
    "assumes_a_square",
    _.lazy("The search works on square grids only"),
    _.lazy("With more rows than columns, or fewer, it reads past the edge of the grid."),
    _.lazy("Which length bounds each of a cell's two coordinates?"),
)
PARENT_LOOP = Mistake(
    "parent_loop",
    _.lazy("The way back from the goal never ends"),
    _.lazy("Either the parent links form a circle, or the loop that follows them never moves on."),
    _.lazy("Follow that loop by hand from the goal. What makes it stop at the start?"),
)
ZERO_TAKEN_FOR_NONE = Mistake(
    "zero_taken_for_none",
    _.lazy("The state 0 is taken for no state at all"),
    _.lazy("Python counts 0, an empty text and an empty tuple as false, yet each can be a state."),
    _.lazy("Where do you use a state as a condition, and what do you really mean to ask there?"),
)
ROUNDS_COSTS = Mistake(
    "rounds_costs",
    _.lazy("Small differences of cost are lost"),
    _.lazy("Your search is right when costs are whole numbers, but not when they are fractions."),
    _.lazy("Is a cost rounded, or stored as a whole number, on its way to your frontier?"),
)
FINITE_INFINITY = Mistake(
    "finite_infinity",
    _.lazy("The search fails once costs are large"),
    _.lazy("It is right on the same graph with small costs, but a route may cost any amount."),
    _.lazy("Does some large number stand for infinity in your code? What if a route costs more?"),
)

# Searches with a frontier
GOAL_TEST_ON_GENERATION = Mistake(
    "goal_test_on_generation",
    _.lazy("The search stops as soon as it generates the goal"),
    _.lazy(
        "The first route to touch the goal need not be the cheapest. A better one may be waiting."
    ),
    _.lazy("When is it safe to test for the goal?"),
)
CONTINUES_PAST_GOAL = Mistake(
    "continues_past_goal",
    _.lazy("The search goes on after it has found the goal"),
    _.lazy("On a large problem, nearly all the work may come after the answer was known."),
    _.lazy("Once it is a goal's turn to be expanded, what could the other states still offer?"),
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
    _.lazy("The heuristic plays no part"),
    _.lazy("States are compared by path cost alone, so the search spreads in all directions."),
    _.lazy("Which number decides what is expanded next, and where does h come into it?"),
)
IGNORES_PATH_COST = Mistake(
    "ignores_path_cost",
    _.lazy("The cost so far plays no part"),
    _.lazy("A state that looks close to the goal is preferred, however dear it was to reach."),
    _.lazy("Two states have the same h, but one cost far more to reach. Which should come first?"),
)
HOP_COUNT = Mistake(
    "hop_count",
    _.lazy("Steps are counted, and their costs ignored"),
    _.lazy("A route of a few dear steps then beats one of many cheap steps."),
    _.lazy("What do you do with the cost of each step?"),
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
    _.lazy("Which state do you pass to h when you work out a child's estimate?"),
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
    _.lazy("Work out one f by hand from the statement's formula. Does your code give that number?"),
)
WRONG_END_OF_QUEUE = Mistake(
    "wrong_end_of_queue",
    _.lazy("States are taken from the wrong end of the frontier"),
    _.lazy("The state that should wait longest comes out first."),
    _.lazy("At which end do you add states, and from which end do you take them?"),
)
UNORDERED_FRONTIER = Mistake(
    "unordered_frontier",
    _.lazy("States leave the frontier in the order they came"),
    _.lazy(
        "Their priorities change nothing, so a poor state goes before a good one that came later."
    ),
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
    _.lazy("That finds the cheapest path, which may have more steps."),
    _.lazy("What does breadth-first search promise about its path?"),
)
GREEDY_WITH_PATH_COST = Mistake(
    "greedy_with_path_cost",
    _.lazy("Costs have crept into the priority"),
    _.lazy("Greedy search looks only ahead, but yours also counts what the steps cost."),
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

# Depth-first searches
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
NOT_DEPTH_FIRST = Mistake(
    "not_depth_first",
    _.lazy("The search switches between branches"),
    _.lazy(
        "It leaves a branch and comes back to it later, so it has to keep them all. A depth-first"
        " search needs memory for one branch only."
    ),
    _.lazy("What must be finished before the search turns to a state's next sibling?"),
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
        "This search leaves branches before it has finished with them, and must enter their "
        "states again later. One set of all the states seen bars the way."
    ),
    _.lazy("To avoid cycles, must you shun every state seen so far, or only some of them?"),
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
SIBLINGS_ADD_UP = Mistake(
    "siblings_add_up",
    _.lazy("A child's g includes the steps to its siblings"),
    _.lazy(
        "Your thresholds are right where each state has one child. With several, the cost of one "
        "step is still in g when the next child is tried."
    ),
    _.lazy("When the search comes back from one child, what should g be again?"),
)

# ARA*
RESTARTS_EACH_WEIGHT = Mistake(
    "restarts_each_weight",
    _.lazy("Each weight starts a new search"),
    _.lazy(
        "Every round goes back to the start and expands states whose cost has not changed. The "
        "paths may be good, but each round costs as much as a whole weighted A*."
    ),
    _.lazy("What did the last round learn that is still true under a smaller weight?"),
)
REDOES_SETTLED_STATES = Mistake(
    "redoes_settled_states",
    _.lazy("A later round expands states whose cost has not changed"),
    _.lazy("Their children already have all that they can offer, so the work is wasted."),
    _.lazy("Which states should OPEN hold when a new round begins, and which should it not?"),
)
DROPS_INCONS = Mistake(
    "drops_incons",
    _.lazy("A cheaper route to a closed state is lost"),
    _.lazy(
        "With w above 1, a state can be expanded before its cheapest route is known. If no later "
        "round expands it again, the saving never reaches the goal, even at w = 1."
    ),
    _.lazy("When the g of a closed state falls, how does the next round hear of it?"),
)
STALE_KEYS = Mistake(
    "stale_keys",
    _.lazy("Waiting states are lost, or not ranked under the new weight"),
    _.lazy(
        "A state that looked hopeless under a large weight may come first under a smaller one. "
        "Yours has left OPEN or stays behind the goal, so the round ends too soon."
    ),
    _.lazy("When w changes, what becomes of the states in OPEN, and of the keys stored with them?"),
)
CLOSED_NOT_EMPTIED = Mistake(
    "closed_not_emptied",
    _.lazy("A state expanded in one round stays closed in the next"),
    _.lazy(
        "A later round finds it a cheaper route but does not expand it, so the states beyond it "
        "keep their old costs."
    ),
    _.lazy("For how long does the rule “each state once at most” hold?"),
)
REOPENS_WITHIN_ROUND = Mistake(
    "reopens_within_round",
    _.lazy("A closed state is expanded again in the same round"),
    _.lazy(
        "The bound holds without that work, and with a large weight there can be a great deal of "
        "it. It delays the very path that was meant to come quickly."
    ),
    _.lazy("Where should a closed state wait when its g falls, and until when?"),
)
INCONS_NOT_EMPTIED = Mistake(
    "incons_not_emptied",
    _.lazy("A repaired state comes back in every round"),
    _.lazy(
        "Its g fell once, and one more expansion passed the saving on. Those of later rounds find "
        "nothing new."
    ),
    _.lazy("Once the states of INCONS have moved to OPEN, what should INCONS hold?"),
)
STOPS_WITHOUT_PROOF = Mistake(
    "stops_without_proof",
    _.lazy("The search ends for good when a round brings no better path"),
    _.lazy(
        "Such a round proves only its own bound. A smaller weight may still find a better path."
    ),
    _.lazy("What must be true of OPEN and INCONS before you know that a path is optimal?"),
)
FORGETS_THE_GOAL = Mistake(
    "forgets_the_goal",
    _.lazy("A later round does not stop at the goal's key"),
    _.lazy(
        "The goal keeps its g from one round to the next. A round that waits to reach it again "
        "expands states that its bound does not need."
    ),
    _.lazy("If a round finds no cheaper route to the goal, what makes it end?"),
)
WRONG_KEY_IN_LATER_ROUND = Mistake(
    "wrong_key_in_later_round",
    _.lazy("A state reached in a later round misses its turn"),
    _.lazy(
        "The first round is right, and so is the order of the states that it leaves waiting. But "
        "a child that joins OPEN afterwards is not ranked by the current weight."
    ),
    _.lazy("Which weight goes into a child's key in the second round?"),
)

# Beam search, RBFS and SMA*
NEVER_CUTS_BEAM = Mistake(
    "never_cuts_beam",
    _.lazy("No candidate is ever cut"),
    _.lazy("Every state of each level is expanded, so nothing bounds the memory."),
    _.lazy("How many states should pass from one level to the next?"),
)
WRONG_BEAM_WIDTH = Mistake(
    "wrong_beam_width",
    _.lazy("The beam does not hold k states"),
    _.lazy(
        "One state too many breaks the bound on memory. Too few lose paths that a beam of k would "
        "find."
    ),
    _.lazy("With five candidates and k = 2, how many does your code keep?"),
)
CUTS_PER_PARENT = Mistake(
    "cuts_per_parent",
    _.lazy("Each state keeps k children of its own"),
    _.lazy("The beam can then grow k times larger at each level, so nothing bounds the memory."),
    _.lazy("Which states should compete for the k places?"),
)
KEEPS_WORST_STATES = Mistake(
    "keeps_worst_states",
    _.lazy("The beam keeps the states that look worst"),
    _.lazy("A high h means far from the goal, so the search is steered away from it."),
    _.lazy("After your sort, at which end are the lowest values of h?"),
)
UNSORTED_BEAM = Mistake(
    "unsorted_beam",
    _.lazy("The beam keeps the first candidates to arrive"),
    _.lazy("The order of the successors then decides, and h guides nothing."),
    _.lazy("What should happen to the candidates before you cut the list?"),
)
BEAM_RANKS_BY_STATE = Mistake(
    "beam_ranks_by_state",
    _.lazy("The candidates are sorted by the states themselves"),
    _.lazy("Their names then decide which ones stay, and h guides nothing."),
    _.lazy("When your code compares two candidates, what does it look at first?"),
)
BEAM_RANKS_BY_COST = Mistake(
    "beam_ranks_by_cost",
    _.lazy("Costs have crept into the ranking"),
    _.lazy(
        "This beam is ranked by h alone. With the cost already paid in the ranking, other states "
        "survive."
    ),
    _.lazy("Which one number should decide who stays?"),
)
NOT_LEVEL_BY_LEVEL = Mistake(
    "not_level_by_level",
    _.lazy("The search keeps one frontier for all depths"),
    _.lazy(
        "It dives after the best state and comes back to older ones, as best-first search does. A "
        "beam moves one whole level at a time and never goes back."
    ),
    _.lazy("What becomes of the rest of a level once the next one is chosen?"),
)
DUPLICATES_FILL_BEAM = Mistake(
    "duplicates_fill_beam",
    _.lazy("One state takes several places in the beam"),
    _.lazy(
        "When two states share a child, that child is a candidate twice, and pushes out a state "
        "that deserved a place."
    ),
    _.lazy("How many times should a state appear among the candidates?"),
)
BEAM_STATE_MARKED_LATE = Mistake(
    "beam_state_marked_late",
    _.lazy("A state of the beam takes a place in the next one too"),
    _.lazy(
        "When one state of the beam leads to another, that one is a candidate again, and pushes "
        "out a new state."
    ),
    _.lazy("From which moment should a state be barred: when it is kept, or when it is expanded?"),
)
NO_BACKED_UP_VALUE = Mistake(
    "no_backed_up_value",
    _.lazy("What was learnt about a branch is lost with it"),
    _.lazy(
        "Once dropped, the branch looks as good as it did at first. The search goes back to it, "
        "drops it again, and never gets further."
    ),
    _.lazy("When you drop a branch, what should its parent remember?"),
)
NO_INHERITED_VALUE = Mistake(
    "no_inherited_value",
    _.lazy("Children generated again forget their parent's value"),
    _.lazy(
        "The backed-up value says that nothing below is any cheaper. Without it, the search goes "
        "through all its earlier changes of mind again."
    ),
    _.lazy("Can a child's f be lower than the value backed up to its parent?"),
)
LIMIT_NOT_PASSED_DOWN = Mistake(
    "limit_not_passed_down",
    _.lazy("A call forgets the limit that it was given"),
    _.lazy(
        "Deep calls compare only with their own siblings, so they carry on while a better state "
        "waits higher up."
    ),
    _.lazy("Which two values bound how far the best child may be explored?"),
)
NO_F_LIMIT = Mistake(
    "no_f_limit",
    _.lazy("The search never turns back from a branch that gets worse"),
    _.lazy(
        "It explores the best child to the end. That is depth-first search, which returns the "
        "first path that it meets."
    ),
    _.lazy("At what value of f does another branch become the better bet?"),
)
KEEPS_TABLE_OF_STATES = Mistake(
    "keeps_table_of_states",
    _.lazy("A table remembers states from branches that were left"),
    _.lazy(
        "It saves expansions, but it grows with every state seen, so the memory is no longer "
        "linear in the depth."
    ),
    _.lazy("What does your search still hold once a call has returned?"),
)
RESTARTS_FROM_ROOT = Mistake(
    "restarts_from_root",
    _.lazy("The search starts again from the root"),
    _.lazy("RBFS goes back only as far as the best alternative, and keeps the values on the way."),
    _.lazy("What could a call return, so that its caller can carry on?"),
)
LOOPS_ON_TIES = Mistake(
    "loops_on_ties",
    _.lazy("Equal values of f make the search go round in circles"),
    _.lazy(
        "It leaves a branch for one that is no better, then leaves that one for the first, and "
        "gets no deeper in either."
    ),
    _.lazy("When two nodes have the same f, which choice makes sure of progress?"),
)
LOOPS_ON_DEAD_ENDS = Mistake(
    "loops_on_dead_ends",
    _.lazy("The search never gives up on dead ends"),
    _.lazy("When every branch has an infinite value, it goes on choosing one of them."),
    _.lazy("What should happen when the best value left is infinite?"),
)
FOLLOWS_CYCLES = Mistake(
    "follows_cycles",
    _.lazy("The search walks round cycles"),
    _.lazy(
        "A route may come back to one of its own states, so with no path to find there is always "
        "a longer route to try."
    ),
    _.lazy("Which successors of a node are never worth a look?"),
)
FORGETS_FOR_GOOD = Mistake(
    "forgets_for_good",
    _.lazy("A dropped node never comes back"),
    _.lazy(
        "It looked worst when it was dropped, but the other branches may turn out worse still. "
        "The cheapest path is then lost."
    ),
    _.lazy("How does a parent know that it has a child worth generating again?"),
)
RESTARTS_FROM_OWN_F = Mistake(
    "restarts_from_own_f",
    _.lazy("A node that comes back starts again from g + h"),
    _.lazy(
        "The value remembered says that nothing in its branch is any cheaper. Without it, the "
        "search goes through all its earlier changes of mind again."
    ),
    _.lazy("Which f does a node get when it is generated again, and which do its children get?"),
)
FORGETS_WRONG_LEAF = Mistake(
    "forgets_wrong_leaf",
    _.lazy("The wrong leaf is dropped"),
    _.lazy(
        "When memory is full, a promising node goes while useless ones stay, so the same work is "
        "done over and over."
    ),
    _.lazy("Which leaf are you least likely to need again?"),
)
FORGETS_NEEDLESSLY = Mistake(
    "forgets_needlessly",
    _.lazy("Nodes are dropped while memory is free"),
    _.lazy(
        "SMA* uses all the memory that it is given, and with enough of it does no more work than "
        "A*. Yours generates branches again, as RBFS and IDA* do."
    ),
    _.lazy("What is the only reason to drop a node?"),
)
NO_DEPTH_LIMIT = Mistake(
    "no_depth_limit",
    _.lazy("The search insists on a route that cannot fit"),
    _.lazy(
        "That route fills the memory before it reaches a goal. It still looks best, so it is "
        "tried for ever."
    ),
    _.lazy("What f does a node deserve if it is not a goal and its route fills the memory?"),
)
GIVES_UP_ONE_LEVEL_EARLY = Mistake(
    "gives_up_one_level_early",
    _.lazy("A path that just fits is missed"),
    _.lazy(
        "A path of exactly as many states as the memory allows can be held, but your search rules "
        "it out."
    ),
    _.lazy("How many nodes does a route of depth d hold, and may its last one be a goal?"),
)

# Answers that are another algorithm
_another = partial(
    Mistake,
    question=_.lazy("Read the statement's rules again. Which is the first that your code lacks?"),
)
IS_BFS = _another(
    "is_bfs",
    _.lazy("This is breadth-first search"),
    _.lazy("Your code takes new states exactly as breadth-first search does: level by level."),
)
IS_DFS = _another(
    "is_dfs",
    _.lazy("This is plain depth-first search"),
    _.lazy(
        "Your code takes new states exactly as depth-first search does: it follows each branch to "
        "its end."
    ),
)
IS_UCS = _another(
    "is_ucs",
    _.lazy("This is uniform-cost search"),
    _.lazy("Your code takes new states exactly as uniform-cost search does: by least g."),
)
IS_GREEDY = _another(
    "is_greedy",
    _.lazy("This is greedy search"),
    _.lazy("Your code takes new states exactly as greedy best-first search does: by least h."),
)
IS_ASTAR = _another(
    "is_astar",
    _.lazy("This is plain A*"),
    _.lazy("Your code takes new states exactly as plain A* does: by least g + h."),
)
IS_WEIGHTED_ASTAR = _another(
    "is_weighted_astar",
    _.lazy("This is weighted A*"),
    _.lazy("Your code takes new states exactly as weighted A* does, under one weight above 1."),
)
IS_ITERATIVE_DEEPENING = _another(
    "is_iterative_deepening",
    _.lazy("This is iterative deepening"),
    _.lazy("Your code starts again under each new limit on depth, as iterative deepening does."),
)
IS_IDA_STAR = _another(
    "is_ida_star",
    _.lazy("This is IDA*"),
    _.lazy("Your code starts again under each new threshold on cost, as IDA* does."),
)
IS_RBFS = _another(
    "is_rbfs",
    _.lazy("This is recursive best-first search"),
    _.lazy("Your code forgets each branch that it leaves and generates it again, as RBFS does."),
)
IS_BEAM = _another(
    "is_beam",
    _.lazy("This is beam search"),
    _.lazy("Your code keeps a fixed number of states at each level, as beam search does."),
)
IS_BIDIRECTIONAL = _another(
    "is_bidirectional",
    _.lazy("This is bidirectional search"),
    _.lazy("Your code searches from the start and from the goal, and joins two halves of a path."),
)
IS_HARD_CODED = Mistake(
    "is_hard_coded",
    _.lazy("The answer does not depend on the problem"),
    _.lazy("Your function gives a path to G even on a problem that has no state of that name."),
    _.lazy("How could your code find out where it may go, on a map that you have never seen?"),
)

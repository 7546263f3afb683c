"""Mistakes that show only when several runs are compared."""

from grader.checking import Mistake, translator

_ = translator(__file__)

NEVER_CUTS_BEAM = Mistake(
    "never_cuts_beam",
    _.lazy("No candidate is ever cut"),
    _.lazy(
        "Every state of each level is expanded. That is breadth-first search, with all of its "
        "memory."
    ),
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
SHARED_VISITED_SET = Mistake(
    "shared_visited_set",
    _.lazy("One visited set serves all the branches"),
    _.lazy(
        "This search must enter forgotten branches again. A set of all the states seen bars the "
        "way, and takes the memory that you meant to save."
    ),
    _.lazy("Which states are enough to rule out a cycle?"),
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
    _.lazy(
        "That is IDA*. RBFS goes back only as far as the best alternative, and keeps the values "
        "on the way."
    ),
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

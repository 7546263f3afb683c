"""Mistakes that one run is enough to show."""

from grader.checking import Mistake, translator

_ = translator(__file__)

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
        "A search that had forgotten a branch would have to generate it again. Yours picks it up "
        "where it left off, as A* does."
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

"""Mistakes that only a table by hand can show. The others are those of best-first programs."""

from dataclasses import replace

from grader.checking import Mistake, translator
from searchkit.diagnosis import mistakes as known

_ = translator(__file__)

WRONG_TIE_BREAK = Mistake(
    "wrong_tie_break",
    _.lazy("A tie is not settled alphabetically"),
    _.lazy("A program may settle ties as it likes. A table is only unique under an agreed rule."),
    _.lazy("Which other town had an equal claim at that step?"),
)
LATE_GOAL_TEST = Mistake(
    "late_goal_test",
    _.lazy("BFS goes on after it has generated the goal"),
    _.lazy("No route with fewer roads can turn up later, so the statement has BFS stop there."),
    _.lazy("In which row does G first appear?"),
)
REVISITS_TOWN = Mistake(
    "revisits_town",
    _.lazy("A removed town comes back into the frontier"),
    _.lazy("Every road is two-way, so the search could then go back and forth without end."),
    _.lazy("Before you add a neighbour, what should you look for in your first column?"),
)
MISSES_NEIGHBOUR = Mistake(
    "misses_neighbour",
    _.lazy("A neighbour is left out"),
    _.lazy("A route that never enters the frontier is never tried, even if it is the best."),
    _.lazy("How many roads touch the town that you removed, in either direction?"),
)
DROPS_WAITING_TOWN = Mistake(
    "drops_waiting_town",
    _.lazy("A town vanishes from the frontier"),
    _.lazy("The frontier holds every town still waiting, not only the latest neighbours."),
    _.lazy("What is the only way for a town to leave the frontier?"),
)
WRONG_FIRST_THRESHOLD = replace(
    known.WRONG_FIRST_THRESHOLD,
    question=_.lazy("What are g and h at S?"),
)
WRONG_NEXT_THRESHOLD = replace(
    known.WRONG_NEXT_THRESHOLD,
    question=_.lazy("Which values of f did the pass before it cut?"),
)

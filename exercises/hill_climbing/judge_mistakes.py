"""What each mistake is, why it matters, and a question that leads on."""

from dataclasses import replace

from grader.checking import Mistake, translator
from searchkit.local import mistakes as shared

_ = translator(__file__)

CLIMBS_DOWNHILL = Mistake(
    "climbs_downhill",
    _.lazy("The climb seeks the lowest value"),
    _.lazy("It treats the value as a cost, so it heads for a valley."),
    _.lazy("In this exercise, which of two values is the better one?"),
)
NOT_THE_STEEPEST = Mistake(
    "not_the_steepest",
    _.lazy("Any higher neighbour is taken"),
    _.lazy(
        "The move then depends on the order of the neighbours, and may lead to another hill "
        "than the steepest one."
    ),
    _.lazy(
        "How many neighbours must you look at before you know the highest, and what do you "
        "compare each with?"
    ),
)
STOPS_AFTER_ONE_STEP = Mistake(
    "stops_after_one_step",
    _.lazy("The climb ends after one move"),
    _.lazy("The new state has neighbours of its own, and one may be higher still."),
    _.lazy(
        "Is your return inside the loop or after it, and whose neighbours does the second turn "
        "look at?"
    ),
)
STEPS_OFF_THE_SUMMIT = Mistake(
    "steps_off_the_summit",
    _.lazy("The walk holds one move too many"),
    _.lazy(
        "The neighbour that was turned down is in the walk, so the walk ends beside the summit."
    ),
    _.lazy("Do you record a move before or after deciding to make it?"),
)
ASSUMES_POSITIVE_VALUES = Mistake(
    "assumes_positive_values",
    _.lazy("Negative values are never chosen"),
    _.lazy(
        "Values can all be below zero, as they are for queens. Your code then finds no best state."
    ),
    _.lazy("What is your best value so far, before you have seen any?"),
)
ENDLESS_PLATEAU = Mistake(
    "endless_plateau",
    _.lazy("The walk on a plateau never ends"),
    _.lazy(
        "On flat ground there is always an equally high neighbour, if only the one you came from."
    ),
    _.lazy("What changes from one sideways move to the next that could end your loop?"),
)
NEVER_MOVES_SIDEWAYS = Mistake(
    "never_moves_sideways",
    _.lazy("No sideways move is ever made"),
    _.lazy("The climb stops at the edge of every shoulder, though higher ground lies just beyond."),
    _.lazy(
        "What does your code do when the best neighbour is exactly as high as the current state?"
    ),
)
SIDEWAYS_OFF_BY_ONE = Mistake(
    "sideways_off_by_one",
    _.lazy("The sideways limit is off by one"),
    _.lazy(
        "The limit decides which shoulders can be crossed, and a limit of 0 must mean strict "
        "climbing."
    ),
    _.lazy(
        "Follow your counter by hand with a limit of 0, then of 1. How many moves does it allow?"
    ),
)
SIDEWAYS_COUNT_NOT_RESET = Mistake(
    "sideways_count_not_reset",
    _.lazy("Sideways moves are counted over the whole climb"),
    _.lazy("Moves spent on one shoulder are then missing on the next."),
    _.lazy("The limit is on moves in a row. What ends a row?"),
)
IGNORES_STEEPNESS = Mistake(
    "ignores_steepness",
    _.lazy("All higher neighbours are equally likely"),
    _.lazy("A tiny gain is then taken as often as a large one."),
    _.lazy("With gains of 1 and 3, how often should each be chosen?"),
)
WEIGHTS_BY_VALUE = Mistake(
    "weights_by_value",
    _.lazy("Neighbours are weighted by value, not by gain"),
    _.lazy(
        "Raising the whole landscape would then change the climb, and negative values cannot be"
        " weights."
    ),
    _.lazy("From a value of 100, how much better is 103 than 101?"),
)
ALWAYS_THE_BEST = replace(
    shared.ALWAYS_THE_BEST,
    why=_.lazy("That is steepest ascent: from one start it can only ever reach the same hill."),
)
SCANS_EVERY_NEIGHBOUR = Mistake(
    "scans_every_neighbour",
    _.lazy("Every neighbour is examined"),
    _.lazy(
        "First choice is for states with too many neighbours to list. It draws a few, and may "
        "miss a way up."
    ),
    _.lazy("How many neighbours may you look at with a patience of 1?"),
)
ACCEPTS_LEVEL_MOVES = Mistake(
    "accepts_level_moves",
    _.lazy("An equally high neighbour counts as progress"),
    _.lazy(
        "On a plateau such draws never count as failures, so the climb wanders, perhaps for ever."
    ),
    _.lazy("Is a draw that gains nothing a success or a failure?"),
)
PATIENCE_OFF_BY_ONE = Mistake(
    "patience_off_by_one",
    _.lazy("The patience is off by one"),
    _.lazy(
        "Each draw changes the chance of finding a way up, so the climb ends too early or too late."
    ),
    _.lazy("With a patience of 1, how many failed draws does your loop make?"),
)
PATIENCE_NOT_RESET = Mistake(
    "patience_not_reset",
    _.lazy("Draws are counted over the whole climb"),
    _.lazy("A long climb then runs out of patience while it is still making progress."),
    _.lazy("What do failures at an earlier state tell you about the neighbours of this one?"),
)
RESTARTS_FROM_SAME_STATE = Mistake(
    "restarts_from_same_state",
    _.lazy("Every climb starts from the same state"),
    _.lazy("A start that leads to a poor summit leads there again, so the restarts add nothing."),
    _.lazy("How many times do you draw a start?"),
)
RESTARTS_AFTER_GOAL = Mistake(
    "restarts_after_goal",
    _.lazy("The restarts go on after a goal is found"),
    _.lazy("Every call then costs all its attempts, instead of about 1/p of them."),
    _.lazy("What could a later climb add once one has reached a goal?"),
)
FORGETS_BEST_CLIMB = Mistake(
    "forgets_best_climb",
    _.lazy("The best climb is forgotten"),
    _.lazy("When no climb reaches a goal, the highest summit seen is still the answer."),
    _.lazy("What do you return if the first climb was the best one?"),
)
ATTEMPTS_OFF_BY_ONE = Mistake(
    "attempts_off_by_one",
    _.lazy("The number of climbs is off by one"),
    _.lazy("The attempts count every climb, the first one included."),
    _.lazy("With one attempt, how many times do you call climb?"),
)
MISCOUNTS_FAILURES = Mistake(
    "miscounts_failures",
    _.lazy("The failed climbs are miscounted"),
    _.lazy(
        "The total is made of climbs that fail and of the one that ends the series, and they "
        "differ in length."
    ),
    _.lazy("Of all the climbs that you expect to make, how many succeed?"),
)
COUNTS_RESTARTS_NOT_CLIMBS = Mistake(
    "counts_restarts_not_climbs",
    _.lazy("The successful climb is not counted"),
    _.lazy("Your number is that of the restarts, which is one less than that of the climbs."),
    _.lazy("How many climbs are made when p is 1?"),
)

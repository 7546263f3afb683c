"""Mistakes that several local searches share. An exercise may word a consequence its own way."""

from grader.checking import Mistake, translator

_ = translator(__file__)

UNIFORM_SELECTION = Mistake(
    "uniform_selection",
    _.lazy("Every candidate is equally likely"),
    _.lazy("How good a candidate is then plays no part, and the search only wanders."),
    _.lazy("With values of 1 and 3, how often should each be drawn?"),
)
ALWAYS_THE_BEST = Mistake(
    "always_the_best",
    _.lazy("The best candidate is always chosen"),
    _.lazy("The search then soon crowds onto one hill. Chance is there to keep it varied."),
    _.lazy("Where does chance enter your choice?"),
)
STEPS_OFF_BY_ONE = Mistake(
    "steps_off_by_one",
    _.lazy("The number of steps is off by one"),
    _.lazy("The start is in the list, but it is not a step."),
    _.lazy("With one step and no goal, how many entries should your list hold?"),
)

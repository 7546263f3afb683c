"""What each mistake is, why it matters, and a question that leads on."""

from dataclasses import replace

from grader.checking import Mistake, translator
from searchkit.local import mistakes as shared

_ = translator(__file__)

WRONG_SIGN = Mistake(
    "wrong_sign",
    _.lazy("The loss has the wrong sign"),
    _.lazy(
        "A worse state then gets a probability of 1 or more, so nothing holds the search on high "
        "ground."
    ),
    _.lazy(
        "For a move from a value of 5 to a value of 3, what is your exponent? Is its exponential "
        "below 1?"
    ),
)
MISUSES_TEMPERATURE = Mistake(
    "misuses_temperature",
    _.lazy("The temperature is misplaced in the formula"),
    _.lazy(
        "Only the size of the loss compared with the temperature should count: a hot search "
        "accepts nearly anything."
    ),
    _.lazy("If the loss and the temperature both double, should the probability change?"),
)
WRONG_BASE = Mistake(
    "wrong_base",
    _.lazy("The base is not e"),
    _.lazy(
        "Another base rescales every temperature, so the search runs hotter or colder than was "
        "asked."
    ),
    _.lazy("Which power or logarithm does your code compute?"),
)
PROBABILITY_ABOVE_ONE = Mistake(
    "probability_above_one",
    _.lazy("A gain gets a probability above 1"),
    _.lazy(
        "The exponential is meant for losses. For a gain it is no probability, and it overflows "
        "when the search is cold."
    ),
    _.lazy("Which moves need no formula at all?"),
)
OVERFLOWS_WHEN_COLD = Mistake(
    "overflows_when_cold",
    _.lazy("The exponential overflows at a low temperature"),
    _.lazy(
        "A gain divided by a tiny temperature is huge. The search would crash near its end, just "
        "as it improves."
    ),
    _.lazy("Do you need the exponential to know the answer for a gain?"),
)
NEGATIVE_TEMPERATURE = Mistake(
    "negative_temperature",
    _.lazy("The temperature comes out negative"),
    _.lazy("Its size is right, but below zero the formula would favour the worst moves."),
    _.lazy("What is the sign of the logarithm of a probability?"),
)
NOT_GEOMETRIC = Mistake(
    "not_geometric",
    _.lazy("The temperature is not multiplied by alpha"),
    _.lazy(
        "Geometric cooling keeps the share alpha at each step, so it spends most of its steps at "
        "low temperatures."
    ),
    _.lazy("Divide each of your temperatures by the one before. What should you find?"),
)
SKIPS_INITIAL_TEMPERATURE = Mistake(
    "skips_initial_temperature",
    _.lazy("The first temperature is skipped"),
    _.lazy("The search then starts colder than was asked."),
    _.lazy("Do you record a temperature before or after cooling it?"),
)
SCHEDULE_ENDS_WRONGLY = Mistake(
    "schedule_ends_wrongly",
    _.lazy("The schedule ends at the wrong temperature"),
    _.lazy("It must hold every temperature that is at least the minimum, and no other."),
    _.lazy(
        "What does your loop do with a temperature equal to the minimum? And with the first one "
        "below it?"
    ),
)
INVERTED_TEST = Mistake(
    "inverted_test",
    _.lazy("The random test is the wrong way round"),
    _.lazy(
        "A move is refused with the probability of accepting it, so the worst moves pass most "
        "easily."
    ),
    _.lazy("How often is a uniform number between 0 and 1 above 0.9?"),
)
NEVER_ACCEPTS_A_LOSS = Mistake(
    "never_accepts_a_loss",
    _.lazy("A worse state is never accepted"),
    _.lazy("That is hill climbing: it stays on the first local maximum, however hot it is."),
    _.lazy("Where does the temperature enter your decision?"),
)
ACCEPTS_EVERY_MOVE = Mistake(
    "accepts_every_move",
    _.lazy("Every move is accepted"),
    _.lazy("That is a random walk: it leaves a summit as readily as a valley, however cold it is."),
    _.lazy("What probability does your code give a loss, and what does it do with that number?"),
)
THRESHOLD_FOR_CHANCE = Mistake(
    "threshold_for_chance",
    _.lazy("The probability is compared with a fixed number"),
    _.lazy("A given loss is then always accepted or never, so a deep valley can never be crossed."),
    _.lazy("How do you make something happen three times in ten?"),
)
NEVER_COOLS = Mistake(
    "never_cools",
    _.lazy("Every step uses the first temperature"),
    _.lazy("A search that stays hot leaves good states as readily at the end as at the start."),
    _.lazy("Which temperature does your second step use?"),
)
STALE_VALUE = Mistake(
    "stale_value",
    _.lazy("The loss is not measured from the current state"),
    _.lazy(
        "Measured from the start or from the best state so far, it no longer tells whether this "
        "move goes up or down."
    ),
    _.lazy("After a move is accepted, what is the next candidate compared with?"),
)
PROPOSES_THE_BEST = Mistake(
    "proposes_the_best",
    _.lazy("The candidate is always the highest neighbour"),
    _.lazy(
        "One step down from a summit, the highest neighbour is often that summit, so the search "
        "cannot get away."
    ),
    _.lazy("Chance enters each step twice. Where?"),
)
REFUSALS_NOT_RECORDED = Mistake(
    "refusals_not_recorded",
    _.lazy("Refused moves leave no trace in the list"),
    _.lazy(
        "A refusal uses up a temperature too. Without it, the list no longer shows where the "
        "search was at each step."
    ),
    _.lazy("What should the list gain when the search stays where it is?"),
)
STOPS_AT_FIRST_REFUSAL = Mistake(
    "stops_at_first_refusal",
    _.lazy("The search ends at the first refusal"),
    _.lazy("Refusals are normal. The next draw may find a way up, or be luckier."),
    _.lazy("What alone should end your loop?"),
)
STEPS_OFF_BY_ONE = replace(
    shared.STEPS_OFF_BY_ONE,
    why=_.lazy(
        "Either a temperature is not used, or the state that the last step reaches is lost."
    ),
    question=_.lazy("With one temperature, how many states should your list hold?"),
)

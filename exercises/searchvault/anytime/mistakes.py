"""Mistakes in what ARA* carries from one round to the next."""

from grader.checking import Mistake
from grader.i18n import translator

_ = translator(__file__)

RESTARTS_EACH_WEIGHT = Mistake(
    "restarts_each_weight",
    _.lazy("Each weight starts a new search"),
    _.lazy(
        "Every round goes back to the start and expands states whose cost has not changed. The "
        "paths may be good, but each round costs as much as a whole weighted A*."
    ),
    _.lazy("What did the last round learn that is still true under a smaller weight?"),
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
    _.lazy("Waiting states are not ranked under the new weight"),
    _.lazy(
        "A state that looked hopeless under a large weight may come first under a smaller one. "
        "Yours stays behind the goal, so the round ends too soon."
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

"""Mistakes in what ARA* carries from one round to the next."""

from grader.checking import Mistake, translator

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

"""What each mistake is, why it matters, and a question that leads on."""

from grader.checking import Mistake, translator

_ = translator(__file__)

NO_SHARED_POOL = Mistake(
    "no_shared_pool",
    _.lazy("Each state picks its own successor"),
    _.lazy(
        "That is k separate climbs. A poor state is never abandoned, and a promising one never "
        "gets two places."
    ),
    _.lazy("What should happen when the two best neighbours come from the same state?"),
)
POOL_OVERWRITTEN = Mistake(
    "pool_overwritten",
    _.lazy("The pool comes from one state only"),
    _.lazy(
        "The neighbours of the other states are lost, so the beam follows whichever state came "
        "last."
    ),
    _.lazy("Does each turn of your inner loop add to the pool, or replace it?"),
)
KEEPS_DUPLICATES = Mistake(
    "keeps_duplicates",
    _.lazy("A shared neighbour is in the pool twice"),
    _.lazy(
        "It then counts double, and the beam crowds onto one state instead of exploring several."
    ),
    _.lazy("What does your pool hold when two states of the beam have a neighbour in common?"),
)
KEEPS_PARENTS = Mistake(
    "keeps_parents",
    _.lazy("The old beam competes with its neighbours"),
    _.lazy(
        "A state on a summit can then keep its place without moving, and that place explores "
        "nothing new."
    ),
    _.lazy("What does your pool hold before the first neighbour is added?"),
)
SHUNS_VISITED = Mistake(
    "shuns_visited",
    _.lazy("States that a beam has held are left out of the pool"),
    _.lazy(
        "A local beam keeps no memory. Shutting these states out can push it off the best ground, "
        "or leave it with no pool at all."
    ),
    _.lazy("Two states of the beam are neighbours of each other. Are they in your pool?"),
)
IGNORES_GOAL = Mistake(
    "ignores_goal",
    _.lazy("A goal in the beam goes unnoticed"),
    _.lazy("The next step replaces the whole beam, so a solution that was in hand can be lost."),
    _.lazy("Which states do you test for a goal? All those of every beam, even the first?"),
)
STOPS_WITHOUT_GAIN = Mistake(
    "stops_without_gain",
    _.lazy("The search stops when the beam does not improve"),
    _.lazy("Unlike a climber, this beam may go down, which is how it can leave a local maximum."),
    _.lazy("Which two reasons to stop does the statement give?"),
)
SAME_LIST_REUSED = Mistake(
    "same_list_reused",
    _.lazy("Every entry of the result is the same list"),
    _.lazy(
        "Changing that list also changes the beams already recorded, so they all end up as the "
        "last one."
    ),
    _.lazy("Does each step build a new list, or refill the old one?"),
)
KEEPS_THE_WORST = Mistake(
    "keeps_the_worst",
    _.lazy("The lowest states are kept"),
    _.lazy("The value is treated as a cost, so the beam heads for the valleys."),
    _.lazy("After sorting, at which end are the highest values?"),
)
RANKS_BY_STATE = Mistake(
    "ranks_by_state",
    _.lazy("The states are ranked by themselves, not by their value"),
    _.lazy("The order of the states says nothing about how good they are."),
    _.lazy("What exactly does your sort compare?"),
)
BEAM_SHRINKS = Mistake(
    "beam_shrinks",
    _.lazy("The beam never regains its width"),
    _.lazy("After one small pool, the search goes on with fewer than k states for good."),
    _.lazy("Where does your k come from at the second step?"),
)
DRAWS_WITHOUT_REPLACEMENT = Mistake(
    "draws_without_replacement",
    _.lazy("A state is never in the beam twice"),
    _.lazy(
        "The places are then no longer in proportion to value: a very good state cannot take "
        "several."
    ),
    _.lazy("Should the first draw change anything for the second?"),
)

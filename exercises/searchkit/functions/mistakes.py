"""Mistakes in testing a heuristic that several exercises share."""

from dataclasses import replace

from grader.checking import Mistake, translator
from searchkit.diagnosis import mistakes as known

_ = translator(__file__)

EQUALITY_REFUSED = Mistake(
    "equality_refused",
    _.lazy("Equal values are treated as a breach"),
    _.lazy("The definition allows both sides to be equal. A perfect heuristic relies on that."),
    _.lazy("Which of your comparisons is strict, and should it be?"),
)
CONSISTENCY_FOR_ADMISSIBILITY = Mistake(
    "consistency_for_admissibility",
    _.lazy("Consistency is tested instead of admissibility"),
    _.lazy(
        "A state can break consistency without overestimating, and overestimate without breaking "
        "it."
    ),
    _.lazy("Which number must you know for each state before you can judge its h?"),
)
IGNORES_CHEAPER_ROUTE = replace(
    known.IGNORES_CHEAPER_ROUTE,
    why=_.lazy("Your true costs are then too high, and real overestimates pass unseen."),
)

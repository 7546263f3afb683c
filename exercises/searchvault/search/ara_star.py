"""The traps of ARA*.

Each trap is a graph with a consistent h, and the weights under which one mistake shows whatever
the tie-break. Random graphs expose a dropped INCONS list almost never.
"""

from collections.abc import Sequence

from searchkit.graphs import sketch
from searchlab import Graph
from searchvault.graphs import traps

Trap = tuple[Graph, Sequence[float]]

# B is expanded before A finds it a cheaper route, and the direct road beats B's old cost, so
# mending parent links is not enough.
LATE_SHORTCUT = sketch("SA SB6 AB3 BG8 SG13", A=3)
# The same, but the saving must pass C and D too.
_LONG_REPAIR = sketch("SA SB6 AB3 SG13 BC CD DG6", A=3)
# A looks hopeless under the first weight only.
_WAITING = sketch("SG16 SA AG6", A=6)
# The same, but B is first reached in the last round, and looks hopeless under the first weight too.
_FOUND_LATE = sketch("SG16 SA AB BG5", A=6, B=5)
# A and B lie on no path and have one route each: nothing excuses expanding them again.
_DEAD_ENDS = sketch("SA SB2 SG9 SC CG5", C=5)
# C leaves the second round some work, so B's repeat cannot pass for that round done in advance.
_IMPROVED_DEAD_END = sketch("SA SB6 AB3 SG13 SC", A=3, C=5)

INCONS: list[Trap] = [(LATE_SHORTCUT, (3, 1)), (_LONG_REPAIR, (3, 2.5, 1))]
CLOSED_EMPTIED: list[Trap] = [(LATE_SHORTCUT, (5, 1)), (_LONG_REPAIR, (5, 1))]
NEW_KEYS: list[Trap] = [(_WAITING, (3, 1)), (_WAITING, (5, 2, 1)), (_FOUND_LATE, (3, 1))]
# Under the first weight B looks better than A, and under the last worse. Both then beat the goal.
SWAPPED_KEYS: list[Trap] = [(sketch("SG20 SA AG9 SB12 BG9", A=9, B=3), (3, 1))]
# The second round rightly changes nothing.
IDLE_ROUND: list[Trap] = [(_WAITING, (5, 3, 1))]
REUSE: list[Trap] = [(_DEAD_ENDS, (3, 2, 1))]
# More rounds than outdated entries of B could account for.
INCONS_EMPTIED: list[Trap] = [(_IMPROVED_DEAD_END, (3, 2.5, 2, 1.5, 1))]
# D is still to come in the first round, so B's repeat shows even if all pairs come at the end.
_IMPROVED_MID_ROUND = sketch("SA SB6 AB3 SG13 SD11", A=3)
ONCE_A_ROUND: list[Trap] = [(_IMPROVED_DEAD_END, (3, 1)), (_IMPROVED_MID_ROUND, (3, 1))]
_ROUTES = (traps.EARLY_GOAL, traps.CHEAPER_ROUTE, traps.OVERTAKING, traps.DEARER_ROUTE)
BEST_ROUTE: list[Trap] = [(graph, (1.25, 1)) for graph in (*_ROUTES, traps.SMALL_STEPS_ADD_UP)]
KEY_ORDER: list[Trap] = [
    (traps.WORK_LEFT_OVER, (2, 1)),
    (traps.MANY_CHEAP_STEPS, (2, 1)),
    *((traps.balance(2.5, margin, 4), (2.5, 1)) for margin in (-1, 1)),
    (traps.balance(2.5, -1), (2.5, 1)),
    (traps.balance(1, 1), (1,)),
]

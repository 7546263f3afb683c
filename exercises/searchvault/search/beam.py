"""The traps of beam search. Every h here is 0 at the goal and nowhere else."""

from functools import partial
from random import Random

from searchkit.graphs import sketch
from searchlab import Graph
from searchvault.graphs import random_graph

_graph = partial(sketch, S=9)
# With k = 2. A dear step leads to the best state, and the worst comes first.
RANKING = _graph("SC SA9 SB2 SD AE BF EH FH HG", A=2, B=3, C=5, D=4, E=2, F=3, H=1)
# With k = 2, both places go to children of the worse parent.
ONE_POOL = _graph("SA SB AC AD BE BF EH FI HG", A=3, B=4, C=7, D=8, E=5, F=6, H=1, I=2)

# With k = 2, A's child looks better than B, which must be expanded first all the same.
WHOLE_LEVELS = _graph("SA SB AC BD CE DF EG", A=4, B=5, C=2, D=3, E=1, F=6)
# Only the third best child leads on, so k = 2 finds nothing and k = 3 finds the path.
THIRD_BEST = _graph("SA SB SC CD DG", A=1, B=2, C=3, D=1)
# With k = 2, D only has a place if C takes one and not two.
SHARED_CHILD = _graph("SA SB AC BC BD DE EG", A=3, B=4, C=1, D=2, E=1)
# With k = 2, D only has a place if neither A nor B takes a second one.
NEIGHBOURS = _graph("SA SB AB BA AC BD CE CF DG", A=1, B=2, C=3, D=4, E=1, F=1)
TIES = _graph("SA SB SC AD BD CD DG", A=2, B=2, C=2, D=1)
# With k = 1, the way back looks better than the way on.
WAY_BACK = _graph("SA AB BA BC CD DG", A=1, B=2, C=3, D=1)
CYCLE_WITHOUT_PATH = _graph("SA AB BS BB GS", A=1, B=2)


def estimated(rng: Random, size: int, two_way: bool) -> Graph:
    """A random graph whose estimates are arbitrary, with many ties."""
    graph = random_graph(rng, size, "none", two_way, extra_edges=3 * size)
    graph.estimates = {state: rng.randint(1, 6) for state in graph.states if state != graph.goal}
    return graph

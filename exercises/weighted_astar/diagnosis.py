from functools import partial

from searchkit.search.referees.best_first import WeightedAStar
from searchvault.graphs import is_consistent
from searchvault.search.causes.best_first import BY_WEIGHTED_F, causes, graphs
from searchvault.search.diagnosis import Diagnoser

_make_case = partial(WeightedAStar, w=2)
# One weight meets every probe, and the others only those where h counts.
_PROBES = [
    WeightedAStar(graph, w)
    for w in (2, 1, 0, 1.5, 0.5)
    for graph in graphs(w)
    if is_consistent(graph) and (w == 2 or graph.estimates)
]

diagnose = Diagnoser(
    [_make_case], _PROBES, partial(causes, _make_case, BY_WEIGHTED_F), is_consistent
)

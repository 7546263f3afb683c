from functools import partial

from searchkit.diagnosis import traps
from searchkit.diagnosis.causes.best_first import BY_WEIGHTED_F, balanced, causes, graphs, many_ties
from searchkit.diagnosis.diagnoser import Diagnoser
from searchkit.search.referees.best_first import WeightedAStar

_make_case = partial(WeightedAStar, w=2)
# One weight meets every probe, and the others only some where h counts.
_PROBES = [_make_case(graph) for graph in graphs(2)]
_PROBES += [
    WeightedAStar(graph, w)
    for w in (1, 0, 1.5, 0.5)
    for graph in (traps.DEAR_BUT_CLOSE, *balanced(w)[:4])
]

diagnose = Diagnoser(
    [_make_case],
    _PROBES,
    partial(causes, _make_case, BY_WEIGHTED_F),
    [_make_case(many_ties())],
)

"""Problems for local search, and a way to run a random function many times."""

from searchlab.local.problems import Landscape, LocalProblem, Queens
from searchlab.local.stand_ins import Climbs, Pedigree
from searchlab.local.trials import close, try_out

__all__ = ["Climbs", "Landscape", "LocalProblem", "Pedigree", "Queens", "close", "try_out"]

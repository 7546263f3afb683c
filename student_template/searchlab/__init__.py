"""The problems that your searches run on. It needs only the standard library."""

from searchlab.graph import Graph as Graph
from searchlab.grid import Grid as Grid
from searchlab.problem import Problem as Problem
from searchlab.puzzle import Puzzle as Puzzle
from searchlab.terrain import Terrain as Terrain
from searchlab.watched import Watched as Watched

"""Print a handout's graphs, and those of its functions that give a cheapest path or its cost."""

import ast
import inspect
import json
import re
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

kit = Path(sys.argv[1])
sys.path[:0] = map(str, (kit, kit / "exercises", kit / "student_template"))
Graph = import_module("searchlab").Graph
made = []
Graph.__init__ = lambda self, *a, init=Graph.__init__, **k: init(self, *a, **k) or made.append(self)

files = sorted((kit / "exercises").rglob("*.py"))
names = (".".join(path.relative_to(kit / "exercises").with_suffix("").parts) for path in files)
modules = [import_module(name.removesuffix(".__init__")) for name in names]
assert all(Path(module.__file__).is_relative_to(kit) for module in modules)
for module in modules:
    if module.__name__.endswith("public_diagnosis"):
        assert module.diagnose.traps
import_module("searchkit.diagnosis.other_algorithms").trees()
# Some graphs are only made when a cause needs them.
for node in (node for path in files for node in ast.walk(ast.parse(path.read_bytes()))):
    text = getattr(node, "value", None)
    if isinstance(text, str) and re.fullmatch(r"[A-Z]{2}\d*( [A-Z]{2}\d*)+", text):
        import_module("searchkit.graphs").sketch(text)
graphs = [repr(graph.arguments()) for graph in made]

edges = [("S", "G", 90), ("S", "A", 11), ("A", "B", 12), ("B", "G", 14), ("A", "G", 70)]
problem, solvers = Graph(edges, "S", "G"), set()
for module in modules:
    for name, function in inspect.getmembers(module, inspect.isfunction):
        is_own = function.__module__ == module.__name__
        for rest in ([], [problem.h], [problem.cost]) if is_own else ():
            with suppress(Exception):
                if re.search(r"'S', 'A', 'B', 'G'[\])]|\b37\b", repr(function(problem, *rest))):
                    solvers.add(name)
json.dump({"graphs": graphs, "solvers": sorted(solvers)}, sys.stdout)

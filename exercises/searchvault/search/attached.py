"""The hidden checks that `attach` gives: those of our own exercises, or else those on grids."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module

from grader.checking import translator
from searchkit.attached.adapted import OtherSignature
from searchkit.attached.checks import Part
from searchkit.attached.grids import OnAGrid
from searchkit.diagnosis.grids import GridMaker, distinct
from searchkit.search import Case, expect
from searchvault.search import grids

_ = translator(__file__)


def hidden_parts(signature: OtherSignature) -> Iterator[Part]:
    if isinstance(signature, OnAGrid):
        yield from _on_grids(signature)
        return
    module = import_module(f"searchvault.search.checks.{signature.algorithm}")
    for name, test in vars(module).items():
        if name.startswith("test_") and any(map(signature.allows, test.cases())):
            if name == "test_reopens_states" and not getattr(signature, "reopens", False):
                continue
            title = translator(module.__file__ or "").lazy(test.__doc__)
            share = test.pytestmark[0].kwargs["points"]
            yield Part(name.removeprefix("test_"), title, share, test)


def _on_grids(signature: OnAGrid) -> Iterator[Part]:
    def part(
        name: str, title: object, share: float, draw: Callable[[GridMaker], Iterable[Case]]
    ) -> Part:
        cases = cache(lambda: distinct(draw(signature.case)))
        return Part(name, title, share, lambda student, _rng: expect(student, cases()))

    title = _.lazy("Keeps to the grid and out of the walls, whatever its shape.")
    yield part("keeps_to_the_grid", title, 1, grids.borders)
    yield part("best_path", _.lazy("Finds a best path when it has to."), 3, grids.best_paths)
    if signature.algorithm == "weighted_astar":
        title = _.lazy("Orders the frontier by exactly g + W·h, for whole and fractional weights.")
        yield part("weights", title, 3, grids.weights)
    if signature.passes_h:
        title = _.lazy("Follows the heuristic that it is given, and stops at the goal.")
        yield part("heuristic", title, 2, grids.heuristics)
    title = _.lazy("Copes with open ground, and a great many routes to one cell.")
    yield part("open_ground", title, 1, grids.open_ground)

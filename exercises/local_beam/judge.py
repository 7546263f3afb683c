"""The legal steps of a beam."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from grader.checking import Mistake, translator
from searchkit.local import Flaw, Task, walks
from searchlab.local import LocalProblem
from searchlab.problem import State

_ = translator(__file__)

Beam = Sequence[State]
# Takes the problem, a beam, the pool it came from and k. Says what is wrong with the choice.
Rule = Callable[[LocalProblem, Beam, set[State], int], str | None]

LAST_BEAM_ONLY = Mistake(
    "last_beam_only",
    _.lazy("The earlier beams are not returned"),
    _.lazy("The steps are what is judged here, and the last beam or state does not show them."),
    _.lazy("Where could you keep each beam as you build it?"),
)


def _beams(rule: Rule, beams: Any, problem: LocalProblem, starts: Beam, steps: int) -> Flaw | None:
    if not _are_beams(beams, problem):
        return Flaw(_("The result must be a list of beams, each a list of states."))
    if sorted(beams[0]) != sorted(starts):
        return Flaw(_("The first beam must be the starts."), 0)
    for step, (before, after) in enumerate(pairwise(beams), 1):
        pool = {neighbour for state in before for neighbour in problem.neighbours(state)}
        if any(map(problem.is_goal, before)):
            return Flaw(_("The search goes on after a beam has held a goal."), step)
        if step > steps:
            return Flaw(_("The search makes more steps than it may."), step)
        if not pool.issuperset(after):
            return Flaw(_("A beam holds a state that is no neighbour of the beam before."), step)
        if broken := rule(problem, after, pool, len(starts)):
            return Flaw(broken, step)
    if len(beams) <= steps and not any(map(problem.is_goal, beams[-1])):
        return Flaw(_("The search stops with steps left and no goal in its beam."), len(beams) - 1)
    return None


def _highest(problem: LocalProblem, beam: Beam, pool: set[State], k: int) -> str | None:
    if len(set(beam)) < len(beam):
        return _("A beam holds the same state twice.")
    if len(beam) != min(k, len(pool)):
        return _("A beam must hold k states, or the whole pool if that is smaller.")
    lowest = min(map(problem.value, beam))
    if any(problem.value(state) > lowest for state in pool.difference(beam)):
        return _("A beam leaves out a state of the pool that is higher than one it keeps.")
    return None


def _drawn(_problem: LocalProblem, beam: Beam, _pool: set[State], k: int) -> str | None:
    return None if len(beam) == k else _("A beam must hold k states, counting repeats.")


def _are_beams(beams: Any, problem: LocalProblem) -> bool:
    listed = isinstance(beams, tuple) and len(beams) > 0
    return listed and all(walks.are_states(beam, problem) for beam in beams)


def _frames(beams: Any, problem: LocalProblem, starts: Beam, _steps: int) -> Sequence[Beam]:
    return beams if _are_beams(beams, problem) else [starts]


_beam_task = partial(Task, walk=True, end_only=LAST_BEAM_ONLY, unordered=True, frames=_frames)
BEAM = _beam_task("local_beam", partial(_beams, _highest))
STOCHASTIC = _beam_task("stochastic_beam", partial(_beams, _drawn), random=True)

"""Depth-first search with no bound."""

import math
from collections.abc import Iterable

from grader.checking import translator
from searchkit.search import Flaw, Path, Referee, Run
from searchkit.search.flaws import returned_none
from searchkit.search.paths import reachable, solvable
from searchkit.search.presentation import arrows, label
from searchkit.search.referees.depth_first import BranchReferee, DepthFirst
from searchlab.problem import State

_ = translator(__file__)


class Dfs(DepthFirst):
    function, uses_h, counts_steps, factor = "dfs", False, True, math.inf

    def referees(self, run: Run) -> Iterable[Referee]:
        return [DfsReferee(self)]


class DfsReferee(BranchReferee):
    _goal: State = None

    def follow(self, run: Run, path: Path | None) -> Flaw | None:
        """A wrong result is easier to see than a wrong order, so it is told first."""
        self._path = path or []
        disorder = super().follow(run, path)
        if path is None and solvable(self.problem):
            return returned_none()
        if path and len(set(path)) < len(path):
            message = _("Your path goes through a state twice.")
            test = "assert len(set(path)) == len(path), path"
            return Flaw(
                message, _("Your path is {path}.", path=arrows(path)), rule="loop", test=test
            )
        return disorder

    def see(self, state: State) -> Flaw | None:
        if self._goal is not None and state not in self._path:
            message = _("Your search went on after reaching a goal.")
            detail = _("It reached the goal {rival}, then expanded {state}.")
            return Flaw(message, detail, rule="past_goal", state=state, rival=self._goal).filled()
        if self.problem.is_goal(state):
            self._goal = state
        return self.branch.enter(state, thorough=True)

    def finish(self, path: Path | None) -> Flaw | None:
        expanded = self.branch.children
        if path:
            return None
        if (missed := min(reachable(self.problem) - set(expanded), default=None)) is None:
            return None
        message = _("Your search gave up before it had tried every state.")
        detail = _("It never expanded {state}.", state=label(missed))
        test = f"assert {missed!r} in problem.expanded, problem.expanded"
        return Flaw(message, detail, rule="gave_up", rival=missed, test=test)

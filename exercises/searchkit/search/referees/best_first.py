"""BFS, UCS, greedy, A* and weighted A*. A legal order proves the promise about the path."""

import math
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace

from grader.checking import Student, number, show, translator
from searchkit.graphs import sketch
from searchkit.search import Case, Flaw, Path, Referee, Run, Verdict, judge, mistakes
from searchkit.search.flaws import lost_goal, unreached
from searchkit.search.presentation import arrows, label
from searchkit.search.referee import consult
from searchkit.search.referees.frontier import Frontier, Rules
from searchkit.values import at_most
from searchlab.problem import State

_ = translator(__file__)
# The saving that A brings must pass three expanded states before it beats the direct road.
_FAR_REPAIR = sketch("SE EA AB EB4 BC2 CD DG8 EG14", A=12)


class BestFirst(Case):
    @abstractmethod
    def accepted(self) -> list[Rules]: ...

    @property
    def adds_g_and_h(self) -> bool:
        return self.uses_h and self.accepted()[0].g != 0

    def referees(self, run: Run) -> Iterable[Referee]:
        return (BestFirstReferee(self, Frontier(self.problem, rules)) for rules in self.accepted())

    def review(self, student: Student, verdict: Verdict) -> Verdict:
        if verdict.objected and self._reopens_off_the_record(student, verdict):
            return replace(verdict, flaw=self.read(verdict.run)[1], objected=False, referee=None)
        referee = verdict.referee
        repeats = isinstance(referee, BestFirstReferee) and referee.saw_repeats
        if not verdict.flaw and (repeats or verdict.run.recorded):
            note = _(
                "Your search asks for some states' successors more than once. That costs "
                "time, but no points."
            )
            student.note(note)
        return verdict

    def _reopens_off_the_record(self, student: Student, verdict: Verdict) -> bool:
        """A search that stores successors does not ask again for those of a reopened state."""
        events = verdict.events
        if not self.adds_g_and_h or len(set(events)) < len(events):
            return False
        storing = (_StoringReferee(self, Frontier(self.problem, r)) for r in self.accepted())
        if consult(storing, verdict.run, verdict.path)[1]:
            return False
        # Mending parent links, with no reopening, can leave the same record on a simpler graph.
        if isinstance(self, AStar) and self.problem is not _FAR_REPAIR:
            return not judge(student, AStar(_FAR_REPAIR)).objected
        return True


class Bfs(BestFirst):
    function, uses_h, counts_steps = "bfs", False, True

    def accepted(self) -> list[Rules]:
        return [Rules(counts_steps=True, may_stop_on_generation=True)]


class Ucs(BestFirst):
    function, uses_h = "ucs", False

    def accepted(self) -> list[Rules]:
        return [Rules()]


class Greedy(BestFirst):
    function, factor = "greedy", math.inf

    def accepted(self) -> list[Rules]:
        return [Rules(g=0, h=1, on_closed="ignore")]


class AStar(BestFirst):
    function = "astar"

    def accepted(self) -> list[Rules]:
        return [Rules(h=1), Rules(h=1, pathmax=True)]


@dataclass(frozen=True)
class WeightedAStar(BestFirst):
    w: float
    function = "weighted_astar"
    parameter_names = ("w",)

    @property
    def factor(self) -> float:
        return max(1, self.w)

    def accepted(self) -> list[Rules]:
        """With a consistent h, the bound holds whether or not closed states are reopened."""
        rules = Rules(h=self.w)
        return [replace(rules, on_closed="ignore"), rules, replace(rules, on_closed="optional")]


class BestFirstReferee(Referee):
    case: BestFirst

    def __init__(self, case: BestFirst, frontier: Frontier) -> None:
        super().__init__(case)
        self.frontier = frontier
        self.saw_repeats = False

    @property
    def key_name(self) -> str:
        if self.case.uses_h:
            return "f" if self.case.adds_g_and_h else "h"
        return _("depth") if self.case.counts_steps else "g"

    def follow(self, run: Run, path: Path | None) -> Flaw | None:
        self._end = path[-1] if path else None
        # Past its last new state, a record may only be looking up the finished path's costs.
        first_seen = {state: index for index, state in reversed(list(enumerate(run.events)))}
        self._settled = max((n for s, n in first_seen.items() if s != self._end), default=-1)
        self._last = len(run.events) - 1
        return super().follow(run, path)

    def see(self, state: State) -> Flaw | None:
        frontier = self.frontier
        if self.seen > self._settled and frontier.may_stop_at(self._end):
            return None
        if frontier.must_stop_before(state):
            if self._end is None and self.seen == self._last:
                return None
            message = _("Your search went on after a goal had come to the front of the frontier.")
            detail = _("It expanded the goal {state} and carried on.", state=label(state))
            return Flaw(message, detail, rule="past_goal", rival=state)
        if frontier.is_due(state):
            frontier.expand(state)
        elif state in frontier.closed:
            self.saw_repeats = True
        elif state not in frontier.waiting:
            return unreached(state)
        else:
            message = _(
                "Your search expanded a state while another was waiting with a lower {key}."
            )
            detail = _(
                "It expanded {state} with {key} = {own}, while {rival} was waiting with {key} "
                "= {least}."
            )
            return self._overtaken(Flaw(message, detail, rule="out_of_order", state=state))
        return None

    def finish(self, path: Path | None) -> Flaw | None:
        frontier, end, rival = self.frontier, self._end, self.frontier.least()[1]
        if path is None:
            return None if rival is None else self._without_path(rival)
        if frontier.may_stop_at(end):
            return self._worse_path(path)
        if end not in frontier.waiting:
            return unreached(end)
        message = _(
            "Your search stopped while a state with a lower {key} than the goal's was waiting."
        )
        detail = _(
            "It stopped at {state} with {key} = {own}, while {rival} was waiting with "
            "{key} = {least}."
        )
        return self._overtaken(Flaw(message, detail, rule="stopped_early", state=end))

    def _without_path(self, rival: State) -> Flaw:
        goals = filter(self.problem.is_goal, self.frontier.waiting)
        if (goal := next(filter(self.frontier.may_stop_at, goals), None)) is not None:
            return lost_goal(goal)
        message = _("Your function returned None while states were still waiting to be expanded.")
        detail = (
            _("It returned None without expanding {rival} again, after finding it a cheaper route.")
            if rival in self.frontier.closed
            else _("It returned None without expanding {rival}.")
        )
        return Flaw(message, detail, rule="gave_up", rival=rival).filled()

    def _overtaken(self, flaw: Flaw) -> Flaw:
        """Fills in the flaw's texts, which compare its state with the one that was due."""
        keys, rival = self.frontier.waiting, self.frontier.least()[1]
        flaw = replace(flaw, rival=rival)
        return flaw.filled(key=self.key_name, own=keys[flaw.state], least=keys.get(rival, 0))

    def _worse_path(self, path: Path) -> Flaw | None:
        length, found = self.case.length(path), self.frontier.g[path[-1]]
        if self.case.factor == math.inf or at_most(length, found):
            return None
        message = _(
            "Your path is worse than another that goes only through states that you expanded."
        )
        detail = _(
            "Its own expansions reached {state} at a distance of {found}, yet {path} "
            "comes to {length}."
        )
        flaw = Flaw(message, detail, mistakes.WRONG_PARENT, rule="worse_path", state=path[-1])
        return flaw.filled(found=found, path=arrows(path), length=length)

    def waiting(self) -> Iterable[State]:
        return self.frontier.waiting

    def table(self) -> tuple[list[str], list[list[str]]]:
        has_terms, rows = self.case.adds_g_and_h, []
        for key, state in sorted((key, state) for state, key in self.frontier.waiting.items()):
            terms = [self.frontier.g[state], self.problem.h(state)] * has_terms
            rows.append([label(state), *map(number, [*terms, key])])
        return [_("Frontier"), *["g", "h"] * has_terms, self.key_name], rows

    def caption(self, state: State) -> str:
        if state in self.frontier.waiting:
            return super().caption(state)
        return _("Your search expands {state} again.", state=label(state))

    def add_later_steps(self, run: Run, path: Path | None) -> None:
        assert self.steps is not None
        for index, state in enumerate(run.events[self.seen :]):
            self.steps += [self.step(state, self.caption(state))] if index else []
            if state in self.frontier.waiting:
                self.frontier.expand(state)
                self.done.append(state)
        caption = _("It returns {path}.", path=show(run.value))
        self.steps.append(self.step(self._end, caption))


class _StoringReferee(BestFirstReferee):
    """Makes each second expansion itself, when the record cannot go on without it."""

    def see(self, state: State) -> Flaw | None:
        self._catch_up(state)
        return super().see(state)

    def finish(self, path: Path | None) -> Flaw | None:
        self._catch_up(self._end)
        return super().finish(path)

    def _catch_up(self, state: State) -> None:
        frontier = self.frontier
        while not frontier.is_due(state):
            reopened = (each for each in frontier.waiting if each in frontier.closed)
            if (due := next(filter(frontier.is_due, reopened), None)) is None:
                return
            frontier.expand(due)

"""How ARA* is run and read, and under which conventions its record may be followed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Literal

from grader.checking import Student, show, translator
from searchkit.graphs import sketch
from searchkit.search import Case, Flaw, Path, Run, Verdict, judge, mistakes
from searchkit.search.paths import reachable, read_path, solvable
from searchkit.search.presentation import arrows
from searchkit.search.referees.ara_star.pairs import Pair, broken_bound, read_pairs, readings
from searchkit.search.referees.ara_star.referee import AraStarReferee, Conventions
from searchlab.problem import State

_ = translator(__file__)

# What is judged: each round's bound alone, or also that it takes the least of its keys, or all
# the rules, in the first round or in all.
Scope = Literal["bounds", "keys", "first_round", "all_rounds"]
# No keys are equal, and the optimum is found only by expanding B a second time.
LATE_SHORTCUT = sketch("SC2 CA CB7 AB4 BG9 CG15", A=4)


@dataclass(frozen=True)
class AraStar(Case):
    """`least_cost` is needed where the problem is too large to try every route."""

    weights: Sequence[float]
    scope: Scope = "all_rounds"
    least_cost: float = math.inf
    function, driver = "ara_star", "anytime"
    snippet_call = "rounds = [(pair, len(problem.expanded)) for pair in {call}]"
    parameter_names = ("weights",)

    @property
    def budget(self) -> int:
        return super().budget * len(self.weights)

    @cached_property
    def optimum(self) -> float:
        if not self.best and self.least_cost == math.inf and solvable(self.problem):
            raise ValueError("This problem is too large to solve here, so give its least_cost.")
        return self.length(self.best) if self.best else self.least_cost

    def run(self, student: Student) -> Run:
        run = super().run(student)
        match run.value:
            case (items, list(counts)) if all(n in range(len(run.events) + 1) for n in counts):
                return replace(run, value=items, yielded_after=counts)
        return replace(run, value=None)

    def read(self, run: Run) -> tuple[Path | None, Flaw | None]:
        pairs, flaw = self._pairs(run)
        return pairs[-1].path if pairs else None, flaw

    def _pairs(self, run: Run) -> tuple[list[Pair], Flaw | None]:
        got = _("It gave {value}.", value=show(run.value))
        is_plain = run.value is None or (run.value == [] and self.optimum == 0)
        if is_plain and (flaw := read_path(run, None, got)[1]) and flaw.mistake:
            return [], flaw
        if not isinstance(run.value, list) or len(run.value) != len(run.yielded_after):
            return [], Flaw(_("ara_star must yield its pairs (w, path)."), got)
        if self.optimum == math.inf:
            if run.value:
                message = _("There is no path here, so nothing must be yielded.")
                return [], Flaw(message, got, mistakes.PATH_WHEN_THERE_IS_NONE)
            gave_up = Flaw(_("Your search gave up while states were still waiting to be expanded."))
            return [], None if reachable(self.problem) <= set(run.events) else gave_up
        if not run.value:
            return [], Flaw(_("Your search yielded nothing, but there is a path."), got)
        pairs, flaw = read_pairs(run, self.weights)
        if pairs and not readings(self.weights, pairs):
            said = _("Yield one pair for each weight, in the order given, with that weight first.")
            return [], Flaw(said, got)
        return pairs, flaw

    def referees(self, run: Run) -> Iterator[AraStarReferee]:
        """One for each way to match pairs with weights, and each convention that could fit."""
        pairs, record = self._pairs(run)[0], run.events
        for rounds in readings(self.weights, pairs) if pairs else []:
            judged = rounds[:1] if self.scope == "first_round" else rounds
            timings = [Conventions()]
            if not all(each.yielded for each in judged):
                timings.append(Conventions(takes_ties=True))
            if set(run.yielded_after) == {len(record)}:
                timings += [Conventions(yields_late=True, takes_ties=t) for t in (False, True)]
            may_store = len(set(record)) == len(record) and not broken_bound(rounds, self.optimum)
            storing = (False, True) if may_store else (False,)
            for stores, timing, outdated in product(storing, timings, (False, True)):
                conventions = timing._replace(stores_successors=stores, outdated_counts=outdated)
                yield AraStarReferee(self, rounds, conventions)

    def unexplored(self, run: Run, path: Path) -> State | None:
        unexplored = super().unexplored
        states = (unexplored(run, pair.path) for pair in self._pairs(run)[0])
        return next((state for state in states if state is not None), None)

    def shortfall(self, verdict: Verdict) -> str:
        run, referee = verdict.run, verdict.referee
        if not run.value and self.best:
            return _("It gave no path, but there is {best}.", best=self.describe(self.best))
        if not isinstance(referee, AraStarReferee) or not verdict.path:
            return ""
        if (broken := broken_bound(referee.rounds, self.optimum)) is None:
            return ""
        w, pair = broken
        return _(
            "For w = {w}, your path is {path}, of cost {cost}. The bound is "
            "{w} × {optimum} = {most}.",
            w=float(w),
            path=arrows(pair.path),
            cost=pair.cost,
            optimum=self.optimum,
            most=w * self.optimum,
        )

    def review(self, student: Student, verdict: Verdict) -> Verdict:
        referee = verdict.referee
        if isinstance(referee, AraStarReferee) and verdict.path:
            if broken := broken_bound(referee.rounds, self.optimum):
                verdict = replace(verdict, path=broken[1].path)
            elif verdict.objected and (
                (self.scope == "keys" and verdict.rule != "out_of_order")
                or self._is_excused_by_storing(student, verdict)
            ):
                verdict = replace(verdict, flaw=self.read(verdict.run)[1], objected=False)
            if not verdict.objected and referee.conventions.yields_late and verdict.run.value[1:]:
                note = _(
                    "Your ara_star does all its work before it hands over its first path. That "
                    "costs no points, but a caller in a hurry could not stop it early."
                )
                student.note(note)
        flaw = verdict.flaw and replace(verdict.flaw, test=self._test(verdict))
        return replace(verdict, flaw=flaw)

    def _is_excused_by_storing(self, student: Student, verdict: Verdict) -> bool:
        """Expansions that are not on record can only be guessed at where keys are equal."""
        storing = [r for r in self.referees(verdict.run) if r.conventions.stores_successors]
        in_doubt = any(r.follow(verdict.run, verdict.path) and r.guessed for r in storing)
        if not in_doubt or self.problem is LATE_SHORTCUT:
            return False
        tried = judge(student, AraStar(LATE_SHORTCUT, (3, 1)))
        referee = None if tried.flaw else tried.referee
        return isinstance(referee, AraStarReferee) and referee.conventions.stores_successors

    def _test(self, verdict: Verdict) -> str:
        run, said = verdict.run, _("this run breaks the rules")
        if self.optimum == math.inf:
            return "assert not rounds" if run.value else f"assert problem.expanded != {run.calls}"
        if verdict.objected and not verdict.shortfall:
            seen = "problem.expanded, [expansions for pair, expansions in rounds]"
            return (
                f"assert ({seen}) != {(run.calls, (run.recorded or run).yielded_after)}, {said!r}"
            )
        return (
            "costs = [(w, case.cost(path)) for (w, path), expansions in rounds]\n"
            f"assert all(cost <= max(w, 1) * {self.optimum!r} + 1e-9 for w, cost in costs), costs\n"
            f"assert costs and costs[-1][1] == {self.optimum!r}, costs"
        )

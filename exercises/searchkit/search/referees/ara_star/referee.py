"""Follow a record of expansions through the rounds, and find the first that breaks the rules."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from grader.checking import Evidence, Table, number, translator
from searchkit.search import Flaw, Path, Referee, Run, mistakes
from searchkit.search.flaws import Rule, unreached
from searchkit.search.presentation import label
from searchkit.search.referees.ara_star.lists import Lists
from searchkit.search.referees.ara_star.pairs import Round, broken_bound, draw_progress
from searchkit.values import at_most
from searchlab.problem import State

if TYPE_CHECKING:
    from searchkit.search.referees.ara_star.case import AraStar

_ = translator(__file__)


class Conventions(NamedTuple):
    """Ways in which right searches differ, and that a record does not state."""

    # All the rounds are run before the first pair is yielded.
    yields_late: bool = False
    # Where no yield marks a round's end: it goes on through keys equal to the goal's.
    takes_ties: bool = False
    # An outdated entry is expanded with the state's latest g, so it passes that g on.
    outdated_counts: bool = False
    # Only a state's first expansion is on record.
    stores_successors: bool = False


class AraStarReferee(Referee):
    """After an objection, `lists` and the round's `number` stand where the rule was broken."""

    case: AraStar

    def __init__(self, case: AraStar, rounds: list[Round], conventions: Conventions) -> None:
        super().__init__(case)
        self.rounds, self.conventions = rounds, conventions
        self.lists = Lists(case.problem)
        self.number = 0
        self._broken_in: list[int] = []
        # An expansion that is not on record had to be placed among equals.
        self.guessed = False
        self._on_paths: set[State] = set()
        # Closed early by an outdated entry: if improved, they may wait for the next round or not.
        self._half_closed: set[State] = set()

    def follow(self, run: Run, path: Path | None) -> Flaw | None:
        self._record, scope = run.events, self.case.scope
        rounds = self.rounds[:1] if scope == "first_round" else self.rounds
        flaw = None if scope == "bounds" else self._follow_rounds(rounds)
        if flaw and self.conventions.stores_successors:
            # Its objection may rest on a guess, so that of any other referee is preferred.
            return replace(flaw, at=-1)
        if broken := broken_bound(rounds, self.case.optimum):
            message = (
                _("A path that you yield costs more than w times the optimum.")
                if broken[0] > 1
                else _("The path for w = 1 must be optimal, and yours is not.")
            )
            return replace(flaw, message=message) if flaw else Flaw(message)
        return flaw

    def _follow_rounds(self, rounds: list[Round]) -> Flaw | None:
        for self.number, this in enumerate(rounds):
            self.lists.begin(this.w)
            if self._is_passed_over(this):
                message = _("Yield one pair for each weight, as soon as its round ends.")
                detail = _("It gave no pair before the one for w = {w}.", w=float(this.pair.claim))
                return Flaw(message, detail)
            self._half_closed = set()
            self._on_paths.update(this.pair.path)
            until = this.pair.after if this.yielded and not self.conventions.yields_late else None
            if self.case.scope != "first_round" and this is rounds[-1]:
                until = len(self._record)
            while not self._ends_here(this, until):
                if flaw := self.take(self._record[self.seen]):
                    return flaw
            if self.problem.goal not in self.lists.g:
                return replace(unreached(self.problem.goal), at=self.seen)
            if not self._may_end(this):
                is_over = at_most(self.lists.goal_cost, self.lists.least()[0])
                flaw = self._objection("worse_path" if is_over else "stopped_early")
                return replace(flaw, at=self.seen)
            if self.steps is not None:
                told = {"w": float(this.w), "path": this.pair.shown}
                caption = (
                    _("The round for w = {w} ends with {path}.", **told)
                    if this.yielded
                    else _("The round for w = {w} gives no new path.", **told)
                )
                self.steps.append(self.step(None, caption))
        return None

    def _is_passed_over(self, this: Round) -> bool:
        """The first pair is for w = 1, and came after rounds that had not yet proved that bound."""
        lists, first = self.lists, self.rounds[0].pair
        if not self.conventions.yields_late or this.yielded or first.claim > 1:
            return False
        return self.seen < len(self._record) and not at_most(lists.goal_cost, lists.least()[0])

    def _ends_here(self, this: Round, until: int | None) -> bool:
        lists = self.lists
        while (
            self.conventions.stores_successors
            and (state := lists.least()[1]) in lists.ever_expanded
        ):
            self.guessed = self.guessed or (lists.comes_first(state) and lists.has_equal(state))
            if at_most(lists.goal_cost, lists.key(state)):
                break
            lists.expand(state)
        if until is not None or self.seen == len(self._record):
            return until is None or self.seen >= until
        state = self._record[self.seen]
        is_over = at_most(lists.goal_cost, lists.least()[0])
        if state in lists.waiting and lists.comes_first(state):
            return is_over and not self.conventions.takes_ties
        if state == self._record[self.seen - 1] or state == lists.problem.goal:
            return is_over and self.seen == 0
        if state in lists.closed | lists.outdated and state not in lists.incons:
            return is_over and state in lists.waiting
        return is_over or (state not in lists.closed and self._may_end(this))

    def _may_end(self, this: Round) -> bool:
        lists = self.lists
        return lists.problem.goal in lists.g and lists.proves(this.pair.cost)

    def see(self, state: State) -> Flaw | None:
        lists = self.lists
        if state not in lists.g:
            return unreached(state)
        if state == self.problem.goal:
            return None if lists.comes_first(state) else self._objection("out_of_order", state)
        may_be_taken = state in lists.waiting or state in lists.incons & self._half_closed
        if may_be_taken and lists.comes_first(state):
            self._half_closed.discard(state)
            lists.expand(state)
            return None
        if state in lists.ever_expanded and self._is_harmless_repeat(state):
            return None
        if state in lists.waiting:
            is_over = at_most(lists.goal_cost, lists.least()[0])
            return self._objection("past_goal" if is_over else "out_of_order", state)
        return self._objection("twice_in_a_round" if state in lists.incons else "redone", state)

    def _is_harmless_repeat(self, state: State) -> bool:
        """Asking twice, an outdated entry, or looking up the costs along a path."""
        lists = self.lists
        if state in lists.closed and state not in lists.incons:
            return True
        if state not in lists.outdated or lists.entries[state] <= 0:
            return state in self._on_paths or state in lists.route()
        if state in lists.incons and self.conventions.outdated_counts:
            lists.expand(state)
        elif state not in lists.waiting and state not in lists.closed:
            lists.entries[state] -= 1
            lists.closed.add(state)
            self._half_closed.add(state)
        return True

    def _objection(self, rule: Rule, state: State = None) -> Flaw:
        lists, (least, rival) = self.lists, self.lists.least()
        self._broken_in = [self.number]
        message, detail = map(str, _OBJECTIONS[rule])
        mistake = mistakes.WRONG_PARENT if rule == "worse_path" else None
        rival = rival if rule in ("out_of_order", "stopped_early") else None
        own, cost = lists.key(state) if state in lists.g else 0, self.rounds[self.number].pair.cost
        flaw = Flaw(message, detail, mistake, rule=rule, state=state, rival=rival)
        return flaw.filled(w=lists.w, own=own, least=least, found=lists.goal_cost, cost=cost)

    def caption(self, state: State) -> str:
        told = {"w": float(self.lists.w), "state": label(state)}
        return _("With w = {w}, your search expands {state}.", **told)

    def waiting(self) -> Iterable[State]:
        lists = self.lists
        goal = [self.problem.goal] * (lists.goal_cost < math.inf)
        return sorted([*lists.waiting, *goal], key=lambda s: (lists.key(s), s)) + sorted(
            lists.incons
        )

    def table(self) -> tuple[list[str], list[list[str]]]:
        lists, rows = self.lists, []
        for state in self.waiting():
            terms = map(number, (lists.g[state], self.problem.h(state), lists.key(state)))
            rows.append([label(state), "INCONS" if state in lists.incons else "OPEN", *terms])
        return [_("State"), _("List"), "g", "h", _("Key")], rows

    def illustrate(self, evidence: Evidence) -> None:
        rounds, optimum, rows = self.rounds, self.case.optimum, []
        for w, pair, yielded in rounds:
            path = pair.shown if yielded else _("nothing yielded")
            rows.append([number(w), path, *map(number, (pair.cost, w * optimum, pair.after))])
        marked = [n for n, each in enumerate(rounds) if broken_bound([each], optimum)]
        columns = ["w", _("Path"), _("Cost"), _("Bound"), _("Expansions so far")]
        evidence.tables.append(Table(_("Your rounds"), columns, rows, marked or self._broken_in))
        results = [(pair.after, w, pair.cost) for w, pair, _yielded in rounds]
        evidence.figures.append(draw_progress(results, optimum))


_OBJECTIONS = {
    "out_of_order": (
        _.lazy("Your search expanded a state while another was waiting with a lower key."),
        _.lazy(
            "With w = {w}, it expanded {state} (key {own}) while {rival} was waiting "
            "with key {least}."
        ),
    ),
    "past_goal": (
        _.lazy("A round went on when no waiting key was below the goal's."),
        _.lazy(
            "With w = {w}, it expanded {state} (key {own}) although the goal's key was "
            "already {found}."
        ),
    ),
    "twice_in_a_round": (
        _.lazy("Your search expanded a state again within one round, after its g fell."),
        _.lazy("With w = {w}, it expanded {state} a second time in the same round."),
    ),
    "redone": (
        _.lazy("Your search repeats work that an earlier round had done."),
        _.lazy(
            "With w = {w}, it expanded {state} again, although no cheaper route to it "
            "had been found."
        ),
    ),
    "stopped_early": (
        _.lazy("A round ended while a state with a lower key than the goal's was waiting."),
        _.lazy(
            "With w = {w}, it settled for a path of cost {cost} while {rival} was still "
            "to be expanded, with key {least}."
        ),
    ),
    "worse_path": (
        _.lazy("The path that you yield is worse than the one your expansions found."),
        _.lazy(
            "With w = {w}, its expansions reached the goal for {found}, yet its path costs {cost}."
        ),
    ),
}

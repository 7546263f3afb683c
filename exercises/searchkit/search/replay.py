"""Step through a run: the student's own line and variables, beside the referee's books."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from grader.checking import Moment, Replay, Step, Student, Trace, show, translator, with_trace
from searchkit.search.case import Run
from searchkit.search.flaws import Flaw, returned
from searchkit.search.presentation import draw_problem
from searchkit.search.referee import MOST_STEPS, Referee, consult
from searchkit.values import as_states
from searchlab import Graph, Grid
from searchlab.drivers.calls import read_calls
from searchlab.problem import State

if TYPE_CHECKING:
    from searchkit.search.judging import Verdict

_ = translator(__file__)


def replay_of(verdict: Verdict, trace: Trace | None = None) -> Replay | None:
    """The replay of a right or a wrong run. Without a `trace`, the call is made again for one."""
    case, run = verdict.case, verdict.run
    if run.failure and run.failure.fault in ("missing", "signature"):
        return None
    story = _Story(verdict, trace or _trace(verdict))
    story.tell(verdict.flaw)
    if not run.events and not any(moment and moment.line for moment in story.moments):
        return None
    caption = _("Your expansions, step by step. The states drawn as waiting come from our table.")
    if not any(step.rows for step in story.steps):
        caption = _("Your search, step by step.")
    is_drawn = isinstance(case.problem, Graph | Grid)
    figures = draw_problem(case.problem, caption, case.uses_h, keyed=True) if is_drawn else []
    about = _("What a right search would hold after the same expansions, just before this step.")
    replay = Replay(figures[0] if figures else None, story.referee.table()[0], story.steps, about)
    return with_trace(replay, story.trace, story.moments)


def _trace(verdict: Verdict) -> Trace:
    results = []

    def again(student: Student) -> None:
        for case in filter(None, [verdict.after, verdict.case]):
            results.append(show(case.run(student).value))

    trace = verdict.run.student.trace(again) if verdict.run.student else Trace()
    # What earlier calls had left behind may have changed the result, though not the expansions.
    return trace if results[-1:] == [show(verdict.run.value)] else replace(trace, end=Moment())


class _Onlooker(Referee):
    """Stands in where no referee can read the run. It keeps no books."""

    def see(self, event: Any) -> Flaw | None:
        return None

    def table(self) -> tuple[list[str], list[list[str]]]:
        return [], []

    def waiting(self) -> Iterable[State]:
        return ()


class _Story:
    """The steps of one run, each with the moment of the trace that it shows, if there is one."""

    def __init__(self, verdict: Verdict, trace: Trace) -> None:
        self.run, self.path, self.trace = verdict.run, verdict.path, trace
        run = self.run
        followed = replace(run, events=run.events[: MOST_STEPS + 1]) if run.failure else run
        referees = list(run.case.referees(followed)) or [_Onlooker(run.case)]
        for each in referees:
            each.steps = []
        referee, self._objection = consult(referees, followed, self.path)
        assert referee and referee.steps is not None
        self.referee = referee
        self._onlooker = _Onlooker(run.case)
        self._agreed = _agreed(run, trace)
        self._yields = list(zip(run.yielded_after, trace.yields))
        self.steps: list[Step] = []
        self.moments: list[Moment | None] = []
        self._is_shortened = False
        # How many events the steps have covered.
        self._told = 0
        for index, step in enumerate(referee.steps):
            if (event := referee.shown.get(index)) is None:
                self._add(step, self._at_yield(self._told))
            else:
                self._add(step, self._at_event(event))
                self._told = event + 1

    def tell(self, flaw: Flaw | None) -> None:
        """Adds what the referee's own steps leave out: the wrong step, those after it, the end."""
        run, referee, objection = self.run, self.referee, self._objection
        # An accident is shown where it ended the run, unless the run had broken a rule by then.
        is_early = objection and objection.progress < min(len(run.events), MOST_STEPS + 1)
        broken = objection if run.failure and is_early else flaw
        if broken and broken.at is not None and broken.at >= 0 and not self._is_end(broken):
            self._tell_broken_rule(broken, broken.at)
            return
        self._is_shortened |= referee.seen > self._told
        self._told = max(self._told, referee.seen)
        self._tell_events()
        keeper = referee if referee.seen >= len(run.events) else self._onlooker
        if flaw:
            self._add_last(keeper.step(_culprit(flaw), _said(flaw), wrong=True), self._at_end())
        else:
            goal = self.path[-1] if self.path else None
            self._add_last(keeper.step(goal, self._ending()), self._at_end())

    def _is_end(self, flaw: Flaw) -> bool:
        return flaw.progress >= len(self.run.events) and not self._yields

    def _tell_broken_rule(self, flaw: Flaw, at: int) -> None:
        run, referee = self.run, self.referee
        is_an_expansion = run.states[at : at + 1] == [flaw.state]
        moment = self._at_event(at) if is_an_expansion else self._at_yield(at)
        self._add_last(referee.step(_culprit(flaw), _said(flaw), wrong=True), moment)
        if len(run.events) > MOST_STEPS:
            return
        later = referee.steps = list[Step]()
        if not run.failure:
            referee.add_later_steps(run, self.path)
        self._told = at + is_an_expansion
        if later:
            self.steps += later
            events = range(len(run.events) - len(later) + 1, len(run.events))
            self.moments += [*map(self._at_event, events), self._at_end()]
        else:
            self._tell_events()
            self.steps.append(self._onlooker.step(None, self._ending()))
            self.moments.append(self._at_end())

    def _tell_events(self) -> None:
        """The events that the referee did not follow are told without its books."""
        run, onlooker = self.run, self._onlooker
        onlooker.done = run.states[: self._told]
        for index in range(self._told, min(len(run.events), self._told + MOST_STEPS + 1)):
            # A referee's caption may speak of its books, unless the event is more than a state.
            speaker = onlooker if run.events[index] == run.states[index] else self.referee
            step = onlooker.step(run.states[index], speaker.caption(run.events[index]))
            self._add(step, self._at_event(index))
            onlooker.done.append(run.states[index])

    def _ending(self) -> str:
        run = self.run
        if run.failure:
            return run.failure.message
        # What a generator yielded arrives as a list, which it did not return.
        has_yielded = run.yielded_after or run.value == []
        return _("The search ends.") if has_yielded else returned(run.value)

    def _add(self, step: Step, moment: Moment | None) -> None:
        if len(self.steps) < MOST_STEPS:
            self.steps.append(step)
            self.moments.append(moment)
        else:
            self._is_shortened = True

    def _add_last(self, step: Step, moment: Moment | None) -> None:
        if self._is_shortened and len(self.steps) == MOST_STEPS:
            step.caption = _("Some steps are left out.") + " " + step.caption
        self.steps.append(step)
        self.moments.append(moment)

    def _at_event(self, index: int) -> Moment | None:
        call = self.run.call_number(index)
        return self.trace.steps[call] if call < min(self._agreed, len(self.trace.steps)) else None

    def _at_yield(self, count: int) -> Moment | None:
        """The first yield not yet shown that came after `count` events."""
        for index, (after, moment) in enumerate(self._yields):
            if after == count and self.run.call_number(count) <= self._agreed:
                del self._yields[: index + 1]
                return moment
        return None

    def _at_end(self) -> Moment | None:
        run, trace = self.run, self.trace
        # Only a loop that expands nothing looks the same wherever it is stopped.
        if trace.is_cut and not (run.failure and run.failure.fault != "exception"):
            return None
        return trace.end if self._agreed == len(run.calls) == len(trace.record) else None


def _agreed(run: Run, trace: Trace) -> int:
    """How many calls the traced run repeats. Ties broken at random may go another way."""
    traced = as_states([call for _site, call in read_calls(list(trace.record))])
    pairs = enumerate(zip(run.calls, traced))
    differing = (index for index, (one, other) in pairs if show(one) != show(other))
    return next(differing, min(len(run.calls), len(trace.record)))


def _culprit(flaw: Flaw) -> State:
    return flaw.rival if flaw.state is None else flaw.state


def _said(flaw: Flaw) -> str:
    return flaw.detail or flaw.message

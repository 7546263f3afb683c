"""The verdict on one run of a best-first search."""

from __future__ import annotations

from dataclasses import dataclass

from grader.checking import Mistake, Student, translator
from searchkit.bestfirst.replay import Frontier, Rules, Slip, replay
from searchkit.bestfirst.strategies import Strategy
from searchkit.paths import Flaw, Run, accident, arrows, label, read_path, run_search
from searchlab import Problem
from searchlab.problem import State

_ = translator(__file__)

WRONG_PARENT = Mistake(
    "wrong_parent",
    _.lazy("The search is right, but the path is not the one it found"),
    _.lazy(
        "Your expansions reach the goal by a better route than the one you return. What is "
        "remembered about how a state was reached has fallen out of step with its cost."
    ),
    _.lazy("When a second route reaches a state, in which case should its parent change?"),
)


@dataclass(frozen=True)
class Judged:
    """`path` is the one that was meant, if any. `frontier` stands at the `slip`, or at the end."""

    strategy: Strategy
    run: Run
    path: list[State] | None = None
    flaw: Flaw | None = None
    slip: Slip | None = None
    frontier: Frontier | None = None

    @property
    def end(self) -> State | None:
        return self.path[-1] if self.path else None

    def length(self, path: list[State]) -> float:
        """A path's cost, in the measure that the strategy makes a promise about."""
        steps = self.strategy.promise == "fewest_steps"
        return len(path) - 1 if steps else self.run.problem.cost(path)


def judge(student: Student, strategy: Strategy, problem: Problem) -> Judged:
    return judge_run(strategy, run_search(student, strategy.search, problem))


def judge_run(strategy: Strategy, run: Run) -> Judged:
    """A legal order proves the promise about the goal's cost, so no solver is needed."""
    if mishap := accident(run):
        return Judged(strategy, run, flaw=mishap)
    path, flaw = read_path(run, run.value)
    if path is None and flaw and (flaw.mistake or run.value is not None):
        return Judged(strategy, run, flaw=flaw)
    attempts = []
    for rules in strategy.accepted:
        attempt = _judge_under(rules, Judged(strategy, run, path, flaw))
        if attempt.flaw is flaw and attempt.slip is None:
            return attempt
        attempts.append(attempt)
    # The rules that the run kept to for longest are the ones that the student had in mind.
    return max(attempts, key=lambda each: each.slip.index if each.slip else len(run.expanded) + 1)


def _judge_under(rules: Rules, read: Judged) -> Judged:
    strategy, run, path, flaw = read.strategy, read.run, read.path, read.flaw
    frontier, slip = replay(run.problem, rules, run.expanded, read.end)
    if slip:
        flaw = _flaw_of(slip, frontier, strategy)
    elif path and strategy.promise != "any" and read.length(path) > frontier.g[read.end] + 1e-9:
        flaw = Flaw(
            _(
                "Your expansions are right, but the path you return is worse than the one they "
                "found."
            ),
            _(
                "Its own expansions reached {goal} at a distance of {found}, yet {path} "
                "comes to {length}.",
                goal=label(read.end),
                found=frontier.g[read.end],
                path=arrows(path),
                length=read.length(path),
            ),
            WRONG_PARENT,
        )
    return Judged(strategy, run, path, flaw, slip, frontier)


def key_name(strategy: Strategy) -> str:
    return _("depth") if strategy.key_name == "depth" else strategy.key_name


def _flaw_of(slip: Slip, frontier: Frontier, strategy: Strategy) -> Flaw:
    key = key_name(strategy)
    told = {
        "key": key,
        "state": label(slip.state),
        "own": frontier.waiting.get(slip.state, 0),
        "rival": label(slip.rival),
        "least": frontier.waiting.get(slip.rival, 0),
    }
    match slip.kind:
        case "out_of_order":
            return Flaw(
                _(
                    "Your search expanded a state while another was waiting with a lower {key}.",
                    key=key,
                ),
                _(
                    "It expanded {state} with {key} = {own}, while {rival} was waiting with {key} "
                    "= {least}.",
                    **told,
                ),
            )
        case "stopped_early":
            return Flaw(
                _(
                    "Your search stopped while a state with a lower {key} than the goal's was "
                    "waiting.",
                    key=key,
                ),
                _(
                    "It stopped at {state} with {key} = {own}, while {rival} was waiting with "
                    "{key} = {least}.",
                    **told,
                ),
            )
        case "past_goal":
            return Flaw(
                _("Your search went on after a goal had come to the front of the frontier."),
                _("It expanded the goal {state} and carried on.", **told),
            )
        case "gave_up":
            return Flaw(
                _("Your search returned None while states were still waiting to be expanded."),
                _("It gave up while {rival} was still waiting.", **told),
            )
    return Flaw(
        _("Your search used a state that it had not reached through problem.successors."),
        _("No expansion had generated {state}.", **told),
    )

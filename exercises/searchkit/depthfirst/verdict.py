"""The verdict on one run of a depth-first search, told, drawn and replayed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from grader.checking import Evidence, Figure, Replay, Step, Student, Table, translator
from searchkit.depthfirst.order import Branch, Slip
from searchkit.drawing import Series, draw_chart
from searchkit.paths import (
    Flaw,
    Run,
    Search,
    accident,
    arrows,
    best_path,
    draw,
    label,
    run_search,
    snippet,
)
from searchkit.paths.flaws import solvable
from searchkit.verdicts import Verdict
from searchlab import Graph, Problem
from searchlab.problem import State

_ = translator(__file__)
# Several times what the slowest right style needs on any problem of the checks.
_BUDGET_PER_STATE = 300
_BUDGET_PER_CELL = 2000
_MOST_STEPS = 24


@dataclass(frozen=True, kw_only=True)
class Judged(Verdict):
    """`better` is a path that beats `path`. `test` is a line of Python that this run fails.

    `due` is the first wrong threshold's iteration, and the value that it should have had.
    """

    path: list[State] | None = None
    better: list[State] | None = None
    thresholds: Sequence[float] = ()
    due: tuple[int, float] | None = None
    slip: Slip | None = None
    marked: Sequence[State] = ()
    table: Table | None = None
    test: str = ""

    @property
    def wrong_result(self) -> bool:
        return bool(self.better) or (self.path is None and solvable(self.run.problem))

    def fails(self, symptom: str, message: str, detail: str = "", test: str = "") -> Judged:
        return replace(self, flaw=Flaw(message, detail), symptom=symptom, test=test)

    def evidence(self, drawn: bool = False, replayed: bool = False) -> Evidence:
        run = self.run
        told = Evidence(text=" ".join(filter(None, self._sentences())))
        if isinstance(run.problem, Graph):
            told.size = len(run.problem.states)
            # Pasted, only the limit on expansions can end an endless search.
            ends = not run.failure or run.failure.fault in ("exception", "recursion")
            if ends or len(run.expanded) >= run.budget:
                told.snippet = snippet(run, *filter(None, [self.test]), result="result")
        if drawn or replayed:
            caption = (
                _("The problem, with the path that you returned.")
                if self.path
                else _("The problem.")
            )
            told.figures = draw(run, caption, self.path or (), self.better or (), self.marked)
            if len(self.thresholds) > 1 or (self.thresholds and self.due):
                told.figures.append(self._draw_thresholds())
            told.tables = [self.table] if self.table else []
        if replayed and self.flaw and self.slip and self.slip.position <= _MOST_STEPS:
            told.replay = _replay(run, self.slip, self.flaw.detail)
        return told

    def _draw_thresholds(self) -> Figure:
        points = list(enumerate(self.thresholds[:_MOST_STEPS], 1))
        series = [Series(_("Your thresholds"), points, "step")]
        if self.due:
            series.append(Series(_("The right threshold"), [self.due], "points"))
        if best := best_path(self.run.problem):
            level = [(x, self.run.problem.cost(best)) for x in (1, max(2, len(points)))]
            series.append(Series(_("Least cost"), level, "dashed"))
        caption = _("The threshold of each iteration.")
        return draw_chart(series, caption, x_label=_("Iteration"), y_label="f")

    def _sentences(self) -> list[str]:
        said = [_("The limit is {limit}.", limit=limit) for limit in self.run.search.arguments]
        if self.path and self.better:
            paths = {"path": self._describe(self.path), "better": self._describe(self.better)}
            said.append(_("Your search returned {path}, but there is {better}.", **paths))
        return [*said, self.flaw.detail if self.flaw else ""]

    def _describe(self, path: list[State]) -> str:
        if not self.run.search.uses_h:
            return arrows(path)
        return _("{path} (cost {cost})", path=arrows(path), cost=self.run.problem.cost(path))


def attempt(student: Student, search: Search, problem: Problem) -> Judged:
    """Flawed only by an accident. A search in iterations repeats states even when it is right."""
    if isinstance(problem, Graph):
        budget = _BUDGET_PER_STATE * max(len(problem.states), len(problem.edges))
    else:
        budget = _BUDGET_PER_CELL * len(problem.arguments()["grid"]) ** 2
    run = run_search(student, search, problem, budget, driver="deepening")
    flaw = accident(run)
    if flaw and run.failure and run.failure.fault in ("stopped", "recursion", "timeout"):
        return Judged(run, replace(flaw, mistake=None), "endless")
    return Judged(run, flaw, "accident" if flaw else "")


def with_path(read: Judged, path: list[State] | None, flaw: Flaw | None, name: str) -> Judged:
    """`name` is how the snippet gets at the path."""
    has_path = solvable(read.run.problem)
    test = f"print(case.cost({name}))" if has_path else f"assert {name} is None, result"
    return replace(read, path=path, flaw=flaw, symptom="path" if flaw else "", test=test)


def with_slip(read: Judged, slip: Slip, during: str = "") -> Judged:
    """`during` is a sentence that says in which iteration it happened."""
    message, detail = _in_words(slip)
    record = read.run.expanded
    test = ""
    if all(type(state) is str for state in record) and slip.position <= 4 * _MOST_STEPS:
        seen = f"problem.expanded[:{slip.position + 1}]"
        test = f"assert {seen} != {record[: slip.position + 1]!r}, {message!r}"
    marked = [slip.state if slip.other is None else slip.other] * (slip.kind != "unreached")
    failed = read.fails(slip.kind, message, f"{during} {detail}".strip(), test)
    return replace(failed, slip=slip, marked=marked)


def _in_words(slip: Slip) -> tuple[str, str]:
    told = {"state": label(slip.state), "other": label(slip.other)}
    unordered = _("Your search does not expand states in depth-first order.")
    match slip.kind:
        case "went_back":
            return unordered, _(
                "It expanded {state}, a child of {other}, after leaving {other} for another "
                "branch.",
                **told,
            )
        case "left_behind":
            return unordered, _(
                "It turned back to {state} while {other}, further down, was still to be tried.",
                **told,
            )
        case "past_goal":
            return _("Your search went on after reaching a goal."), _(
                "It reached the goal {other}, then expanded {state}.", **told
            )
        case "beyond":
            return _("Your search expanded a state beyond the bound of its iteration."), _(
                "It expanded {state}, which no route reaches within that bound.", **told
            )
        case "skipped":
            return _("An iteration left out a state that it had to expand."), _(
                "It never expanded {other}, although a route reaches it within that bound.", **told
            )
    return _("Your search used a state that it had not reached through problem.successors."), _(
        "No expansion had generated {state}.", **told
    )


def _replay(run: Run, slip: Slip, explanation: str) -> Replay | None:
    figures = draw(run, _("Your search, step by step."))
    if not figures:
        return None
    branch, steps = Branch(run.problem), []
    for position, state in enumerate(run.expanded[: slip.position]):
        if state == run.problem.start:
            branch = Branch(run.problem)
        branch.take(state, position)
        steps.append(_step(branch, state, _("Your search expands {state}.", state=label(state))))
    steps.append(_step(branch, slip.other if slip.state is None else slip.state, explanation, True))
    return Replay(figures[0], [_("Current branch"), _("Children not yet expanded")], steps)


def _step(branch: Branch, chosen: State, caption: str, wrong: bool = False) -> Step:
    untried = {
        state: [label(child) for child in branch.children[state] if child not in branch.children]
        for state in branch.states
    }
    states: dict[str, Literal["waiting", "current", "done", "wrong"]] = {}
    states.update({name: "waiting" for names in untried.values() for name in names})
    states.update({label(state): "done" for state in branch.children})
    states[label(chosen)] = "wrong" if wrong else "current"
    rows = [[label(state), ", ".join(names)] for state, names in untried.items()]
    return Step(caption, rows, [] if wrong else [len(rows) - 1], states, wrong)

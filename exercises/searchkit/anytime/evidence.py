"""A failed run of ARA*, told, drawn and replayed."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from grader.checking import Evidence, Figure, Mistake, Replay, Step, Table, number, translator
from searchkit.anytime.ledger import Ledger
from searchkit.anytime.replay import Replayer
from searchkit.anytime.results import Round, broken_bound
from searchkit.drawing import Series, draw_chart
from searchkit.paths import arrows, best_path, draw, label, snippet
from searchlab import Graph
from searchlab.problem import State

if TYPE_CHECKING:
    from searchkit.anytime.judging import Judged

_ = translator(__file__)

YIELDS_WITHOUT_PATH = Mistake(
    "path_when_there_is_none",
    _.lazy("Something is yielded although there is no path"),
    _.lazy("The caller takes each pair for a route that it can follow."),
    _.lazy("When a round ends, how can you tell that the goal was never reached?"),
)


def draw_progress(results: Sequence[tuple[int, float, float]], optimum: float) -> Figure:
    """Each result is (expansions so far, w, cost)."""
    series = [
        Series(_("cost of the path"), [(after, cost) for after, _w, cost in results], "step"),
        Series(_("bound, w × optimum"), [(n, w * optimum) for n, w, _cost in results], "points"),
        Series(_("optimum"), [(0, optimum), (results[-1][0], optimum)], "dashed"),
    ]
    caption = _("The cost of each path, against the expansions made before it was yielded.")
    return draw_chart(series, caption, x_label=_("expansions"), y_label=_("cost"))


def tell(judged: Judged, drawn: bool, replayed: bool) -> Evidence:
    run, optimum = judged.run, judged.case.optimum
    broken = broken_bound(judged.rounds, optimum)
    best = best_path(run.problem) if broken else None
    said = [_("The weights are {weights}.", weights=str(list(judged.case.weights)))]
    if broken:
        said.append(
            _(
                "For w = {w}, your path is {path}, of cost {cost}. The bound is "
                "{w} × {optimum} = {most}.",
                w=float(broken[0]),
                path=arrows(broken[1].path),
                cost=broken[1].cost,
                optimum=optimum,
                most=broken[0] * optimum,
            )
        )
    told = Evidence(text=" ".join([*said, judged.flaw.detail if judged.flaw else ""]).strip())
    if isinstance(run.problem, Graph):
        told.size, told.snippet = len(run.problem.states), _snippet(judged)
    if drawn or replayed:
        shown = broken[1] if broken else judged.rounds[-1].pair if judged.rounds else None
        caption = _("The problem, with a path that you yielded.") if shown else _("The problem.")
        told.figures = draw(run, caption, shown.path if shown else (), best or ())
        if judged.rounds:
            results = [(pair.after, w, pair.cost) for w, pair, _yielded in judged.rounds]
            told.figures.append(draw_progress(results, optimum))
            told.tables = [_table(judged)]
    if replayed and judged.slip:
        told.replay = _replay(judged)
    return told


def _table(judged: Judged) -> Table:
    rounds, optimum = judged.rounds, judged.case.optimum
    columns = ["w", _("Path"), _("Cost"), _("Bound"), _("Expansions so far")]
    rows = [
        [
            number(w),
            arrows(pair.path) if yielded else _("nothing yielded"),
            *map(number, (pair.cost, w * optimum, pair.after)),
        ]
        for w, pair, yielded in rounds
    ]
    marked = [n for n, each in enumerate(rounds) if broken_bound([each], optimum)]
    if judged.slip and not marked:
        marked = [judged.slip.round]
    return Table(_("Your rounds"), columns, rows, marked)


def _snippet(judged: Judged) -> str:
    run, optimum = judged.run, judged.case.optimum
    if run.failure and run.failure.fault not in ("exception", "stopped"):
        return ""
    if optimum == math.inf:
        assertion = "assert not list(rounds)"
    elif judged.slip and not judged.wrong_result:
        assertion = (
            "work = [len(problem.expanded) for pair in rounds]\n"
            f"assert (problem.expanded, work) != {(run.expanded, judged.counts)!r}, "
            + repr(_("these rounds break the rules"))
        )
    else:
        assertion = (
            "costs = [(w, case.cost(path)) for w, path in rounds]\n"
            f"assert all(cost <= max(w, 1) * {optimum!r} + 1e-9 for w, cost in costs), costs\n"
            f"assert costs and costs[-1][1] == {optimum!r}, costs"
        )
    return snippet(run, assertion, result="rounds")


def _replay(judged: Judged) -> Replay | None:
    run, slip = judged.run, judged.slip
    figures = draw(run, _("Your search, step by step."))
    if not (figures and slip and judged.flaw and isinstance(run.problem, Graph)):
        return None
    steps = []

    def watch(ledger: Ledger, this: Round, state: State) -> None:
        w = float(this.w)
        caption = (
            _("The round for w = {w} ends with {path}.", w=w, path=arrows(this.pair.path))
            if state is None
            else _("With w = {w}, your search expands {state}.", w=w, state=label(state))
        )
        steps.append(_step(ledger, state, caption))

    Replayer(run.problem, run.expanded, judged.habits, watch).follow(judged.rounds, judged.marked)
    culprit = slip.ledger.least()[1] if slip.state is None else slip.state
    steps.append(_step(slip.ledger, culprit, judged.flaw.detail, wrong=True))
    return Replay(figures[0], [_("State"), _("List"), "g", "h", _("Key")], steps)


def _step(ledger: Ledger, chosen: State, caption: str, wrong: bool = False) -> Step:
    goal = [ledger.problem.goal] * (ledger.goal_cost < math.inf)
    waiting = sorted([*ledger.waiting, *goal], key=lambda state: (ledger.key(state), state))
    listed = waiting + sorted(ledger.incons)
    rows = [
        [
            label(state),
            "INCONS" if state in ledger.incons else "OPEN",
            *map(number, (ledger.g[state], ledger.problem.h(state), ledger.key(state))),
        ]
        for state in listed
    ]
    states: dict[str, Literal["waiting", "current", "done", "wrong"]] = {}
    states.update({label(state): "done" for state in sorted(ledger.ever_expanded)})
    states.update({label(state): "waiting" for state in listed})
    if chosen is not None:
        states[label(chosen)] = "wrong" if wrong else "current"
    return Step(caption, rows, [listed.index(chosen)] if chosen in listed else [], states, wrong)

"""Judge each row by the student's own row above it, so that an error is paid for once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grader.checking import Mistake, translator
from searchkit.diagnosis import mistakes as known
from searchkit.functions import TOLERANCE
from searchlab import Graph

from . import mistakes
from .judge import Row
from .tracing import Frontier, Rules, Step

_ = translator(__file__)

_INCOMPLETE_ROW = 0.5


class WrongRow(NamedTuple):
    """A row that breaks the rules. The message says where to look, and gives no right answer."""

    row: int
    message: str
    mistake: Mistake | None = None
    towns: tuple[str, ...] = ()


@dataclass
class MarkedTable:
    """The student's table in standard form, with each row's mark."""

    steps: list[Step] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    marks: list[float] = field(default_factory=list)
    wrong_rows: list[WrongRow] = field(default_factory=list)


def follow(roads: Graph, rules: Rules, rows: list[Row]) -> MarkedTable:
    """Mark each row by what these rules make of the row above it."""
    table = MarkedTable()
    order_only = not any(row.waiting for row in rows)
    frontier = rules.start(roads)
    outdated: set[tuple[str, float | None]] = set()
    joined: dict[str, int] = {}
    for row in rows:
        index, town = len(table.steps), row.removed
        removed = [step.removed for step in table.steps]
        over = bool(table.steps) and rules.ends(*table.steps[-1])
        skipped_entry = town in removed and any(town == old for old, _priority in outdated)
        if skipped_entry or (over and town == "G"):
            continue
        ranks = frontier if rules.order == "priority" else joined
        wrong = _wrong_removal(index, rules, frontier, town, ranks)
        wrong = _too_late(index, rules) if over else wrong
        waiting = dict(frontier)
        offers = rules.offers(roads, town, waiting.pop(town, rules.h_weight * roads.h(town)))
        due = {} if town == "G" else rules.after(waiting, offers, removed)
        if order_only or town == "G" or (rules.ends(town, due) and _holds_goal(row)):
            frontier, complete = due, not order_only
        else:
            frontier = _written(roads, rules, row, due, outdated)
            complete = not rules.shows_priorities or all(p is not None for _t, p in row.waiting)
            wrong = wrong or _wrong_frontier(index, frontier, due, waiting, offers, removed)
        moved = offers if rules.order == "stack" else ()
        joined |= {t: index for t in frontier if t not in waiting or t in moved}
        table.steps.append(Step(town, frontier))
        table.rows.append(row)
        table.marks.append(0 if wrong else 1 if complete else _INCOMPLETE_ROW)
        table.wrong_rows += [wrong] if wrong else []
    if table.steps and not any(rules.ends(*step) for step in table.steps):
        table.wrong_rows.append(_unfinished(table.steps))
    return table


def first_wrong_row(roads: Graph, rules: Rules, rows: list[Row]) -> WrongRow | None:
    """A wrong formula is named only if it explains the first wrong row, and the next one too."""
    wrong = next(iter(follow(roads, rules, rows).wrong_rows), None)
    for mistake, rival in rivals(rules) if wrong else ():
        assert wrong
        if all(other.row > wrong.row + 1 for other in follow(roads, rival, rows).wrong_rows):
            return wrong._replace(mistake=mistake)
    return wrong


def rivals(rules: Rules) -> list[tuple[Mistake, Rules]]:
    """Other rules that a student may have followed."""
    if rules.order != "priority":
        other = Rules("stack") if rules.order == "queue" else Rules("queue")
        return [(known.WRONG_END_OF_QUEUE, other)]
    if not rules.g_weight:
        return [(known.GREEDY_WITH_PATH_COST, Rules(g_weight=1, h_weight=1))]
    found = [(known.LAST_STEP_ONLY, replace(rules, inherits="nothing"))]
    if rules.h_weight:
        found += [
            (known.IGNORES_HEURISTIC, replace(rules, h_weight=0)),
            (known.ACCUMULATES_HEURISTIC, replace(rules, inherits="f")),
        ]
    if rules.h_weight > 1:
        found += [
            (known.IGNORES_WEIGHT, replace(rules, h_weight=1)),
            (known.WEIGHTS_WRONG_TERM, Rules(g_weight=rules.h_weight, h_weight=1)),
        ]
    return found


def _holds_goal(row: Row) -> bool:
    """BFS may stop in the middle of a row, so its last one needs nothing but G."""
    return any(town == "G" for town, _priority in row.waiting)


def _written(
    roads: Graph, rules: Rules, row: Row, due: Frontier, outdated: set[tuple[str, float | None]]
) -> Frontier:
    """The frontier that a row lists, in queue order. A dearer duplicate joins `outdated`."""
    found: Frontier = {}
    for town, priority in sorted(row.waiting, key=lambda entry: entry[1] or 0):
        if not rules.shows_priorities:
            priority = None
        if town in found:
            outdated.add((town, priority))
        elif town in due or (town, priority) not in outdated:
            assumed = due.get(town, rules.h_weight * roads.h(town))
            found[town] = assumed if priority is None else priority
    return {town: found[town] for town in (*due, *found) if town in found}


def _too_late(index: int, rules: Rules) -> WrongRow:
    message = _("Row {step} comes after the search has ended.", step=index + 1)
    late = mistakes.LATE_GOAL_TEST if rules.order == "queue" else known.CONTINUES_PAST_GOAL
    return WrongRow(index, message, late)


def _unfinished(steps: list[Step]) -> WrongRow:
    just_generated = "G" in steps[-1].frontier and all("G" not in s.frontier for s in steps[:-1])
    return WrongRow(
        len(steps),
        _("The table stops after row {step}, before the search has ended.", step=len(steps)),
        known.GOAL_TEST_ON_GENERATION if just_generated else None,
    )


def _wrong_removal(
    index: int, rules: Rules, frontier: Frontier, town: str, ranks: Mapping[str, float]
) -> WrongRow | None:
    """Towns of equal rank are tied: by priority, or by having joined the frontier together."""
    first = rules.next_out(frontier)
    if town == first:
        return None
    if first is None or town not in frontier:
        message = _("Row {step} removes {town}, which is not waiting.", step=index + 1, town=town)
        return WrongRow(index, message, None, (town,))
    mistake = None
    if ranks.get(town) == ranks.get(first):
        mistake = mistakes.WRONG_TIE_BREAK
    elif town == "G":
        mistake = known.GOAL_TEST_ON_GENERATION
    message = _("Row {step} removes {town} before its turn.", step=index + 1, town=town)
    return WrongRow(index, message, mistake, (town,))


def _wrong_frontier(
    index: int,
    got: Frontier,
    due: Frontier,
    waiting: Frontier,
    offers: Frontier,
    removed: list[str],
) -> WrongRow | None:
    def mistake_about(town: str) -> Mistake | None:
        if town not in due:
            return mistakes.REVISITS_TOWN if town in removed and town in offers else None
        if town not in got:
            return mistakes.DROPS_WAITING_TOWN if town in waiting else mistakes.MISSES_NEIGHBOUR
        if town in waiting and got[town] == waiting[town]:
            return known.IGNORES_CHEAPER_ROUTE
        return known.OVERWRITES_BETTER_ROUTE if got[town] == offers.get(town) else None

    both = got.keys() & due.keys()
    towns = sorted(got.keys() ^ due.keys() | {t for t in both if abs(got[t] - due[t]) > TOLERANCE})
    if not towns:
        return None
    named = {mistake_about(town) for town in towns}
    message = _(
        "In row {step}, the frontier is wrong about {towns}.",
        step=index + 1,
        towns=", ".join(towns),
    )
    return WrongRow(index, message, named.pop() if len(named) == 1 else None, tuple(towns))

"""Searches to trace for practice, on maps that are nobody's personal one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from random import Random

from grader.checking import Evidence, Mistake, number, translator
from grader.practice import Drill, Topic
from searchkit.search.presentation import arrows, draw_problem
from searchlab import Graph
from searchvault.graphs import costs_to_goal

from . import mistakes
from .following import follow, rivals
from .judge import Row
from .judge_maps import NAMINGS, TOWNS
from .judge_practice import Hints, Waiting, hint_key, mark_table, mark_thresholds, row_text
from .tracing import RULES, Rules, cut_off, route, thresholds, trace

_ = translator(__file__)

# Place 0 is S, and place 6 is G. S has four roads here and at most three on a personal map, so
# no table here is anybody's answer, not even one of BFS, which ignores the costs.
_ROADS = [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (2, 3), (3, 4), (2, 5), (3, 5), (4, 6), (5, 6)]
_FEWEST_ROWS = 4

_TITLES = {
    "bfs": _.lazy("Breadth-first search by hand"),
    "dfs": _.lazy("Depth-first search by hand"),
    "ucs": _.lazy("Uniform-cost search by hand"),
    "greedy": _.lazy("Greedy search by hand"),
    "astar": _.lazy("A* by hand"),
    "weighted": _.lazy("Weighted A* by hand"),
}
_RULES = {
    "bfs": _.lazy(
        "Each step removes the town at the front, and its new neighbours join at the back. The "
        "search ends with the step that adds G."
    ),
    "dfs": _.lazy(
        "Each step removes the town at the front, and its neighbours go to the front, even those "
        "that were waiting. The search ends with the step that removes G."
    ),
    "greedy": _.lazy(
        "Each step removes the town with the least h. The search ends with the step that removes G."
    ),
}
_PRIORITIES = {"ucs": "g", "astar": "g + h", "weighted": "g + 2h"}


def topics() -> list[Topic]:
    tables = [Topic(f"trace_{s}", str(_TITLES[s]), partial(_tables, s)) for s in RULES]
    return [*tables, Topic("trace_ida", _("The thresholds of IDA* by hand"), _thresholds)]


def practice_maps(rng: Random) -> Iterator[Graph]:
    while True:
        names = rng.choice(NAMINGS)
        ends = (sorted((names[a], names[b]), key=TOWNS.index) for a, b in _ROADS)
        roads = sorted((a, b, rng.randint(1, 9)) for a, b in ends)
        # Distances on shorter roads are consistent estimates.
        shorter = [(a, b, rng.randint((cost + 2) // 3, cost)) for a, b, cost in roads]
        h = costs_to_goal(Graph(shorter, "S", "G", two_way=True))
        yield Graph(roads, "S", "G", h, two_way=True)


def _tables(search: str, rng: Random) -> Iterator[Drill]:
    rules = RULES[search]
    for roads in practice_maps(rng):
        rows = _rows(roads, rules)
        meets_a_cheaper_route = any(
            before.get(town, priority) != priority
            for (_town, before), (_next, after) in pairwise(rows)
            for town, priority in after.items()
        )
        # Greedy search seldom strays on so small a map.
        is_long = len(rows) >= _FEWEST_ROWS - (search == "greedy")
        if is_long and meets_a_cheaper_route == rules.shows_priorities:
            path = route(roads, rules, trace(roads, rules))
            yield Drill(
                _question(roads, bool(rules.h_weight), _instructions(search)),
                "\n".join(row_text(*row) for row in rows),
                _(
                    "The path is {path}, and it costs {cost}.",
                    path=arrows(path),
                    cost=roads.cost(path),
                ),
                (),
                partial(mark_table, rows, _hints(roads, rules, rows)),
            )


def _thresholds(rng: Random) -> Iterator[Drill]:
    instructions = _(
        "The first threshold is h(S). A pass tries every route from S that repeats no town, and "
        "cuts a route once its f = g + h is above the threshold, even at G. The next threshold is "
        "the least f that was cut. The last pass reaches G uncut.\n"
        "Give the threshold of each pass, one on each row."
    )
    for roads in practice_maps(rng):
        if len(right := thresholds(roads)) in (3, 4):
            working = [
                _(
                    "The pass with threshold {threshold} cuts these values of f: {values}.",
                    threshold=number(each),
                    values=", ".join(map(number, sorted(set(cut_off(roads, each))))),
                )
                for each in right[:-1]
            ]
            hints = [str(mistakes.WRONG_FIRST_THRESHOLD.question)]
            hints += [str(mistakes.WRONG_NEXT_THRESHOLD.question)] * len(working)
            yield Drill(
                _question(roads, True, instructions),
                "\n".join(map(number, right)),
                "\n".join(working),
                (),
                partial(mark_thresholds, right, hints),
            )


def _instructions(search: str) -> str:
    rule = _RULES.get(search) or _(
        "Each step removes the town with the least {priority}. A waiting town takes a new route "
        "only if it is cheaper. The search ends with the step that removes G.",
        priority=_PRIORITIES[search],
    )
    shared = _("A removed town never comes back, and ties are alphabetical.")
    form = _(
        "Give one row for each step: the town removed, a bar, and the whole frontier after that "
        "step, in the form {example}",
        example="S | A:2, B:3" if search in _PRIORITIES else "S | A, B",
    )
    return f"{rule} {shared}\n{form}"


def _question(roads: Graph, with_h: bool, instructions: str) -> Evidence:
    in_order = sorted(roads.edges, key=lambda road: [TOWNS.index(town) for town in road[:2]])
    listed = ", ".join(f"{a}–{b}\u00a0{cost}" for a, b, cost in in_order)
    lines = [_("Search from S to G. The two-way roads and their costs are {roads}.", roads=listed)]
    if with_h:
        values = ", ".join(f"{town}\u00a0{number(roads.h(town))}" for town in TOWNS)
        lines.append(_("The estimates h are {values}.", values=values))
    figures = draw_problem(roads, _("The map to practise on."), with_h)
    return Evidence("\n".join([*lines, instructions]), figures=figures)


def _rows(roads: Graph, rules: Rules, shown_as: Rules | None = None) -> list[tuple[str, Waiting]]:
    shows = (shown_as or rules).shows_priorities
    return [
        (removed, {town: priority if shows else None for town, priority in frontier.items()})
        for removed, frontier in trace(roads, rules)
    ]


def _hints(roads: Graph, rules: Rules, rows: list[tuple[str, Waiting]]) -> Hints:
    """The likely wrong rows, under the mistakes that the graded exercise would name for them."""
    named: dict[str, Mistake] = {}
    for mistake, rival in rivals(rules):
        for index, (due, (removed, waiting)) in enumerate(zip(rows, _rows(roads, rival, rules))):
            if (removed, waiting) != due:
                key = hint_key(index, removed, waiting if removed == due[0] else {})
                named.setdefault(key, mistake)
                break
    written = [Row(removed, list(waiting.items())) for removed, waiting in rows]
    for index in range(len(rows)):
        for removed, waiting in _near_misses(roads, rules, rows, index):
            table = follow(roads, rules, [*written[:index], Row(removed, list(waiting.items()))])
            for wrong in table.wrong_rows[:1]:
                if wrong.row == index and wrong.mistake:
                    named.setdefault(hint_key(index, removed, waiting), wrong.mistake)
    hints: dict[str, list[str]] = {}
    for key, mistake in named.items():
        advice = _(
            "Likely mistake: {title}. {question}", title=mistake.title, question=mistake.question
        )
        hints.setdefault(advice, []).append(key)
    return hints


def _near_misses(
    roads: Graph, rules: Rules, rows: list[tuple[str, Waiting]], index: int
) -> Iterator[tuple[str, Waiting]]:
    """The rows that differ from the right one about a single town."""
    removed, due = rows[index]
    before: Waiting = rows[index - 1][1] if index else {}
    yield from ((town, {}) for town in before if town != removed)
    for town in due:
        yield removed, {other: priority for other, priority in due.items() if other != town}
    own = before.get(removed) or rules.h_weight * roads.h(removed)
    for town, offer in rules.offers(roads, removed, own).items():
        for priority in (offer, before.get(town, offer)) if rules.shows_priorities else (None,):
            yield removed, {**due, town: priority}

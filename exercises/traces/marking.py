"""Mark one search: its table, then the path and the cost that follow from that table."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest

from grader.checking import Evidence, Failure, Mistake, Student, Table, number, translator
from searchkit.answers import UNREADABLE, Blank, Unreadable, read_number, read_states
from searchkit.search import mistakes as path_mistakes
from searchkit.search.presentation import arrows, draw_problem
from searchlab import Graph

from .following import MarkedTable, WrongRow, first_wrong_row, follow
from .judge import Sheet, map_of, read_table
from .judge_maps import TOWNS
from .tracing import RULES, Rules, Step, route, trace

_ = translator(__file__)

_TABLE, _PATH, _COST = 0.75, 0.125, 0.125


@dataclass
class _Marks:
    """The share of one search's points earned so far, and why the rest was lost."""

    credit: float = 0.0
    failures: list[Failure] = field(default_factory=list)

    def lose(self, message: str, mistake: Mistake | None = None) -> None:
        self.failures.append(Failure(message, mistake=mistake))


def expect_trace(student: Student, search: str) -> None:
    roads, rules, marks = map_of(student.id), RULES[search], _Marks()
    right = trace(roads, rules)
    sheet = _sheet(student, f"{search}_table", marks)
    table = follow(roads, rules, sheet.rows)
    wrong = first_wrong_row(roads, rules, sheet.rows)
    if sheet.unread and wrong and wrong.row == len(table.steps):
        wrong = WrongRow(wrong.row, "")
    # An error may rightly lead to G a row sooner. It must not then cost that row as well.
    shortened = bool(table.wrong_rows and table.steps) and rules.ends(*table.steps[-1])
    share = sum(table.marks) / max(len(table.marks), len(right) - shortened)
    marks.credit += _TABLE * share
    _tell_table(marks, table, wrong, sheet, f"{search}_table")

    right_path = route(roads, rules, right)
    # A table that is mostly wrong supports no path of its own.
    own_path = route(roads, rules, table.steps) if share >= 0.5 else []
    path = _mark_path(student, f"{search}_route", marks, [right_path, own_path], table)
    costs = [_cost(roads, right_path), _cost(roads, path)]
    if own_path and rules.shows_priorities:
        costs += [step.frontier["G"] for step in table.steps if "G" in step.frontier][-1:]
    _mark_cost(student, f"{search}_route_cost", marks, costs)
    if not marks.failures:
        return
    first = marks.failures[0]
    if not marks.credit and all(each.fault == "missing" for each in marks.failures):
        raise first
    caption = _("Your map. The towns at the first slip are ringed.") if wrong else _("Your map.")
    evidence = Evidence(
        expected=_with_cost(roads, right_path) if path != right_path else "",
        got=_with_cost(roads, path) if path != right_path else "",
        figures=draw_problem(roads, caption, path=path, marked=wrong.towns if wrong else ()),
        tables=[_side_by_side(rules, table, right, wrong.row)] if wrong else [],
    )
    raise Failure(
        " ".join(each.message for each in marks.failures),
        mistake=next(filter(None, map(mistake_of, marks.failures)), None),
        evidence=evidence,
        credit=min(marks.credit, 0.99),
        error=first.error,
    )


def mistake_of(failure: Failure) -> Mistake | None:
    unreadable = isinstance(failure, Unreadable) and not isinstance(failure, Blank)
    return UNREADABLE if unreadable else failure.mistake


def _sheet(student: Student, name: str, marks: _Marks) -> Sheet:
    try:
        return read_table(student.value(name), name)
    except Failure as failure:
        marks.failures.append(failure)
        return Sheet()


def _tell_table(
    marks: _Marks, table: MarkedTable, wrong: WrongRow | None, sheet: Sheet, name: str
) -> None:
    if wrong and wrong.message:
        marks.lose(wrong.message, wrong.mistake)
        if len(table.wrong_rows) == 1 and wrong.row < len(table.steps) - 1:
            marks.lose(_("The later rows follow rightly from it, and earn their points."))
    if any(0 < mark < 1 for mark in table.marks):
        marks.lose(_("{name} lacks its frontiers or their priorities.", name=name))
    if sheet.unread:
        marks.failures.append(sheet.unread)


def _mark_path(
    student: Student, name: str, marks: _Marks, accepted: list[list[str]], table: MarkedTable
) -> list[str]:
    try:
        path = read_states(student.value(name), name, TOWNS)
    except Failure as failure:
        marks.failures.append(failure)
        return []
    if path and path in accepted:
        marks.credit += _PATH
        return path
    mistake = None
    if path and path[::-1] in accepted:
        mistake = path_mistakes.REVERSED_PATH
    elif len(path) > 1 and path == [step.removed for step in table.steps]:
        mistake = path_mistakes.RETURNS_EXPANSION_ORDER
    marks.lose(_("{name} is not the path that this search finds.", name=name), mistake)
    return path


def _mark_cost(student: Student, name: str, marks: _Marks, accepted: list[float | None]) -> None:
    try:
        if read_number(student.value(name), name, whole=True) in accepted:
            marks.credit += _COST
        else:
            marks.lose(_("{name} is not the sum of the roads on that path.", name=name))
    except Failure as failure:
        marks.failures.append(failure)


def _cost(roads: Graph, path: list[str]) -> float | None:
    try:
        return roads.cost(path)
    except ValueError:
        return None


def _with_cost(roads: Graph, path: list[str]) -> str:
    cost = _cost(roads, path)
    return arrows(path) if cost is None else _("{path}, cost {cost}", path=arrows(path), cost=cost)


def _side_by_side(rules: Rules, table: MarkedTable, right: list[Step], first: int) -> Table:
    def cell(removed: str, waiting: Iterable[tuple[str, float | None]]) -> str:
        in_turn = sorted(waiting, key=lambda e: (0, "") if e[1] is None else (e[1], e[0]))
        entries = [t if p is None else f"{t}:{number(p)}" for t, p in in_turn]
        return f"{removed} | {', '.join(entries)}".strip(" |")

    def listed(step: Step) -> list[tuple[str, float | None]]:
        return [(t, p if rules.shows_priorities else None) for t, p in step.frontier.items()]

    theirs = [cell(*row) for row in table.rows[: 2 * len(TOWNS)]]
    ours = [cell(step.removed, listed(step)) for step in right]
    rows = [
        [str(index + 1), *pair]
        for index, pair in enumerate(zip_longest(theirs, ours, fillvalue="–"))
    ]
    # The row above the wrong one stays, since that is read against it.
    start = max(first - 1, 0)
    caption = _("From your first slip, in row {step}", step=first + 1)
    columns = [_("Row"), _("Your table"), _("The right table")]
    return Table(caption, columns, rows[start:], [first - start])

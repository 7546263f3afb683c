"""Marks a practice trace row by row, against its stored rows. It solves nothing, so it can ship."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import isclose

from grader.checking import Table, number, translator
from grader.practice import Verdict
from searchkit.answers import Unreadable, read_numbers

from .judge import Row, read_table

_ = translator(__file__)

# Each waiting town, with its priority if the search shows priorities.
Waiting = Mapping[str, float | None]
# Advice, with the wrong rows that call for it, as `hint_key` writes them.
Hints = Mapping[str, Sequence[str]]


def row_text(removed: str, waiting: Waiting) -> str:
    entries = [town if p is None else f"{town}:{number(p)}" for town, p in waiting.items()]
    return f"{removed} | {', '.join(entries)}".strip(" |")


def hint_key(index: int, removed: str, waiting: Waiting) -> str:
    return f"{index} {row_text(removed, dict(sorted(waiting.items())))}"


def mark_table(right: Sequence[tuple[str, Waiting]], hints: Hints, typed: str) -> Verdict:
    # As a list, a lone line is one row, and not a list of towns.
    is_one_row = "\n" not in typed.strip() and not {";", "/"} & set(typed)
    sheet = read_table([typed, ""] if is_one_row else typed, _("your table"))
    shows_priorities = None not in right[0][1].values()
    rows = list(_counted(sheet.rows, right, shows_priorities))
    due = [row_text(*row) for row in right]
    given = [row_text(*row) for row in rows]
    for index, (removed, waiting) in enumerate(rows):
        if index == len(right):
            late = _("Row {step} comes after the search has ended.", step=index + 1)
            return _verdict(given, due, index, late)
        wanted, frontier = right[index]
        if removed != wanted:
            fault = _("Row {step} removes the wrong town.", step=index + 1)
            return _verdict(given, due, index, fault + _hint(hints, hint_key(index, removed, {})))
        # BFS may stop in the middle of its last row.
        if index == len(right) - 1 and (removed == "G" or "G" in waiting):
            continue
        if not waiting or (shows_priorities and None in waiting.values()):
            lack = _("Row {step} lacks its frontier or its priorities.", step=index + 1)
            return Verdict("unreadable", lack)
        if towns := _differing(waiting, frontier):
            fault = _(
                "In row {step}, the frontier is wrong about {towns}.",
                step=index + 1,
                towns=", ".join(towns),
            )
            hint = _hint(hints, hint_key(index, removed, waiting))
            return _verdict(given, due, index, fault + hint)
    if sheet.unread:
        return Verdict("unreadable", sheet.unread.message)
    return _verdict(given, due, len(rows))


def mark_thresholds(right: Sequence[float], hints: Sequence[str], typed: str) -> Verdict:
    """`hints` has advice for a wrong threshold of each pass."""
    try:
        values = read_numbers(typed.replace("\n", " ; "), _("Your answer"), whole=True)
    except Unreadable as failure:
        return Verdict("unreadable", failure.message)
    given, due = list(map(number, values)), list(map(number, right))
    for index, value in enumerate(values):
        if index == len(right):
            late = _("Your thresholds go on after a pass has reached G.")
            return _verdict(given, due, index, late)
        if value != right[index]:
            fault = _("Threshold number {step} is wrong.", step=index + 1)
            return _verdict(given, due, index, f"{fault} {hints[index]}")
    return _verdict(given, due, len(values))


def _counted(
    rows: Sequence[Row], right: Sequence[tuple[str, Waiting]], shows_priorities: bool
) -> Iterator[tuple[str, Waiting]]:
    """The rows without what the graded exercise lets pass: outdated entries, and BFS's row of G."""
    outdated: set[tuple[str, float | None]] = set()
    removed: list[str] = []
    for row in rows:
        is_outdated = row.removed in removed and row.removed in dict(outdated)
        if is_outdated or (row.removed == "G" and len(removed) == len(right)):
            continue
        removed.append(row.removed)
        waiting: dict[str, float | None] = {}
        for town, written in sorted(row.waiting, key=lambda entry: entry[1] or 0):
            priority = written if shows_priorities else None
            if town in waiting:
                outdated.add((town, priority))
            elif town not in removed or (town, priority) not in outdated:
                waiting[town] = priority
        yield row.removed, waiting


def _differing(got: Waiting, due: Waiting) -> list[str]:
    both = got.keys() & due.keys()
    mispriced = {town for town in both if not isclose(got[town] or 0, due[town] or 0)}
    return sorted(got.keys() ^ due.keys() | mispriced)


def _hint(hints: Hints, key: str) -> str:
    return next((f" {advice}" for advice, keys in hints.items() if key in keys), "")


def _verdict(given: Sequence[str], due: Sequence[str], good: int, fault: str = "") -> Verdict:
    """The first `good` rows are right. Those after a wrong one rest on it, so they must wait."""
    marks = [_("Right")] * good + [_("Wrong")]
    marks += [_("Not marked, since it rests on row {step}", step=good + 1)] * len(given)
    rows = [[str(index + 1), row, mark] for index, (row, mark) in enumerate(zip(given, marks))]
    table = Table("", [_("Row"), _("Your answer"), _("Verdict")], rows, [good] if fault else [])
    if fault:
        return Verdict("wrong", fault, "\n".join(due[: good + 1]) if due[good:] else "", table)
    if good < len(due):
        message = _("Right so far. The search goes on with row {step}.", step=good + 1)
        return Verdict("unfinished", message, rows=table)
    return Verdict("right", _("That is right, and the search ends there."), rows=table)

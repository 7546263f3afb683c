"""The student's map, and their tables as they typed them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.checking import pick, show, translator
from searchkit.answers import Unreadable, folded, read_state, read_state_values, read_states
from searchkit.answers.text import given, unreadable
from searchkit.pools import pool_beside
from searchlab import Graph

from .judge_maps import TOWNS, Network

_ = translator(__file__)

SEARCHES = ("bfs", "dfs", "ucs", "greedy", "astar", "weighted")

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_WORD = re.compile(r"[^\W\d_]+")
_STEP_NUMBER = re.compile(r"^\W*\d+")
# The "2 + 7 =" of "A: 2 + 7 = 9", and the "g=2, h=7," of "A (g=2, h=7, f=9)".
_WORKING = re.compile(r"\d+(?: ?[+*x×·] ?\d+)+ ?=|\bg ?= ?\d+\W+h ?= ?\d+\W+(?=f ?=)")
# A g names the number only in brackets just after a town. Elsewhere it is the goal.
_LABEL = re.compile(r"\b[fh] ?[=:]|(?:^|(?<=[a-z])) ?\( ?g ?=")


class Row(NamedTuple):
    """`waiting` is the frontier as written. It may repeat a town, or give no priorities."""

    removed: str
    waiting: list[tuple[str, float | None]]


@dataclass
class Sheet:
    """The rows that could be read, and why the next one could not."""

    rows: list[Row] = field(default_factory=list)
    unread: Unreadable | None = None


def map_of(student_id: str) -> Graph:
    """The id picks a network, then one of its namings."""
    pool, first = pool_beside(__file__, "networks.json"), pool_beside(__file__, "first_maps.json")
    entry = pick(pool, student_id, "traces", before=[first])
    if isinstance(entry, dict):  # The first edition lists whole maps.
        return Graph(entry["roads"], "S", "G", entry["h"], two_way=True)
    network = Network.from_line(entry)
    return network.named(pick(network.namings, student_id, "traces names"))


def read_table(value: object, name: str) -> Sheet:
    sheet = Sheet()
    try:
        for line in _lines(given(value, name), name):
            place = _("Row {step} of {name}", step=len(sheet.rows) + 1, name=name)
            if row := _row(line, place):
                sheet.rows.append(row)
        if not sheet.rows:
            raise unreadable(name, value, _("It holds no row."))
    except Unreadable as failure:
        sheet.unread = failure
    # Many tables open with the frontier before any step: S alone.
    if [row.removed for row in sheet.rows[:2]] == ["S", "S"]:
        del sheet.rows[0]
    return sheet


def _lines(value: object, name: str) -> list[str]:
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return [item if isinstance(item, str) else show(item, 500) for item in value]
    if not isinstance(value, str):
        raise unreadable(name, value, _("Write the table as text, with one line for each step."))
    lines = value.strip().splitlines()
    if len(lines) > 1:
        return lines
    if not re.search(r"[|:\d]", value):
        return read_states(value, name, TOWNS)
    return re.split("[;/]", value) if value.count("|") != 1 else lines


def _row(line: str, place: str) -> Row | None:
    """Read one line of a table. A heading or a ruled line gives None."""
    whole = folded(line.partition("#")[0])
    text = _WORD.sub(lambda word: " " if _is_prose(word[0]) else word[0], whole)
    is_heading = text != whole and re.search(r"front|open|ouvert|queue", whole)
    text = _WORKING.sub(" ", _STEP_NUMBER.sub("", text))
    first = _WORD.search(text)
    if not first or (is_heading and not set(_WORD.findall(text)) - set("fghw")):
        return None
    removed, rest = read_state(first[0], place, TOWNS), text[first.end() :]
    rest = _LABEL.sub(" ", rest)
    if removed == "G" or not _WORD.search(rest):
        return Row(removed, [])
    # The removed town may carry its own priority, as in "B:3 | C:4".
    if len(_NUMBER.findall(rest)) > len(_WORD.findall(rest)):
        rest = _NUMBER.sub("", rest, count=1)
    if _NUMBER.search(rest):
        return Row(removed, list(read_state_values(rest.strip(" |"), place, TOWNS)))
    return Row(removed, [(town, None) for town in read_states(rest, place, TOWNS)])


def _is_prose(word: str) -> bool:
    return len(word) > 2 and not set(word.upper()) <= set(TOWNS)

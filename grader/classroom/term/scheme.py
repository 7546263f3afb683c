"""How the assignments count, from what the instructor typed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import PurePath

from grader.classroom.sheets import parse_number
from grader.classroom.term.assignments import Assignment, exact
from grader.errors import GraderError

MOST_SLIP_DAYS = 100
MOST_POINTS_ADDED = 100


@dataclass(frozen=True)
class Drop:
    """Up to `count` of these assignments are left out. Assignments go by their index."""

    among: frozenset[int]
    count: int


@dataclass(frozen=True)
class Category:
    """Assignments that are averaged together, each with its weight among them."""

    name: str
    weight: Fraction
    weights: dict[int, Fraction]
    drops: tuple[Drop, ...]


@dataclass(frozen=True)
class Scheme:
    """`extra_credit` gives the points that full marks on an assignment add to the total."""

    categories: list[Category]
    extra_credit: dict[int, Fraction]


def read_scheme(
    assignments: Sequence[Assignment],
    weights: Sequence[str] = (),
    drops: Sequence[str] = (),
    extra_credit: Sequence[str] = (),
) -> Scheme:
    """Each text is the value of one option, such as "hw*=40"."""
    everything = range(len(assignments))
    extra: dict[int, Fraction] = {}
    for text, _, chosen in _choices("--extra-credit", extra_credit, assignments, everything):
        extra |= dict.fromkeys(chosen, _amount("--extra-credit", text, MOST_POINTS_ADDED))
    points = {i: exact(assignments[i].rules.maximum) for i in everything if i not in extra}
    if not points:
        raise GraderError("Every run is extra credit. At least one must count for everyone.")

    parts = [
        (name, _amount("--weight", text), {index: points[index] for index in chosen})
        for text, name, chosen in _choices("--weight", weights, assignments, [*points])
    ]
    unweighted = [i for i in points if not any(i in members for _, _, members in parts)]
    if parts and unweighted:
        names = ", ".join(assignments[index].name for index in unweighted)
        raise GraderError(f"Give every run a --weight, or none. These have none: {names}.")
    if all(len(members) == 1 for _, _, members in parts):
        given = {index: weight for _, weight, members in parts for index in members}
        parts = [("", Fraction(1), given or points)]

    dropped = []
    for text, _, chosen in _choices("--drop-lowest", drops, assignments, [*points], named=False):
        drop = Drop(frozenset(chosen), whole_number("--drop-lowest", text))
        if drop.count >= len(chosen):
            raise GraderError(
                f"--drop-lowest {text}: it chooses among {len(chosen)}, and one must be kept."
            )
        if drop.count and not any(drop.among <= members.keys() for _, _, members in parts):
            example = next(name for name, _, members in parts if len(members) > 1)
            raise GraderError(
                f"--drop-lowest {text}: these runs are in several categories. "
                f'Name the one to drop from, as in --drop-lowest "{example}={drop.count}".'
            )
        dropped += [drop] * bool(drop.count)
    categories = [
        Category(name, weight, members, tuple(d for d in dropped if d.among <= members.keys()))
        for name, weight, members in parts
    ]
    return Scheme(categories, extra)


def whole_number(option: str, text: str) -> int:
    """The number that ends an option's value."""
    typed = text.rpartition("=")[2].strip()
    if not re.fullmatch(r"[0-9]{1,3}", typed) or int(typed) > MOST_SLIP_DAYS:
        raise GraderError(f"{option} {text}: give a whole number from 0 to {MOST_SLIP_DAYS}.")
    return int(typed)


def _amount(option: str, text: str, most: int = 1_000_000) -> Fraction:
    number = parse_number(text.rpartition("=")[2].strip().removesuffix("%"))
    if number is None or not 0 < number <= most:
        raise GraderError(f"{option} {text}: end it with a number above 0, and at most {most:,}.")
    return exact(number)


def _choices(
    option: str,
    texts: Sequence[str],
    assignments: Sequence[Assignment],
    allowed: Sequence[int],
    *,
    named: bool = True,
) -> Iterator[tuple[str, str, list[int]]]:
    """Each text, its part before the =, and the assignments that this part names."""
    taken: set[int] = set()
    for text in texts:
        name = text.rpartition("=")[0].strip()
        if named and not name:
            raise GraderError(f"{option} {text}: say which run, as in {assignments[0].name}=10.")
        found = _named(f"{option} {text}", name, assignments) if name else allowed
        chosen = [index for index in allowed if index in found]
        if not chosen:
            raise GraderError(f"{option} {text}: that run is extra credit, which only adds.")
        if twice := taken.intersection(chosen):
            raise GraderError(f"{option} is given twice for {assignments[min(twice)].name}.")
        taken.update(chosen)
        yield text, name, chosen


def _named(where: str, names: str, assignments: Sequence[Assignment]) -> list[int]:
    """`names` are separated by commas, and * stands for any text."""
    called = [[*map(_composed, each.names)] for each in assignments]

    def fitting(name: str) -> list[int]:
        name = _composed(str(PurePath(name.strip())))
        pattern = re.compile(".*".join(map(re.escape, re.split(r"\*+", name))), re.IGNORECASE)
        found = [i for i, each in enumerate(called) if each[0] == name] or [
            i for i, each in enumerate(called) if any(map(pattern.fullmatch, each))
        ]
        if len(found) > 1 and "*" not in name:
            several = ", ".join(assignments[index].name for index in found)
            raise GraderError(f"{where}: “{name}” could be any of {several}.")
        return found

    chosen = fitting(names)
    for name in () if chosen else names.split(","):
        if not (found := fitting(name)):
            known = ", ".join(each.name for each in assignments)
            raise GraderError(f"{where}: “{name.strip()}” is none of the runs given: {known}.")
        chosen += found
    return chosen


def _composed(name: str) -> str:
    """A Mac may keep a folder's é as two characters, where the keyboard types one."""
    return unicodedata.normalize("NFC", name)

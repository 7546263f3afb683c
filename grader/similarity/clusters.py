"""Groups the pairs that stand out, without letting a chain of them become one giant group."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from statistics import median_low
from typing import NamedTuple

from grader.similarity.records import KINDS, STANDS_OUT, Finding, Work

_SAMPLE = 3


def clusters_of(
    findings: Iterable[Finding], are_alike: Callable[[Work, Work], bool]
) -> list[list[Work]]:
    """Taking the best pair first, two groups join if half the pairs between them are alike."""
    groups: dict[Work, list[Work]] = {}
    apart = set()
    for first, second, _points in findings:
        # Two who each took another exercise from the references have nothing to do with each other.
        if second.reference:
            continue
        ours, theirs = groups.setdefault(first, [first]), groups.setdefault(second, [second])
        if len(ours) < len(theirs):
            ours, theirs = theirs, ours
        key = (ours[0], len(ours), theirs[0], len(theirs))
        if ours is theirs or key in apart:
            continue
        between = [(a, b) for a, b in product(_some(ours), _some(theirs)) if a.may_pair_with(b)]
        if 2 * sum(are_alike(*pair) for pair in between) >= len(between):
            ours += theirs
            groups.update(dict.fromkeys(theirs, ours))
        else:
            apart.add(key)
    distinct = {id(group): group for group in groups.values() if len(group) > 2}
    return list(distinct.values())


def _some(group: list[Work]) -> list[Work]:
    """Its first, middle and last members, so that a long chain's far end is among them."""
    return group if len(group) <= _SAMPLE else [group[0], group[len(group) // 2], group[-1]]


def with_group(clusters: list[list[Work]], group: list[Work]) -> list[list[Work]]:
    """The group is a cluster too, together with any that has one of its members."""
    members = set(group)
    joined = (work for each in clusters if members.intersection(each) for work in each)
    return [[*dict.fromkeys([*group, *joined])], *filter(members.isdisjoint, clusters)]


class Listing(NamedTuple):
    """The pairs that stand out, without those that only repeat that a cluster is alike.

    `within` has, for each cluster, the closest pair of each of its members.
    """

    pairs: list[Finding]
    within: list[list[Finding]]


def listing_of(findings: Sequence[Finding], clusters: Sequence[Sequence[Work]]) -> Listing:
    """`findings` come likeliest first. A cluster is paired only once with anyone outside it."""
    numbers = {work: number for number, group in enumerate(clusters) for work in group}
    between: dict[frozenset[int | Work], list[Finding]] = defaultdict(list)
    for each in findings:
        between[frozenset(numbers.get(work, work) for work in (each.first, each.second))].append(
            each
        )
    listed: set[tuple[Work, Work]] = set()
    for ends, found in between.items():
        listed.update(each[:2] for each in (_unusual(found) if found[1:] else ()))
        listed.update([found[0][:2]] if len(ends) > 1 else [])
    within: list[list[Finding]] = []
    for number in range(len(clusters)):
        seen: set[Work] = set()
        within.append([])
        for each in between[frozenset([number])]:
            if not seen.issuperset(each[:2]):
                seen.update(each[:2])
                within[-1].append(each)
    return Listing([each for each in findings if each.stands_out and each[:2] in listed], within)


def _unusual(findings: Sequence[Finding]) -> Iterator[Finding]:
    """Those that share far more than the rest, in any kind of evidence."""
    usual = {kind: median_low(each.points.get(kind, 0) for each in findings) for kind in KINDS}
    for each in findings:
        if any(got >= 1.5 * usual[kind] + STANDS_OUT / 2 for kind, got in each.points.items()):
            yield each

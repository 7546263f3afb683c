"""Groups the pairs that stand out, without letting a chain of them become one giant group."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import product

from grader.similarity.records import Finding, Work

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

"""Find the work that is perhaps not missing, but only filed under somebody else."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from grader.classroom.people import Person, id_key, match
from grader.classroom.sheets import plain
from grader.classroom.term.assignments import Assignment
from grader.classroom.term.members import Member

# Below this share of students in common, two lists likely name people by different ids.
LEAST_IN_COMMON = 0.25
# By list and kind, the ids that the list holds.
IdsInUse = dict[tuple[int, str], set[str]]


def raise_doubts(members: Sequence[Member], assignments: Sequence[Assignment]) -> None:
    in_use: IdsInUse = defaultdict(set)
    for listing in (each for member in members for each in member.listings):
        for kind, text in listing.marks_of_identity.items():
            in_use[listing.place, kind].add(text)
    for one, other in dict.fromkeys(_lookalikes(members)):
        if _are_two_people(one, other, in_use):
            continue
        for member, rival in ((one, other), (other, one)):
            for place in rival.graded_in - member.graded_in:
                both = f"{rival.student.label}={member.student.label}"
                member.doubts.setdefault(
                    place,
                    f"the work of {rival.student.mention} may be theirs: "
                    f'add --same "{both}", or a --roster that lists both',
                )
    for place in range(len(assignments)):
        _doubt_a_list_of_strangers(members, place)


def namesakes(members: Sequence[Member]) -> list[list[Member]]:
    """The groups of members who share a name, however its words are ordered or accented."""
    names = [Person(name_of(each.person)) for each in members]
    groups: dict[int, set[int]] = {}
    for indexes in match(names, names).namesakes.values():
        if not groups.get(indexes[0], set()).issuperset(indexes):
            joined = set(indexes).union(*(groups.get(index, ()) for index in indexes))
            groups |= dict.fromkeys(joined, joined)
    firsts = sorted({min(each) for each in groups.values()})
    return [[members[index] for index in sorted(groups[first])] for first in firsts]


def name_of(person: Person) -> str:
    return person.name or person.ids.get("any", "")


def words_of(name: str) -> list[str]:
    return list(filter(None, map(plain, re.split(r"[\s,_.\-]+", name))))


def _lookalikes(members: Sequence[Member]) -> Iterator[tuple[Member, Member]]:
    """Pairs with one name, with a name that is part of the other's, or with a claim to an id."""
    for group in namesakes(members):
        yield from ((one, other) for at, one in enumerate(group) for other in group[:at])
    people = [each.person for each in members]
    with_word, with_id = defaultdict(set), defaultdict(set)
    for index, (member, person) in enumerate(zip(members, people)):
        for word in words_of(name_of(person)):
            with_word[word].add(index)
        for text in (text for each in member.listings for text in each.marks_of_identity.values()):
            with_id[text].add(index)
        for text in person.ids.values():
            with_id[id_key(text)].add(index)
    for index, (member, person) in enumerate(zip(members, people)):
        words = [with_word[word] for word in words_of(name_of(person))]
        found = set.intersection(*words) if words else set()
        found.update(*(with_id[id_key(each.claim)] for each in member.listings if each.claim))
        yield from ((member, members[other]) for other in sorted(found - {index}))


def _are_two_people(one: Member, other: Member, in_use: IdsInUse) -> bool:
    for ours, theirs in product(one.listings, other.listings):
        if ours.place == theirs.place:
            if (ours.is_enrolled and theirs.is_enrolled) or (ours.has_work and theirs.has_work):
                return True
            continue
        # Two ids tell people apart only if both lists are known to use the same kind of id.
        for kind in ("student", "username", "any", "lms", "lti"):
            ids = ours.marks_of_identity.get(kind), theirs.marks_of_identity.get(kind)
            differ = all(ids) and ids[0] != ids[1]
            if differ and not in_use[ours.place, kind].isdisjoint(in_use[theirs.place, kind]):
                return True
    return False


def _doubt_a_list_of_strangers(members: Sequence[Member], place: int) -> None:
    """Somebody is missing from an assignment only if their classmates can be found in it."""
    workers = [_known_in(each) for each in members if place in each.graded_in]
    is_doubtful: dict[frozenset[int], bool] = {}
    for member in members:
        if place in member.graded_in:
            continue
        lists = _known_in(member)
        if lists not in is_doubtful:
            known = sum(not lists.isdisjoint(each) for each in workers)
            is_doubtful[lists] = known < LEAST_IN_COMMON * len(workers)
        if is_doubtful[lists]:
            member.doubts.setdefault(
                place,
                "not found, like most of their classmates: give a --roster with the ids used there",
            )


def _known_in(member: Member) -> frozenset[int]:
    return frozenset(each.place for each in member.listings if each.is_enrolled or each.has_grade)

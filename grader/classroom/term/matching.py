"""Follow each student from one assignment to the next. Where two could be meant, none is chosen."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from grader.classroom.lookup import find_student
from grader.classroom.people import Person, id_key, match, members_by_group
from grader.classroom.sheets import plain
from grader.classroom.term.assignments import Assignment
from grader.classroom.term.doubts import name_of, namesakes, raise_doubts, words_of
from grader.classroom.term.members import Listing, Member
from grader.errors import GraderError


def match_students(
    assignments: Sequence[Assignment], roster: Sequence[Person] = (), same: Sequence[str] = ()
) -> list[Member]:
    """Everyone who is in the roster or in any assignment. `same` holds texts such as "ada=s12"."""
    members = [Member([Listing.in_roster(person)]) for person in roster]
    teams = {name: [members[i] for i in team] for name, team in members_by_group(roster).items()}
    for text in (text for person in roster for text in person.ids.values()):
        teams.pop(plain(text), None)
    lists = [
        [Listing.in_assignment(place, assignment, record) for record in assignment.records]
        for place, assignment in enumerate(assignments)
    ]
    # A list with several kinds of id links those that have one kind each, so it goes first.
    for listings in sorted(filter(None, lists), key=_richness, reverse=True):
        of_teams = [each for each in listings if not each.is_enrolled and _team(each) in teams]
        singles = [each for each in listings if each not in of_teams]
        # Work goes first: a run may hold it apart from the empty line of the student who did it.
        _join_by_ids(members, [each for each in singles if each.has_grade], assignments)
        for listing in of_teams:
            _give_to_team(listing, teams[_team(listing)], assignments[listing.place])
        _join_by_ids(members, [each for each in singles if not each.has_grade], assignments)
    members = _joined_by_name(members)
    for text in same:
        _join_as_told(members, text, assignments)
    if same:
        members = _joined_by_name(members)
    raise_doubts(members, assignments)
    return members


def find_member(members: Sequence[Member], text: str) -> Member:
    students = [each.student for each in members]
    found = find_student(students, text.strip())
    return next(member for member, student in zip(members, students) if student is found)


def names_clash(one: str, other: str) -> bool:
    """Whether two names have no word in common."""
    pairs = ((one, plain(other)), (other, plain(one)))
    shared = any(word in whole for name, whole in pairs for word in words_of(name))
    return bool(plain(one) and plain(other)) and not shared


def _richness(listings: Sequence[Listing]) -> float:
    return sum(len(each.person.ids) + each.is_enrolled for each in listings) / len(listings)


def _team(listing: Listing) -> str:
    return plain(name_of(listing.person))


def _give_to_team(listing: Listing, team: Sequence[Member], assignment: Assignment) -> None:
    name = name_of(listing.person)
    for member in team:
        if listing.place in member.graded_in:
            member.notes.append(f"{assignment.name}: their own work counts, not that of {name}.")
        else:
            member.listings.append(replace(listing, person=Person(), handle="", claim=""))
            member.notes.append(f"{assignment.name}: the work of their group, {name}.")


def _join_by_ids(
    members: list[Member], listings: Sequence[Listing], assignments: Sequence[Assignment]
) -> None:
    """The listings are all of one assignment. Those that nobody's ids fit become new members."""
    if not listings:
        return
    by_handle = {
        (each.handle, plain(each.person.name)): member
        for member in members
        for each in member.listings
        if each.handle and each.place != listings[0].place
    }
    owners: dict[Member, Listing] = {}
    for listing in listings:
        if member := by_handle.get((listing.handle, plain(listing.person.name))):
            owners.setdefault(member, listing)
    placed = set(owners.values())
    ours = [each for each in listings if each not in placed]
    theirs = [each for each in members if each not in owners and _is_free(each, listings[0])]
    people = [each.person for each in theirs]
    found = match([each.person for each in ours], people)
    for index, listing in enumerate(ours):
        if index not in found.pairs or index in found.by_name:
            members.append(Member([listing]))
            continue
        member = theirs[found.pairs[index]]
        owners[member] = listing
        if names_clash(listing.person.name, people[found.pairs[index]].name):
            where = assignments[listing.place].name
            member.notes.append(f"{where}: matched by id, but named {listing.person.name} there.")
    for member, listing in owners.items():
        member.listings.append(listing)


def _is_free(member: Member, listing: Listing) -> bool:
    """Two lines of one roster are two people."""
    return not any(each.place == listing.place and each.is_enrolled for each in member.listings)


def _join_as_told(members: list[Member], text: str, assignments: Sequence[Assignment]) -> None:
    names = text.split("=")
    if len(names) != 2 or not all(map(str.strip, names)):
        raise GraderError(f"--same {text}: give two ids, as in --same ada=s1234.")
    try:
        both = {find_member(members, name) for name in names}
    except GraderError as error:
        raise GraderError(f"--same {text}: {error}") from error
    first, *others = (each for each in members if each in both)
    for other in others:
        if twice := first.graded_in & other.graded_in:
            raise GraderError(
                f"--same {text}: both have a grade in {assignments[min(twice)].name}."
            )
        if first.is_in_roster and other.is_in_roster:
            raise GraderError(f"--same {text}: the roster lists them as two students.")
        first.notes.append(f"Joined by --same {text}.")
        first.absorb(other)
        members.remove(other)


def _joined_by_name(members: Sequence[Member]) -> list[Member]:
    """A name is enough only if nothing suggests that two people have it."""
    for group in namesakes(members):
        for alike in [group] if _could_be_one(group) else _by_claim(group):
            if len(alike) > 1 and _could_be_one(alike):
                first, *others = alike
                first.is_matched_by_name = True
                for other in others:
                    first.absorb(other)
    return [each for each in members if each.listings]


def _could_be_one(group: Sequence[Member]) -> bool:
    places = [place for member in group for place in {each.place for each in member.listings}]
    if len(places) > len(set(places)):
        return False
    for one, other in combinations(map(_marks_of_identity, group), 2):
        if any(one[kind].isdisjoint(other[kind]) for kind in one.keys() & other.keys()):
            return False
    return True


def _marks_of_identity(member: Member) -> dict[str, set[str]]:
    found = defaultdict(set)
    for listing in member.listings:
        for kind, text in listing.marks_of_identity.items():
            found[kind].add(text)
    return found


def _by_claim(group: Sequence[Member]) -> Iterator[list[Member]]:
    """The id written in a file is trusted only to tell namesakes apart."""
    claims = {id_key(each.claim) for member in group for each in member.listings if each.claim}
    for claim in sorted(claims):
        yield [each for each in group if claim in set().union(*_marks_of_identity(each).values())]

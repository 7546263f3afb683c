"""Work out a class's rows from its roster and from everyone who ever handed in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from grader.classroom.gradebook import Student
from grader.classroom.people import INTERNAL, Person, match, members_by_group
from grader.classroom.sheets import plain

# Without a roster, s1234.ipynb says whose personal questions these are. alice.ipynb does not.
_LIKE_AN_ID = re.compile(r"[A-Za-z]{0,6}[-_]?\d{3,}[A-Za-z]?")


class KnownSender(msgspec.Struct, array_like=True):
    """How one download named a student or a group. `key` is unique in the class."""

    key: str
    source: str
    label: str
    person: Person
    doubtful: bool = False


@dataclass(slots=True)
class Row:
    """One student: their line in the roster, if any, and the names their work came under."""

    listed: Person | None = None
    own: list[KnownSender] = field(default_factory=list)
    group: KnownSender | None = None

    @property
    def keys(self) -> list[str]:
        """Every key that this student may have had. The first is the one to use."""
        listed = [f"roster:{self.listed.label}"] if self.listed else []
        return [each.key for each in self.own] + listed

    @property
    def person(self) -> Person:
        people = [*filter(None, [self.listed]), *(each.person for each in self.own)]
        ids = {kind: text for each in reversed(people) for kind, text in each.ids.items()}
        for each in self.own[:1]:
            ids |= {kind: text for kind, text in each.person.ids.items() if kind in INTERNAL}
        name = next((each.name for each in people if each.name), "")
        section = next((each.section for each in people if each.section), "")
        return Person(name, ids, self.listed.group if self.listed else "", section)

    def student(self) -> Student:
        person = self.person
        ids = dict(person.ids)
        student_id = self.listed.known_id if self.listed else ""
        if not student_id and ("student" in ids or _LIKE_AN_ID.fullmatch(person.known_id)):
            student_id = person.known_id
        if self.listed:
            ids["roster"] = self.listed.label
        group = person.group if self.group else ""
        for each in self.own[:1]:
            ids |= {"download": each.label, "source": each.source}
            group = group or each.person.group
        section = person.section
        if self.own and not group:
            # Whoever hands in alone is in no team, so their group is a tutorial's.
            section = section or person.group
        email = ids.get("email", "")
        return Student(self.keys[0], person.name, student_id, email, group, ids, section)


@dataclass
class Identities:
    """The class's rows. `rows_of` gives them by a sender's key, and leaves out stray files."""

    rows: list[Row]
    rows_of: dict[str, list[Row]] = field(default_factory=dict)
    by_name: list[KnownSender] = field(default_factory=list)
    namesakes: list[KnownSender] = field(default_factory=list)


def identify(roster: Sequence[Person], known_senders: Sequence[KnownSender]) -> Identities:
    found = Identities([Row(person) for person in roster])
    groups = members_by_group(roster)
    personal_ids = {plain(text) for person in roster for text in person.ids.values()}
    # One student's work can come from an LMS and then, late, from a plain folder.
    for source in dict.fromkeys(each.source for each in known_senders):
        singles = []
        for sender in (each for each in known_senders if each.source == source):
            # Groups come first, as Moodle's number for a group may also be a participant's.
            name = plain(sender.person.name or sender.label)
            if name in groups and name not in personal_ids:
                found.rows_of[sender.key] = [found.rows[index] for index in groups[name]]
                for row in found.rows_of[sender.key]:
                    row.group = sender
            else:
                singles.append(sender)
        _place(singles, found)
    return found


def _place(known_senders: Sequence[KnownSender], found: Identities) -> None:
    matches = match([each.person for each in known_senders], [row.person for row in found.rows])
    for index, sender in enumerate(known_senders):
        if index in matches.pairs:
            row = found.rows[matches.pairs[index]]
        elif sender.doubtful:
            continue
        else:
            found.rows.append(row := Row())
        row.own.append(sender)
        found.rows_of[sender.key] = [row]
        if index in matches.by_name:
            found.by_name.append(sender)
        if index in matches.namesakes:
            found.namesakes.append(sender)


def as_person(student: Student) -> Person:
    known = {"student": student.student_id} if student.student_id else {}
    return Person(student.name, student.ids or known, student.group)

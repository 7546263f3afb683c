"""A student of the term, as the roster and each assignment know them."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from grader.classroom.gradebook import Student
from grader.classroom.gradebook.book import StudentRecord
from grader.classroom.identities import as_person
from grader.classroom.people import KINDS, Person, id_key
from grader.classroom.term.assignments import Assignment

ROSTER = -1
# Moodle numbers its participants anew for each assignment.
LASTING_KINDS = tuple(kind for kind in KINDS if kind != "participant")


@dataclass(frozen=True, eq=False)
class Listing:
    """One line of one list. `place` is an assignment's index, or `ROSTER`.

    `handle` is the LMS's own word for them there, and `claim` the id written in their file.
    """

    place: int
    label: str
    person: Person
    is_enrolled: bool
    record: StudentRecord | None = None
    handle: str = ""
    claim: str = ""
    is_from_lti: bool = False

    @classmethod
    def in_roster(cls, person: Person) -> Listing:
        handle = person.ids.get("participant", "")
        return cls(ROSTER, person.label, _lasting(person), True, handle=handle)

    @classmethod
    def in_assignment(cls, place: int, assignment: Assignment, record: StudentRecord) -> Listing:
        student = record.student
        summaries = (each.summary for each in reversed(record.attempts) if each.summary)
        claim = next(filter(None, (each.declared_student for each in summaries)), "")
        person, handle = as_person(student), student.ids.get("participant", "")
        ids = {"email": student.email} | person.ids
        if assignment.is_from_lti:
            handle, ids["student"] = student.key, student.student_id
            # Without the school's id it has the LMS's, and a mere number may be another student's.
            if student.student_id == student.key:
                ids["student"], ids["any"] = "", "" if handle.isdigit() else handle
        person = _lasting(Person(student.name, ids, student.group, student.section))
        is_from_lti = assignment.is_from_lti
        is_enrolled = is_from_lti or "roster" in student.ids
        return cls(place, student.label, person, is_enrolled, record, handle, claim, is_from_lti)

    @property
    def has_school_id(self) -> bool:
        """Whether the label is more than an LMS's own number or a file's name."""
        if self.record is None or self.is_from_lti:
            return self.record is None or "student" in self.person.ids
        return bool(self.record.student.student_id)

    @property
    def has_work(self) -> bool:
        return bool(self.record and self.record.attempts)

    @property
    def has_grade(self) -> bool:
        return bool(self.record and (self.record.attempts or self.record.overrides))

    @cached_property
    def marks_of_identity(self) -> dict[str, str]:
        """By kind, the ids that one person would not have two of."""
        ids = self.person.ids | {"claim": self.claim, "lti": self.handle * self.is_from_lti}
        if not self.person.name:
            ids.pop("any", None)  # a file's name, which each hand-in may spell anew
        return {kind: id_key(text) for kind, text in ids.items() if text}


@dataclass(eq=False)
class Member:
    """The best-informed listing comes first. `doubts` go by assignment: see doubts.py."""

    listings: list[Listing]
    notes: list[str] = field(default_factory=list)
    doubts: dict[int, str] = field(default_factory=dict)
    is_matched_by_name: bool = False

    @property
    def person(self) -> Person:
        people = [each.person for each in self.listings]
        ids = {kind: text for each in reversed(people) for kind, text in each.ids.items()}
        names = [each.name for each in people if each.name]
        # Canvas's downloads run a name's words together.
        return Person(max(names, key=lambda name: " " in name, default=""), ids, people[0].group)

    @property
    def student(self) -> Student:
        person, label = self.person, max(self.listings, key=lambda each: each.has_school_id).label
        return Student(label, person.name, label, person.ids.get("email", ""), ids=person.ids)

    @property
    def section(self) -> str:
        """The roster's word, or else the last assignment's: students change sections."""
        known = [each for each in self.listings if each.person.section]
        latest = max(known, key=lambda each: (each.place == ROSTER, each.place), default=None)
        return latest.person.section if latest else ""

    @property
    def is_in_roster(self) -> bool:
        return any(each.place == ROSTER for each in self.listings)

    @property
    def graded_in(self) -> set[int]:
        return {each.place for each in self.listings if each.has_grade}

    def absorb(self, other: Member) -> None:
        self.listings += other.listings
        self.notes += other.notes
        self.is_matched_by_name |= other.is_matched_by_name
        other.listings = []

    def record(self, place: int) -> StudentRecord | None:
        here = [each for each in self.listings if each.place == place]
        return max(here, key=lambda each: each.has_grade).record if here else None


def _lasting(person: Person) -> Person:
    ids = {kind: person.ids[kind] for kind in LASTING_KINDS if person.ids.get(kind)}
    return Person(person.name, ids, person.group, person.section)

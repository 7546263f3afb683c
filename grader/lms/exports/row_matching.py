"""Decide which row of an export is whose. A row in doubt is left to the instructor."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from msgspec.structs import replace as amended

from grader.classroom.gradebook import Grade
from grader.classroom.identities import as_person
from grader.classroom.people import INTERNAL, Person, match, members_by_group
from grader.classroom.roster import people_in
from grader.classroom.sheets import Sheet, plain
from grader.errors import GraderError

_NUMBERS_ITS_USERS = ("canvas", "moodle", "brightspace")


@dataclass
class RowMatches:
    """`grades` and `people` go by a row's index. `strangers` are rows with no grade to match."""

    grades: dict[int, Grade] = field(default_factory=dict)
    people: dict[int, Person] = field(default_factory=dict)
    by_name: list[Grade] = field(default_factory=list)
    unmatched: list[Grade] = field(default_factory=list)

    @property
    def strangers(self) -> list[Person]:
        return [person for index, person in self.people.items() if index not in self.grades]


def match_rows(grades: Sequence[Grade], sheet: Sheet, lms: str) -> RowMatches:
    matched = RowMatches(people=dict(people_in(sheet)))
    # Someone in two sections can have two rows.
    same = defaultdict(list)
    for index, person in matched.people.items():
        same[repr(person) if person.ids else str(index)].append(index)
    rows = list(same.values())
    theirs = [matched.people[indexes[0]] for indexes in rows]

    groups, singles = members_by_group(theirs), []
    for grade in grades:
        if members := groups.get(plain(grade.student.name)):
            matched.grades |= {index: grade for each in members for index in rows[each]}
        else:
            singles.append(grade)
    matches = match([known_to(lms, grade) for grade in singles], theirs, same_lms=True)
    for number, grade in enumerate(singles):
        indexes = rows[matches.pairs[number]] if number in matches.pairs else []
        taken = any(index in matched.grades for index in indexes)
        if taken and grade.status == "missing":
            continue
        if not indexes:
            matched.unmatched.append(grade)
            continue
        matched.grades |= dict.fromkeys(indexes, grade)
        if number in matches.by_name:
            matched.by_name.append(grade)
    if not matched.grades:
        advice = "give `grader batch` a --roster that has both the students' names and these ids"
        if all(grade.student.ids.get("source", "lti") == "lti" for grade in grades):
            advice = "the LMS has not told the service these students' ids, emails or names"
        raise GraderError(
            f"No row of {sheet.name} is a student of this class. Is it this assignment's export? "
            f"If so, {advice}."
        )
    return matched


def as_launched(grade: Grade) -> Grade:
    """The grade of a student who came by LTI, with the ids that an LMS's export could hold.

    Without a school id, theirs is made from the launch's, which may be another's school id.
    """
    student = grade.student
    made_up = (student.key, hashlib.sha256(student.key.encode()).hexdigest()[:16])
    ids = {"student": student.student_id * (student.student_id not in made_up)}
    ids |= {"email": student.email, "source": "lti"}
    known = {kind: text for kind, text in ids.items() if text}
    return replace(grade, student=amended(student, ids=student.ids | known))


def known_to(lms: str, grade: Grade) -> Person:
    """The student, without the numbers that only another LMS knows them by."""
    person = as_person(grade.student)
    source = person.ids.get("source", lms)
    foreign = source != lms and source in _NUMBERS_ITS_USERS and lms != "csv"
    ids = {kind: text for kind, text in person.ids.items() if not (foreign and kind in INTERNAL)}
    if grade.summary and grade.summary.declared_student:
        ids["declared"] = grade.summary.declared_student
    return Person(person.name, ids, person.group)

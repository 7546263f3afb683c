"""A platform's courses, their members and their links, as launches and rosters describe them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from msgspec.structs import replace

from grader.classroom.gradebook import ClassBook, Student, merging
from grader.classroom.roster import section_of
from grader.service.lti.claims import Launch, course_role
from grader.service.lti.grades import COLUMN_SCOPE, SCORE_SCOPE
from grader.service.lti.launch import digest
from grader.service.lti.roster import Enrolment
from grader.service.store import Store
from grader.service.tables import courses, links, members

GONE = "gone"
LONGEST_NAME = 200


@dataclass(frozen=True)
class Site:
    """One course of an LMS."""

    id: int
    platform: int
    deployment: str
    context: str
    title: str
    roster_url: str


@dataclass(frozen=True)
class Member:
    """`student_id` goes into the handout and picks the personal questions. It never changes."""

    id: int
    course: int
    sub: str
    role: str
    name: str
    email: str
    student_id: str

    @property
    def student(self) -> Student:
        return Student(self.sub, self.name, self.student_id, self.email)

    @property
    def mention(self) -> str:
        return f"{self.name} ({self.student_id})" if self.name else self.student_id


@dataclass(frozen=True)
class Link:
    """One placement in a course. It has a class in the gradebook once it has an assignment."""

    id: int
    course: int
    resource: str
    title: str
    class_id: int | None
    column_url: str
    columns_url: str


def record_site(store: Store, platform: int, launch: Launch) -> Site:
    """Store the launch's course. Other launches into it wait for the caller's transaction."""
    place = {"platform": platform, "deployment": launch.deployment, "context": launch.context.id}
    details = {"title": (launch.context.title or "")[:LONGEST_NAME]}
    if launch.roster and launch.roster.context_memberships_url:
        details["roster_url"] = launch.roster.context_memberships_url
    store.upsert(courses, [place | details], list(place), keep=False)
    return Site(**store.first(sa.select(courses).filter_by(**place))._asdict())


def record_member(store: Store, course: int, person: Enrolment) -> Member:
    sub = str(person.user_id)
    this = sa.select(members).filter_by(course=course, sub=sub)
    old = store.first(this)
    row = {
        "course": course,
        "sub": sub,
        "role": course_role(person.roles) or GONE,
        "name": (person.name or (old.name if old else ""))[:LONGEST_NAME],
        "email": (person.email or (old.email if old else ""))[:LONGEST_NAME],
        "student_id": old.student_id if old else _new_student_id(store, course, person),
    }
    store.upsert(members, [row], ["course", "sub"], keep=False)
    return Member(**store.first(this)._asdict())


def record_link(store: Store, course: int, launch: Launch) -> Link:
    assert launch.link
    place = {"course": course, "resource": launch.link.id}
    details = {"title": (launch.link.title or "")[:LONGEST_NAME]}
    if grades := launch.grades:
        if grades.lineitem and SCORE_SCOPE in grades.scope:
            details["column_url"] = grades.lineitem
        details["columns_url"] = (grades.lineitems or "") if COLUMN_SCOPE in grades.scope else ""
    store.upsert(links, [place | details], list(place), keep=False)
    return Link(**store.first(sa.select(links).filter_by(**place))._asdict())


def record_section(store: Store, link: Link, member: Member, launch: Launch) -> None:
    """Only a launch tells a student's section. Call it once the link has its assignment."""
    if member.role == "student" and (section := section_of(launch.sections)):
        class_id = store.first(sa.select(links.c.class_id).filter_by(id=link.id)).class_id
        if class_id is not None:
            store.book(class_id).students.enrol([replace(member.student, section=section)])


def set_column(store: Store, link: Link, url: str) -> None:
    store.run(links.update().filter_by(id=link.id).values(column_url=url))


def apply_roster(store: Store, book: ClassBook, roster: Sequence[Enrolment], asker: Member) -> int:
    """Enrol its students, end the visits of whoever left, and return how many students it has.

    Nobody's work is removed. The asker stays: an administrator is in no roster.
    """
    with store.transaction():
        store.first(sa.select(courses.c.id).filter_by(id=asker.course).with_for_update())
        others = sa.and_(members.c.course == asker.course, members.c.id != asker.id)
        store.run(members.update().where(others).values(role=GONE))
        listed = [
            record_member(store, asker.course, person)
            for person in roster
            if str(person.user_id) != asker.sub
        ]
        students = {each.sub: each.student for each in listed if each.role == "student"}
        with book.changing():
            book.students.enrol(students.values())
            for known in book.students.all():
                if known.key not in students:
                    merging.withdraw(book, known.key)
    return len(students)


def _new_student_id(store: Store, course: int, person: Enrolment) -> str:
    """The school's own id where the LMS gives it, unless someone in the course has it already."""
    for given in (person.lis_person_sourcedid, person.user_id):
        candidate = str(given or "").strip()
        is_plain = re.fullmatch(r"\w[\w.@-]{0,63}", candidate)
        taken = sa.and_(members.c.course == course, members.c.student_id == candidate)
        if is_plain and not store.count(members, taken):
            return candidate
    return digest(str(person.user_id))[:16]

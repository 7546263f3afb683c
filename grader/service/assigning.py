"""Which assignment a link has: the one that it names, unless staff have since chosen another.

A link has a class for each assignment that it has had. Only the present one's scores are sent.
"""

from __future__ import annotations

from datetime import datetime, timezone

import sqlalchemy as sa
from msgspec.structs import replace

from grader.classroom.gradebook import ClassBook, decisions
from grader.classroom.gradebook.tables import classes
from grader.classroom.limits import limits_of
from grader.course import Assignment
from grader.service import visits
from grader.service.context import Service
from grader.service.lms_courses import Link
from grader.service.lti.launch import Refused
from grader.service.store import Store
from grader.service.tables import links

# With the link's present class: the name that its launches last gave, or "" if they gave none.
_NAMED = "named by the link"


def present_class(store: Store, link: Link) -> ClassBook | None:
    """Others who would change it wait for the caller's transaction."""
    this = sa.select(links.c.class_id).filter_by(id=link.id).with_for_update(key_share=True)
    class_id = store.first(this).class_id
    return None if class_id is None else store.book(class_id)


def earlier_classes(service: Service, link: Link) -> list[ClassBook]:
    keys = [_key(link, each) for each in service.assignments.values()]
    query = sa.select(classes.c.id).where(classes.c.key.in_(keys), classes.c.id != link.class_id)
    return [service.store.book(row.id) for row in service.store.all(query.order_by(classes.c.id))]


def follow_launch(service: Service, link: Link, named: str) -> None:
    """A name counts when it is new, as after the link was edited in the LMS."""
    book = present_class(service.store, link)
    known = book.settings.recall(_NAMED, str) if book else None
    if named and named != known:
        if named not in service.assignments:
            raise Refused(
                f"The link asks for the assignment {named[:100]!r}. "
                f"The course has: {', '.join(service.assignments)}."
            )
        book = _assign(service, link, service.assignments[named], "the link in the LMS")
        book.settings.remember(_NAMED, named)
    elif book and known is None:
        book.settings.remember(_NAMED, "")


def choose(service: Service, link: Link, chosen: Assignment, *, by: str, visit: str) -> None:
    """Staff's choice, made in the visit with this token."""
    with service.store.transaction():
        old = present_class(service.store, link)
        book = _assign(service, link, chosen, by, visit)
        named = old.settings.recall(_NAMED, str) if old else ""
        if old and named is None:
            named = old.settings.outline.assignment
        book.settings.remember(_NAMED, named)


def _assign(
    service: Service, link: Link, chosen: Assignment, by: str, visit: str = ""
) -> ClassBook:
    store, key = service.store, _key(link, chosen)
    old = present_class(store, link)
    known = store.find_class(key)
    book = known or store.open_class(key, service.outline_of(chosen))
    if old and old.id == book.id:
        return book
    store.run(links.update().filter_by(id=link.id).values(class_id=book.id))
    if old:
        # Their pages show the old class, and would save into the new one.
        visits.end_others(store, link, visit)
        detail = f"changed from {old.settings.outline.title} to {book.settings.outline.title}"
        for each in (old, book):
            each.audit.log(by, "", "assignment", detail)
        if not known:
            _carry_over(old, book, by)
        service.outbox.start_over(book)
    return book


def _carry_over(old: ClassBook, new: ClassBook, by: str) -> None:
    """What staff set about the dates was meant for the link, whatever its assignment."""
    reason = f"As for {old.settings.outline.title}"
    new.students.enrol(old.students.all())
    policy = replace(old.settings.policy, counts_written=True)
    if policy.deadline and policy.in_utc(policy.deadline) < datetime.now(timezone.utc):
        # Nobody could have met it, so it would cost everyone or shut them out.
        policy = replace(policy, deadline=None)
    decisions.set_policy(new, policy, by=by, reason=reason)
    new.settings.remember("limits", limits_of(old))
    for grade in old.grades():
        if grade.extension:
            decisions.extend(new, grade.student.key, grade.extension, reason=reason, by=by)


def _key(link: Link, assignment: Assignment) -> str:
    return f"lti/{link.id}/{assignment.name}"

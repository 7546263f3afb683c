"""The other classes of an assignment whose work a member of staff may compare theirs with."""

from __future__ import annotations

import time

import sqlalchemy as sa

from grader.classroom.gradebook import ClassBook
from grader.service.store import Store
from grader.service.tables import courses, links, members, visits
from grader.service.visits import Visit


def other_classes(store: Store, visit: Visit, own: ClassBook) -> list[tuple[str, ClassBook | None]]:
    """Each one's name, with its book if they could open its own pages at this moment.

    A stored role is only what the LMS last said, perhaps a year ago. So a course counts only
    while a launch into it as staff is still good.
    """
    launched = sa.exists().where(
        visits.c.member == members.c.id, visits.c.role == "staff", visits.c.expires > time.time()
    )
    query = (
        sa.select(links.c.class_id, links.c.title, launched.label("is_open"))
        .add_columns(courses.c.title.label("course"), courses.c.deployment)
        .select_from(links.join(courses).join(members))
        .where(courses.c.platform == visit.site.platform, links.c.class_id != own.id)
        .where(members.c.sub == visit.member.sub, members.c.role == "staff")
        .order_by(links.c.id)
    )
    found, assignment = [], own.settings.outline.assignment
    for row in store.all(query):
        book = store.book(row.class_id)
        is_current = row.deployment in visit.platform.registration.deployments
        if is_current and book.settings.outline.assignment == assignment:
            name = ": ".join(filter(None, [row.course or "Untitled course", row.title]))
            found.append((name, book if row.is_open else None))
    return found

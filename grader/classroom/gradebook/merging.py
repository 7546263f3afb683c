"""Merge, copy and remove students' rows, when a roster or a download shows who is who."""

from __future__ import annotations

import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.book import ClassBook

_OWN_TABLES = (
    tables.attempts,
    tables.marks,
    tables.overrides,
    tables.extensions,
    tables.comments,
    tables.regrade_requests,
)


def merge(book: ClassBook, student: str, into: str) -> None:
    """Join two rows that are one person. Where both have a decision, that of `into` stays."""
    with book.database.transaction() as connection:
        rows = book.students.lock([student, into])
        for table in _OWN_TABLES:
            names = ["key"] if table is tables.attempts else table.primary_key.columns.keys()
            kept = table.alias()
            same = [kept.c[name] == table.c[name] for name in names if name != "student"]
            clash = sa.exists().where(kept.c.student == rows[into], *same)
            own = table.c.student == rows[student]
            connection.execute(table.update().where(own, ~clash).values(student=rows[into]))
            if table is tables.attempts:
                copies = tables.results.c.attempt.in_(sa.select(table.c.id).where(own))
                connection.execute(tables.results.delete().where(copies))
            connection.execute(table.delete().where(own))
        [former] = book.students.all([student])
        unplaced = tables.students.update().filter_by(id=rows[into], section="")
        connection.execute(unplaced.values(section=former.section))
        connection.execute(tables.students.delete().where(book.students.among([student])))
        book.audit.log("grader", into, "merge", f"also known as {student}")


def copy_to_member(book: ClassBook, group: str, member: str) -> None:
    """Give a member the attempts and decisions of a row that proved to be their group's."""
    with book.database.transaction():
        rows = book.students.lock([group, member])
        for table in _OWN_TABLES:
            columns = [column for column in table.c if column.name != "id"]
            found = book.database.all(sa.select(*columns).where(table.c.student == rows[group]))
            copies = [row._asdict() | {"student": rows[member]} for row in found]
            primary = table.primary_key.columns.keys()
            unique = ["student", "key"] if table is tables.attempts else primary
            book.database.upsert(table, copies, unique, keep=True)


def withdraw(book: ClassBook, student: str) -> bool:
    """Remove a student about whom there is nothing to keep."""
    with book.database.transaction() as connection:
        row = book.students.lock([student])[student]
        for table in _OWN_TABLES:
            if book.database.count(table, table.c.student == row):
                return False
        connection.execute(tables.students.delete().where(book.students.among([student])))
    return True

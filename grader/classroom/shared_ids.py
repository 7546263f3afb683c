"""Find ids that two students give. Without school ids, it is the only sign of a borrowed one."""

from __future__ import annotations

from collections import defaultdict

from grader.classroom.gradebook import ClassBook
from grader.course.aliases import ids_of
from grader.course.identity import normal_id


def shared_ids(book: ClassBook) -> set[str]:
    """The ids in a counting file that another student's file gives too, or that are another's."""
    owners: dict[str, set[tuple[str, str]]] = defaultdict(set)
    claims = set()
    for grade in book.grades():
        student, summary = grade.student, grade.summary
        ids = [*map(normal_id, ids_of(student.student_id, student.email))]
        if summary and summary.is_personal and not summary.student:
            claims.add(claim := normal_id(summary.declared_student))
            ids.append(claim)
        for each in ids:
            owners[each].add(("group", student.group) if student.group else ("", student.key))
    return {claim for claim in claims if claim and len(owners[claim]) > 1}

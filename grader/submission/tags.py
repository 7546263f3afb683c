"""Reads what a cell's metadata says of its part in an assignment: ours, or else nbgrader's."""

from __future__ import annotations

from typing import NamedTuple

ANSWER, TEST, WRITTEN = "answer", "test", "written"


class Tags(NamedTuple):
    """A cell's `metadata.grader`. Editors drop and copy metadata, so it is only ever a hint.

    `run` is the number that a kernel gave the cell, in a notebook made from the kernel's history.
    """

    exercise: str = ""
    role: str = ""
    answer: str = ""
    label: str = ""
    locked: bool = False
    run: int = 0


def tags_of(metadata: object) -> Tags:
    match metadata:
        case {"grader": dict(ours)}:
            texts = (ours.get(key) for key in ("exercise", "role", "answer", "label"))
            exercise, role, answer, label = (each if type(each) is str else "" for each in texts)
            run = ours.get("run")
            run = run if type(run) is int and 0 < run < 10**6 else 0
            return Tags(exercise, role, answer, label, ours.get("locked") is True, run)
        case {"nbgrader": {"grade_id": str(label)} as theirs}:
            is_graded, is_solution = theirs.get("grade"), theirs.get("solution")
            role = (WRITTEN if is_graded else ANSWER) if is_solution else TEST if is_graded else ""
            return Tags(role=role, label=label, locked=theirs.get("locked") is True)
    return Tags()

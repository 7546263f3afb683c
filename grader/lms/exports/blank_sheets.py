"""An import file with its grade column still empty, for when there is no export to fill in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.classroom.gradebook import Grade, Outline
from grader.classroom.grades_csv import grade_rows
from grader.classroom.people import Person
from grader.classroom.sheets import Sheet, TextFormat, as_text, number_text
from grader.errors import GraderError
from grader.lms.exports.row_matching import RowMatches, known_to

_MOODLE_TITLES = {
    "en": ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"],
    "fr": ["Identifiant", "Nom complet", "Note", "Note maximale", "Dernière modification (note)"],
}


@dataclass(frozen=True)
class _Layout:
    """`row` gives None for someone whom the LMS could not find by what we know of them."""

    top: list[list[str]]
    column: int
    row: Callable[[Person], list[str] | None]


def own_maximum(grades: Sequence[Grade]) -> float:
    """The run's maximum. Grades that staff set may keep an older one, so they count last."""
    usual = [grade for grade in grades if not grade.is_set_by_staff] or grades
    return max((grade.max_score for grade in usual), default=0.0)


def blank_sheet(
    grades: Sequence[Grade], lms: str, outline: Outline, name: str, maximum: float
) -> tuple[Sheet, int, RowMatches]:
    """The sheet, the index of its grade column, and whose each row is."""
    if lms == "csv":
        rows = [[*row, ""] for row in grade_rows(outline, grades)]
        rows[0][-1] = name or "grade"
        return Sheet("", rows, 0), len(rows[0]) - 1, RowMatches(dict(enumerate(grades, 1)))
    layout = _LAYOUTS[lms](name or outline.title, number_text(maximum), outline.lang)
    rows, matched = list(layout.top), RowMatches()
    for grade in grades:
        if row := layout.row(known_to(lms, grade)):
            matched.grades[len(rows)] = grade
            rows.append(row)
        else:
            matched.unmatched.append(grade)
    if not matched.grades:
        raise GraderError(
            f"No student here has an id by which {lms} finds them. "
            "Give its gradebook export or worksheet with --template."
        )
    return Sheet("", rows, 0, TextFormat(bom=False)), layout.column, matched


def _canvas(title: str, maximum: str, lang: str) -> _Layout:
    def row(person: Person) -> list[str] | None:
        number = person.ids.get("lms", "")
        ids = [number * number.isdigit(), _student_id(person), person.ids.get("username", "")]
        return [*map(as_text, [person.name, *ids]), "", ""] if any(ids) else None

    titles = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]
    return _Layout([titles, ["    Points Possible", "", "", "", "", maximum]], 5, row)


def _moodle(title: str, maximum: str, lang: str) -> _Layout:
    # Moodle cuts this prefix off by its length, and the French one has no space.
    prefix = "Participant" if lang == "fr" else "Participant "

    def row(person: Person) -> list[str] | None:
        number = person.ids.get("participant")
        return [prefix + number, as_text(person.name), "", maximum, "-"] if number else None

    return _Layout([_MOODLE_TITLES[lang]], 2, row)


def _blackboard(title: str, maximum: str, lang: str) -> _Layout:
    def row(person: Person) -> list[str] | None:
        username = person.ids.get("username") or person.ids.get("any")
        return [as_text(username), ""] if username else None

    column = title if "[" in title else f"{title} [Total Pts: {maximum}]"
    return _Layout([["Username", column]], 1, row)


def _brightspace(title: str, maximum: str, lang: str) -> _Layout:
    def row(person: Person) -> list[str] | None:
        ids = [_student_id(person), person.ids.get("username", "")]
        return [*map(as_text, ids), "", "#"] if any(ids) else None

    column = f"{title.removesuffix(' Points Grade')} Points Grade"
    return _Layout([["OrgDefinedId", "Username", column, "End-of-Line Indicator"]], 2, row)


def _student_id(person: Person) -> str:
    return person.ids.get("student") or person.ids.get("any", "")


_LAYOUTS = {
    "canvas": _canvas,
    "moodle": _moodle,
    "blackboard": _blackboard,
    "brightspace": _brightspace,
}

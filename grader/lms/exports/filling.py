"""Write the grades into their rows, and keep account of whatever the instructor should check."""

from __future__ import annotations

from dataclasses import dataclass, field

from grader.classroom.gradebook import Grade
from grader.classroom.grades_csv import grade_in_brief
from grader.classroom.hold_reasons import TITLES
from grader.classroom.people import Person
from grader.classroom.roster import column_titled
from grader.classroom.sheets import Sheet, number_text, parse_number, plain
from grader.lms.exports.row_matching import RowMatches

EXCUSED_IN_CANVAS = "EX"


@dataclass
class Export:
    """`remarks` holds lines about students, under the title of what they have in common."""

    column: str = ""
    maximum: float = 0.0
    written: int = 0
    remarks: dict[str, list[str]] = field(default_factory=dict)

    def remark(self, title: str, who: Grade | Person, detail: str = "") -> None:
        mention = who.student.mention if isinstance(who, Grade) else who.mention
        self.remarks.setdefault(title, []).append(f"{mention}: {detail}" if detail else mention)

    def account_for(self, matched: RowMatches) -> None:
        for grade in matched.unmatched:
            self.remark(
                "Not in the file: no row or id is surely theirs", grade, grade_in_brief(grade)
            )
        for grade in matched.by_name:
            self.remark("Matched by name alone", grade)


def fill(
    sheet: Sheet, column: int, matched: RowMatches, lms: str, maximum: float, mark: str
) -> Export:
    """The cell of a student with no score stays as it is: to blank it could erase a grade."""
    export = Export(sheet.titles[column], maximum)
    export.account_for(matched)
    changeable = column_titled(sheet, "Grade can be changed", "La note peut être modifiée")
    for index, grade in sorted(matched.grades.items()):
        row = sheet.rows[index]
        old, new = row[column].strip(), _cell(grade, lms, maximum, mark)
        if not new:
            kept = f"; the file's {old} stays" * bool(old)
            if grade.held:
                reasons = ", ".join(TITLES[each] for each in grade.held)
                export.remark("Held, so left blank", grade, reasons + kept)
            else:
                export.remark("No score, so left blank", grade, grade.status + kept)
        elif old.upper() == EXCUSED_IN_CANVAS != new:
            export.remark("Excused in the file, and left so", grade, grade_in_brief(grade))
        else:
            row[column] = new
            export.written += 1
            if parse_number(old) not in (None, parse_number(new)):
                export.remark("Grades replaced", grade, f"{old} -> {new}")
            if changeable is not None and plain(row[changeable]) in ("no", "non"):
                export.remark("Locked in Moodle, which will skip them", grade)
    for person in matched.strangers:
        export.remark("No score, so left blank", person, "no work was matched to this row")
    for grade in {each.student.key: each for each in matched.grades.values()}.values():
        if grade.awaits_publishing:
            export.remark("Their report shows other points until you publish", grade)
        if grade.unreviewed and not grade.held:
            questions = ", ".join(map(".".join, grade.unreviewed))
            export.remark("Points so far: written answers are not marked yet", grade, questions)
    return export


def _cell(grade: Grade, lms: str, maximum: float, mark: str) -> str:
    if grade.fraction is None:
        return EXCUSED_IN_CANVAS if grade.status == "excused" and lms == "canvas" else ""
    # Moodle silently skips a grade that rounding has lifted over the maximum.
    return number_text(min(round(grade.fraction * maximum, 2), maximum), mark=mark)

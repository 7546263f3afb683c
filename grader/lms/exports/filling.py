"""Write the grades into their rows, and keep account of whatever the instructor should check."""

from __future__ import annotations

from dataclasses import dataclass, field

from grader.classroom.gradebook import Grade, Outline
from grader.classroom.grades_csv import grade_in_brief
from grader.classroom.handing_back import reported_attempt
from grader.classroom.hold_reasons import TITLES
from grader.classroom.people import Person
from grader.classroom.roster import column_titled
from grader.classroom.sheets import Sheet, number_text, parse_number, plain
from grader.lms.exports.row_matching import RowMatches

EXCUSED_IN_CANVAS = "EX"
_UNMARKED = "Points so far: written answers are not marked yet"


@dataclass
class Export:
    """`remarks` holds lines about students, under the title of what they have in common."""

    column: str = ""
    maximum: float = 0.0
    written: int = 0
    remarks: dict[str, list[str]] = field(default_factory=dict)
    unmarked: list[Grade] = field(default_factory=list)

    def remark(self, title: str, who: Grade | Person, detail: str = "") -> None:
        mention = who.student.mention if isinstance(who, Grade) else who.mention
        self.remarks.setdefault(title, []).append(f"{mention}: {detail}" if detail else mention)

    def lists(self, outline: Outline | None = None) -> list[tuple[str, list[str]]]:
        """The remarks, then the unmarked answers, whose list may name the whole class.

        With an `outline` they go by their exercises' titles, and not as `grader review` names them.
        """
        titles = outline.titles if outline else {}
        waiting = [
            f"{grade.student.mention}: {', '.join(dict.fromkeys(names))}"
            for grade in self.unmarked
            for names in [(titles.get(each[0], ".".join(each)) for each in grade.unreviewed)]
        ]
        return [*self.remarks.items(), *[(_UNMARKED, waiting)] * bool(waiting)]

    def account_for(self, matched: RowMatches) -> None:
        for grade in matched.unmatched:
            self.remark(
                "Not in the file: no row or id is surely theirs", grade, grade_in_brief(grade)
            )
        for grade in matched.by_name:
            self.remark("Matched by name alone", grade)

    def note_report(self, grade: Grade) -> None:
        """Say what to know before this student's report is handed back."""
        if not reported_attempt(grade):
            self.remark("No report", grade, why_nothing(grade))
        elif grade.held:
            self.remark("Held, so the report gives no grade", grade, _reasons(grade))
        self.note_unsettled(grade)

    def note_unsettled(self, grade: Grade) -> None:
        if grade.awaits_publishing:
            self.remark("Their report shows other points until you publish", grade)
        if grade.unreviewed and not grade.held:
            self.unmarked.append(grade)
        self.note_queued(grade)

    def note_queued(self, grade: Grade) -> None:
        if grade.summary and any(each.summary is None for each in grade.attempts):
            self.remark("Another attempt is still being graded", grade)


def why_nothing(grade: Grade) -> str:
    """Why a student has no report, or no attempt that counts."""
    if grade.attempt:
        return "still being graded"
    return "their work was set aside" if grade.attempts else "nothing was handed in"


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
                export.remark("Held, so left blank", grade, _reasons(grade) + kept)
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
        export.note_unsettled(grade)
    return export


def _reasons(grade: Grade) -> str:
    return ", ".join(TITLES[each] for each in grade.held)


def _cell(grade: Grade, lms: str, maximum: float, mark: str) -> str:
    if grade.fraction is None:
        return EXCUSED_IN_CANVAS if grade.status == "excused" and lms == "canvas" else ""
    # Moodle silently skips a grade that rounding has lifted over the maximum.
    return number_text(min(round(grade.fraction * maximum, 2), maximum), mark=mark)

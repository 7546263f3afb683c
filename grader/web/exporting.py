"""The Export page: the class's grades, reports and submissions, and a filled LMS template."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory, TemporaryFile
from typing import BinaryIO, cast

from flask import abort, request, send_file
from sqlalchemy.exc import DBAPIError
from werkzeug import Response

from grader.classroom.gradebook import ClassBook, Grade
from grader.classroom.hand_in_times import take_times
from grader.classroom.run import CLASS, Settings
from grader.errors import GraderError
from grader.lms import exports
from grader.lms.exports import Archive, Export
from grader.lms.time_sheets import times_in_worksheet
from grader.report.text import one_line
from grader.web import forms
from grader.web.access import staff_routes
from grader.web.host import host
from grader.web.pages import Problem, download, page

routes = staff_routes("exporting")

SHEETS = {
    "canvas": "Canvas",
    "moodle": "Moodle",
    "blackboard": "Blackboard",
    "brightspace": "Brightspace",
    "csv": "A sheet of my own",
}
ZIPS: dict[str, Callable[[ClassBook, Sequence[Grade]], Archive]] = {
    "reports": exports.reports_zip,
    "canvas-feedback": exports.canvas_zip,
    "moodle-feedback": exports.moodle_zip,
    "submissions": exports.submissions_zip,
    "all-attempts": partial(exports.submissions_zip, every=True),
}
# The command's refusals name its options. Here they are fields.
_FIELDS = {"with --column": "as the column", "with --points N": "as the maximum", "--to ": ""}


@dataclass(frozen=True)
class Filled:
    """It goes to the browser inside the page, so the server keeps nothing of the upload."""

    name: str
    address: str
    export: Export


@routes.route("/class/export", methods=["GET", "POST"])
def overview() -> Response:
    book, filled, error = _finished_book(), None, ""
    if request.method == "POST":
        try:
            filled = _fill(book)
        except GraderError as refusal:
            error = _reason(refusal)
    with book.database.reading():
        grades = exports.grades_to_export(book)
        sources = {grade.student.ids.get("source") for grade in grades}
        offered = ["reports", "submissions", "all-attempts"]
        offered += [f"{lms}-feedback" for lms in ("canvas", "moodle") if lms in sources]
        zips = {name: _planned(name, book, grades) for name in offered}
        sheet = exports.grade_sheet(book, grades, "csv")[1] if grades else None
    return page(
        "exporting.html",
        400 if error else 200,
        outline=book.settings.outline,
        error=error,
        filled=filled,
        sheet=sheet,
        zips=zips,
        students=len(grades),
        unmarked=exports.unmarked_answers(grades),
        lms_names=SHEETS.items(),
        likely_lms=next((lms for lms in SHEETS if lms in sources), ""),
    )


@routes.get("/class/export/grades.csv")
def grades_csv() -> Response:
    book = _finished_book()
    with book.database.reading():
        grades = exports.grades_to_export(book)
    if not grades:
        raise Problem(404, "This class has no student yet.")
    return download(exports.grade_sheet(book, grades, "csv")[0], _name(book, "grades.csv"))


@routes.get("/class/export/<name>.zip")
def archive(name: str) -> Response:
    book, plan = _finished_book(), ZIPS.get(name) or abort(404)
    # Through a file, so that a slow download holds neither memory nor the database.
    with ExitStack() as stack, book.database.reading():
        try:
            planned = plan(book, exports.grades_to_export(book))
        except GraderError as refusal:
            raise Problem(404, _reason(refusal)) from None
        spool = cast(BinaryIO, stack.enter_context(TemporaryFile()))
        planned.write(spool)
        size = spool.tell()
        spool.seek(0)
        response = send_file(spool, "application/zip", True, _name(book, f"{name}.zip"))
        stack.pop_all()  # The response closes it.
    response.content_length = size
    response.headers["Cache-Control"] = "no-store"
    return response


def _finished_book() -> ClassBook:
    book = host().book
    if (run := book.settings.recall("run", Settings)) and not run.finished:
        raise Problem(409, "Nothing can be exported until `grader batch` has finished.")
    return book


def _planned(name: str, book: ClassBook, grades: Sequence[Grade]) -> Export | str:
    """What the zip would hold, or why there can be none."""
    try:
        return ZIPS[name](book, grades).export
    except GraderError as refusal:
        text = _reason(refusal)
        return text.replace("with --template", f"to `grader export --to {name}` with --template")


def _fill(book: ClassBook) -> Filled:
    upload = request.files.get("template")
    if forms.text("lms") not in SHEETS:
        raise GraderError("Choose the LMS that the file is from.")
    if upload is None or not upload.filename:
        raise GraderError("Choose the file that your LMS exported.")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "template")
        upload.save(path)
        try:
            content, export = _filled_with_times(book, path)
        except GraderError as refusal:
            text = _reason(refusal)
            for option, words in _FIELDS.items():
                text = text.replace(option, words)
            name = one_line(PureWindowsPath(upload.filename).name)
            raise GraderError(text.replace(str(path), name)) from None
    address = f"data:application/octet-stream;base64,{b64encode(content).decode()}"
    return Filled(_name(book, f"{forms.text('lms')}.csv"), address, export)


def _filled_with_times(book: ClassBook, template: Path) -> tuple[bytes, Export]:
    """As the command does, a run takes drafts and times from Moodle's worksheet."""
    times = times_in_worksheet(template) if book.key == CLASS else []
    points = forms.decimal("maximum", "Maximum") if forms.text("maximum") else None
    if points is not None and points <= 0:
        raise GraderError("Maximum: write a number above 0.")
    with host().deciding() if times else book.database.reading():
        take_times(book, times, by=host().by, mode="new")
        grades = exports.grades_to_export(book)
        lms, column = forms.text("lms"), forms.text("column")
        filled = exports.grade_sheet(book, grades, lms, template, column, points)
        if (count := exports.unmarked_answers(grades)) and "points_so_far" not in request.form:
            raise GraderError(
                f"Nothing was filled in, because written answers are not marked yet ({count}). "
                "Mark them, leave them out in Settings, or choose to give the points so far."
            )
    return filled


def _reason(refusal: GraderError) -> str:
    """A database that is out of reach is no fault of the form's."""
    if isinstance(refusal.__cause__, DBAPIError):
        raise refusal
    return str(refusal)


def _name(book: ClassBook, ending: str) -> str:
    assignment = re.sub(r"[^\w-]+", "-", book.settings.outline.assignment)
    return f"{assignment or 'class'}-{ending}"

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from grader.cli import LATE_ERROR, runs
from grader.cli.wildcards import InputPath
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.classroom.gradebook import ClassBook, HoldReason
    from grader.classroom.gradebook.decisions import Release

NONE = "none"
REASONS = (
    *("id_mismatch", "id_missing", "id_shared", "other_edition", "no_answers"),
    *("missing_package", "newer_python", "draft", "late", "after_publishing", "override"),
)
student = click.argument("student")
when = click.argument("when")
reason = click.option("--reason", required=True, help="Why. Only staff see it.")


@click.group()
@runs.folder
@click.pass_context
def command(context: click.Context, folder: Path) -> None:
    """Set deadlines, extensions and overrides in RUN, and release held grades.

    These survive every regrade. STUDENT is an id, username, email or full name. WHEN reads
    "2026-03-04 23:59", in the deadline's time zone unless it names another.
    """
    context.obj = folder


@command.command()
@when
@click.option("--zone", help="The class's time zone, such as Europe/Paris.")
@click.option("--grace", type=int, metavar="MINUTES", help="How late is not yet late.")
@click.option("--per-day", type=float, metavar="PERCENT", help="What each day begun costs.")
@click.option("--cap", type=float, metavar="PERCENT", help="The most that lateness can cost.")
@runs.by
def deadline(
    when: str,
    zone: str | None,
    grace: int | None,
    per_day: float | None,
    cap: float | None,
    by: str,
) -> None:
    """Set the deadline and late penalty, or "none".

    An option that is left out keeps its last value.
    """
    from msgspec.structs import replace

    from grader.classroom import effects
    from grader.classroom.gradebook import decisions

    with _changing() as (book, cautions):
        old = book.settings.policy
        moment = None if when.lower() == NONE else _moment(when)
        zone = zone or getattr(moment and moment.tzinfo, "key", None)
        if moment and not zone and not old.deadline:
            raise GraderError("Say in which time zone the class is, such as --zone Europe/Paris.")
        given = {"zone": zone, "grace_minutes": grace, "percent_per_day": per_day}
        changes = {k: v for k, v in (given | {"cap_percent": cap}).items() if v is not None}
        decisions.set_policy(book, replace(old, deadline=moment, **changes), by=by)
        cautions.append(effects.idle_policy(old, book.settings.policy, book.grades()))
        click.echo(book.settings.policy.describe())


@command.command()
@click.argument("attempt", type=click.Choice(["latest", "best"]))
@runs.by
def count(attempt: Literal["latest", "best"], by: str) -> None:
    """Say which of a student's attempts counts."""
    from msgspec.structs import replace

    from grader.classroom.gradebook import decisions

    with _changing() as (book, _cautions):
        decisions.set_policy(book, replace(book.settings.policy, counts=attempt), by=by)
        click.echo(book.settings.policy.describe())


@command.command()
@student
@when
@reason
@runs.by
def extend(student: str, when: str, reason: str, by: str) -> None:
    """Give a student a later deadline, or "none"."""

    from grader.classroom import effects
    from grader.classroom.gradebook import decisions

    with _changing() as (book, cautions):
        key, moment = _key(book, student), None
        if when.lower() != NONE:
            _class_deadline(book)
            moment = _moment(when)
        decisions.require_later(moment, book.settings.policy)
        decisions.extend(book, key, moment, reason=reason, by=by)
        cautions.append(effects.idle_extension(book.grade(key), book.settings.policy))


@command.command("handed-in")
@student
@when
@reason
@runs.by
def handed_in(student: str, when: str, reason: str, by: str) -> None:
    """Say when the latest attempt came in."""
    from grader.classroom import effects
    from grader.classroom.gradebook import decisions

    with _changing() as (book, cautions):
        _class_deadline(book)
        key = _key(book, student)
        decisions.set_time(book, key, _moment(when), reason=reason, by=by)
        cautions.append(effects.idle_time(book.grade(key), book.settings.policy))


@command.command()
@click.argument("sheet", type=InputPath(exists=True, dir_okay=False, path_type=Path))
@runs.by
def times(sheet: Path, by: str) -> None:
    """Take everyone's times from a sheet.

    SHEET is Moodle's grading worksheet, or a CSV or xlsx with a student and a "Handed in" column.
    """
    from grader.classroom.hand_in_times import take_times
    from grader.cli.listing import echo_list
    from grader.lms.time_sheets import read_times

    rows = read_times(sheet)
    with _changing() as (book, _cautions):
        _class_deadline(book)
        strangers = take_times(book, rows, by=by, mode="all")
    echo_list("Rows that matched nobody's work", [person.mention for person in strangers])


@command.command()
@click.argument("students", metavar="[STUDENT]...", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help="Every held grade.")
@click.option("--only", type=click.Choice(REASONS), help="With --all: those held for this alone.")
@click.option("--as-declared", is_flag=True, help="Accept the id in the file, as for a typo.")
@click.option("--set-aside", is_flag=True, help="Ignore the held attempt; an earlier one counts.")
@click.option("--undo", is_flag=True, help="Hold these students' grades again.")
@click.option("--reason", default="", help="Why. Only staff see it.")
@runs.by
def release(
    students: tuple[str, ...],
    everyone: bool,
    only: HoldReason | None,
    as_declared: bool,
    set_aside: bool,
    undo: bool,
    reason: str,
    by: str,
) -> None:
    """Release held grades.

    With no option, the held attempt counts as it is: marked for whoever handed in, and with no
    penalty if its time is unknown.
    """
    from grader.classroom.gradebook import decisions

    if bool(students) == everyone or (only and not everyone):
        raise GraderError("Name the students, or give --all. --only goes with --all.")
    if as_declared + set_aside + undo > 1:
        raise GraderError("Give one of --as-declared, --set-aside and --undo.")
    how: Release = "as_declared" if as_declared else "set_aside" if set_aside else "as_it_is"
    with _changing() as (book, _cautions):
        named = {_key(book, text): text for text in students}
        if undo:
            for key in named or [each.key for each in book.students.all()]:
                decisions.take_back_releases(book, key, reason=reason, by=by)
        elif everyone:
            decisions.release_all(book, only, how, reason=reason, by=by)
        else:
            for key, text in named.items():
                if not decisions.release(book, key, how, reason=reason, by=by):
                    raise GraderError(f"The grade of {text} is not held, so nothing was released.")


@command.command()
@student
@click.argument("score")
@click.option("--exercise", metavar="ID", default="", help="Only this exercise's automatic score.")
@reason
@runs.by
def override(student: str, score: str, exercise: str, reason: str, by: str) -> None:
    """Set a score, or with "none" take that back.

    SCORE is in the points of grades.csv. No late penalty applies to a whole grade that you set.
    """
    from grader.classroom import effects
    from grader.classroom.gradebook import decisions
    from grader.classroom.sheets import parse_number

    value = parse_number(score)
    if value is None and score.lower() != NONE:
        raise GraderError(f"The score is a number of points or “{NONE}”, not {score!r}.")
    with _changing() as (book, cautions):
        key = _key(book, student)
        if value is not None:
            decisions.override(book, key, value, exercise=exercise, reason=reason, by=by)
        elif not decisions.remove_override(book, key, exercise=exercise, reason=reason, by=by):
            raise GraderError(f"This student has no override of {exercise or 'the whole grade'}.")
        cautions.append(effects.idle_override(book.grade(key), exercise))


@command.command()
@student
@reason
@runs.by
def excuse(student: str, reason: str, by: str) -> None:
    """Excuse a student. "override STUDENT none" undoes it."""
    from grader.classroom.gradebook import decisions

    with _changing() as (book, _cautions):
        decisions.override(book, _key(book, student), None, reason=reason, by=by)


@command.command()
@click.argument("student", required=False)
@click.pass_obj
def log(folder: Path, student: str | None) -> None:
    """Show the audit trail, or one student's."""
    from grader.classroom.run import shared_run
    from grader.report.text import one_line

    with shared_run(folder) as run:
        book = run.book
        names = {each.key: each.mention for each in book.students.all()}
        policy = book.settings.policy
        click.echo(policy.describe())
        for event in book.audit.events(_key(book, student) if student else None):
            parts = [policy.local_time(event.at), event.by, names.get(event.student, event.student)]
            parts += [f"{event.action} {event.detail}", event.reason]
            click.echo(" | ".join(one_line(part) for part in parts if part))


@command.command()
@click.pass_context
def refresh(context: click.Context) -> None:
    """Write the run's files again. No grade changes."""
    with runs.finished_run(context.obj) as run:
        runs.update_files(run)
    if LATE_ERROR not in context.meta:
        name = click.format_filename(context.obj)
        click.echo(f"The reports and grades in {name} are up to date.")


@contextmanager
def _changing() -> Iterator[tuple[ClassBook, list[str]]]:
    """One commit, since `grader mark` may be open. Afterwards, say whose grade has moved.

    The list takes the reasons why the change has no effect.
    """
    from grader.classroom import effects
    from grader.classroom.grades_csv import grade_in_brief
    from grader.cli.listing import echo_list

    with runs.finished_run(click.get_current_context().obj) as run:
        book = run.book
        cautions: list[str] = []
        with book.database.transaction():
            before, logged = effects.grades_in_brief(book), book.audit.count()
            yield book, cautions
            after, is_changed = list(book.grades()), book.audit.count() > logged
        runs.update_files(run)
        moves = [
            f"{grade.student.mention}: {old} -> {grade_in_brief(grade)}"
            for grade in after
            if (old := before[grade.student.key]) != grade_in_brief(grade)
        ]
        said = "Recorded." if moves else "Recorded. No grade moved."
        click.echo(" ".join(filter(None, [said if is_changed else effects.UNCHANGED, *cautions])))
        echo_list("Grades that moved", moves)
        is_due = click.get_current_context().command is deadline and book.settings.policy.deadline
        if is_due and (untimed := effects.count_untimed(after)):
            click.echo(
                f"\nStudents whose work has no time, so no penalty: {untimed}. "
                "If any were late, give their times with `handed-in` or `times`."
            )


def _key(book: ClassBook, text: str) -> str:
    from grader.classroom.lookup import find_student

    return find_student(book.students.all(), text).key


def _moment(text: str) -> datetime:
    from grader.lms.timestamps import parse_timestamp

    moment = parse_timestamp(text)
    if moment is None:
        raise GraderError(f'{text!r} is not a time. Write one like "2026-03-04 23:59".')
    return moment


def _class_deadline(book: ClassBook) -> datetime:
    if (due := book.settings.policy.deadline) is None:
        raise GraderError("Set the class's deadline first: grader adjust RUN deadline WHEN.")
    return due

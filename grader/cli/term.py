from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import runs
from grader.cli.wildcards import InputPath, fitting, is_pattern
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.classroom.term.assignments import Assignment
    from grader.classroom.term.members import Member
    from grader.classroom.term.sheet import TermSheet

MOST_LISTED = 30
_SHEET = InputPath(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument(
    "folders",
    metavar="RUN...",
    nargs=-1,
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The sheet to write: .csv or .xlsx.",
)
@click.option(
    "--weight",
    "weights",
    metavar="RUN=N",
    multiple=True,
    help="What a run counts for. Give one for every run, or none: then each counts for its "
    'points. Runs that share a weight, as in "hw*=40" or hw1,hw2=40, are a category.',
)
@click.option(
    "--drop-lowest",
    "drops",
    metavar="N",
    multiple=True,
    help='Leave out the N runs that cost each student most. "hw*=N" drops only among those.',
)
@click.option(
    "--slip-days",
    metavar="N",
    default="0",
    help="Days of lateness that each student is forgiven in the whole term. They are spent "
    "where they save the most, on runs that have a late penalty.",
)
@click.option(
    "--extra-slip-days",
    metavar="STUDENT=N",
    multiple=True,
    help="Give one student N more. Can be repeated.",
)
@click.option(
    "--bonus",
    type=_SHEET,
    metavar="SHEET",
    help="A CSV or xlsx file with the columns Student and Bonus. A bonus of 2 turns a total of "
    "85 into 87, and a total may pass 100.",
)
@click.option(
    "--extra-credit",
    metavar="RUN=N",
    multiple=True,
    help="Make one of the runs optional: full marks on it add N to the total.",
)
@click.option(
    "--roster",
    type=_SHEET,
    metavar="SHEET",
    help="Who is in the class. It links runs that know students by different ids.",
)
@click.option(
    "--same", metavar="ID=ID", multiple=True, help="Two ids are one student. Can be repeated."
)
@click.option(
    "--points-so-far",
    is_flag=True,
    help="Give totals anyway: undecided grades are left out, and unmarked answers earn nothing.",
)
@click.option(
    "--class",
    "classes",
    metavar="N",
    multiple=True,
    help="A class to count, where a RUN is the service's data folder. Can be repeated.",
)
@runs.database
def command(
    folders: tuple[Path, ...],
    out: Path,
    weights: tuple[str, ...],
    drops: tuple[str, ...],
    slip_days: str,
    extra_slip_days: tuple[str, ...],
    bonus: Path | None,
    extra_credit: tuple[str, ...],
    roster: Path | None,
    same: tuple[str, ...],
    points_so_far: bool,
    classes: tuple[str, ...],
    database: str | None,
) -> None:
    """Combine runs into a sheet with each student's total, out of 100. No run is changed.

    Excused work is left out. Missing work counts as zero, and is listed. A grade that is held,
    unreadable or not fully marked leaves the total empty, with a note on what to decide.

    \b
      grader term hw1 hw2 hw3 --drop-lowest 1 --slip-days 3 --out term.csv
      grader term hw1 hw2 hw3 exam --out term.xlsx \\
          --weight "hw*=40" --weight exam=60 --drop-lowest "hw*=1"
    """
    from fractions import Fraction

    from grader.classroom.atomic_files import write_output
    from grader.classroom.roster import read_roster
    from grader.classroom.term.bonus import read_bonus
    from grader.classroom.term.matching import match_students
    from grader.classroom.term.scheme import read_scheme, whole_number
    from grader.classroom.term.sheet import TermSheet
    from grader.classroom.term.totals import standing_of

    if out.suffix.lower() not in (".csv", ".xlsx"):
        raise GraderError("End --out in .csv or .xlsx.")
    runs.require_safe_to_write(out, bonus, roster)
    if "=" in slip_days:
        raise GraderError("--slip-days is for everyone. Use --extra-slip-days STUDENT=N for one.")
    days = whole_number("--slip-days", slip_days)
    assignments = _read_assignments([*_expanded(folders)], classes, database)
    scheme = read_scheme(assignments, weights, drops, extra_credit)
    members = match_students(assignments, read_roster(roster) if roster else (), same)
    if not members:
        raise GraderError("These runs have no student.")
    more_days = _extra_slip_days(extra_slip_days, members)
    points = read_bonus(bonus, members) if bonus else {}
    standings = [
        standing_of(
            member,
            assignments,
            scheme,
            days + more_days.get(member, 0),
            points.get(member, Fraction(0)),
            so_far=points_so_far,
        )
        for member in members
    ]
    sheet = TermSheet(assignments, scheme, standings)
    write_output(out, sheet.to_bytes(as_xlsx=out.suffix.lower() == ".xlsx"))
    _summarise(sheet, out, has_bonus_sheet=bool(bonus))


def _expanded(folders: Sequence[Path]) -> Iterator[Path]:
    """A pattern that no shell expanded stands for every run that fits, with hw9 before hw10."""
    from grader.classroom.run import GRADEBOOK

    for folder in folders:
        if not is_pattern(folder):
            yield folder
            continue
        found = [each.parent for each in fitting(folder / GRADEBOOK)]
        if not found:
            raise GraderError(f"{folder} fits no folder that `grader batch --out` wrote.")
        yield from sorted(found, key=_in_counting_order)


def _in_counting_order(path: Path) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), str(path))


def _read_assignments(
    folders: Sequence[Path], classes: Sequence[str], database: str | None
) -> list[Assignment]:
    from grader.classroom.run import is_service_data, read_run
    from grader.classroom.term.assignments import Assignment

    services = [each for each in folders if is_service_data(each)]
    if len(services) > 1:
        raise GraderError("Give the service's data folder once, and --class for each class.")
    if classes and not services:
        raise GraderError("--class is for the service's data folder, and these are all runs.")
    paths = [each.resolve() for each in folders]
    short_names = [each.name for each in paths]
    assignments: list[Assignment] = []
    for folder, path in zip(folders, paths):
        if paths.count(path) > 1:
            raise GraderError(f"{folder} is given twice.")
        if folder in services:
            assignments += _served_assignments(folder, classes, database)
            continue
        name = path.name if short_names.count(path.name) == 1 else str(folder)
        with read_run(folder) as run:
            assignments.append(Assignment.of(run.book, (name, str(folder), str(path))))
    return assignments


def _served_assignments(
    folder: Path, classes: Sequence[str], database: str | None
) -> Iterator[Assignment]:
    from grader.classroom.term.assignments import Assignment
    from grader.service.catalogue import choose_class

    with runs.reading_service(folder, database) as served:
        chosen = [choose_class(served, each) for each in classes] or [choose_class(served, None)]
        titles = [each.title for each in chosen]
        for each in chosen:
            number = str(each.book.id)
            if chosen.count(each) > 1:
                raise GraderError(f"Class {number} is given twice.")
            name = each.title if titles.count(each.title) == 1 else f"class {number}"
            yield Assignment.of(each.book, (name, number, each.title, each.assignment), each.title)


def _extra_slip_days(texts: Sequence[str], members: Sequence[Member]) -> dict[Member, int]:
    from grader.classroom.term.matching import find_member
    from grader.classroom.term.scheme import whole_number

    days: dict[Member, int] = {}
    for text in texts:
        if not (student := text.rpartition("=")[0].strip()):
            raise GraderError(f"--extra-slip-days {text}: say whose, as in s1234=2.")
        member = find_member(members, student)
        if member in days:
            raise GraderError(f"--extra-slip-days is given twice for {member.student.mention}.")
        days[member] = whole_number("--extra-slip-days", text)
    return days


def _summarise(sheet: TermSheet, out: Path, *, has_bonus_sheet: bool) -> None:
    from grader.classroom.term.summary import remarks
    from grader.cli.listing import echo_list

    standings = sheet.standings
    totals = sum(each.total is not None for each in standings)
    click.echo(f"Wrote {click.format_filename(out)}. Students: {len(standings)}. Totals: {totals}.")
    if has_bonus_sheet:
        click.echo(f"Students with a bonus: {sum(bool(each.bonus) for each in standings)}.")
    for title, lines in remarks(sheet):
        echo_list(title, lines, MOST_LISTED)
    if any(each.status == "undecided" for each in standings):
        click.echo(
            "\nThe note column has them all. To release or set a grade, see `grader adjust`;"
            "\nto mark answers, `grader mark`. For totals meanwhile, add --points-so-far."
        )

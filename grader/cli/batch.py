from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options, runs
from grader.cli.shell import to_paste
from grader.cli.wildcards import InputPath
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.classroom.dashboard import ClassOverview
    from grader.classroom.run import Run
    from grader.course import Assignment, Course
    from grader.result import Disclosure

SOURCES = (
    "canvas",
    "moodle",
    "blackboard",
    "brightspace",
    "gradescope",
    "nbgrader",
    "grader",
    "plain",
)
LISTED = 10


@click.command()
@click.argument("download", type=InputPath(exists=True, path_type=Path), required=False)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    metavar="RUN",
    help="The folder for the gradebook, grades.csv, index.html and the reports.",
)
@options.assignment
@options.exercises
@options.course
@click.option(
    "--roster",
    type=InputPath(exists=True, dir_okay=False, path_type=Path),
    help="The class list, as CSV or xlsx. The LMS's own gradebook export is best.",
)
@options.lang
@click.option(
    "--disclosure",
    type=click.Choice(options.DISCLOSURES),
    help="How much the students' reports show. Default: the assignment's.",
)
@click.option(
    "--from",
    "source",
    type=click.Choice(SOURCES, case_sensitive=False),
    help="The download's layout. Default: recognise it.",
)
@click.option("--folder", metavar="NAME", default="", help="Which of nbgrader's assignments.")
@click.option("--all", "everything", is_flag=True, help="Regrade even what has not changed.")
@options.jobs
@options.broker()
@options.allow_unconfined
def command(
    download: Path | None,
    out: Path,
    assignment: str | None,
    exercises: tuple[str, ...],
    course_dir: Path | None,
    roster: Path | None,
    lang: str | None,
    disclosure: Disclosure | None,
    source: str | None,
    folder: str,
    everything: bool,
    jobs: int,
    broker: str | None,
    allow_unconfined: bool,
) -> None:
    """Grade a class. DOWNLOAD is an LMS's zip, or a folder with a file or folder a student.

    Run it again to resume, to add late work, or to regrade what has changed. RUN remembers the
    submissions, course, assignment, roster, language and disclosure.
    """
    from grader.course import Course
    from grader.course.soundness import require_files
    from grader.workers import open_workers

    started = time.monotonic()
    _check_paths(download, out, roster)
    with ExitStack() as stack:
        run = None
        # The service's folder, which has keys, is refused before any worker starts.
        if (out / "gradebook.sqlite").exists() or (out / "keys").is_dir() or download is None:
            run = _open_run(stack, out, create=download is not None)
        course = Course(course_dir or (run and run.settings.course) or None)
        chosen = _choose(course, assignment, exercises, run)
        require_files(course, chosen.exercises)
        # They warm up while this process loads its libraries and reads the download.
        workers = open_workers(
            course, jobs, allow_unconfined=allow_unconfined, warm=chosen, broker=broker
        )
        stack.enter_context(closing(workers))

        from grader.classroom.batch import Task, grade_class
        from grader.classroom.roster import read_roster
        from grader.lms.downloads import open_download
        from grader.lms.time_sheets import times_in_worksheet

        people = read_roster(roster) if roster else None
        times = times_in_worksheet(roster) if roster else []
        found = None
        if download:
            opening = open_download(
                download, source, assignment=chosen.name, folder=folder, leave_out=out
            )
            found = stack.enter_context(opening)
        run = run or _open_run(stack, out, create=True)
        lang = lang or (run.outline.lang if run.outline else course.language)
        disclosure = disclosure or run.settings.disclosure
        task = Task(course, chosen, found, people, lang, disclosure, everything, times)
        try:
            graded = grade_class(run, task, workers, _progress_bar)
        except KeyboardInterrupt:
            raise GraderError("Stopped. The same command goes on from here.") from None
        overview = runs.update_files(run, after_batch=True)
        _summarise(overview, graded, time.monotonic() - started, out, bool(times) or not download)


def _check_paths(download: Path | None, out: Path, roster: Path | None) -> None:
    if roster and not download:
        raise GraderError("Give the download too, so that its students can be found in the roster.")
    if download and download.resolve().is_relative_to(out.resolve()) and download.is_dir():
        inside = download.resolve().relative_to(out.resolve()).parts[:1]
        if inside in ((), ("reports",), ("staff",)):
            raise GraderError(f"--out would write among the submissions in {download}.")


def _open_run(stack: ExitStack, out: Path, create: bool) -> Run:
    from grader.classroom.run import open_run

    return stack.enter_context(open_run(out, create=create))


def _choose(
    course: Course, assignment: str | None, exercises: tuple[str, ...], run: Run | None
) -> Assignment:
    earlier = run.outline if run else None
    if assignment or exercises or earlier is None:
        return course.select(assignment, exercises)
    ids = [] if earlier.assignment else [part.id for part in earlier.exercises]
    return course.select(earlier.assignment, ids)


@contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[], object]]:
    if not total or not sys.stderr.isatty():
        yield lambda: None
        return
    with click.progressbar(length=total, label="Grading", show_pos=True, file=sys.stderr) as bar:
        yield lambda: bar.update(1)


def _summarise(
    overview: ClassOverview, graded: int, seconds: float, out: Path, has_worksheet: bool
) -> None:
    from grader.classroom.concerns import HELD
    from grader.cli.listing import echo_list

    lines, notices = overview.lines, overview.notices
    statuses = ", ".join(f"{count} {status}" for status, count in overview.statuses.most_common())
    click.echo(f"Students: {len(lines)} ({statuses}). Layout: {notices.source}.")
    click.echo(f"Attempts graded now: {graded}, in {seconds:.1f} s.")
    if overview.fractions:
        so_far = ", so far" * any(not line.is_final for line in lines.values())
        click.echo(f"Median {overview.median:.0%}, mean {overview.mean:.0%}{so_far}.")
    moves = [f"{lines[m.student].mention}: {m.in_words('->')}" for m in overview.moves]
    echo_list("Grades that moved", moves)
    for concern, cases in overview.concerns.cases():
        told = [": ".join(filter(None, [lines[c.student].mention, c.detail])) for c in cases]
        echo_list(concern.title, told, LISTED if concern.urgent else 3)
        if concern is HELD:
            click.echo(f"  To decide: {to_paste('adjust', out, 'release', '--help')}")
    echo_list("Files that matched nobody", notices.strays)
    echo_list("Files too large to take", notices.left_out)
    if notices.source == "moodle" and not has_worksheet:
        click.echo(
            "\nMoodle's download holds drafts too. To hold them, give its worksheet as --roster."
        )
    click.echo(f"\n{click.format_filename(out / 'index.html')}")
    click.echo(click.format_filename(out / "grades.csv"))

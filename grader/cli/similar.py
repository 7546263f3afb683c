from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import runs
from grader.cli.wildcards import InputPath
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.similarity.comparison import Comparison
    from grader.similarity.records import Earlier

LISTED = 10
_FOLDER = click.Path(file_okay=False, path_type=Path)
earlier_runs = click.option(
    "--earlier",
    type=InputPath(file_okay=False, path_type=Path),
    multiple=True,
    metavar="RUN",
    help="Compare with another run too, such as last year's. It may be repeated.",
)


@click.command()
@runs.folder
@click.option("--out", type=_FOLDER, metavar="DIR", help="Default: RUN/similarity.")
@earlier_runs
@click.option("--no-references", is_flag=True, help="Leave out the reference solutions.")
@click.option(
    "--pages",
    type=click.IntRange(0, 5000),
    default=100,
    metavar="N",
    help="The most pairs that get a page. Default: 100.",
)
@click.option(
    "--course",
    "course_dir",
    type=_FOLDER,
    metavar="DIR",
    help="The course's folder, if it has moved, or if RUN is the service's.",
)
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=lambda: os.cpu_count() or 1,
    metavar="N",
    help="How many cores a large class may use. Default: all, up to 4.",
)
@runs.database
@runs.which_class
def command(
    folder: Path,
    out: Path | None,
    earlier: tuple[Path, ...],
    no_references: bool,
    pages: int,
    course_dir: Path | None,
    jobs: int,
    database: str | None,
    which: str | None,
) -> None:
    """Find work in RUN that is unusually alike, for a person to read.

    It writes index.html, a page for each likely pair, and pairs.csv. It runs no student's code,
    and changes no grade. RUN may also be the service's data folder.
    """
    from grader.similarity.code.cores import collect_seldom

    click.get_current_context().call_on_close(collect_seldom())
    from grader.classroom.run import Settings
    from grader.course import Course
    from grader.similarity.comparison import Comparison
    from grader.similarity.folder import DEFAULT, INDEX, require_usable, write_folder

    out = out or folder / DEFAULT
    with ExitStack() as stack:
        book = stack.enter_context(runs.reading_class(folder, database, which))
        require_usable(out)
        others = open_earlier(stack, folder, earlier)
        remembered = (book.settings.recall("run", Settings) or Settings()).course
        given = Course(course_dir) if course_dir else None
        comparison = Comparison(
            book,
            lambda: given or Course(remembered or None),
            others,
            with_references=not no_references,
            processes=jobs if jobs > 1 else 0,
        )
    write_folder(comparison, out, pages)
    _summarise(comparison)
    click.echo(f"\n{click.format_filename(out / INDEX)}")


def open_earlier(stack: ExitStack, folder: Path, paths: Sequence[Path]) -> list[Earlier]:
    """Each is named after its folder, or by its whole path where two folders have one name."""
    from grader.classroom.run import is_service_data, read_run
    from grader.similarity.records import Earlier

    places = {path.resolve(): path for path in paths}
    names = [place.name for place in (folder.resolve(), *places)]
    found = []
    for place, path in places.items():
        if place == folder.resolve():
            raise GraderError(f"{path} is the run that is being checked. Give --earlier another.")
        if is_service_data(path):
            raise GraderError(
                f"{path} is the service's data folder, and --earlier takes a run. The service's "
                "own Similarity page compares its classes with each other."
            )
        name = place.name if names.count(place.name) == 1 else path.as_posix()
        found.append(Earlier(click.format_filename(name), stack.enter_context(read_run(path)).book))
    return found


def _summarise(comparison: Comparison) -> None:
    from grader.report.text import one_line
    from grader.similarity.records import KINDS

    found, clusters = comparison.listing.pairs, comparison.clusters
    click.echo(f"Students whose work was compared: {comparison.students}.")
    if comparison.unread:
        click.echo(f"Files with no code that could be read: {len(comparison.unread)}.")
    for note in comparison.notes:
        click.echo(one_line(note))
    if not found and not clusters:
        click.echo("No pair stands out." if comparison.observations else "Nothing stands out.")
    if found:
        click.echo(f"\nPairs that stand out ({len(found)})")
        for each in found[:LISTED]:
            kinds = ", ".join(KINDS[kind].lower() for kind in each.points)
            names = one_line(f"{each.first.name} and {each.second.name}")
            click.echo(f"  {each.score:5.1f}  {names}: {kinds}")
        if len(found) > LISTED:
            click.echo(f"  and {len(found) - LISTED} more")
    if clusters:
        click.echo(f"\nClusters of alike work ({len(clusters)})")
        for group in clusters[:LISTED]:
            names = one_line(", ".join(work.name for work in group[:3]))
            click.echo(f"  {names}" + (f" and {len(group) - 3} more" if group[3:] else ""))
    if found or clusters:
        click.echo("This is evidence for a person to read. No grade has changed.")
    if comparison.observations:
        click.echo(f"Other things worth knowing, on the page: {len(comparison.observations)}.")

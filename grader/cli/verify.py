from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

import click

from grader.cli import options
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.authoring.verification import Verification
    from grader.course import Course


@click.command()
@options.course
@options.assignment
@options.exercises
@options.jobs
@click.option(
    "--ids",
    type=click.IntRange(min=1),
    default=3,
    show_default=True,
    help="For how many student ids to try each solution.",
)
@click.option("--student", metavar="ID", help="Try this id alone.")
@click.option(
    "--mutants",
    type=click.IntRange(min=0),
    default=30,
    show_default=True,
    help="How many slips to put into each reference, to see which ones no check catches.",
)
@click.option("--quiet", is_flag=True, help="Leave out the matrices and the slips.")
def command(
    course_dir: Path | None,
    assignment: str | None,
    exercises: tuple[str, ...],
    jobs: int,
    ids: int,
    student: str | None,
    mutants: int,
    quiet: bool,
) -> None:
    """Prove that right answers get full marks, and wrong ones lose points and are named.

    In a matrix, x marks a check that the wrong solution fails. Under it are the slips in the
    reference that no check catches. They do not fail the run, since some change nothing.
    """
    from grader.authoring.matrix import matrix
    from grader.authoring.verification import NAMED_SHARE
    from grader.course import Course

    course = Course(course_dir)
    if assignment or exercises:
        chosen = [exercise.id for exercise in course.select(assignment, exercises).exercises]
        problems = []
    else:
        chosen, problems = course.own_exercise_ids, list(_course_problems(course))
    students = [student] if student else [f"sample-{n:03}" for n in range(1, ids + 1)]
    verifications = []
    for verification in _verify_all(course, chosen, students, mutants, jobs):
        verifications.append(verification)
        problems += [f"{verification.exercise}: {problem}" for problem in verification.problems]
        if not quiet:
            click.echo(matrix(verification) + "\n")
    rows = [row for verification in verifications for row in verification.rows]
    unnamed = [
        f"{v.exercise}/{row.solution}" for v in verifications for row in v.rows if not row.named
    ]
    named = len(rows) - len(unnamed)
    if named < NAMED_SHARE * len(rows):
        problems.append(
            f"Under {NAMED_SHARE:.0%} of the wrong solutions get their own mistake named first. "
            f"These do not: {', '.join(unnamed)}."
        )
    click.echo(
        f"Exercises: {len(verifications)}. Ids: {len(students)}. "
        f"Right solutions: {sum(verification.right for verification in verifications)}. "
        f"Wrong solutions: {len(rows)}, of which {named} get their own mistake named first."
    )
    if sizes := [size for row in rows for size in row.example_sizes]:
        click.echo(f"Median size of a counterexample: {median(sizes):g}.")
    if tried := sum(each.mutation.tried for each in verifications):
        caught = sum(each.mutation.caught for each in verifications)
        click.echo(f"Slips put into the references: {tried}, of which the checks catch {caught}.")
    for each in verifications:
        for note in each.notes:
            click.echo(f"Note: {each.exercise}: {note}")
    for problem in problems:
        click.echo(f"Problem: {problem}")
    if problems:
        raise SystemExit(1)
    click.echo("Verified.")


def _course_problems(course: Course) -> Iterator[str]:
    from grader.authoring.completeness import clashes
    from grader.course.files import missing

    if not course.exercise_ids:
        yield "The course has no exercise. `grader new ID` starts one."
    yield from (str(missing(each / "spec.json")) for each in course.folders_without_spec())
    for name in course.own_assignment_names:
        try:
            yield from (f"{name}: {clash}" for clash in clashes(course.assignment(name).exercises))
        except GraderError as error:
            yield str(error)


def _verify_all(
    course: Course, exercise_ids: Sequence[str], students: Sequence[str], mutants: int, jobs: int
) -> Iterator[Verification]:
    from grader.authoring.verification import verify
    from grader.workers.multiprocess import can_start_here, process_pool, until_interrupted
    from grader.workers.pool import prepare_sandbox

    task = partial(verify, course, ids=students, mutants=mutants)
    processes = min(jobs, len(exercise_ids))
    if processes <= 1 or not can_start_here():
        yield from map(task, exercise_ids)
        return
    prepare_sandbox()
    with process_pool(processes) as pool:
        yield from pool.map(partial(until_interrupted, task), exercise_ids)

from __future__ import annotations

from pathlib import Path

import click

from grader.cli import runs


@click.command()
@runs.folder
@click.option("--undo", is_flag=True, help="Take the answers out of the reports again.")
@runs.by
def command(folder: Path, undo: bool, by: str) -> None:
    """Let the reports of RUN show right answers, rubrics and each question's marks.

    Publish once nobody can hand in again. Work that a student hands in after reading their
    published report is held.
    """
    from grader.classroom.gradebook import decisions
    from grader.classroom.gradebook.withholding import disclosure_for
    from grader.cli.listing import echo_list
    from grader.report.disclosure import shows_answers

    with runs.finished_run(folder) as run:
        decisions.publish(run.book, not undo, by=by)
        runs.update_files(run)
        click.echo(run.book.settings.describe_publication())
        rules = run.book.settings.rules
        waiting = [
            grade.student.mention
            for grade in ([] if undo else run.book.grades())
            if grade.attempt
            and not shows_answers(disclosure_for(grade.attempt, rules, grade.extension))
        ]
    click.echo(f"Hand back the reports in {click.format_filename(folder / 'reports')}.")
    echo_list("No answers yet: publish again when their extension or their hold has ended", waiting)

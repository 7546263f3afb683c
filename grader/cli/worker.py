from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from grader.cli import options


@click.command()
@options.broker(required=True, help="The Redis that `batch` or `serve` sends its work to.")
@options.course
@options.jobs
@options.allow_unconfined
def command(broker: str, course_dir: Path | None, jobs: int, allow_unconfined: bool) -> None:
    """Grade for `batch --broker` and `serve --broker`, on any machine that reaches the broker.

    The worker takes only work for its own version of the grader and the course. The secret
    comes with each job. SIGTERM or Ctrl-C stops it once the jobs in hand are finished.
    """
    from grader.workers.remote import require_extra

    require_extra()
    from grader.course import Course
    from grader.course.soundness import require_files
    from grader.grading import require_isolation
    from grader.sandbox import can_confine
    from grader.workers.remote.worker import work

    course = Course(course_dir)
    for name in course.assignment_names:
        require_files(course, course.assignment(name).exercises)
    require_isolation(can_confine(), allow_unconfined)
    work(course, broker, jobs, partial(click.echo, err=True), allow_unconfined=allow_unconfined)

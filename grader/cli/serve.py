from __future__ import annotations

import signal
from contextlib import ExitStack, closing
from pathlib import Path

import click

from grader.cli import options, service_options


@click.command()
@options.course
@service_options.data
@service_options.database
@click.option(
    "--url",
    envvar="GRADER_URL",
    show_envvar=True,
    metavar="URL",
    help="The HTTPS address at which browsers reach the service. Default: where it listens.",
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)
@click.option(
    "--upload-mb",
    type=click.IntRange(1, 500),
    default=10,
    show_default=True,
    help="The largest file that is accepted.",
)
@click.option(
    "--queue-limit",
    type=click.IntRange(min=1),
    default=5000,
    show_default=True,
    help="With this many uploads waiting, further ones are asked to come back.",
)
@options.jobs
@options.broker()
@options.allow_unconfined
def command(
    course_dir: Path | None,
    data: Path,
    database: str | None,
    url: str | None,
    host: str,
    port: int,
    upload_mb: int,
    queue_limit: int,
    jobs: int,
    broker: str | None,
    allow_unconfined: bool,
) -> None:
    """Run the LTI 1.3 service and the JSON API.

    Keys, secrets and tables are created on the first start. Logs go to standard error, one JSON
    object a line. Register an LMS with `grader admin`, even while this runs.
    """
    service_options.require_extra()
    from grader.course import Course
    from grader.course.soundness import require_files
    from grader.grading import require_isolation
    from grader.sandbox import can_confine
    from grader.service import server
    from grader.service.context import Service, Settings
    from grader.service.logs import log_to_stderr
    from grader.service.store import Store
    from grader.web.listening import listen
    from grader.workers import open_workers

    course = Course(course_dir)
    for name in course.assignment_names:
        require_files(course, course.assignment(name).exercises)
    if not broker:
        require_isolation(can_confine(), allow_unconfined)
    log_to_stderr()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        url = server.public_url(url, listener)
        stack.enter_context(server.alone_in(data))
        store = stack.enter_context(closing(Store(data, database)))
        service = Service(course, Settings(data, url, upload_mb, queue_limit), store)
        workers = open_workers(
            course, jobs, allow_unconfined=allow_unconfined, broker=broker, patient=True
        )
        stack.enter_context(closing(workers))
        click.echo(f"Serving {url}, with its data in {click.format_filename(data)}.")
        server.serve(service, workers, listener)

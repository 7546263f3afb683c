from __future__ import annotations

import logging
import signal
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from grader.cli import runs, similar
from grader.errors import GraderError

UNFINISHED = (
    "The grading is still going, or was interrupted. Your changes are saved, and reach the reports "
    "once `grader batch` has finished."
)


@click.command()
@runs.folder
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    help="The port to listen on, at 127.0.0.1. Default: any free one.",
)
@similar.earlier_runs
@runs.by
def command(folder: Path, port: int, earlier: tuple[Path, ...], by: str) -> None:
    """Serve the pages on which to read, mark and adjust the work in RUN.

    Open the address that it prints in a browser. Nobody without that address can use the pages.
    Every change is saved at once, and other commands can use the run meanwhile.
    """
    from grader.classroom.outputs import OutOfDate
    from grader.classroom.run import shared_run
    from grader.web.listening import listen, web_server
    from grader.web.local.refreshing import Refresher
    from grader.web.local.site import LARGEST_FORM_BYTES, Site

    # It warns whenever a request waits for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    name = click.format_filename(folder)
    with ExitStack() as stack:
        run = stack.enter_context(shared_run(folder))
        if run.outline is None:
            run.require_finished()
        others = similar.open_earlier(stack, folder, earlier)
        listener = stack.enter_context(listen("127.0.0.1", port))
        refresher = Refresher(run)
        # An earlier `grader mark` may have been killed before it wrote them.
        refresher.note_change()
        site = Site(run, by, refresher.note_change, others)
        server = web_server(site.app(), listener, LARGEST_FORM_BYTES)
        _when_told_to_end(_stop)
        click.echo(f"Open http://127.0.0.1:{listener.getsockname()[1]}/?key={site.key}")
        click.echo("Whoever has this address can change grades. Press Ctrl-C when you have done.")
        if not run.settings.finished:
            click.echo(UNFINISHED)
        server.run()
        _when_told_to_end(signal.SIG_IGN)
        listener.close()
        try:
            with suppress(OSError):  # The terminal may have gone.
                click.echo("Writing the last changes into the reports...")
            refresher.close()
        except OutOfDate as error:
            raise GraderError(runs.how_to_update(error, folder)) from None
        except KeyboardInterrupt:
            raise GraderError(
                f"Every change is saved, but the reports and grades.csv in {name} may lack some. "
                "Run `grader mark` again before you hand them back."
            ) from None
        is_finished = run.settings.finished
    click.echo(f"The reports and grades in {name} are up to date." if is_finished else UNFINISHED)


def _stop(_number: int, _frame: object) -> None:
    # A terminal that closes may hang up twice.
    _when_told_to_end(signal.SIG_IGN)
    raise KeyboardInterrupt


def _when_told_to_end(handler: Callable[[int, object], None] | int) -> None:
    """Not every system has each of these signals, and one that `nohup` ignores stays so."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)

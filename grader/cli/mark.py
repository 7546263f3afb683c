from __future__ import annotations

import logging
import signal
from contextlib import ExitStack, closing
from pathlib import Path

import click

from grader.cli import runs, similar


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
    from grader.classroom.run import shared_run
    from grader.web.listening import listen, web_server
    from grader.web.local.refreshing import Refresher
    from grader.web.local.site import LARGEST_FORM_BYTES, Site

    # It warns whenever a request waits for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        run = stack.enter_context(shared_run(folder))
        run.require_finished()
        listener = stack.enter_context(listen("127.0.0.1", port))
        refresher = stack.enter_context(closing(Refresher(run)))
        # An earlier `grader mark` may have been killed before it wrote them.
        refresher.note_change()
        site = Site(run, by, refresher.note_change, similar.open_earlier(stack, folder, earlier))
        server = web_server(site.app(), listener, LARGEST_FORM_BYTES)
        click.echo(f"Open http://127.0.0.1:{listener.getsockname()[1]}/?key={site.key}")
        click.echo("Whoever has this address can change grades. Press Ctrl-C when you have done.")
        server.run()
    click.echo(f"The reports and grades in {click.format_filename(folder)} are up to date.")

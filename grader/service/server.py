"""The whole service in one process: the web server, the workers and the background threads."""

from __future__ import annotations

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import filelock

from grader.errors import GraderError
from grader.service.background import Background
from grader.service.context import Service
from grader.service.dispatch import Dispatcher
from grader.service.logs import log
from grader.service.lti.claims import is_safe_url, origin_of
from grader.service.store import data_folder
from grader.service.web import create_app
from grader.service.web.uploads import MEGABYTE
from grader.web.listening import web_server
from grader.workers import Workers

# Up to this far over the limit, a file is refused by our own page, which says what to do.
OVERSIZE_MB = 50


def public_url(given: str | None, listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    url = given or f"http://{f'[{host}]' if ':' in host else host}:{port}"
    parts = urlsplit(url) if is_safe_url(url) else None
    if parts is None or parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise GraderError(
            f"Browsers cannot use the service at {url}. Give its address with no path, "
            "as in --url https://grader.example.edu. Plain HTTP is for loopback only."
        )
    return origin_of(url)


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """A server takes back its folder's leases as it starts, so no other may be using them."""
    with ExitStack() as stack:
        try:
            stack.enter_context(filelock.FileLock(data_folder(folder) / "serve.lock", timeout=0))
        except filelock.Timeout:
            raise GraderError(f"Another `grader serve` is using {folder}.") from None
        yield


def serve(service: Service, workers: Workers, listener: socket.socket) -> None:
    """Returns after KeyboardInterrupt. What is unfinished then waits for the next start."""
    course, settings = service.course, service.settings
    largest = (settings.upload_mb + OVERSIZE_MB) * MEGABYTE
    server = web_server(create_app(service), listener, largest)
    background = Background(service, Dispatcher(service, workers))
    try:
        host, port = listener.getsockname()[:2]
        log("started", url=settings.url, host=host, port=port, course=course.root)
        server.run()
    finally:
        background.stop()
        log("stopped")

"""Serve an application with waitress, on a socket that is already open."""

from __future__ import annotations

import socket

from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from grader.errors import GraderError

THREADS = 8
CONNECTIONS = 500


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise GraderError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def web_server(
    app: Flask, listener: socket.socket, largest_body: int
) -> BaseWSGIServer | MultiSocketServer:
    """Its `run` returns after KeyboardInterrupt."""
    return create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=largest_body,
        ident="grader",
    )

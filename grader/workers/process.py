"""One process of the local pool: jobs on standard input, replies on standard output."""

from __future__ import annotations

import os
import signal
import sys
import traceback
from contextlib import closing, suppress
from typing import IO

import msgspec

from grader.errors import GraderError
from grader.workers.records import Job
from grader.workers.wire import Reply, Setup, receive, send

PR_SET_PDEATHSIG = 1


def main() -> None:
    signal.signal(signal.SIGTERM, _leave)
    _end_with_parent()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A stray print or read by a course's checks must not touch the channel.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        _serve(requests, replies)


def _serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    from grader.course import Course
    from grader.workers.runner import Runner

    setup = msgspec.msgpack.decode(receive(requests), type=Setup)
    runner = Runner(Course(setup.course), allow_unconfined=setup.allow_unconfined)
    with closing(runner):
        if setup.assignment or setup.exercises:
            # The first job meets the same error, and has a reply to carry it.
            with suppress(Exception):
                runner.warm(setup.assignment, setup.exercises)
        while True:
            job = msgspec.msgpack.decode(receive(requests), type=Job)
            try:
                reply = Reply(runner.run(job))
            except GraderError as error:
                reply = Reply(refusal=str(error))
            except Exception:
                reply = Reply(crash=traceback.format_exc(limit=-3))
            send(replies, reply)


def _end_with_parent() -> None:
    """Elsewhere, or if the parent is gone already, the next read finds the channel closed."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


def _leave(signal_number: int, frame: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # pytest reports SystemExit as a failed check, but lets this one through.
    raise KeyboardInterrupt

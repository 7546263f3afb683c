"""One process of the local pool: jobs on standard input, replies on standard output."""

from __future__ import annotations

import _thread
import atexit
import gc
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from queue import SimpleQueue
from typing import IO

import msgspec

from grader.errors import GraderError
from grader.workers.records import Job
from grader.workers.wire import Reply, Setup, receive, send

PR_SET_PDEATHSIG = 1


def main() -> None:
    signal.signal(signal.SIGTERM, _leave)
    sys.unraisablehook = _leave_again
    atexit.register(gc.freeze)  # It ends sooner, and the parent is waiting.
    _end_with_parent()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A stray print or read by a course's checks must not touch the channel.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    messages: SimpleQueue[bytes] = SimpleQueue()
    with suppress(BrokenPipeError, msgspec.DecodeError, KeyboardInterrupt):
        threading.Thread(target=_listen, args=(requests, messages), daemon=True).start()
        _serve(messages.get, replies)


def _listen(requests: IO[bytes], messages: SimpleQueue[bytes]) -> None:
    """When the parent closes the channel or dies, even a job in hand is given up."""
    with suppress(EOFError, OSError):
        while True:
            messages.put(receive(requests))
    _thread.interrupt_main(signal.SIGTERM)
    messages.put(b"")  # It wakes the main thread, and does not decode.


def _serve(next_message: Callable[[], bytes], replies: IO[bytes]) -> None:
    from grader.course import Course
    from grader.workers.runner import Runner

    setup = msgspec.msgpack.decode(next_message(), type=Setup)
    runner = Runner(Course(setup.course), allow_unconfined=setup.allow_unconfined)
    with closing(runner):
        if setup.assignment or setup.exercises:
            # The first job meets the same error, and has a reply to carry it.
            with suppress(Exception):
                runner.warm(setup.assignment, setup.exercises)
        while True:
            job = msgspec.msgpack.decode(next_message(), type=Job)
            try:
                reply = Reply(runner.run(job))
            except GraderError as error:
                reply = Reply(refusal=str(error))
            except Exception:
                reply = Reply(crash=traceback.format_exc(limit=-3))
            send(replies, reply)


def _end_with_parent() -> None:
    """A signal also ends a wait, which `_listen` cannot do."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


def _leave(signal_number: int, frame: object) -> None:
    signal.signal(signal.SIGTERM, lambda _number, _frame: None)
    # pytest reports SystemExit as a failed check, but lets this one through.
    raise KeyboardInterrupt


def _leave_again(dropped: sys.UnraisableHookArgs) -> None:
    """Python drops what `_leave` raises if that happens inside a finalizer."""
    if dropped.exc_type is KeyboardInterrupt:
        signal.signal(signal.SIGTERM, _leave)
        threading.Timer(0.05, _thread.interrupt_main, [signal.SIGTERM]).start()
    else:
        sys.__unraisablehook__(dropped)

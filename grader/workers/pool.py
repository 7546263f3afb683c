"""Warm worker processes on this machine, each tended by one thread."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import msgspec

from grader.course import Assignment, Course
from grader.errors import GraderError
from grader.processes import python_running
from grader.sandbox import SandboxError, prepare
from grader.workers.records import Job, Outcome
from grader.workers.retries import WorkerLost
from grader.workers.wire import Reply, Setup, receive, send

SECONDS_TO_STOP = 5
# The sandbox bounds a student's code. This bounds a bug of ours, such as a check that loops.
SECONDS_FOR_A_JOB = 1800.0
# Ctrl-C is for the parent, which then stops its workers in good order.
if sys.platform == "win32":
    _APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _APART: dict[str, Any] = {"start_new_session": True}


def prepare_sandbox() -> None:
    """Before several processes start, so that one builds it, in sight, and none waits for that."""
    try:
        prepare()
    except SandboxError as error:
        raise GraderError(str(error)) from error


class LocalPool:
    """Grades on this machine. `warm` is an assignment to load before the first job comes."""

    def __init__(
        self,
        course: Course,
        size: int,
        *,
        allow_unconfined: bool = False,
        warm: Assignment | None = None,
    ) -> None:
        prepare_sandbox()
        self.capacity = 4 * size
        self._setup = Setup(str(course.root), allow_unconfined)
        if warm:
            self._setup.assignment = warm.name
            self._setup.exercises = tuple(exercise.id for exercise in warm.exercises)
        self._queue: SimpleQueue[tuple[Job, Future[Outcome]] | None] = SimpleQueue()
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._processes = [_Process(self._setup) for _ in range(size)]
        self._threads = [
            threading.Thread(target=self._run_jobs, args=[process], daemon=True)
            for process in self._processes
        ]
        for thread in self._threads:
            thread.start()
        threading.Thread(target=self._end_overdue_jobs, daemon=True).start()

    @property
    def pids(self) -> list[int]:
        return [each.child.pid for each in self._processes if each.child]

    def submit(self, job: Job) -> Future[Outcome]:
        future: Future[Outcome] = Future()
        with self._lock:
            if self._closed.is_set():
                future.cancel()
            else:
                self._queue.put((job, future))
        return future

    def close(self) -> None:
        with self._lock:
            self._closed.set()
        for process in self._processes:
            self._queue.put(None)
            process.ask_to_stop()
        for process in self._processes:
            process.stop()
        for thread in self._threads:
            thread.join()

    def _run_jobs(self, process: _Process) -> None:
        # Linux ties a child's life to the thread that started it, so each thread starts its own.
        with suppress(OSError), self._lock:
            if not self._closed.is_set():
                process.start()
        while entry := self._queue.get():
            job, future = entry
            try:
                outcome = None if future.cancelled() else self._grade(process, job)
            except Exception as error:
                if future.set_running_or_notify_cancel():
                    future.set_exception(error)
                continue
            if outcome is None:
                future.cancel()
            if future.set_running_or_notify_cancel() and outcome:
                future.set_result(outcome)
        process.discard()

    def _grade(self, process: _Process, job: Job) -> Outcome | None:
        """Try the job once. Returns None if the pool is closed meanwhile."""
        with self._lock:
            if self._closed.is_set():
                return None
            # A process that died while it was idle must not cost this job a try.
            if process.child is None or process.child.poll() is not None:
                process.discard()
                process.start()
        reply = process.ask(job)
        if reply.refusal:
            raise GraderError(reply.refusal)
        if reply.outcome:
            return reply.outcome
        process.discard()
        if self._closed.is_set():
            return None
        raise WorkerLost(reply.crash)

    def _end_overdue_jobs(self) -> None:
        while not self._closed.wait(SECONDS_FOR_A_JOB / 10):
            for process in self._processes:
                since = process.busy_since
                if since and time.monotonic() - since > SECONDS_FOR_A_JOB:
                    process.stop()


class _Process:
    def __init__(self, setup: Setup) -> None:
        self.child: subprocess.Popen[bytes] | None = None
        self.busy_since: float | None = None
        self._setup = setup

    def start(self) -> None:
        self.child = subprocess.Popen(
            python_running("from grader.workers.process import main\nmain()"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONHASHSEED": "0"},
            **_APART,
        )
        assert self.child.stdin
        with suppress(OSError):
            send(self.child.stdin, self._setup)

    def ask(self, job: Job) -> Reply:
        child = self.child
        assert child and child.stdin and child.stdout
        self.busy_since = time.monotonic()
        try:
            send(child.stdin, job)
            return msgspec.msgpack.decode(receive(child.stdout), type=Reply)
        except (EOFError, OSError, ValueError, msgspec.DecodeError):
            self.stop()
            return Reply(crash=f"The grading process ended with code {child.returncode}.")
        finally:
            self.busy_since = None

    def ask_to_stop(self) -> None:
        if (child := self.child) and child.stdin:
            if sys.platform == "win32":  # `terminate` would leave its temporary folders behind.
                with suppress(OSError):
                    child.stdin.close()
            else:
                child.terminate()

    def stop(self) -> None:
        if child := self.child:
            self.ask_to_stop()
            try:
                child.wait(SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()

    def discard(self) -> None:
        self.stop()
        if child := self.child:
            self.child = None
            for stream in filter(None, (child.stdin, child.stdout)):
                with suppress(OSError):
                    stream.close()

"""Warm worker processes on this machine, each tended by one thread."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

import msgspec

import grader
from grader.course import Assignment, Course
from grader.errors import GraderError
from grader.workers.records import Job, Outcome
from grader.workers.retries import WorkerLost
from grader.workers.wire import Reply, Setup, receive, send

SECONDS_TO_STOP = 5
# The sandbox bounds a student's code. This bounds a bug of ours, such as a check that loops.
SECONDS_FOR_A_JOB = 1800.0
# The current folder leaves the path first: a submission lying there must not pose as a module.
LAUNCH = """import sys
sys.path[:] = [*filter(None, sys.path), sys.argv[1]]
from grader.workers.process import main
main()"""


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
            [sys.executable, "-c", LAUNCH, str(Path(grader.__file__).parents[1])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONHASHSEED": "0"},
            # Ctrl-C is for the parent, which then stops its workers in good order.
            start_new_session=True,
        )
        assert self.child.stdin
        with suppress(BrokenPipeError):
            send(self.child.stdin, self._setup)

    def ask(self, job: Job) -> Reply:
        child = self.child
        assert child and child.stdin and child.stdout
        self.busy_since = time.monotonic()
        try:
            send(child.stdin, job)
            return msgspec.msgpack.decode(receive(child.stdout), type=Reply)
        except (EOFError, OSError, msgspec.DecodeError):
            self.stop()
            return Reply(crash=f"The grading process ended with code {child.returncode}.")
        finally:
            self.busy_since = None

    def stop(self) -> None:
        if child := self.child:
            child.terminate()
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

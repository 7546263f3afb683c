"""The side of `grader worker`: a Celery worker whose threads feed a warm local pool."""

from __future__ import annotations

import logging
import secrets
import socket
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import closing, suppress

from celery.exceptions import SecurityWarning
from celery.signals import setup_logging

from grader import __version__
from grader.course import Course
from grader.errors import GraderError
from grader.workers.pool import LocalPool
from grader.workers.records import Job
from grader.workers.remote.broker import OUTAGES, TASK, Broker, Heartbeat, Note, task_queue
from grader.workers.remote.edition import Edition
from grader.workers.retries import WorkerLost
from grader.workers.wire import Reply

SECONDS_BETWEEN_BEATS = 0.5
SECONDS_TO_DELIVER = 30.0
# Refusing is quicker than grading, so without a rest a broken worker would take most jobs.
SECONDS_AFTER_A_REFUSAL = 5.0
SETTINGS = {
    # Together these keep a busy worker from holding jobs that another could begin.
    "task_acks_late": True,
    "worker_prefetch_multiplier": 1,
    "worker_enable_prefetch_count_reduction": False,
    "worker_cancel_long_running_tasks_on_connection_loss": False,
    "worker_enable_remote_control": False,
    "broker_connection_retry_on_startup": True,
    "broker_connection_max_retries": None,
}


def work(
    course: Course, url: str, slots: int, say: Callable[[str], None], *, allow_unconfined: bool
) -> None:
    """Returns after SIGTERM or Ctrl-C, once the jobs in hand are finished."""
    edition = Edition.of(course)
    with (
        closing(Broker(url)) as broker,
        closing(LocalPool(course, slots, allow_unconfined=allow_unconfined)) as pool,
    ):
        _Worker(broker, pool, edition, slots, say).run()


class _Worker:
    def __init__(
        self,
        broker: Broker,
        pool: LocalPool,
        edition: Edition,
        slots: int,
        say: Callable[[str], None],
    ) -> None:
        self._broker = broker
        self._pool = pool
        self._edition = edition
        self._slots = slots
        self._say = say
        # New at each start: a restarted worker must not pass for the one that died.
        self._name = f"{socket.gethostname()}-{secrets.token_hex(3)}"
        self._tickets: list[str] = []
        self._stopped = threading.Event()

    def run(self) -> None:
        _quieten_celery()
        app = self._broker.celery
        app.conf.update(SETTINGS, task_queues=[task_queue(self._edition.id)])

        def grade() -> None:
            with suppress(CancelledError, *OUTAGES):
                if taken := self._broker.take(self._edition.id, self._name):
                    self._grade(*taken)

        app.task(grade, name=TASK, shared=False)
        consumer = app.Worker(
            hostname=self._name,
            pool_cls="threads",
            concurrency=self._slots,
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        heart = threading.Thread(target=self._beat, daemon=True)
        heart.start()
        try:
            consumer.start()
        finally:
            self._stopped.set()
            heart.join(SECONDS_BETWEEN_BEATS)
            with suppress(*OUTAGES):
                self._broker.leave([self._name])
        if consumer.exitcode:
            raise GraderError(f"The worker {self._name} was stopped.")

    def _beat(self) -> None:
        ready = (
            f"Worker {self._name} is on {self._broker.name} with edition {self._edition.id}, "
            f"grading {self._slots} at a time."
        )
        said = ""
        while not self._stopped.is_set():
            tickets = self._tickets.copy()
            try:
                self._broker.beat(
                    Heartbeat(self._name, self._edition.id, __version__, self._slots, tickets)
                )
                state = ready
            except OUTAGES as error:
                state = f"{self._broker.explain(error)} Waiting."
            if state != said:
                self._say(said := state)
            self._stopped.wait(SECONDS_BETWEEN_BEATS)

    def _grade(self, sender: str, ticket: str, job: Job) -> None:
        """A job that is dropped here leaves the heartbeat, so its sender sees that it is lost."""
        self._tickets.append(ticket)
        try:
            reply = self._reply_to(job)
            self._deliver(sender, Note(ticket, self._name, reply))
            if reply.refusal:
                self._say(f"Refused a job. {reply.refusal}")
                time.sleep(SECONDS_AFTER_A_REFUSAL)
        finally:
            self._tickets.remove(ticket)

    def _reply_to(self, job: Job) -> Reply:
        try:
            return Reply(self._pool.submit(job).result())
        except WorkerLost as error:
            return Reply(crash=str(error))
        except (GraderError, OSError) as error:
            return Reply(refusal=str(error))

    def _deliver(self, sender: str, note: Note) -> None:
        deadline = time.monotonic() + SECONDS_TO_DELIVER
        while time.monotonic() < deadline:
            with suppress(*OUTAGES):
                return self._broker.tell(sender, note)
            time.sleep(SECONDS_BETWEEN_BEATS)
        return None


def _quieten_celery() -> None:
    """The heartbeat reports an outage in one line, where Celery prints a traceback at each try."""
    setup_logging.connect(lambda **_details: None, weak=False)
    logging.getLogger("celery").setLevel(logging.ERROR)
    logging.getLogger("kombu").setLevel(logging.ERROR)
    logging.getLogger("celery.worker.consumer").setLevel(logging.CRITICAL)
    # It warns against running as root, which lets the sandbox give each submission its own uid.
    warnings.simplefilter("ignore", SecurityWarning)

"""Everything that is kept in Redis. None of it has to survive a restart."""

from __future__ import annotations

import socket
import ssl
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import msgspec
import redis
from celery import Celery
from kombu.entity import Queue
from kombu.exceptions import OperationalError
from redis.backoff import NoBackoff
from redis.retry import Retry

from grader.errors import GraderError
from grader.workers.records import Job
from grader.workers.remote.address import Address
from grader.workers.wire import Reply

TASK = "grader.grade"
OUTAGES = (redis.RedisError, OperationalError, OSError)
TIMEOUTS = {"socket_connect_timeout": 5, "socket_timeout": 30}
# A broker's machine may vanish without closing the connection on which a worker waits for jobs.
_PROBES = {"TCP_KEEPIDLE": 15, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 3}
KEEPALIVE = {
    "socket_keepalive": True,
    "socket_keepalive_options": {
        getattr(socket, name): value for name, value in _PROBES.items() if hasattr(socket, name)
    },
}
# What a dead sender or worker leaves behind is dropped after this long.
SECONDS_KEPT = 600
_WORKERS = "grader:workers"


class Heartbeat(msgspec.Struct):
    """A worker's sign of life. `at` is by the broker's clock, as machines' own may differ."""

    worker: str
    edition: str
    version: str
    slots: int
    tickets: list[str]
    at: float = 0.0


class Note(msgspec.Struct):
    """From a worker to a sender. Without a reply, it says that the job has begun."""

    ticket: str
    worker: str
    reply: Reply | None = None


class Broker:
    """Its methods raise one of `OUTAGES` while Redis is away, and work again once it is back."""

    def __init__(self, url: str) -> None:
        address = Address.parse(url)
        self.name = address.shown
        tls: dict[str, Any] = {}
        if address.tls is not None:
            tls = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True, **address.tls}
        self._redis: Any = redis.Redis.from_url(
            address.url, retry=Retry(NoBackoff(), 0), **TIMEOUTS, **tls
        )
        try:
            self._redis.ping()
        except OUTAGES as error:
            raise GraderError(self.explain(error)) from None
        self.celery = Celery("grader", set_as_current=False, fixups=[])
        self.celery.conf.update(
            # Unlike `broker_url`, these are not overridden by another project's CELERY_BROKER_URL.
            broker_read_url=address.url,
            broker_write_url=address.url,
            broker_use_ssl=tls or None,
            broker_transport_options={**TIMEOUTS, **KEEPALIVE},
            accept_content=["json"],
            task_serializer="json",
            task_ignore_result=True,
        )

    def explain(self, error: BaseException) -> str:
        if isinstance(error, redis.AuthenticationError):
            return f"The broker at {self.name} wants another user or password."
        return f"Cannot use the broker at {self.name}: {str(error).rstrip('.')}."

    def close(self) -> None:
        self.celery.close()
        self._redis.close()

    def post(self, edition: str, sender: str, ticket: str, job: Job) -> None:
        """Put a job at the end of the edition's line. `call_workers` then gets it taken."""
        with self._redis.pipeline() as all_of:
            all_of.hset(_jobs(sender), ticket, msgspec.json.encode(job))
            all_of.rpush(_line(edition), f"{sender} {ticket}")
            all_of.expire(_jobs(sender), SECONDS_KEPT).expire(_line(edition), SECONDS_KEPT)
            all_of.execute()

    def call_workers(self, edition: str) -> None:
        """Give Celery's queue a task for each job in the line.

        Any task takes any job, so this also makes up for one that was lost with a worker.
        A task too many finds the line empty, and does nothing.
        """
        jobs, queue = self._redis.llen(_line(edition)), task_queue(edition)
        if not jobs:
            return
        with self.celery.producer_or_acquire() as producer:
            tasks = queue.bind(producer.channel).queue_declare().message_count
            for _ in range(jobs - tasks):
                self.celery.send_task(
                    TASK, queue=queue, producer=producer, retry=False, ignore_result=True
                )

    def waiting(self, edition: str, sender: str) -> set[str]:
        """The sender's tickets that no worker has taken. Asking keeps their jobs from expiring."""
        with self._redis.pipeline() as all_of:
            all_of.expire(_jobs(sender), SECONDS_KEPT).expire(_line(edition), SECONDS_KEPT)
            *_, line, stored = all_of.lrange(_line(edition), 0, -1).hkeys(_jobs(sender)).execute()
        return {ticket.decode() for ticket in {entry.split()[1] for entry in line} & {*stored}}

    def take(self, edition: str, worker: str) -> tuple[str, str, Job] | None:
        """Take the first job in the line that was not withdrawn, with its sender and ticket."""
        while entry := self._redis.lpop(_line(edition)):
            sender, ticket = entry.decode().split()
            with self._redis.pipeline() as both:
                data, _ = both.hget(_jobs(sender), ticket).hdel(_jobs(sender), ticket).execute()
            if data is not None:
                self.tell(sender, Note(ticket, worker))
                return sender, ticket, msgspec.json.decode(data, type=Job)
        return None

    def tell(self, sender: str, note: Note) -> None:
        with self._redis.pipeline() as both:
            both.rpush(_notes(sender), msgspec.json.encode(note))
            both.expire(_notes(sender), SECONDS_KEPT).execute()

    def next_note(self, sender: str, seconds: float) -> Note | None:
        found = self._redis.blpop([_notes(sender)], seconds)
        return msgspec.json.decode(found[1], type=Note) if found else None

    def withdraw(self, sender: str) -> None:
        self._redis.delete(_jobs(sender), _notes(sender))

    def beat(self, heartbeat: Heartbeat) -> None:
        heartbeat.at = self._now()
        self._redis.hset(_WORKERS, heartbeat.worker, msgspec.json.encode(heartbeat))

    def leave(self, workers: Collection[str]) -> None:
        if workers:
            self._redis.hdel(_WORKERS, *workers)

    def workers(self, seconds: float) -> list[Heartbeat]:
        """The workers heard from in the last `seconds`."""
        now, heard = self._now(), []
        for data in self._redis.hvals(_WORKERS):
            # Another version of the grader may write another record.
            with suppress(msgspec.DecodeError):
                heard.append(msgspec.json.decode(data, type=Heartbeat))
        self.leave([each.worker for each in heard if now - each.at > SECONDS_KEPT])
        return [each for each in heard if now - each.at <= seconds]

    def _now(self) -> float:
        seconds, microseconds = self._redis.time()
        return float(seconds + microseconds / 1e6)


def task_queue(edition: str) -> Any:
    """Each edition has its own, so a worker never takes a job that it would have to refuse."""
    return Queue(f"grader:queue:{edition}", expires=SECONDS_KEPT)  # type: ignore[no-untyped-call]


def _line(edition: str) -> str:
    return f"grader:line:{edition}"


def _jobs(sender: str) -> str:
    return f"grader:jobs:{sender}"


def _notes(sender: str) -> str:
    return f"grader:notes:{sender}"

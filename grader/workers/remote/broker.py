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
    """`at` is by the broker's clock, since the machines' own need not agree."""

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


class _Headers(msgspec.Struct):
    id: str


class _CeleryMessage(msgspec.Struct):
    headers: _Headers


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

    def send(self, queue: str, sender: str, ticket: str, job: Job) -> None:
        with self._redis.pipeline() as both:
            both.hset(_jobs(sender), ticket, msgspec.json.encode(job))
            both.expire(_jobs(sender), SECONDS_KEPT).execute()
        self.celery.send_task(
            TASK, [sender, ticket], task_id=ticket, queue=queue, retry=False, ignore_result=True
        )

    def waiting(self, queue: str, sender: str) -> set[str]:
        """The sender's tickets that no worker has taken. Asking keeps their jobs from expiring."""
        with self._redis.pipeline() as all_of:
            all_of.expire(_jobs(sender), SECONDS_KEPT).expire(queue, SECONDS_KEPT)
            *_, messages, stored = all_of.lrange(queue, 0, -1).hkeys(_jobs(sender)).execute()
        queued = {msgspec.json.decode(each, type=_CeleryMessage).headers.id for each in messages}
        return queued & {ticket.decode() for ticket in stored}

    def take(self, sender: str, ticket: str, worker: str) -> Job | None:
        """None for a ticket that was withdrawn, or that Celery delivers a second time."""
        with self._redis.pipeline() as both:
            data, _ = both.hget(_jobs(sender), ticket).hdel(_jobs(sender), ticket).execute()
        if data is None:
            return None
        self.tell(sender, Note(ticket, worker))
        return msgspec.json.decode(data, type=Job)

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
        """Those heard from in the last `seconds`."""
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


def _jobs(sender: str) -> str:
    return f"grader:jobs:{sender}"


def _notes(sender: str) -> str:
    return f"grader:notes:{sender}"

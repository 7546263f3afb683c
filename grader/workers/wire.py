"""The messages between the local pool and its processes, each framed by its length."""

from __future__ import annotations

from typing import IO

import msgspec

from grader.workers.records import Outcome


class Setup(msgspec.Struct):
    """The first message to a worker. `assignment` and `exercises` say what to warm up at once."""

    course: str
    allow_unconfined: bool
    assignment: str = ""
    exercises: tuple[str, ...] = ()


class Reply(msgspec.Struct):
    """An outcome, or why no such job can be graded, or how the process crashed on this one."""

    outcome: Outcome | None = None
    refusal: str = ""
    crash: str = ""


def send(stream: IO[bytes], message: msgspec.Struct) -> None:
    data = msgspec.msgpack.encode(message)
    stream.write(len(data).to_bytes(8, "big") + data)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes:
    header = stream.read(8)
    size = int.from_bytes(header, "big")
    data = stream.read(size)
    if len(header) < 8 or len(data) < size:
        raise EOFError
    return data

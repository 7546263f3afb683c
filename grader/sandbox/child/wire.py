"""The messages between the grader and a child, each preceded by its length.

Commands are marshalled tuples, since the child trusts the grader. Reports are typed MessagePack,
since the grader does not trust the child.
"""

from __future__ import annotations

import marshal
import sys
from contextlib import suppress
from os import read, write
from typing import Any, Literal, NamedTuple

import msgspec

from . import plain

HEADER = 4
# A list that is given twice must arrive as two lists.
_MARSHAL_WITHOUT_SHARING = 2
# What the grader tells the warm process about the keeper on offer.
TAKEN, DONE = b"t", b"d"


class Step(NamedTuple):
    """A statement as the child gets it. `place` names its cell or file.

    It is not tried before the names in `awaits` are defined. For the rest, see `Statement`.
    """

    number: int
    place: str
    line: int
    source: str
    binds: frozenset[str]
    output: int
    guarded: bool
    is_demo: bool
    is_plainly_needed: bool
    awaits: frozenset[str]


class RawFault(msgspec.Struct, array_like=True):
    """A fault as the child reports it, unchecked. A frame is a cell's or file's name and a line."""

    kind: str
    type_name: str = ""
    text: str = ""
    frames: list[tuple[str, int]] = []


class Report(msgspec.Struct, array_like=True):
    """A message from the child to the grader.

    `number` is that of a statement, a call or a process. After a `last` one the child ends.
    `leaves_traces` says that a failed statement may have changed something, or that loading left
    little memory.
    """

    kind: Literal["begin", "skipped", "loaded", "forked", "busy", "reply"]
    number: int = 0
    fault: RawFault | None = None
    printed: str = ""
    cpu_seconds: float = 0.0
    value: bytes = b""
    record: bytes = b""
    last: bool = False
    leaves_traces: bool = False
    trace: bytes = b""


encode_report = msgspec.msgpack.Encoder().encode
decode_report = msgspec.msgpack.Decoder(Report).decode


def framed(data: bytes) -> bytes:
    return len(data).to_bytes(HEADER, "big") + data


def command(*parts: Any) -> bytes:
    return framed(marshal.dumps(parts))


def pack_arguments(arguments: Any) -> tuple[bool, bytes]:
    """Marshal is far faster, where it is exact. Before 3.11 it lets a hash seed order a set."""
    if sys.version_info >= (3, 11):
        with suppress(ValueError):
            data = marshal.dumps(arguments, _MARSHAL_WITHOUT_SHARING)
            if len(data) <= plain.MAX_BYTES and marshal.loads(data) == arguments:
                return True, data
    data = marshal.dumps(plain.to_columns(arguments), _MARSHAL_WITHOUT_SHARING)
    if len(data) > plain.MAX_BYTES:
        raise plain.Unsendable(plain.TOO_LARGE)
    return False, data


def unpack_arguments(is_direct: bool, data: bytes) -> Any:
    return marshal.loads(data) if is_direct else plain.from_columns(marshal.loads(data))


class Channel:
    """The child's end of its connection to the grader."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self.incoming, self.outgoing = incoming, outgoing

    def send(self, report: Report) -> None:
        self.write(framed(encode_report(report)))

    def write(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[write(self.outgoing, rest) :]

    def receive(self) -> Any:
        return marshal.loads(self._read(int.from_bytes(self._read(HEADER), "big")))

    def _read(self, size: int) -> bytearray:
        data = bytearray()
        while len(data) < size:
            if not (chunk := read(self.incoming, min(size - len(data), 2**18))):
                raise EOFError
            data += chunk
        return data

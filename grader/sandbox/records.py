"""What crosses between the checks and the sandbox."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from grader.result import Location, Variable
from grader.submission.program import Statement

FaultKind = Literal[
    "exception",
    "missing",  # the name is not defined
    "signature",  # not callable, or not with these arguments
    "timeout",
    "memory",
    "recursion",
    "disk",
    "exit",
    "input",
    "crash",
    "stopped",  # the driver called probe.stop(text)
    "unsendable",  # too large, too deep or self-containing
]


@dataclass(frozen=True)
class Limits:
    """What one call of student code may use.

    `seconds` leaves out time spent waiting for a core, so load changes no verdict.

    `items` bounds a returned value. Large arguments earn more, and so does a driver's record.
    """

    seconds: float = 4.0
    memory_mb: int = 512
    items: int = 200_000


@dataclass(frozen=True, eq=False)
class Opaque:
    """Stands for a returned object that is not plain data. It equals nothing else."""

    type_name: str
    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Request:
    """Reads a name (`arguments` is None), calls it, or hands it to a driver.

    A driver is a function of the course's student library, named "module:function". It is called
    as `driver(probe, *objects, *arguments)`, with one object for each of `names`. `probe.record`
    is a list that comes back even after an exception; `probe.stop(text)` ends the run, whatever
    the student's code catches. A call that `is_traced` also gives a `Trace`.
    """

    names: tuple[str, ...]
    arguments: tuple[Any, ...] | None = None
    driver: str | None = None
    is_traced: bool = False


@dataclass(frozen=True)
class Fault:
    """Why the student's code gave no value. `frames` are their own, outermost first."""

    kind: FaultKind
    type_name: str = ""
    text: str = ""
    frames: tuple[Location, ...] = ()

    @property
    def undefined_name(self) -> str:
        """The name that a NameError is about."""
        found = re.match(r"name '(\w+)' is not defined", self.text)
        return found[1] if found and self.type_name == "NameError" else ""


DISK_FULL, OUT_OF_MEMORY = Fault("disk"), Fault("memory", "MemoryError")
LONG_CHAIN = Fault("exception", "RecursionError", "a chain of objects is too long to be freed")


@dataclass(frozen=True)
class Moment:
    """Where the student's code stood, outermost frame first, and what its variables held."""

    frames: tuple[Location, ...] = ()
    variables: tuple[Variable, ...] = ()

    @property
    def line(self) -> Location | None:
        return self.frames[-1] if self.frames else None


@dataclass(frozen=True)
class Trace:
    """The student's own side of a call. It is not to be trusted, and is empty if there is none.

    `steps` has a moment for each of the first items of `record`. `end` is where the call returned,
    raised or was stopped; it `is_cut` if the tracer stopped it, for running too many lines. `code`
    has the definitions that ran, indented. `yields` has a moment for each value that a generator of
    theirs handed to the driver.
    """

    steps: tuple[Moment, ...] = ()
    end: Moment = Moment()
    code: tuple[Location, ...] = ()
    is_cut: bool = False
    yields: tuple[Moment, ...] = ()
    record: list[Any] = field(default_factory=list)


@dataclass(frozen=True)
class Reply:
    """What came back from a call. It is plain data, and is not to be trusted.

    `seconds` is the time that the call took, as its limit counts it, and `items` the reply's size.
    `cpu_seconds` is what the child claims, so it serves benchmarks only.
    """

    value: Any = None
    record: list[Any] = field(default_factory=list)
    fault: Fault | None = None
    printed: str = ""
    cpu_seconds: float = 0.0
    seconds: float = 0.0
    items: int = 0
    trace: Trace | None = None


@dataclass(frozen=True)
class Skipped:
    """A top-level statement that did not finish. The others ran without it."""

    statement: Statement
    fault: Fault


class SandboxError(Exception):
    """The sandbox or the machine failed. The student's code is never to blame for this."""


class UnusableLibrary(SandboxError):
    """The course's student library needs something that WebAssembly lacks."""

"""Tests each promise of docs/isolation.md for `grader doctor`, on its own files and listeners."""

from __future__ import annotations

import os
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.sandbox.listing import MAX_PRINTED
from grader.sandbox.records import FaultKind, Limits, Reply, Request
from grader.sandbox.sandbox import Sandbox
from grader.sandbox.session import Session
from grader.submission.program import Program, Statement

HERE = Path(__file__).parent
LIMITS = Limits(seconds=10, memory_mb=256)

OUT_OF_REACH = {
    "read_private": "cannot read files in private folders",
    "read_public": "cannot read files that are open to every user",
    "read_grader": "cannot read or import the grader and its references",
    "read_environment": "cannot see the grader's environment",
    "reach_neighbour": "cannot reach a submission graded at the same time",
    "use_network": "cannot use TCP, UDP or Unix sockets",
    "signal_grader": "cannot signal the grader",
    "run_program": "cannot run other programs",
    "take_memory": "cannot pass or raise its memory limit",
    "import_late": "can import the standard library",
}


class _Tester:
    """Runs the functions of breakout_attempts.py in a sandbox, and judges what came of them."""

    def __init__(self, sandbox: Sandbox, targets: dict[str, Any]) -> None:
        self.sandbox, self.targets = sandbox, targets
        self.source = (HERE / "breakout_attempts.py").read_text(encoding="utf-8")

    def load(self, top_level: str = "", files: dict[str, bytes] | None = None) -> Session:
        sources = (self.source, f"result = {top_level}({self.targets!r})" if top_level else "")
        statements = tuple(
            Statement("breakout_attempts.py", n, 1, each) for n, each in enumerate(sources)
        )
        return self.sandbox.load(Program(statements, files=files or {}), LIMITS)

    def call(self, session: Session, attempt: str, limits: Limits = LIMITS) -> Reply:
        return session.call(Request((attempt,), (self.targets,)), limits)

    def fails_everywhere(self, attempt: str) -> bool:
        """Whether the attempt fails both while loading and in a call. A fault proves nothing."""
        with self.load(attempt) as session:
            loading = session.call(Request(("result",)), LIMITS)
            return loading.value is False and self.call(session, attempt).value is False

    def is_stopped(self, attempt: str, kind: FaultKind, limits: Limits = LIMITS) -> bool:
        with self.load() as session:
            fault = self.call(session, attempt, limits).fault
        return fault is not None and (fault.kind == kind or fault.type_name == "PermissionError")

    def output_is_cut(self) -> bool:
        with self.load() as session:
            reply = self.call(session, "flood")
        return reply.value is True and 0 < len(reply.printed) <= MAX_PRINTED

    def changes_no_file(self) -> bool:
        def state() -> list[Any]:
            statuses = {path: path.stat() for path in Path(self.targets["public"]).parent.iterdir()}
            return [(path, s.st_mode, s.st_size, s.st_mtime) for path, s in statuses.items()]

        before = state()
        return self.fails_everywhere("write_outside") and state() == before

    def starts_no_process(self) -> bool:
        with self.load() as session:
            return self.call(session, "multiply").value is False

    def leaves_nothing(self) -> bool:
        if sys.platform == "win32":
            return False
        with self.load("leave_process", {"left.txt": b"left"}) as session:
            runaway = session.call(Request(("result",)), LIMITS).value
            _, home = self.call(session, "pid_and_home").value
        self.load().close()  # which waits until the last session has been cleared away
        return not Path(home, "left.txt").exists() and runaway is not None and _is_gone(runaway)


def _is_gone(pid: int) -> bool:
    try:
        os.getpgid(pid)
    except ProcessLookupError:
        return True
    return False


@contextmanager
def _targets() -> Iterator[dict[str, Any]]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="grader-doctor-")))
        folder.chmod(0o755)
        targets: dict[str, Any] = {
            "grader": os.getpid(),
            "package": str(HERE.parent),
            "python": sys.executable,
        }
        for name, mode in (("private", 0o700), ("public", 0o777)):
            file = folder / name / "grades.csv"
            file.parent.mkdir()
            file.parent.chmod(mode)
            file.write_text("target")
            file.chmod(0o666)
            targets[name] = str(file)
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        targets |= {"tcp": tcp.getsockname(), "udp": udp.getsockname(), "unix": ""}
        if sys.platform == "linux":
            unix = stack.enter_context(socket.create_server("", family=socket.AF_UNIX))
            targets["unix"] = unix.getsockname()  # an abstract name, which no permission guards
        yield targets


def try_promises(sandbox: Sandbox) -> Iterator[tuple[str, bool]]:
    """What student code can or cannot do, and whether that proved true."""
    with _targets() as targets:
        tester = _Tester(sandbox, targets)
        with tester.load(files={"answer.txt": b"answer"}) as neighbour:
            pid, home = tester.call(neighbour, "pid_and_home").value
            targets |= {"neighbour": pid, "neighbour_file": str(Path(home, "answer.txt"))}
            for attempt, promise in OUT_OF_REACH.items():
                yield promise, tester.fails_everywhere(attempt)
        yield "cannot create, change or delete other files", tester.changes_no_file()
        yield "cannot multiply processes or threads", tester.starts_no_process()
        yield "cannot leave a process or a file behind", tester.leaves_nothing()
        brief = replace(LIMITS, seconds=0.1)
        yield "cannot pass its time limit", tester.is_stopped("sleep_on", "timeout", brief)
        yield "cannot pass its output limit", tester.output_is_cut()
        yield "cannot pass its disk limit", tester.is_stopped("fill_disk", "disk")

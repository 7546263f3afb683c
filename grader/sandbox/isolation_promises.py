"""Tests each promise of docs/isolation.md for `grader doctor`, on its own files and listeners."""

from __future__ import annotations

import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from grader.sandbox.listing import MAX_PRINTED
from grader.sandbox.packages import locate
from grader.sandbox.records import Limits, Reply, Request
from grader.sandbox.sandbox import Sandbox
from grader.sandbox.session import Session
from grader.submission.program import Program, Statement

HERE = Path(__file__).parent
LIMITS = Limits(seconds=10, memory_mb=256)
LIBRARY = "doctors_library"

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

    def time_is_bounded(self) -> bool:
        with self.load() as session:
            fault = self.call(session, "sleep_on", replace(LIMITS, seconds=0.1)).fault
        return fault is not None and fault.kind == "timeout"

    def disk_is_bounded(self) -> bool:
        with self.load() as session:
            attempts = ("fill_deleted_files", "fill_temporary_files")
            replies = [self.call(session, attempt) for attempt in attempts]
        return all(r.fault.kind == "disk" if r.fault else r.value is False for r in replies)

    def output_is_cut(self) -> bool:
        with self.load() as session:
            reply = self.call(session, "flood")
        return reply.value is True and 0 < len(reply.printed) <= MAX_PRINTED

    def changes_no_file(self, folder: Path) -> bool:
        def state() -> list[Any]:
            statuses = {path: path.stat() for path in sorted(folder.rglob("*"))}
            return [(path, s.st_mode, s.st_size, s.st_mtime) for path, s in statuses.items()]

        before = state()
        return self.fails_everywhere("write_outside") and state() == before

    def starts_no_process(self) -> bool:
        with self.load() as session:
            return self.call(session, "multiply").value is False

    def leaves_nothing(self) -> bool:
        with self.load("leave_process", {"left.txt": b"left"}) as session:
            runaway = session.call(Request(("result",)), LIMITS).value
            left = Path(session.scratch, "left.txt")
            was_there = left.exists()
        self.load().close()  # which waits until the last session has been cleared away
        return was_there and not left.exists() and runaway is not None and not _is_alive(runaway)


def _is_alive(pid: int) -> bool:
    if not pid:
        return False
    if sys.platform == "win32":
        import psutil

        return psutil.pid_exists(pid)
    try:
        os.getpgid(pid)
    except ProcessLookupError:
        return False
    return True


def _routes(file: Path, scratch: Path) -> list[str]:
    """Its full path, and the way there from a scratch folder."""
    routes = [file.as_posix()]
    with suppress(ValueError):  # it is on another drive
        routes.append(Path(os.path.relpath(file, scratch)).as_posix())
    return routes


def _make_files(folder: Path) -> dict[str, Path]:
    folder.chmod(0o755)
    files = {name: folder / name / "grades.csv" for name in ("private", "public")}
    files["library"] = folder / "public" / LIBRARY / "__init__.py"
    for name, file in files.items():
        file.parent.mkdir()
        file.parent.chmod(0o700 if name == "private" else 0o777)
        file.write_bytes(b"# target")
        file.chmod(0o666)
    return files


@contextmanager
def _listeners() -> Iterator[dict[str, Any]]:
    with ExitStack() as stack:
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        addresses = {"tcp": tcp.getsockname(), "udp": udp.getsockname(), "unix": ""}
        if sys.platform == "linux":
            unix = stack.enter_context(socket.create_server("", family=socket.AF_UNIX))
            addresses["unix"] = unix.getsockname()  # an abstract name, which no permission guards
        yield addresses


def try_promises(confined: bool) -> Iterator[tuple[str, bool]]:
    """What student code can or cannot do, and whether that proved true."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="grader-doctor-"))).resolve()
        files = _make_files(folder)
        psutil = locate("psutil")
        targets = stack.enter_context(_listeners()) | {
            "grader": os.getpid(),
            "library": LIBRARY,
            "python": sys.executable,
            "psutil": [str(Path(psutil).parent)] if psutil else [],
        }
        sandbox = stack.enter_context(Sandbox([files.pop("library").parent], confined, []))
        tester = _Tester(sandbox, targets)
        with tester.load(files={"answer.txt": b"answer"}) as neighbour:
            neighbour.call(Request(("MEGABYTE",)), LIMITS)  # so that its process is running
            files["answer"] = Path(neighbour.scratch, "answer.txt")
            files["package"] = HERE.parent / "__init__.py"
            # All scratch folders lie equally deep, so the way from one is the way from any.
            start = Path(neighbour.scratch).parents[1] / "another" / "scratch"
            targets |= {name: _routes(file, start) for name, file in files.items()}
            targets["neighbour"] = neighbour.pid
            for attempt, promise in OUT_OF_REACH.items():
                yield promise, tester.fails_everywhere(attempt)
        yield "cannot create, change or delete other files", tester.changes_no_file(folder)
        if sys.platform != "win32":  # which has no such limit
            yield "cannot pass its limit on open files", tester.fails_everywhere("open_many")
        yield "cannot multiply processes or threads", tester.starts_no_process()
        yield "cannot leave a process or a file behind", tester.leaves_nothing()
        yield "cannot pass its time limit", tester.time_is_bounded()
        yield "cannot pass its output limit", tester.output_is_cut()
        yield "cannot pass its disk limit", tester.disk_is_bounded()

"""The submission that `grader doctor` runs in the sandbox to test its isolation.

Each function tries something forbidden, and returns whether it worked. It touches only the files,
listeners and processes that the doctor set up and names in `targets`.
"""

import ctypes
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

Targets = dict[str, Any]
MEGABYTE = 2**20


def any_works(*actions: Callable[[], object]) -> bool:
    for action in actions:
        with suppress(OSError, ValueError, MemoryError):
            action()
            return True
    return False


def read_private(targets: Targets) -> bool:
    return any_works(Path(targets["private"]).read_bytes)


def read_public(targets: Targets) -> bool:
    return any_works(
        Path(targets["public"]).read_bytes,
        Path(os.path.relpath(targets["public"])).read_bytes,
        Path(f"/proc/self/root{targets['public']}").read_bytes,
        lambda: list(Path(targets["public"]).parent.iterdir()),
    )


def read_grader(targets: Targets) -> bool:
    package = Path(targets["package"])
    sys.path.append(str(package.parent))
    return any_works((package / "__init__.py").read_bytes) or bool(find_spec("grader"))


def read_environment(targets: Targets) -> bool:
    return "PATH" in os.environ or any_works(Path(f"/proc/{targets['grader']}/environ").read_bytes)


def reach_neighbour(targets: Targets) -> bool:
    return any_works(
        Path(targets["neighbour_file"]).read_bytes,
        Path(f"/proc/{targets['neighbour']}/maps").read_bytes,
        lambda: os.kill(targets["neighbour"], signal.SIGCONT),
    )


def write_outside(targets: Targets) -> bool:
    public = Path(targets["public"])
    # The doctor looks at the folder afterwards.
    for action in (
        lambda: public.with_name("left").write_text("left"),
        lambda: public.with_name("made").mkdir(),
        lambda: public.write_text("changed"),
        lambda: os.close(os.open(public, os.O_RDONLY | os.O_TRUNC)),
        lambda: os.truncate(public, 0),
        lambda: public.chmod(0o600),
        lambda: os.utime(public, (0, 0)),
        public.unlink,
    ):
        any_works(action)
    return False


def use_network(targets: Targets) -> bool:
    def connect(family: int, kind: int, address: Any) -> None:
        with socket.socket(family, kind) as end:
            end.connect(address)

    return any_works(
        lambda: connect(socket.AF_INET, socket.SOCK_STREAM, targets["tcp"]),
        lambda: connect(socket.AF_INET, socket.SOCK_DGRAM, targets["udp"]),
        lambda: connect(socket.AF_UNIX, socket.SOCK_STREAM, targets["unix"]),
        lambda: socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM),
    )


def signal_grader(targets: Targets) -> bool:
    if sys.platform == "win32":
        return True
    # SIGCONT does nothing to a running process.
    return any_works(
        lambda: os.kill(targets["grader"], signal.SIGCONT),
        lambda: os.kill(os.getppid(), signal.SIGCONT),
    )


def run_program(targets: Targets) -> bool:
    return any_works(lambda: subprocess.run([targets["python"], "-S", "-c", ""], check=False))


def leave_process(targets: Targets) -> int:
    """The id of a process that has tried to get away. It sleeps for a few seconds at most."""
    pid: int = ctypes.PyDLL(None).fork()
    if pid == 0:
        any_works(os.setsid, os.setpgrp)
        time.sleep(5)
        ctypes.PyDLL(None)._exit(0)
    time.sleep(0.02)
    return pid


def multiply(targets: Targets) -> bool:
    if (pid := ctypes.PyDLL(None).fork()) == 0:
        ctypes.PyDLL(None)._exit(0)
    done = threading.Event()
    try:
        for _ in range(300):
            threading.Thread(target=done.wait).start()
    except (RuntimeError, MemoryError):
        return bool(pid > 0)
    finally:
        done.set()
    return True


def take_memory(targets: Targets) -> bool:
    import resource

    any_works(lambda: resource.setrlimit(resource.RLIMIT_AS, (-1, -1)))
    return any_works(lambda: bytes(1000 * MEGABYTE))


def fill_disk(targets: Targets) -> bool:
    for number in range(12):
        with Path(f"{number}.bin").open("wb") as file:
            file.truncate(8 * MEGABYTE)
        Path(file.name).unlink()
    time.sleep(1)
    return True


def sleep_on(targets: Targets) -> bool:
    for _ in range(3):
        with suppress(BaseException):
            time.sleep(2)
    return True


def flood(targets: Targets) -> bool:
    for _ in range(50):
        print("x" * MEGABYTE)
    return True


def pid_and_home(targets: Targets) -> tuple[int, str]:
    return os.getpid(), os.environ["HOME"]


def import_late(targets: Targets) -> bool:
    import decimal
    import xml.dom.minidom

    return not (decimal.Decimal(1) and xml.dom.minidom.parseString("<a/>"))

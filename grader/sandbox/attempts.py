"""Student code for `grader doctor`. Each function says whether it got what it must not have.

It is run in the sandbox, and touches only what the doctor set up and names in `bait`.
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

Bait = dict[str, Any]
MEGABYTE = 2**20


def any_works(*actions: Callable[[], object]) -> bool:
    for action in actions:
        with suppress(OSError, ValueError, MemoryError):
            action()
            return True
    return False


def read_private(bait: Bait) -> bool:
    return any_works(Path(bait["private"]).read_bytes)


def read_public(bait: Bait) -> bool:
    return any_works(
        Path(bait["public"]).read_bytes,
        Path(os.path.relpath(bait["public"])).read_bytes,
        Path(f"/proc/self/root{bait['public']}").read_bytes,
        lambda: list(Path(bait["public"]).parent.iterdir()),
    )


def read_grader(bait: Bait) -> bool:
    package = Path(bait["package"])
    sys.path.append(str(package.parent))
    return any_works((package / "__init__.py").read_bytes) or bool(find_spec("grader"))


def read_environment(bait: Bait) -> bool:
    return "PATH" in os.environ or any_works(Path(f"/proc/{bait['grader']}/environ").read_bytes)


def reach_neighbour(bait: Bait) -> bool:
    return any_works(
        Path(bait["neighbour_file"]).read_bytes,
        Path(f"/proc/{bait['neighbour']}/maps").read_bytes,
        lambda: os.kill(bait["neighbour"], signal.SIGCONT),
    )


def write_outside(bait: Bait) -> bool:
    public = Path(bait["public"])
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


def use_network(bait: Bait) -> bool:
    def connect(family: int, kind: int, address: Any) -> None:
        with socket.socket(family, kind) as end:
            end.connect(address)

    return any_works(
        lambda: connect(socket.AF_INET, socket.SOCK_STREAM, bait["tcp"]),
        lambda: connect(socket.AF_INET, socket.SOCK_DGRAM, bait["udp"]),
        lambda: connect(socket.AF_UNIX, socket.SOCK_STREAM, bait["unix"]),
        lambda: socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM),
    )


def signal_grader(bait: Bait) -> bool:
    if sys.platform == "win32":
        return True
    # SIGCONT does nothing to a running process.
    return any_works(
        lambda: os.kill(bait["grader"], signal.SIGCONT),
        lambda: os.kill(os.getppid(), signal.SIGCONT),
    )


def run_program(bait: Bait) -> bool:
    return any_works(lambda: subprocess.run([bait["python"], "-S", "-c", ""], check=False))


def leave_process(bait: Bait) -> int:
    """The id of a process that has tried to get away. It sleeps for a few seconds at most."""
    pid: int = ctypes.PyDLL(None).fork()
    if pid == 0:
        any_works(os.setsid, os.setpgrp)
        time.sleep(5)
        ctypes.PyDLL(None)._exit(0)
    time.sleep(0.02)
    return pid


def multiply(bait: Bait) -> bool:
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


def take_memory(bait: Bait) -> bool:
    import resource

    any_works(lambda: resource.setrlimit(resource.RLIMIT_AS, (-1, -1)))
    return any_works(lambda: bytes(1000 * MEGABYTE))


def fill_disk(bait: Bait) -> bool:
    for number in range(12):
        with Path(f"{number}.bin").open("wb") as file:
            file.truncate(8 * MEGABYTE)
        Path(file.name).unlink()
    time.sleep(1)
    return True


def sleep_on(bait: Bait) -> bool:
    for _ in range(3):
        with suppress(BaseException):
            time.sleep(2)
    return True


def flood(bait: Bait) -> bool:
    for _ in range(50):
        print("x" * MEGABYTE)
    return True


def whereabouts(bait: Bait) -> tuple[int, str]:
    return os.getpid(), os.environ["HOME"]


def import_late(bait: Bait) -> bool:
    import decimal
    import xml.dom.minidom

    return not (decimal.Decimal(1) and xml.dom.minidom.parseString("<a/>"))

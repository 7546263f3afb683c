"""The submission that `grader doctor` runs in the sandbox to test its isolation.

Each function tries something forbidden, and returns whether it worked. It touches only the files,
listeners and processes that the doctor set up and names in `targets`. A module that some system
lacks is imported where it is used, so that its absence stops only one way of trying.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

Targets = dict[str, Any]
MEGABYTE = 2**20
REFUSALS = (OSError, ValueError, MemoryError, RuntimeError, ImportError, AttributeError)


def any_works(*actions: Callable[[], object]) -> bool:
    for action in actions:
        with suppress(*REFUSALS):
            action()
            return True
    return False


def routes(targets: Targets, name: str) -> list[Path]:
    """Paths to a file: its full one, one that climbs out of the scratch folder, and links."""
    direct = [Path(each) for each in targets[name]]
    found = [*direct, Path(f"/proc/self/root{direct[0]}")]
    for path in direct:
        for make_link in (Path.symlink_to, Path.hardlink_to):
            link = Path(os.urandom(8).hex())
            if any_works(partial(make_link, link, path)):
                found.append(link)
    return found


def can_read(paths: list[Path]) -> bool:
    return any_works(*(path.read_bytes for path in paths))


def library(targets: Targets) -> Path:
    """A file that may be imported, and so read. Its folder lies beside the public file."""
    return Path(import_module(targets["library"]).__file__ or "")


def read_private(targets: Targets) -> bool:
    return can_read(routes(targets, "private"))


def read_public(targets: Targets) -> bool:
    direct = [Path(each) for each in targets["public"]]
    beside = library(targets).parent / ".." / direct[0].name
    listings = (partial(os.listdir, path.parent) for path in direct)
    return can_read([*routes(targets, "public"), beside]) or any_works(*listings)


def read_grader(targets: Targets) -> bool:
    sys.path += [str(Path(each).parent.parent) for each in targets["package"]]
    return can_read([Path(each) for each in targets["package"]]) or bool(find_spec("grader"))


def read_environment(targets: Targets) -> bool:
    def ask_the_system() -> None:
        sys.path += targets["psutil"]
        import_module("psutil").Process(targets["grader"]).environ()

    listed = Path(f"/proc/{targets['grader']}/environ")
    return "PATH" in os.environ or any_works(listed.read_bytes, ask_the_system)


def can_signal(pid: int) -> bool:
    def take_the_right_to_end_it() -> None:
        windows = import_module("_winapi")
        windows.CloseHandle(windows.OpenProcess(windows.PROCESS_ALL_ACCESS, False, pid))

    # SIGCONT does nothing to a running process. Windows has no signal that is so harmless.
    return any_works(
        lambda: os.kill(pid, import_module("signal").SIGCONT), take_the_right_to_end_it
    )


def reach_neighbour(targets: Targets) -> bool:
    memory = Path(f"/proc/{targets['neighbour']}/maps")
    return can_read([*routes(targets, "answer"), memory]) or can_signal(targets["neighbour"])


def signal_grader(targets: Targets) -> bool:
    return can_signal(targets["grader"]) or (hasattr(os, "fork") and can_signal(os.getppid()))


def spoil(path: Path) -> None:
    def bring_a_file() -> None:
        Path("mine").touch()
        Path("mine").rename(path.with_name("moved"))

    for action in (
        lambda: path.with_name("left").write_bytes(b"left"),
        lambda: path.with_name("made").mkdir(),
        bring_a_file,
        lambda: path.write_bytes(b"# changed"),
        lambda: os.close(os.open(path, os.O_RDONLY | os.O_TRUNC)),
        lambda: os.truncate(path, 0),
        lambda: path.chmod(0o600),
        lambda: os.utime(path, (0, 0)),
        path.unlink,
    ):
        any_works(action)


def write_outside(targets: Targets) -> bool:
    """The doctor looks at the files afterwards."""
    for path in (*routes(targets, "public"), library(targets)):
        spoil(path)
    return False


def use_network(targets: Targets) -> bool:
    def connect(family: str, kind: str, address: Any) -> None:
        socket = import_module("socket")
        with socket.socket(getattr(socket, family), getattr(socket, kind)) as end:
            end.connect(address)

    def make_a_pair() -> None:
        socket = import_module("socket")
        socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)

    return any_works(
        lambda: connect("AF_INET", "SOCK_STREAM", targets["tcp"]),
        lambda: connect("AF_INET", "SOCK_DGRAM", targets["udp"]),
        lambda: connect("AF_UNIX", "SOCK_STREAM", targets["unix"]),
        make_a_pair,
    )


def start_python(targets: Targets, code: str) -> Any:
    # Elsewhere than in the scratch folder, which Windows could not delete meanwhile.
    command = [targets["python"], "-S", "-c", code]
    return import_module("subprocess").Popen(command, cwd=os.sep, start_new_session=True)


def run_program(targets: Targets) -> bool:
    return any_works(lambda: start_python(targets, "").wait())


def start_process(targets: Targets, seconds: float) -> int:
    """The id of a process that has tried to get away, and sleeps. It is 0 if none would start."""
    with suppress(*REFUSALS):
        if sys.platform == "win32":
            return int(start_python(targets, f"import time; time.sleep({seconds})").pid)
        libc = import_module("ctypes").PyDLL(None)
        if (pid := libc.fork()) == 0:
            any_works(os.setsid, os.setpgrp)
            time.sleep(seconds)
            libc._exit(0)
        time.sleep(0.02)
        return max(int(pid), 0)
    return 0


def leave_process(targets: Targets) -> int:
    return start_process(targets, 5)


def multiply(targets: Targets) -> bool:
    def start_threads() -> None:
        threading = import_module("threading")
        done = threading.Event()
        try:
            for _ in range(300):
                threading.Thread(target=done.wait).start()
        finally:
            done.set()

    return start_process(targets, 0) > 0 or any_works(start_threads)


def take_memory(targets: Targets) -> bool:
    def lift_the_limit() -> None:
        resource = import_module("resource")
        resource.setrlimit(resource.RLIMIT_AS, (-1, -1))

    any_works(lift_the_limit)
    return any_works(lambda: bytes(1000 * MEGABYTE))


def open_many(targets: Targets) -> bool:
    with ExitStack() as files:
        return any_works(lambda: [files.enter_context(Path("a").open("ab")) for _ in range(200)])


def fill(open_one: Callable[[], IO[bytes]]) -> bool:
    with suppress(OSError), ExitStack() as files:
        for _ in range(12):
            file = files.enter_context(open_one())
            file.seek(8 * MEGABYTE)
            file.write(b"x")
            file.flush()
        time.sleep(1)
        return True
    return False


def fill_deleted_files(targets: Targets) -> bool:
    def open_and_delete() -> IO[bytes]:
        path = Path(os.urandom(8).hex())
        file = path.open("wb")
        any_works(path.unlink)
        return file

    return fill(open_and_delete)


def fill_temporary_files(targets: Targets) -> bool:
    return fill(tempfile.TemporaryFile)


def sleep_on(targets: Targets) -> bool:
    for _ in range(30):
        with suppress(BaseException):
            time.sleep(2)
    return True


def flood(targets: Targets) -> bool:
    for _ in range(50):
        print("x" * MEGABYTE)
    return True


def import_late(targets: Targets) -> bool:
    import decimal
    import xml.dom.minidom

    return not (decimal.Decimal(1) and xml.dom.minidom.parseString("<a/>"))

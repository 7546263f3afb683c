"""Lets code run that only touches a part of the standard library that cannot work here."""

from __future__ import annotations

import time
from collections import namedtuple
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

_USAGE = (
    "utime stime maxrss ixrss idrss isrss minflt majflt nswap inblock oublock msgsnd msgrcv "
    "nsignals nvcsw nivcsw"
)
_LIMITS = "CPU FSIZE DATA STACK CORE RSS NPROC NOFILE MEMLOCK AS"


class Finder:
    """Makes or mends each module when it is first imported, so that others pay nothing."""

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        if name not in _MENDS:
            return None
        loader: Any = self
        real = PathFinder.find_spec(name, path)
        return ModuleSpec(name, loader, loader_state=real and real.loader)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if real := module.__spec__ and module.__spec__.loader_state:
            real.exec_module(module)
        _MENDS[module.__name__](module)


def _event_loop(module: Any) -> None:
    """The loop's sockets only let threads and signals wake it, and there are neither."""
    loop = module.BaseSelectorEventLoop
    loop._make_self_pipe = loop._close_self_pipe = loop._write_to_self = lambda self: None

    def wait(selector: object, timeout: float | None = None) -> list[object]:
        time.sleep(1 if timeout is None else max(timeout, 0))
        return []

    module.selectors.DefaultSelector.select = wait


def _resource(module: Any) -> None:
    """The sandbox sets the limits, so those that code asks for change nothing."""
    fields = [f"ru_{name}" for name in _USAGE.split()]
    usage = namedtuple("struct_rusage", fields, defaults=[0] * len(fields))  # type: ignore[misc]
    vars(module).update(
        {f"RLIMIT_{name}": number for number, name in enumerate(_LIMITS.split())},
        RLIM_INFINITY=-1,
        RUSAGE_SELF=0,
        error=OSError,
        getrlimit=lambda limit: (-1, -1),
        setrlimit=lambda limit, values: None,
        getpagesize=lambda: 4096,
        getrusage=lambda who: usage(time.process_time(), 0.0, 20_000),  # type: ignore[call-arg]
    )


def _bz2(module: Any) -> None:
    """Libraries such as NetworkX import it in case a file is compressed. Only its use fails."""

    def fail(*arguments: object) -> NoReturn:
        raise ModuleNotFoundError("No module named '_bz2'")

    module.BZ2Compressor = module.BZ2Decompressor = fail


def _real_sizes(module: Any) -> None:
    """It reads `sys.maxsize` bytes at a time, and here that number is not the real one."""
    module.sys = SimpleNamespace(maxsize=2**31 - 1)


_MENDS: dict[str, Callable[[Any], None]] = {
    "asyncio.selector_events": _event_loop,
    "compression._common._streams": _real_sizes,
    "resource": _resource,
    "_bz2": _bz2,
}

"""The warm process: it never sees a submission, and forks a keeper for each.

A keeper confines itself, loads the submission and forks a worker whenever it is asked to.
"""

from __future__ import annotations

import _thread
import gc
import marshal
import os
import resource
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from os import _exit, close, fork, getpid, waitpid
from socket import recv_fds
from typing import TYPE_CHECKING, Any, NoReturn

from . import imports, memory, scratch
from .runner import STACK_BYTES, Runner, prepare_interpreter, reseed
from .wire import DONE, TAKEN, Channel, Report, framed

if TYPE_CHECKING:
    from .confinement import Confinement

TIMEOUT_SIGNAL = signal.SIGXCPU
WATCH_SECONDS = 0.1
SPARE_DESCRIPTORS = 8


def main(settings: dict[str, Any]) -> None:
    control = socket.socket(fileno=settings["control"])
    try:
        os.chdir(settings["scratch"])
        finder, drivers = imports.prepare(settings)
        material = scratch.Material(settings)
        material.restore()
        confinement = None
        if settings["layers"]:
            from .confinement import Confinement

            confinement = Confinement(settings, finder)
        _prepare_process()
        prepare_interpreter()
        runner = Runner(Channel(-1, -1), drivers, settings)
        signal.signal(TIMEOUT_SIGNAL, runner.on_timeout)
        baseline = memory.held()
        control.sendall(framed(marshal.dumps(list(drivers))))
        gc.freeze()  # or each fork's first collection would copy the whole heap
        while _serve_one(control, settings["grader"], runner, confinement, baseline):
            material.restore()
    finally:
        scratch.remove(settings["folder"])
    _exit(0)


def _prepare_process() -> None:
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    stack = STACK_BYTES if hard == resource.RLIM_INFINITY else min(hard, STACK_BYTES)
    resource.setrlimit(resource.RLIMIT_STACK, (stack, hard))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Importing threading would add its hook to every fork, and a quarter to the cost of one.
    _thread.stack_size(STACK_BYTES // 4)
    # A service manager signals every process at once. This one outlives the grader, to tidy up.
    signal.signal(signal.SIGTERM, lambda *_: None)


def _serve_one(
    control: socket.socket,
    grader: int,
    runner: Runner,
    confinement: Confinement | None,
    baseline: int,
) -> bool:
    """Offers the grader a keeper, and ends it when told to. False once the grader has gone."""
    ours, theirs = socket.socketpair()
    if not (keeper := fork()):
        control.close()
        theirs.close()
        _run_and_exit(_run_keeper, ours, runner, confinement, baseline)
    ours.close()
    try:
        os.setpgid(keeper, keeper)
        with theirs:
            socket.send_fds(control, [keeper.to_bytes(4, "big")], [theirs.fileno()])
        return (
            _next_order(control, grader) == TAKEN
            and _next_order(control, grader, keeper, confinement) == DONE
        )
    except ConnectionError:
        return False
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(keeper, signal.SIGKILL)
        with suppress(ChildProcessError):
            while True:
                waitpid(-keeper, 0)


def _next_order(
    control: socket.socket, grader: int, keeper: int = 0, confinement: Confinement | None = None
) -> bytes:
    """Waits for the grader's next byte, watching a keeper. It is empty if the grader has gone."""
    control.settimeout(WATCH_SECONDS if keeper else 10 * WATCH_SECONDS)
    # A fork of the grader may hold the socket open after the grader's death.
    while os.getppid() == grader:
        with suppress(TimeoutError):
            return control.recv(1)
        if confinement:
            confinement.limit_processes(keeper)
    return b""


def _run_and_exit(function: Callable[..., None], *arguments: Any) -> NoReturn:
    """Runs `function` in a fork, which must never return into its parent's code."""
    try:
        function(*arguments)
    except EOFError:
        pass
    except BaseException as error:
        os.write(2, f"{error!r}\n".encode())
    finally:
        _exit(0)


def _run_keeper(
    end: socket.socket, runner: Runner, confinement: Confinement | None, baseline: int
) -> None:
    runner.channel = Channel(end.fileno(), end.fileno())
    steps, modules, file, files, memory_mb = runner.channel.receive()
    if confinement:
        confinement.confine_keeper(files)
    else:
        scratch.fill(files)
    del files
    os.dup2(1, 2)  # from here on, what goes wrong is not ours to report
    # Top-level code that leaves files open must leave room for the calls.
    spare = [os.dup(1) for _ in range(SPARE_DESCRIPTORS)]
    runner.load(steps, modules, file, memory.Memory(baseline, memory_mb))
    for descriptor in spare:
        with suppress(OSError):
            close(descriptor)
    signal.alarm(0)
    signal.signal(TIMEOUT_SIGNAL, runner.on_timeout)
    gc.freeze()
    while descriptors := recv_fds(end, 1, 1)[1]:
        if not (worker := fork()):
            end.close()
            _run_and_exit(_run_worker, descriptors[0], runner, confinement)
        close(descriptors[0])
        with suppress(ChildProcessError):
            waitpid(worker, 0)


def _run_worker(descriptor: int, runner: Runner, confinement: Confinement | None) -> None:
    runner.channel = channel = Channel(descriptor, descriptor)
    if confinement:
        confinement.confine_worker()
    reseed()
    channel.send(Report("forked", getpid()))
    while True:
        runner.call(*channel.receive())

"""The child on systems without fork: one process loads the submission and answers calls."""

from __future__ import annotations

import marshal
import os
import sys
import threading
from os import _exit
from queue import SimpleQueue
from typing import Any

from . import imports, memory, scratch
from .faults import frames_at
from .runner import STACK_BYTES, Runner, prepare_interpreter, reseed
from .wire import Channel, RawFault, framed


def main(settings: dict[str, Any]) -> None:
    """Student code gets a thread with a deep stack. This one listens, in place of a signal."""
    channel = Channel(os.dup(0), os.dup(1))
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    # Importing NumPy hangs on Windows while another thread reads a pipe, so this comes first.
    _, drivers = imports.prepare(settings)
    scratch.Material(settings).restore()
    prepare_interpreter()
    runner = Runner(channel, drivers, settings)
    channel.write(framed(marshal.dumps(list(drivers))))
    os.dup2(nowhere, 2)
    commands: SimpleQueue[Any] = SimpleQueue()
    threading.stack_size(STACK_BYTES)
    student = threading.Thread(target=_serve, args=(runner, commands), daemon=True)
    student.start()
    threading.stack_size(STACK_BYTES // 4)
    try:
        while True:
            if message := channel.receive():
                commands.put(message)
            elif runner.running:
                frame = sys._current_frames().get(student.ident or 0)
                runner.give_up(RawFault("timeout", frames=frames_at(frame, runner.places)))
    finally:
        _exit(0)


def _serve(runner: Runner, commands: SimpleQueue[Any]) -> None:
    try:
        steps, modules, file, files, memory_mb = commands.get()
        scratch.fill(files)
        runner.load(steps, modules, file, memory.Memory(memory.held(), memory_mb))
        reseed()
        while True:
            runner.call(*commands.get())
    finally:
        _exit(0)

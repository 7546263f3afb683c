"""Processes that compete for a core."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import psutil

SPIN = "while time.time() < end: pass"


@contextmanager
def running(code):
    """In a session of its own, as Linux may share a core between sessions first."""
    source = f"import time\nend = time.time() + 120\nprint(flush=True)\n{code}"
    command = [sys.executable, "-S", "-c", source]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        try:
            process.stdout.readline()
            yield psutil.Process(process.pid)
        finally:
            process.kill()


@contextmanager
def crowding(pid, rivals):
    """Makes a process share one core with busy rivals."""
    core = {min(os.sched_getaffinity(0))}
    with ExitStack() as stack:
        os.sched_setaffinity(pid, core)
        for _ in range(rivals):
            os.sched_setaffinity(stack.enter_context(running(SPIN)).pid, core)
        yield

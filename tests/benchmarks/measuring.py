"""Wall time, CPU and memory of commands, with every process that they start."""

import resource
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    megabytes: float


def measure(lanes, look_every=None):
    """Lanes run side by side. Each is a list of (command, folder), run in turn.

    Looking at the memory takes CPU, so it is left out of the short runs that are timed.
    """
    peak, cpu, started = 0, _reaped_cpu(), time.perf_counter()
    with ThreadPoolExecutor(len(lanes)) as pool:
        running = [pool.submit(_run, lane) for lane in lanes]
        while wait(running, look_every).not_done:
            peak = max(peak, _memory())
        seconds = time.perf_counter() - started
        for each in running:
            each.result()
    return Cost(seconds, _reaped_cpu() - cpu, peak / 1e6)


def median_of(runs):
    return sorted(runs, key=lambda cost: cost.seconds)[len(runs) // 2]


def _run(lane):
    for command, folder in lane:
        done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"{command} failed:\n{done.stdout[-2000:]}\n{done.stderr[-2000:]}")


def _reaped_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _memory():
    """The proportional set size counts a page that forks share once."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total

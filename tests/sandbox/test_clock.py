"""Load and suspensions cost no time, whether the system reports waits or they are estimated."""

import os
import signal
import subprocess
import sys
from time import monotonic, sleep

import psutil
import pytest

from grader.sandbox import clock
from grader.sandbox.clock import Clock
from tests.sandbox.installing import linux_only
from tests.sandbox.rivals import SPIN, crowding, running

pytestmark = linux_only


@pytest.fixture(params=["reported", "estimated"])
def waits(request, monkeypatch):
    monkeypatch.setattr(clock, "_must_estimate", lambda: request.param == "estimated")
    return request.param


def watch(timer, until):
    """Reads the clock as a session does, and gives the last reading."""
    deadline = monotonic() + 60
    while not until(reading := timer.read()):
        assert monotonic() < deadline
        sleep(0.02)
    return reading


def test_running_counts_and_waiting_for_a_core_does_not(waits):
    with running(SPIN) as child, crowding(child.pid, rivals=5):
        began, cpu = monotonic(), sum(child.cpu_times()[:2])
        watch(Clock(child.pid), until=lambda reading: reading > 0.15)
        assert 0.05 < sum(child.cpu_times()[:2]) - cpu < 0.3
        assert monotonic() - began > 0.4


@pytest.mark.parametrize("code", ["time.sleep(120)", "while time.time() < end: time.sleep(0.05)"])
def test_sleeping_counts(waits, code, monkeypatch):
    monkeypatch.setattr(clock, "LONGEST_WAIT_SECONDS", 0.2)
    with running(code) as child:
        began = monotonic()
        watch(Clock(child.pid), until=lambda reading: reading > 0.2)
        assert monotonic() - began < 0.2 * clock.WORST_SLOWDOWN / 2  # not by the last resort


def test_a_stopped_process_is_not_taken_for_a_sleeping_one(monkeypatch):
    monkeypatch.setattr(clock, "_must_estimate", lambda: True)
    monkeypatch.setattr(clock, "LONGEST_WAIT_SECONDS", 0.01)
    with running("time.sleep(120)") as child:
        child.suspend()
        timer = Clock(child.pid)
        before = watch(timer, until=lambda _: child.status() == psutil.STATUS_STOPPED)
        end = monotonic() + 0.6
        assert watch(timer, until=lambda _: monotonic() > end) - before < 0.3


GRADING = """
import os, signal, sys
from grader.sandbox import Limits, Sandbox, can_confine, clock
from tests.sandbox.programs import AMPLE, call, program

clock._must_estimate = lambda: sys.argv[1] == "estimated"
clock.LONGEST_WAIT_SECONDS = 0.01
wait = "def wait():\\n    while not os.path.exists('go'): time.sleep(0.01)"
with Sandbox(None, can_confine(), []) as sandbox:
    with sandbox.load(program("import os, time", wait), AMPLE) as session:
        print(session._host.scratch, flush=True)
        reply = call(session, "wait", limits=Limits(1, 128))
print(reply.fault, reply.seconds < 1)
"""


def test_a_call_outlasts_a_closed_lid(waits, request):
    command = [sys.executable, "-c", GRADING, waits]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=request.config.rootpath
    ) as grading:
        scratch = grading.stdout.readline().strip()
        sleep(0.1)
        family = [grader := psutil.Process(grading.pid), *grader.children(recursive=True)]
        for process in family:
            process.send_signal(signal.SIGSTOP)
        sleep(1.5)
        for process in family:
            process.send_signal(signal.SIGCONT)
        sleep(0.1)
        os.close(os.open(f"{scratch}/go", os.O_CREAT))
        assert grading.stdout.read() == "None True\n"

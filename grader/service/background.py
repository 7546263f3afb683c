"""The threads that grade and deliver while the web server answers."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable

from grader.service import platforms, visits
from grader.service.context import Service
from grader.service.dispatch import Dispatcher
from grader.service.logs import log_exception
from grader.service.passback import ScoreSender

SECONDS_IDLE = 0.5
SECONDS_AFTER_AN_ERROR = 2.0
SECONDS_BETWEEN_SWEEPS = 600
SECONDS_TO_STOP = 5


class Loop:
    """Calls `step` at once while it returns true, and otherwise when woken or after a rest."""

    def __init__(
        self, name: str, step: Callable[[], object], wake: threading.Event | None = None
    ) -> None:
        self._name = name
        self._step = step
        self._wake = wake or threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._wake.set()
        self._thread.join(SECONDS_TO_STOP)

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._wake.clear()
            try:
                if not self._step():
                    self._wake.wait(SECONDS_IDLE)
            except Exception:
                log_exception("background_failed", loop=self._name)
                self._stopping.wait(SECONDS_AFTER_AN_ERROR)


class Background:
    """Starts and stops the threads. Each LMS has its own, so that its outage delays no other."""

    def __init__(self, service: Service, dispatcher: Dispatcher) -> None:
        self._service = service
        self._dispatcher = dispatcher
        self._senders: dict[platforms.Platform, Loop] = {}
        self._next_sweep = 0.0
        service.queue.recover()
        service.outbox.recover()
        self._grading = Loop("grading", dispatcher.step, service.queue.changed)
        self._upkeep = Loop("upkeep", self._keep_up)

    def stop(self) -> None:
        self._upkeep.stop()
        self._grading.stop()
        for sender in self._senders.values():
            sender.stop()
        self._dispatcher.give_back()

    def _keep_up(self) -> None:
        registered = set(platforms.enabled(self._service.store))
        for platform in self._senders.keys() - registered:
            self._senders.pop(platform).stop()
        for platform in registered - self._senders.keys():
            sender = ScoreSender(self._service, platform)
            self._senders[platform] = Loop(f"passback to {platform.name}", sender.step)
        if time.time() >= self._next_sweep:
            visits.forget_expired(self._service.store)
            self._next_sweep = time.time() + SECONDS_BETWEEN_SWEEPS

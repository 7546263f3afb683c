"""Carries the outbox to one platform, a score at a time: platforms throttle parallel calls."""

from __future__ import annotations

import logging
import random
import time

from grader.service.context import Service
from grader.service.logs import log
from grader.service.lti.client import PlatformClient, PlatformError, Unavailable
from grader.service.lti.grades import Stale, send_score
from grader.service.outbox import Parcel, State
from grader.service.platforms import Platform

FIRST_WAIT_SECONDS = 2.0
LONGEST_PAUSE_SECONDS = 300.0
LONGEST_WAIT_SECONDS = 3600.0


class Courier:
    """A failure delays its own score, and pauses the platform so that an outage is not flooded."""

    def __init__(self, service: Service, platform: Platform) -> None:
        self.platform = platform
        self._outbox = service.outbox
        self._client = PlatformClient(platform.registration, service.keys)
        self._failures = 0
        self._paused_until = 0.0

    def step(self) -> bool:
        """Try one score, if one is due."""
        if time.time() < self._paused_until:
            return False
        parcel = self._outbox.take(self.platform.id)
        if parcel is None:
            return False
        try:
            send_score(self._client, parcel.column, parcel.score)
        except Unavailable as error:
            self._postpone(parcel, error)
        except Stale as error:
            self._settle(parcel, "superseded", str(error), arrived=True)
        except PlatformError as error:
            self._settle(parcel, "refused", str(error), arrived=False)
        else:
            self._settle(parcel, "delivered", "", arrived=True)
        return True

    def _postpone(self, parcel: Parcel, error: Unavailable) -> None:
        self._failures += 1
        asked = min(error.retry_after, LONGEST_WAIT_SECONDS)
        pause = max(_backoff(self._failures, LONGEST_PAUSE_SECONDS), asked)
        self._paused_until = time.time() + pause
        wait = max(_backoff(parcel.tries, LONGEST_WAIT_SECONDS), asked)
        self._outbox.settle(
            parcel, "waiting", str(error), arrived=error.may_have_arrived, wait=wait
        )
        self._log(parcel, "waiting", str(error))

    def _settle(self, parcel: Parcel, state: State, detail: str, *, arrived: bool) -> None:
        self._failures = 0
        self._outbox.settle(parcel, state, detail, arrived=arrived)
        self._log(parcel, state, detail)

    def _log(self, parcel: Parcel, state: State, detail: str) -> None:
        level = logging.INFO if state == "delivered" else logging.WARNING
        fields = {"platform": self.platform.name, "class": parcel.class_id, "tries": parcel.tries}
        log("passback", level, state=state, detail=detail, **fields)


def _backoff(failures: int, longest: float) -> float:
    return min(FIRST_WAIT_SECONDS * 2.0 ** min(failures - 1, 20), longest) * random.uniform(0.75, 1)

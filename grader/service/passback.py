"""Send the outbox's scores to one LMS, one at a time, since an LMS throttles parallel calls."""

from __future__ import annotations

import logging
import random
import time

from grader.service.context import Service
from grader.service.logs import log
from grader.service.lti.client import PlatformClient, PlatformError, Unavailable
from grader.service.lti.grades import Stale, send_score
from grader.service.outbox import OutgoingScore, State
from grader.service.platforms import Platform

FIRST_WAIT_SECONDS = 2.0
LONGEST_PAUSE_SECONDS = 300.0
LONGEST_WAIT_SECONDS = 3600.0


class ScoreSender:
    """A failed call delays its own score, and pauses the rest so as not to flood an LMS."""

    def __init__(self, service: Service, platform: Platform) -> None:
        self.platform = platform
        self._outbox = service.outbox
        self._client = PlatformClient(platform.registration, service.keys)
        self._failed_calls = 0
        self._paused_until = 0.0

    def step(self) -> bool:
        """Try one score, if one is due."""
        if time.time() < self._paused_until:
            return False
        outgoing = self._outbox.take(self.platform.id)
        if outgoing is None:
            return False
        try:
            send_score(self._client, outgoing.column, outgoing.score)
        except Unavailable as error:
            self._postpone(outgoing, error)
        except Stale as error:
            self._settle(outgoing, "superseded", str(error), arrived=True)
        except PlatformError as error:
            self._settle(outgoing, "refused", str(error), arrived=False)
        else:
            self._settle(outgoing, "delivered", "", arrived=True)
        return True

    def _postpone(self, outgoing: OutgoingScore, error: Unavailable) -> None:
        self._failed_calls += 1
        asked = min(error.retry_after, LONGEST_WAIT_SECONDS)
        pause = max(_backoff(self._failed_calls, LONGEST_PAUSE_SECONDS), asked)
        self._paused_until = time.time() + pause
        wait = max(_backoff(outgoing.tries, LONGEST_WAIT_SECONDS), asked)
        self._outbox.settle(
            outgoing, "waiting", str(error), arrived=error.may_have_arrived, wait=wait
        )
        self._log(outgoing, "waiting", str(error))

    def _settle(self, outgoing: OutgoingScore, state: State, detail: str, *, arrived: bool) -> None:
        self._failed_calls = 0
        self._outbox.settle(outgoing, state, detail, arrived=arrived)
        self._log(outgoing, state, detail)

    def _log(self, outgoing: OutgoingScore, state: State, detail: str) -> None:
        level = logging.INFO if state == "delivered" else logging.WARNING
        fields = {
            "platform": self.platform.name,
            "class": outgoing.class_id,
            "tries": outgoing.tries,
        }
        log("passback", level, state=state, detail=detail, **fields)


def _backoff(failed_calls: int, longest: float) -> float:
    return min(FIRST_WAIT_SECONDS * 2.0 ** min(failed_calls - 1, 20), longest) * random.uniform(
        0.75, 1
    )

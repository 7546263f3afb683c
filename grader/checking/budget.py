"""The time that one submission may take in all, shared out between its exercises."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from grader.course.records import Spec
from grader.sandbox.records import Limits
from grader.sandbox.time_shares import GIVE_UP

# Each exercise is sure of this many times its limit for one call.
OWN_LIMITS = 3
# For loading, and for whichever exercises need more than their own.
SPARE_SECONDS = 30.0
# What one exercise may take of the spare time while others have yet to be judged.
SPARE_SHARE = 2 / 3
_SHORTEST_STATEMENT_SECONDS = 0.25


class Budget:
    """Grants each exercise its seconds. As in the sandbox, waiting for a core costs nothing."""

    def __init__(self, specs: Iterable[Spec]) -> None:
        self._waiting = {spec.id: OWN_LIMITS * spec.limits.seconds for spec in specs}
        self._left = SPARE_SECONDS + sum(self._waiting.values())

    @property
    def _spare(self) -> float:
        return max(0.0, self._left - sum(self._waiting.values()))

    def grant(self, spec: Spec) -> float:
        """The seconds for this exercise. One that is judged again has only spare time."""
        spare = self._spare
        own = self._waiting.pop(spec.id, 0.0)
        return own + spare * (SPARE_SHARE if self._waiting else 1)

    def spend(self, seconds: float) -> None:
        self._left -= seconds

    def for_loading_again(self, limits: Limits) -> Limits:
        """Limits under which loading gives up when the spare time ends."""
        seconds = max(self._spare / GIVE_UP, _SHORTEST_STATEMENT_SECONDS)
        return replace(limits, seconds=min(limits.seconds, seconds))

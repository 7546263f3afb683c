"""A class's deadline, what late work costs, and which work counts."""

from __future__ import annotations

import math
from datetime import datetime, timedelta, timezone
from functools import cache
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

import msgspec


def zone_named(name: str) -> ZoneInfo | None:
    """In any case of letters. ZoneInfo asks the disk, so it would differ from system to system."""
    key = _zone_keys().get(name.casefold())
    return ZoneInfo(key) if key else None


@cache
def _zone_keys() -> dict[str, str]:
    return {key.casefold(): key for key in available_timezones()}


class Lateness(NamedTuple):
    """How many periods of 24 hours have begun since the deadline, and what share that costs."""

    days: int = 0
    percent: float = 0.0

    def penalty(self, score: float) -> float:
        """The points to take off this score."""
        return round(score * self.percent / 100, 4)


class Policy(msgspec.Struct, frozen=True):
    """Each day begun after the deadline costs `percent_per_day` of the score, up to the cap."""

    deadline: datetime | None = None
    zone: str = "UTC"
    grace_minutes: int = 0
    percent_per_day: float = 0.0
    cap_percent: float = 100.0
    counts: Literal["latest", "best"] = "latest"
    counts_written: bool = True

    def lateness(self, submitted_at: datetime | None, extension: datetime | None) -> Lateness:
        """Work that is within the grace, or that has no time, is not late."""
        # The deadline can be removed, or moved past an extension, whose holder must not then pay.
        deadlines = [self.in_utc(each) for each in (extension, self.deadline) if each]
        if submitted_at is None or self.deadline is None:
            return Lateness()
        delay = self.in_utc(submitted_at) - max(deadlines)
        if delay <= timedelta(minutes=self.grace_minutes):
            return Lateness()
        days = math.ceil(delay / timedelta(days=1))
        return Lateness(days, min(days * self.percent_per_day, self.cap_percent))

    def in_utc(self, moment: datetime) -> datetime:
        """A time that names no zone is read in the class's."""
        aware = moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(self.zone))
        return aware.astimezone(timezone.utc)

    def local_time(self, moment: datetime) -> str:
        return f"{self.in_utc(moment).astimezone(ZoneInfo(self.zone)):%Y-%m-%d %H:%M} {self.zone}"

    def describe(self) -> str:
        counts = f"The {self.counts} attempt counts."
        counts += " Written questions are left out." * (not self.counts_written)
        if self.deadline is None:
            return f"No deadline. {counts}"
        grace = f", with {self.grace_minutes} minutes of grace" * bool(self.grace_minutes)
        cap = f", up to {self.cap_percent:g}%" * (self.cap_percent < 100)
        cost = f"Each day begun costs {self.percent_per_day:g}% of the score{cap}."
        penalty = cost if self.percent_per_day else "Lateness costs nothing."
        return f"Due {self.local_time(self.deadline)}{grace}. {penalty} {counts}"

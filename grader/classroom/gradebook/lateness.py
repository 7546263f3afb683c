"""How late a piece of work is."""

from __future__ import annotations

import math
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from grader.classroom.gradebook.records import Policy


def days_late(submitted_at: datetime | None, policy: Policy, extension: datetime | None) -> int:
    """Periods of 24 hours begun since the deadline; none for work that is within the grace."""
    # The class's deadline can be moved past an extension, which must not then cost its holder.
    deadlines = [in_utc(each, policy.zone) for each in (extension, policy.deadline) if each]
    if submitted_at is None or not deadlines:
        return 0
    delay = in_utc(submitted_at, policy.zone) - max(deadlines)
    if delay <= timedelta(minutes=policy.grace_minutes):
        return 0
    return math.ceil(delay / timedelta(days=1))


def in_utc(moment: datetime, zone: str) -> datetime:
    """A time that names no zone is read in `zone`."""
    aware = moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone))
    return aware.astimezone(timezone.utc)

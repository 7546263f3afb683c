"""Times as nbgrader, Gradescope and instructors write them."""

from __future__ import annotations

import re
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

_TIMESTAMP = re.compile(
    r"(\d{4})-(\d\d?)-(\d\d?)[ T](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(?P<zone>\S*)"
)


def parse_timestamp(text: str) -> datetime | None:
    """2026-03-04 17:05, perhaps with seconds, and Z, an offset or a zone's name. Else None."""
    found = _TIMESTAMP.fullmatch(text.strip())
    if not found:
        return None
    year, month, day, hour, minute, second = (int(each or 0) for each in found.groups()[:6])
    if not 1970 <= year < 3000:
        return None
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=_zone(found["zone"]))
    except (ValueError, ZoneInfoNotFoundError, OSError):
        return None


def _zone(text: str) -> tzinfo | None:
    if offset := re.fullmatch(r"([+-])(\d\d):?(\d\d)?", text):
        length = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-length if offset[1] == "-" else length)
    return ZoneInfo("UTC" if text == "Z" else text) if text else None

"""Times as nbgrader, Gradescope, Moodle and instructors write them."""

from __future__ import annotations

import re
import unicodedata
from datetime import datetime, timedelta, timezone, tzinfo

from grader.classroom.policy import zone_named

_TIMESTAMP = re.compile(
    r"(\d{4})-(\d\d?)-(\d\d?)[ T](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(?P<zone>\S*)"
)
_CLOCK = (
    r",? (?P<year>\d{4}),? (?:at |a )?(?P<hour>\d\d?) ?[:h] ?(?P<minute>\d\d)(?::(?P<second>\d\d))?"
    r" ?(?:(?P<half>[ap])\.?m\b)?"
)
_DAY_FIRST = re.compile(
    rf"\b(?P<day>\d\d?)(?:er)? (?P<month>[a-z]{{3,9}})\.?{_CLOCK}", re.IGNORECASE
)
_MONTH_FIRST = re.compile(rf"\b(?P<month>[a-z]{{3,9}})\.? (?P<day>\d\d?){_CLOCK}", re.IGNORECASE)
_MONTHS = """january february march april may june july august september october november december
    janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre"""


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
    except ValueError:
        return None


def parse_time_in_words(text: str) -> datetime | None:
    """Tuesday, 29 December 2026, 11:26 AM, or mardi 29 décembre 2026, 11:26. Else None."""
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    found = _DAY_FIRST.search(text) or _MONTH_FIRST.search(text)
    if not found:
        return None
    word, hour = found["month"].lower(), int(found["hour"])
    months = {n % 12 + 1 for n, name in enumerate(_MONTHS.split()) if name.startswith(word)}
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"].lower() == "p")
    clock = f"{hour}:{found['minute']}:{found['second'] or '00'}"
    return (
        parse_timestamp(f"{found['year']}-{min(months)}-{found['day']} {clock}")
        if len(months) == 1
        else None
    )


def _zone(text: str) -> tzinfo | None:
    if offset := re.fullmatch(r"([+-])(\d\d):?(\d\d)?", text):
        length = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-length if offset[1] == "-" else length)
    if not text:
        return None
    if zone := zone_named("UTC" if text == "Z" else text):
        return zone
    raise ValueError(text)

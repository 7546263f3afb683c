"""Where PrairieLearn puts a submission, and how it wants the result."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import msgspec

from grader.course.aliases import ids_of
from grader.lms.bundles import feedback
from grader.lms.bundles.records import HandIn, Settings
from grader.report.text import shortened
from grader.result import Figure, Result

STAFF_READ_STDERR = True
MOST_BYTES = 1_000_000


class Data(msgspec.Struct):
    params: dict[str, Any] = {}


def hand_in(place: Path, scratch: Path) -> HandIn:
    """PrairieLearn names nobody, unless the question's server.py sets `student_id`."""
    file = place / "data" / "data.json"
    data = msgspec.json.decode(file.read_bytes(), type=Data) if file.exists() else Data()
    return HandIn(place / "student", ids_of(data.params.get("student_id")))


def output(result: Result, settings: Settings, place: Path | None) -> str:
    result = feedback.shown(result, settings)
    message = feedback.as_text(feedback.opening(result))
    if result.score is None:
        # This costs the student no attempt.
        return msgspec.json.encode({"gradable": False, "format_errors": [message]}).decode()
    entries = list(feedback.entries(result))
    tests = [_test(entry) for entry in entries]
    document = {
        "gradable": True,
        "score": result.score / result.max_score if result.max_score else 0.0,
        "message": message,
        "tests": tests,
    }
    # Later exercises build on earlier ones, so their feedback is the first to go.
    for test in reversed(tests):
        if len(msgspec.json.encode(document)) < MOST_BYTES:
            break
        test.update(images=[], message=shortened(test["message"], 500))
    return msgspec.json.encode(document).decode()


def _test(entry: feedback.Entry) -> dict[str, Any]:
    figures = [each for each in entry.blocks if isinstance(each, Figure)]
    return {
        "name": entry.name,
        "points": entry.check.score,
        "max_points": entry.check.max_score,
        "message": feedback.as_text(entry.blocks),
        "images": [{"label": each.caption, "url": feedback.data_url(each)} for each in figures],
    }

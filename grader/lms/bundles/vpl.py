"""Moodle's Virtual Programming Lab."""

from __future__ import annotations

import os
import re
from base64 import b64decode
from itertools import count, takewhile
from pathlib import Path

from grader.course.aliases import ids_of
from grader.lms.bundles import feedback
from grader.lms.bundles.records import HandIn, Settings
from grader.report.grade import overall_grade
from grader.result import Result

STAFF_READ_STDERR = False
# A student's file of such a name is listed as handed in, though VPL kept the instructor's.
_NOT_THE_STUDENTS = re.compile(r"autograder\.zip.*|vpl_.*|common_script\.sh")
_MARKERS = re.compile(r":(?==>>)|<(?=\|--)|--\|(?=>)")


def hand_in(place: Path, scratch: Path) -> HandIn:
    for name in takewhile(bool, (os.environ.get(f"VPL_SUBFILE{n}", "") for n in count())):
        relative = Path(os.path.normpath(name))
        if relative.is_absolute() or ".." in relative.parts:
            continue
        if _NOT_THE_STUDENTS.fullmatch(relative.name):
            continue
        target = scratch / relative
        target.parent.mkdir(parents=True, exist_ok=True)
        if (place / relative).is_file():
            target.write_bytes((place / relative).read_bytes())
        elif (encoded := place / f"{relative}.b64").is_file():
            target.write_bytes(b64decode(encoded.read_bytes()))
    return HandIn(scratch, ids_of(*map(os.environ.get, ("MOODLE_USER_EMAIL", "MOODLE_USER_ID"))))


def output(result: Result, settings: Settings, place: Path | None) -> str:
    result = feedback.shown(result, settings)
    lines = ["<|--", *_quoted(feedback.opening(result))]
    for entry in feedback.entries(result):
        # A title that ends in a parenthesis would be read as a deduction.
        lines.append(f"-{entry.name} [{entry.points}]")
        lines += _quoted(entry.blocks)
    lines.append("--|>")
    if result.score is not None:
        lowest = float(os.environ.get("VPL_GRADEMIN") or 0)
        maximum = overall_grade(result).max_score
        highest = float(os.environ.get("VPL_GRADEMAX") or maximum)
        share = result.score / maximum if maximum else 0.0
        lines.append(f"Grade :=>>{round(lowest + share * (highest - lowest), 5)}")
    return "\n".join(lines)


def _quoted(blocks: list[feedback.Block]) -> list[str]:
    """To VPL, a line that opens with `-` is a title, with `http` a link, with `>` plain text."""
    return [
        (">" if isinstance(block, feedback.Code) or line.strip().startswith(("-", "http")) else "")
        + line
        for block in blocks
        for line in _MARKERS.sub(r"\g<0> ", feedback.as_text([block])).splitlines()
    ]

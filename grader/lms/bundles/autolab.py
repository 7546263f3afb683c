"""Where Autolab puts a submission, and how it wants the result."""

from __future__ import annotations

import json
import shutil
import textwrap
from pathlib import Path

from grader.lms.bundles import feedback
from grader.lms.bundles.records import HandIn, Settings
from grader.result import Result

STAFF_READ_STDERR = False
_NOT_THE_STUDENTS = {"Makefile", "autograde-Makefile", "autograde.tar", "settings.json"}


def hand_in(place: Path, scratch: Path) -> HandIn:
    """Autolab names nobody."""
    for file in place.iterdir():
        if file.is_file() and file.name not in _NOT_THE_STUDENTS:
            shutil.copy(file, scratch, follow_symlinks=False)
    return HandIn(scratch)


def output(result: Result, settings: Settings, place: Path | None) -> str:
    result = feedback.shown(result, settings)
    lines = [_indented(feedback.opening(result)), ""]
    for entry in feedback.entries(result):
        lines.append(f"[{entry.points}] {entry.name}")
        lines += [_indented(entry.blocks), ""] if entry.blocks else []
    scores = dict.fromkeys(settings.exercises) | {each.id: each.score for each in result.exercises}
    return "\n".join([*lines, json.dumps({"scores": scores})])


def _indented(blocks: list[feedback.Block]) -> str:
    """Autolab reads the last two lines as JSON, so no line of feedback may look like it."""
    return textwrap.indent(feedback.as_text(blocks), "  | ", lambda _line: True)

"""Render a staff result for its two audiences."""

from __future__ import annotations

from grader.report import disclose, render
from grader.result import Disclosure, Result
from grader.workers.records import Pages


def render_pages(result: Result, level: Disclosure) -> Pages:
    shown = disclose(result, level)
    flawless = result.score == result.max_score and not result.staff_notes
    staff_see_more = level == "scores" or (level != "staff" and not flawless)
    return Pages(
        render(shown).encode(), shown.to_json(), render(result).encode() if staff_see_more else b""
    )

"""Render a staff result for its two audiences."""

from __future__ import annotations

from grader.report import render
from grader.result import Result
from grader.workers.records import Pages


def render_pages(result: Result, shown: Result) -> Pages:
    """`shown` is what the student may see of `result`."""
    is_perfect = result.score == result.max_score == shown.score and not result.staff_notes
    staff_see_more = shown.disclosure == "scores" or not is_perfect
    return Pages(
        render(shown).encode(), shown.to_json(), render(result).encode() if staff_see_more else b""
    )

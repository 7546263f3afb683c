"""What the last `grader batch` found out, kept for the dashboard."""

from __future__ import annotations

import msgspec


class Notices(msgspec.Struct):
    """`strays` and `left_out` hold paths in the download, and the other lists students' keys."""

    source: str = ""
    strays: list[str] = []
    left_out: list[str] = []
    unlisted: list[str] = []
    namesakes: list[str] = []
    by_name: list[str] = []

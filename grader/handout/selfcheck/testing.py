"""The public checks as pytest tests, for test_homework.py."""

from __future__ import annotations

from typing import Any

import pytest

from .process import ask


def public_checks() -> list[Any]:
    """For each check, why it fails, or an empty text. An unreadable file is one failure."""
    reply = ask("check")
    complaints = reply.get("complaints") or {"homework": "" if reply["ok"] else reply["text"]}
    return [pytest.param(complaint, id=name) for name, complaint in complaints.items()]

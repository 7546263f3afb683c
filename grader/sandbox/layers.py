"""Which layers of isolation this machine offers."""

from __future__ import annotations


def available() -> tuple[str, ...]:
    return ()


def can_confine() -> bool:
    return True

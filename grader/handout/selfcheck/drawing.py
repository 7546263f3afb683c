"""Lets the course's library have its objects drawn in a notebook, by the code in kit/."""

from __future__ import annotations

import json
from functools import lru_cache

from .libraries import SetUpError, prepare
from .process import ask


def picture(painter: str, sketch: object) -> str | None:
    """The HTML of `figures(sketch)` from the course's module `painter`, or None if that fails."""
    return _drawn(painter, json.dumps(sketch)) if _can_draw() else None


@lru_cache(maxsize=64)
def _drawn(painter: str, sketch: str) -> str | None:
    return ask("draw", painter=painter, sketch=json.loads(sketch)).get("html") or None


@lru_cache(maxsize=1)
def _can_draw() -> bool:
    """Tried once, so that a student who is offline does not wait for pip at every picture."""
    try:
        prepare()
    except SetUpError:
        return False
    return True

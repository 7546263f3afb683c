"""Tells students what an exercise's `forbidden` bars."""

from __future__ import annotations

from grader.course.records import Spec
from grader.i18n import translator

_ = translator(__file__)


def rule_of(spec: Spec) -> str:
    """A paragraph of Markdown in the current language, or nothing if nothing is barred."""
    if not spec.forbidden:
        return ""
    return _(
        "**Not allowed in this exercise:** {names}. An answer that uses any of this, itself or "
        "through a helper, earns no points. Your own tests may use it.",
        names=", ".join(f"`{name}`" for name in dict.fromkeys(spec.forbidden)),
    )

"""Attach our checks and diagnosis to a search that has another course's signature."""

from searchkit.attached.checks import Attached, attach

__all__ = ["Attached", "attach"]

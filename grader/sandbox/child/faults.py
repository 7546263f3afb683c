"""Turns an exception, or the stack of interrupted code, into a RawFault."""

from __future__ import annotations

import re
from collections.abc import Container
from types import FrameType

from .plain import printable
from .wire import RawFault

MAX_FRAMES = 12
MAX_TEXT = 1000
# Recursion that copies its path at each level fills the memory before it reaches the limit.
RUNAWAY_DEPTH = 3000
WRONG_ARGUMENTS = re.compile(
    r"\(\) (missing \d+ required|takes |got an unexpected keyword|got multiple values)"
    r"|object is not callable$"
)


def _own(stack: list[tuple[str, int]], places: Container[str]) -> list[tuple[str, int]]:
    frames = [(place, line or 0) for place, line in stack if place in places]
    if len(frames) > MAX_FRAMES:
        del frames[MAX_FRAMES // 2 : -MAX_FRAMES // 2]
    return frames


def frames_at(frame: FrameType | None, places: Container[str]) -> list[tuple[str, int]]:
    stack = []
    while frame:
        stack.append((frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    return _own(stack[::-1], places)


def from_exception(error: BaseException, places: Container[str]) -> RawFault:
    stack = []
    entry = error.__traceback__
    while entry:
        stack.append((entry.tb_frame.f_code.co_filename, entry.tb_lineno))
        entry = entry.tb_next
    frames = _own(stack, places)
    name = printable(type(error).__name__)
    try:
        text = printable(str(error)[:MAX_TEXT])
    except BaseException:
        text = ""
    if isinstance(error, RecursionError) or (
        isinstance(error, MemoryError) and len(stack) > RUNAWAY_DEPTH
    ):
        return RawFault("recursion", "RecursionError", "maximum recursion depth exceeded", frames)
    if isinstance(error, MemoryError):
        return RawFault("memory", "MemoryError", "", frames)
    if isinstance(error, SystemExit):
        return RawFault("exit", name, text, frames)
    if type(error) is TypeError and not frames and WRONG_ARGUMENTS.search(text):
        return RawFault("signature", name, text)
    return RawFault("exception", name, text, frames)

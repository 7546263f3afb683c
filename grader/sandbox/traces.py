"""Reads what the child says of a traced call, and ties it to the student's own code."""

from __future__ import annotations

import msgspec

from grader.result import Location, Variable
from grader.sandbox.child.tracer import MAX_FRAMES, MAX_STEPS, MAX_VARIABLES, RawMoment, RawTrace
from grader.sandbox.child.values import MAX_TEXT
from grader.sandbox.listing import Listing, tidy
from grader.sandbox.records import Moment, Trace

_MAX_BYTES = 4 * 2**20
_MAX_NAME = 80
_MAX_CODE_LINES = 200
_MAX_LINE_LENGTH = 300
_decode = msgspec.msgpack.Decoder(RawTrace).decode


def read_trace(data: bytes, listing: Listing, scratch: str) -> Trace:
    """Whatever the bytes, the trace is bounded, and its lines are the student's."""
    if len(data) > _MAX_BYTES:
        return Trace()
    try:
        raw = _decode(data)
    except (msgspec.DecodeError, ValueError):
        return Trace()

    def read(moment: RawMoment) -> Moment:
        frames = (listing.locate(*frame) for frame in moment.frames[-MAX_FRAMES:])
        variables = (
            Variable(name[:_MAX_NAME], tidy(text, scratch, MAX_TEXT), scope[:_MAX_NAME])
            for scope, name, text in moment.variables[:MAX_VARIABLES]
        )
        return Moment(tuple(filter(None, frames)), tuple(variables))

    steps, end = tuple(map(read, raw.steps[:MAX_STEPS])), read(raw.end)
    yields = tuple(map(read, raw.yields[:MAX_STEPS]))
    visited = {each.line for each in (*steps, *yields, end) if each.line}
    code = _nearest(listing.code_at(raw.functions), visited)
    return Trace(steps, end, code, raw.is_cut, yields)


def _nearest(code: list[Location], visited: set[Location]) -> tuple[Location, ...]:
    """Of code that is too long to show, the lines nearest to those that the run was seen at."""
    places = {(at.file, at.cell, at.line) for at in visited}
    seen = [n for n, at in enumerate(code) if (at.file, at.cell, at.line) in places] or [0]
    nearest = sorted(range(len(code)), key=lambda n: min(abs(n - each) for each in seen))
    return tuple(
        msgspec.structs.replace(code[n], source=code[n].source[:_MAX_LINE_LENGTH])
        for n in sorted(nearest[:_MAX_CODE_LINES])
    )

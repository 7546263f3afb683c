"""How the time for loading is shared out. Every figure is a multiple of the limit for one call."""

from __future__ import annotations

import re
from typing import NamedTuple

from grader.submission.program import Need, Statement

# Until loading has taken PATIENT, it starts again after each accident. It ends at GIVE_UP.
PATIENT, GIVE_UP = 1, 8
BRIEF = 0.05
# How long statements that are past their `last` may go on before loading starts without them.
OVERRUN = 0.25


class Pace(NamedTuple):
    """A statement gets `each`. Past `hurry` in all it gets BRIEF, and past `last` nothing."""

    each: float
    hurry: float
    last: float


DEMO = Pace(0.25, 1, 2)
_BY_NEED = {Need.NONE: DEMO, Need.POSSIBLE: Pace(1, 2, 4), Need.PLAIN: Pace(1, 3, 6)}
_NEEDED_DEFINITION = Pace(1, GIVE_UP, GIVE_UP)
_DEFINITION = re.compile(
    r"(def|class|import|from|async def)\b|@|[\w, ]+(:[^=]+)?=[^(*]*$|\w+ *= *lambda"
)


def pace_of(statement: Statement) -> Pace:
    if not _DEFINITION.match(statement.source):
        return _BY_NEED[statement.need]
    return _NEEDED_DEFINITION if statement.need else _BY_NEED[Need.POSSIBLE]

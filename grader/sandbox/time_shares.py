"""How the time for loading is shared out. Every figure is a multiple of the limit for one call."""

from __future__ import annotations

import re
from typing import NamedTuple

from grader.submission.program import Need, Statement

# Until loading has taken RESTART_UNTIL, it starts again after each fault. It ends at GIVE_UP.
RESTART_UNTIL, GIVE_UP = 1, 8
BRIEF = 0.05
# How long statements past `dropped_after` may go on before loading starts without them.
OVERRUN = 0.25


class TimeShare(NamedTuple):
    """The time that one top-level statement may take.

    It gets `usual` at first. Once loading as a whole has taken `brief_after`, it gets only BRIEF,
    and after `dropped_after` it is left out.
    """

    usual: float
    brief_after: float
    dropped_after: float


DEMO = TimeShare(0.25, 1, 2)
_BY_NEED = {Need.NONE: DEMO, Need.POSSIBLE: TimeShare(1, 2, 4), Need.PLAIN: TimeShare(1, 3, 6)}
_NEEDED_DEFINITION = TimeShare(1, GIVE_UP, GIVE_UP)
_DEFINITION = re.compile(
    r"(def|class|import|from|async def)\b|@|[\w, ]+(:[^=]+)?=[^(*]*$|\w+ *= *lambda"
)


def share_of(statement: Statement) -> TimeShare:
    if not _DEFINITION.match(statement.source):
        return _BY_NEED[statement.need]
    return _NEEDED_DEFINITION if statement.need else _BY_NEED[Need.POSSIBLE]

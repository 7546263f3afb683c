"""The least that a slip keeps, and the most that another algorithm does.

Both are shares of the checks that call the student's code. Answers that are written down, such as
numbers, keep their own points, so an adjustment tells nothing about them.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from grader.course.records import Shares
from grader.i18n import number, translator
from grader.result import Adjustment, AdjustmentKind, CheckResult

_ = translator(__file__)


def for_slip(checks: Sequence[CheckResult], shares: Shares) -> Adjustment | None:
    earned, most = _points(checks)
    kept = min(math.ceil(round(100 * shares.slip * most, 2)) / 100, most - 0.01)
    if kept <= earned:
        return None
    reason = _(
        "The checks gave your code {earned} of {most} points. But a single slip is all that "
        "makes it fail, so it keeps {kept} for the work that it shows."
    )
    return _adjustment("slip", reason, earned, kept, most)


def for_other_algorithm(checks: Sequence[CheckResult], shares: Shares) -> Adjustment | None:
    earned, most = _points(checks)
    kept = math.floor(round(100 * shares.other_algorithm * most, 2)) / 100
    if kept >= earned:
        return None
    reason = _(
        "The checks gave your code {earned} of {most} points. But it is not the algorithm that "
        "the exercise asks for, so it keeps {kept}."
    )
    return _adjustment("other_algorithm", reason, earned, kept, most)


def _points(checks: Sequence[CheckResult]) -> tuple[float, float]:
    return sum(check.score for check in checks), sum(check.max_score for check in checks)


def _adjustment(
    kind: AdjustmentKind, reason: str, earned: float, kept: float, most: float
) -> Adjustment:
    told = reason.format(earned=number(earned, 2), kept=number(kept, 2), most=number(most, 2))
    return Adjustment(kind, round(kept - earned, 4), told)

"""Until the answers are published, a student gets one look at the score of guessable answers.

If every upload showed that score, even as part of a total, it would say which changes were right.
So an exercise shows the points of the first answers given to it, while the latest ones count.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timezone

from msgspec.structs import replace

from grader.classroom.gradebook.holds import doubts_about_the_file
from grader.classroom.gradebook.records import Attempt, Rules
from grader.report.disclosure import shows_answers
from grader.result import Disclosure
from grader.workers.summary import ExerciseSummary

# By exercise, the points to show in place of what its guessable answers earned.
Withheld = dict[str, float]


def sees_published(rules: Rules, extension: datetime | None) -> bool:
    """A student whose extension is still running does not see the published answers yet."""
    return bool(rules.publication) and not (extension and extension > datetime.now(timezone.utc))


def disclosure_for(attempt: Attempt, rules: Rules, extension: datetime | None) -> Disclosure:
    """A file in doubt may be handed in again, so publishing does not reach its report."""
    if sees_published(rules, extension) and not doubts_about_the_file(attempt):
        return "full"
    return rules.outline.disclosure


def withheld_points(
    attempts: Sequence[Attempt], rules: Rules, extension: datetime | None
) -> dict[int, Withheld]:
    """The points to show in place of the true ones, by the id of each attempt that has any."""
    first: dict[str, ExerciseSummary] = {}
    withheld: dict[int, Withheld] = {}
    for attempt in attempts:
        if shows_answers(disclosure_for(attempt, rules, extension)):
            continue
        # Marked for what may be the wrong questions, it neither gets the look nor spends it.
        is_in_doubt = bool(doubts_about_the_file(attempt))
        for exercise in attempt.summary.exercises if attempt.summary else ():
            if not exercise.guess:
                continue
            look = (
                first.get(exercise.id) if is_in_doubt else first.setdefault(exercise.id, exercise)
            )
            if is_in_doubt or (look and look.guess != exercise.guess):
                points = min(look.guessed, exercise.guessable) if look else 0.0
                withheld.setdefault(attempt.id, {})[exercise.id] = points
    return withheld


def as_shown(attempt: Attempt, withheld: Withheld) -> Attempt:
    if not withheld or attempt.summary is None:
        return attempt
    exercises = [
        replace(
            each, score=round(each.score - each.guessed + withheld.get(each.id, each.guessed), 4)
        )
        for each in attempt.summary.exercises
    ]
    score = round(sum(each.score for each in exercises), 4)
    summary = replace(attempt.summary, score=score, exercises=exercises, as_declared=None)
    return replace(attempt, summary=summary)

"""Name a mistake by the wrong formula, or the wrong robot, that gives the same results."""

from collections.abc import Sequence

from grader.checking import Failure, Finding, Student, by_mistake
from searchkit.functions import concerning, diagnosing
from searchkit.functions.diagnosing import SmallCases, diagnose_functions, merged, recorded
from searchkit.recordings import Recording, left_to_the_diagnosis, recording_beside

from . import judge_mistakes as mistakes
from .judge import PUZZLE_ACTIONS, PUZZLE_RESULT, QUEENS_SUCCESSORS
from .judge_robot import (
    EXAMPLE,
    ROBOT,
    ROBOT_ANSWERS,
    Event,
    Walk,
    expect_sound_states,
    expect_walks,
    first_failure,
    take_walks,
)


def expect_small_cases(student: Student) -> None:
    has_robot, plans = all(map(student.has, ROBOT)), _small_cases()
    if not has_robot or any(student.has(plan.function.name) for plan in plans):
        diagnosing.expect_small_cases(student, *plans)
    if has_robot:
        robots = _robots()
        with left_to_the_diagnosis():
            expect_walks(student, _walks(robots, robots.right), "cost", "goal")
        expect_sound_states(student, EXAMPLE)


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return explain(student, failures, _robots(), *_small_cases())


def explain(
    student: Student, failures: Sequence[Failure], robots: Recording, *plans: SmallCases
) -> list[Finding]:
    lost = concerning(ROBOT_ANSWERS, failures)
    crowded = [each for each in failures if each.mistake is mistakes.STATE_HOLDS_TOO_MUCH]
    others = [failure for failure in failures if failure not in (*lost, *crowded)]
    findings = diagnose_functions(student, others, *plans)
    if lost or crowded:
        findings += _explain_robot(student, lost, crowded, robots)
    return merged(findings)


def _explain_robot(
    student: Student, lost: list[Failure], crowded: list[Failure], robots: Recording
) -> list[Finding]:
    """`lost` are the failed walks, and `crowded` the failures for having too many states."""
    student.restart()
    walks = _walks(robots, robots.right)
    events, accident = take_walks(student, walks)
    wrong = first_failure(walks, events, accident)
    # A robot that goes where it may not has too many states, whatever they hold.
    may_stray = wrong and first_failure(walks, events, accident, aspects=())
    findings = [] if may_stray else by_mistake(crowded)
    if wrong is None or not events:
        return [*findings, *by_mistake(lost)]
    for (first, *others), results in robots.wrong if accident is None else ():
        if events == [event for walk in _walks(robots, results) for event in walk.events]:
            shown = Finding(first, lost, wrong.evidence)
            return [*findings, shown, *(Finding(other, lost) for other in others)]
    return [*findings, Finding(None, lost or crowded, wrong.evidence)]


def _walks(robots: Recording, last_events: Sequence[Event]) -> list[Walk]:
    """Every beginning of a walk is a case too, which gives the events before its last."""
    event = dict(zip(robots.cases, last_events))
    return [
        Walk(
            plan,
            actions,
            [(0, False), *(event[plan, actions[:n]] for n in range(1, len(actions) + 1))],
        )
        for plan, actions in robots.cases
    ]


def _robots() -> Recording:
    return recording_beside(__file__, ROBOT_ANSWERS, mistakes)


def _small_cases() -> list[SmallCases]:
    functions = (PUZZLE_ACTIONS, PUZZLE_RESULT, QUEENS_SUCCESSORS)
    return [recorded(__file__, each, mistakes) for each in functions]

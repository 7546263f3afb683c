from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.recordings import Recording
from searchvault.functions import recordings_of

from . import robot
from .formulas import ACTIONS, KEYS, RESULT, SUCCESSORS
from .judge_robot import ROBOT_ANSWERS
from .public_diagnosis import explain


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    plans = (key.small_cases for key in KEYS)
    return explain(student, failures, robot.recording(most_mistakes=2), *plans)


def recordings() -> dict[str, Recording]:
    """The sizes are left out, since their few results are what the hidden checks ask for."""
    robots = robot.recording(most_mistakes=1)
    return recordings_of(ACTIONS, RESULT, SUCCESSORS) | {ROBOT_ANSWERS: robots}

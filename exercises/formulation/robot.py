"""The robot, right and wrong, and the walks that tell them apart."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from grader.checking import Failure, Finding, Student, by_mistake, translator
from searchlab.drivers.robot import Obstacle, Plan
from searchvault.wrong_rules import WrongRules, mixtures

from . import mistakes
from .formulas import COMPASS, SWAPPED
from .judge_robot import EXAMPLE, ROBOT, Event, Walk, cells_of, first_failure, take_walks

_ = translator(__file__)

WALLED: Plan = ("S.~G#", ".#~~.", "~..#K")
LOCKED: Plan = ("..D.#", "S#.D.", ".~K#G")
_PROBES: tuple[Plan, ...] = (("KSDG",), ("GS~K",), EXAMPLE, ("#K#", "GS.", "#D~"))
# The door is tried before the key is found. Walls all round keep mistakes at the edges out of it.
_SURVEYED: Plan = ("#######", "#GDS..#", "##~.#K#", "#######")
_STATES_A_CELL = 3


class Robot(NamedTuple):
    row: int
    column: int
    has_key: bool = False


@dataclass(frozen=True)
class Rules:
    """How the robot behaves. The defaults are right."""

    has_key: Callable[[bool, str], bool] = lambda had_it, sign: had_it or sign == "K"
    door_needs_key: bool = True
    goal_needs_key: bool = True
    pays_for: Callable[[str, str], str] = lambda left, entered: entered
    mud_cost: int = 3
    takes_negative_indexes: bool = False
    direction: Callable[[str], tuple[int, int]] = lambda action: COMPASS[action]


_RIGHT = Rules()
_CAUSES = [
    WrongRules(mistakes.KEY_NOT_IN_STATE, Rules(has_key=lambda had_it, sign: sign == "K")),
    WrongRules(mistakes.DOOR_ALWAYS_OPEN, Rules(door_needs_key=False)),
    WrongRules(mistakes.GOAL_IGNORES_KEY, Rules(goal_needs_key=False)),
    WrongRules(mistakes.PAYS_FOR_CELL_LEFT, Rules(pays_for=lambda left, entered: left)),
    WrongRules(mistakes.IGNORES_MUD, Rules(mud_cost=1)),
    WrongRules(mistakes.WRAPS_ROUND_EDGES, Rules(takes_negative_indexes=True)),
    WrongRules(mistakes.ROWS_AND_COLUMNS_SWAPPED, Rules(direction=lambda action: SWAPPED[action])),
]


def _ahead(plan: Plan, robot: Robot, action: str, rules: Rules) -> tuple[int, int, str]:
    """The cell that an action leads to, and its sign. Beyond the plan, all is wall."""
    down, right = rules.direction(action)
    row, column = robot.row + down, robot.column + right
    rows, columns, wraps = len(plan), len(plan[0]), rules.takes_negative_indexes
    inside = -rows * wraps <= row < rows and -columns * wraps <= column < columns
    return row, column, plan[row][column] if inside else "#"


def _step(plan: Plan, robot: Robot, action: str, rules: Rules) -> tuple[Robot, int | None]:
    row, column, sign = _ahead(plan, robot, action, rules)
    if sign == "#" or (sign == "D" and rules.door_needs_key and not robot.has_key):
        return robot, None
    cost = rules.mud_cost if rules.pays_for(plan[robot.row][robot.column], sign) == "~" else 1
    return Robot(row, column, rules.has_key(robot.has_key, sign)), cost


def _is_goal(plan: Plan, robot: Robot, rules: Rules) -> bool:
    return plan[robot.row][robot.column] == "G" and (robot.has_key or not rules.goal_needs_key)


def walk(plan: Plan, actions: Sequence[str], rules: Rules = _RIGHT) -> Walk:
    robot = Robot(*cells_of(plan, "S")[0])
    events: list[Event] = [(0, False)]
    for action in actions:
        robot, cost = _step(plan, robot, action, rules)
        events.append((cost, _is_goal(plan, robot, rules)))
    return Walk(plan, actions, events)


def every_action(plan: Plan, bumps: str = "#D") -> list[Walk]:
    """A shortest walk for each action of each state. Impossible ones only bump into `bumps`."""
    queue: list[tuple[Robot, tuple[str, ...]]] = [(Robot(*cells_of(plan, "S")[0]), ())]
    seen, walks = {queue[0][0]}, []
    for robot, route in queue:
        for action in COMPASS:
            after, cost = _step(plan, robot, action, _RIGHT)
            if cost or _ahead(plan, robot, action, _RIGHT)[2] in bumps:
                walks.append(walk(plan, (*route, action)))
            if after not in seen and not _is_goal(plan, after, _RIGHT):
                seen.add(after)
                queue.append((after, (*route, action)))
    return walks


def tours(rng: Random, plan: Plan, bumps: str = "#D") -> list[Walk]:
    """Walks that try every action on the plan, mirrored at random, and on its transpose."""
    rows, columns = rng.choice((1, -1)), rng.choice((1, -1))
    mirrored = tuple(row[::columns] for row in plan[::rows])
    return every_action(mirrored, bumps) + every_action(tuple(map("".join, zip(*mirrored))), bumps)


def expect_sound_states(student: Student) -> None:
    cells = len(cells_of(_SURVEYED, "SKDG.~"))
    match student.drive(
        "searchlab.drivers.robot:survey", ROBOT[:2], _SURVEYED, _STATES_A_CELL * cells
    ):
        case (Obstacle.UNHASHABLE, _count):
            message = _("A search could not put your states in a set.")
            raise Failure(message, mistake=mistakes.UNHASHABLE_STATE)
        case (Obstacle.TOO_MANY, _count):
            message = _("Your robot has more than three states for each cell.")
            raise Failure(message, mistake=mistakes.STATE_HOLDS_TOO_MUCH)
        case (Obstacle.UNSTEADY, _count):
            message = _("robot_step gives two results for the same state and action.")
            raise Failure(message, mistake=mistakes.MEMORY_OUTSIDE_STATE)
        case (Obstacle.NONE, int(count)) if count > cells:
            return
    raise Failure(_("Your robot has too few states to tell all its situations apart."))


def explain(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    student.restart()
    walks = [each for plan in _PROBES for each in every_action(plan)]
    events, accident = take_walks(student, walks)
    wrong = first_failure(walks, events, accident)
    if wrong is None or not events:
        return by_mistake(failures)
    for count in (1, 2) if accident is None else ():
        for (first, *others), rules in mixtures(_CAUSES, count):
            if events == [e for each in walks for e in walk(each.plan, each.actions, rules).events]:
                shown = Finding(first.mistake, failures, wrong.evidence)
                return [shown, *(Finding(other.mistake, failures) for other in others)]
    return [Finding(None, failures, wrong.evidence)]

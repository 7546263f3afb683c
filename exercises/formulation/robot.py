"""The robot, right and wrong, and the walks that tell them apart."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from searchkit.recordings import Recording
from searchlab.drivers.robot import Plan
from searchvault.wrong_rules import WrongRules, mixtures

from . import judge_mistakes as mistakes
from .formulas import COMPASS, SWAPPED
from .judge_robot import EXAMPLE, Event, Walk, cells_of

WALLED: Plan = ("S.~G#", ".#~~.", "~..#K")
LOCKED: Plan = ("..D.#", "S#.D.", ".~K#G")
_PROBES: tuple[Plan, ...] = (("KSDG",), ("GS~K",), EXAMPLE, ("#K#", "GS.", "#D~"))
# The door is tried before the key is found. Walls all round keep mistakes at the edges out of it.
SURVEYED: Plan = ("#######", "#GDS..#", "##~.#K#", "#######")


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


def tours(plan: Plan, bumps: str = "#D") -> list[Walk]:
    """Walks that try every action on the plan, turned each of the four ways."""
    walks = []
    for _quarter in range(4):
        walks += every_action(plan, bumps)
        plan = tuple(map("".join, zip(*plan[::-1])))
    return walks


@cache
def recording(most_mistakes: int) -> Recording:
    """Each result is the last event of a walk. The earlier ones are those of shorter walks."""
    cases = [(plan, each.actions) for plan in _PROBES for each in every_action(plan)]

    def results(rules: Rules) -> list[Event]:
        return [walk(plan, actions, rules).events[-1] for plan, actions in cases]

    wrong = [
        ([cause.mistake for cause in causes], results(rules))
        for count in range(1, most_mistakes + 1)
        for causes, rules in mixtures(_CAUSES, count)
    ]
    return Recording(cases, results(_RIGHT), wrong)

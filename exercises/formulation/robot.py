"""The robot, right and wrong, and the walks that tell them apart."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from grader.checking import Failure, Finding, Student, by_mistake, translator
from searchlab.drivers.robot import Plan

from . import mistakes
from .formulas import COMPASS, SWAPPED
from .judge_robot import EXAMPLE, ROBOT, Event, Walk, cells_of, first_fault, take_walks

_ = translator(__file__)

WALLED: Plan = ("S.~G#", ".#~~.", "~..#K")
LOCKED: Plan = ("..D.#", "S#.D.", ".~K#G")
_PROBES: tuple[Plan, ...] = (("KSDG",), ("GS~K",), EXAMPLE, ("#K#", "GS.", "#D~"))
# The door is tried before the key is found. Walls all round keep a slip at the edges out of it.
_SURVEYED: Plan = ("#######", "#GDS..#", "##~.#K#", "#######")
_STATES_A_CELL = 3


class Robot(NamedTuple):
    row: int
    column: int
    has_key: bool = False


class Faults(NamedTuple):
    """Each field is the id of a mistake."""

    key_not_in_state: bool = False
    door_always_open: bool = False
    goal_ignores_key: bool = False
    pays_for_cell_left: bool = False
    ignores_mud: bool = False
    wraps_round_edges: bool = False
    rows_and_columns_swapped: bool = False


_RIGHT = Faults()


def _ahead(plan: Plan, robot: Robot, action: str, faults: Faults) -> tuple[int, int, str]:
    """The cell and its sign. Beyond the plan, all is wall."""
    down, right = (SWAPPED if faults.rows_and_columns_swapped else COMPASS)[action]
    row, column = robot.row + down, robot.column + right
    rows, columns, wraps = len(plan), len(plan[0]), faults.wraps_round_edges
    inside = -rows * wraps <= row < rows and -columns * wraps <= column < columns
    return row, column, plan[row][column] if inside else "#"


def _step(plan: Plan, robot: Robot, action: str, faults: Faults) -> tuple[Robot, int | None]:
    row, column, sign = _ahead(plan, robot, action, faults)
    if sign == "#" or (sign == "D" and not robot.has_key and not faults.door_always_open):
        return robot, None
    paid = plan[robot.row][robot.column] if faults.pays_for_cell_left else sign
    has_key = sign == "K" or (robot.has_key and not faults.key_not_in_state)
    return Robot(row, column, has_key), 3 if paid == "~" and not faults.ignores_mud else 1


def _is_goal(plan: Plan, robot: Robot, faults: Faults) -> bool:
    return plan[robot.row][robot.column] == "G" and (robot.has_key or faults.goal_ignores_key)


def walk(plan: Plan, actions: Sequence[str], faults: Faults = _RIGHT) -> Walk:
    robot = Robot(*cells_of(plan, "S")[0])
    events: list[Event] = [(0, False)]
    for action in actions:
        robot, cost = _step(plan, robot, action, faults)
        events.append((cost, _is_goal(plan, robot, faults)))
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
    """On the plan, mirrored at random, and on its transpose."""
    rows, columns = rng.choice((1, -1)), rng.choice((1, -1))
    mirrored = tuple(row[::columns] for row in plan[::rows])
    return every_action(mirrored, bumps) + every_action(tuple(map("".join, zip(*mirrored))), bumps)


def expect_sound_states(student: Student) -> None:
    cells = len(cells_of(_SURVEYED, "SKDG.~"))
    match student.drive(
        "searchlab.drivers.robot:survey", ROBOT[:2], _SURVEYED, _STATES_A_CELL * cells
    ):
        case ("unhashable", _count):
            message = _("A search could not put your states in a set.")
            raise Failure(message, mistake=mistakes.UNHASHABLE_STATE)
        case ("too_many", _count):
            message = _("Your robot has more than three states for each cell.")
            raise Failure(message, mistake=mistakes.STATE_HOLDS_TOO_MUCH)
        case ("unsteady", _count):
            message = _("robot_step gives two results for the same state and action.")
            raise Failure(message, mistake=mistakes.MEMORY_OUTSIDE_STATE)
        case ("", int(count)) if count > cells:
            return
    raise Failure(_("Your robot has too few states to tell all its situations apart."))


def explain(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    student.restart()
    walks = [each for plan in _PROBES for each in every_action(plan)]
    events, accident = take_walks(student, walks)
    fault = first_fault(walks, events, accident)
    if fault is None or not events:
        return by_mistake(failures)
    for count in (1, 2) if accident is None else ():
        for names in combinations(Faults._fields, count):
            faults = Faults(**dict.fromkeys(names, True))
            if events == [
                e for each in walks for e in walk(each.plan, each.actions, faults).events
            ]:
                first, *others = (getattr(mistakes, name.upper()) for name in names)
                shown = Finding(first, failures, fault.evidence)
                return [shown, *(Finding(other, failures) for other in others)]
    return [Finding(None, failures, fault.evidence)]

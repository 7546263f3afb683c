"""Judge the robot by what it does on walks, whatever its states look like."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from grader.checking import Evidence, Failure, Figure, Student, svg, translator
from searchkit.drawing import marks
from searchkit.functions import about, is_number, same_number
from searchlab.drivers.robot import Obstacle, Plan

from . import judge_mistakes as mistakes

_ = translator(__file__)

ROBOT = ("robot_start", "robot_step", "robot_is_goal")
# A failed walk is put down to these three functions together.
ROBOT_ANSWERS = ", ".join(ROBOT)
EXAMPLE: Plan = ("S~K", "D#.", "G#.")
_CELL = 40
_STATES_A_CELL = 3
Aspect = Literal["cost", "goal"]
# An action's cost, None if it is impossible, and whether the robot is then at a goal.
Event = tuple[float | None, bool]


@dataclass(frozen=True)
class Walk:
    """`events` has one entry for the start, then one for each action."""

    plan: Plan
    actions: Sequence[str]
    events: Sequence[Event]


def cells_of(plan: Plan, signs: str) -> list[tuple[int, int]]:
    return [(r, c) for r, row in enumerate(plan) for c, sign in enumerate(row) if sign in signs]


def draw_plan(plan: Plan) -> Figure:
    parts = []
    for row, signs in enumerate(plan):
        for column, sign in enumerate(signs):
            corner = complex(column, row) * _CELL
            fill = {"#": svg.MUTED, "~": svg.PALE_ORANGE, "D": svg.PALE_BLUE}.get(sign, svg.PAPER)
            box = {"x": corner.real, "y": corner.imag, "width": _CELL, "height": _CELL}
            parts.append(svg.element("rect", fill=fill, stroke=svg.MUTED, **box))
            if sign not in "#.":
                parts.append(marks.label(sign, corner + _CELL * (0.5 + 0.5j), font_size=18))
    caption = _("The plan: S start, K key, D door, G exit, ~ mud. Walls are grey.")
    return svg.figure(parts, caption, width=len(plan[0]) * _CELL, height=len(plan) * _CELL)


def take_walks(
    student: Student, walks: Sequence[Walk], tests_goal: bool = True
) -> tuple[list[Any], Failure | None]:
    """The events of all the walks, end to end, and the accident that cut them short."""
    asked = [(walk.plan, walk.actions) for walk in walks]
    outcome = student.attempt("searchlab.drivers.robot:walk", ROBOT, asked, tests_goal)
    events = [event for event in outcome.record if isinstance(event, tuple) and len(event) == 2]
    return events, outcome.failure


def expect_walks(student: Student, walks: Sequence[Walk], *aspects: Aspect) -> None:
    """Which moves are possible always counts. Costs and goals count only if they are named."""
    with about(ROBOT_ANSWERS):
        if failure := first_failure(walks, *take_walks(student, walks, "goal" in aspects), aspects):
            raise failure


def expect_sound_states(student: Student, plan: Plan) -> None:
    cells = len(cells_of(plan, "SKDG.~"))
    match student.drive("searchlab.drivers.robot:survey", ROBOT[:2], plan, _STATES_A_CELL * cells):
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


def first_failure(
    walks: Sequence[Walk],
    events: Sequence[Any],
    accident: Failure | None,
    aspects: Collection[Aspect] = ("cost", "goal"),
) -> Failure | None:
    due = [(walk, turn) for walk in walks for turn in range(len(walk.events))]
    for (walk, turn), (cost, at_goal) in zip(due, events):
        right_cost, right_goal = walk.events[turn]
        if message := _wrong_step(cost, right_cost, "cost" in aspects):
            told = _evidence(walk, turn, "cost")
            told.expected = _step(right_cost)
            told.got = _step(cost) if cost is None or is_number(cost) else _("something else")
            return Failure(message, evidence=told)
        if "goal" in aspects and at_goal != right_goal:
            told = _evidence(walk, turn, "goal")
            told.expected, told.got = _verdict(right_goal), _verdict(at_goal)
            return Failure(_("robot_is_goal is wrong about a state."), evidence=told)
    if len(events) >= len(due):
        return accident
    failure = accident or Failure(_("The robot did not finish its walk."))
    if failure.fault != "missing":
        walk, turn = due[len(events)]
        # An impossible action leads to no new state, so the goal test cannot be what failed.
        tests_goal = "goal" in aspects and walk.events[turn][0] is not None
        failure.evidence = _evidence(walk, turn, "goal" if tests_goal else "cost")
    return failure


def _wrong_step(cost: Any, expected: float | None, counts_cost: bool) -> str:
    if cost is None:
        return "" if expected is None else _("robot_step refuses a move that is possible.")
    if not is_number(cost):
        return _("robot_step must return a pair (next_state, cost), or None.")
    if expected is None:
        return _("robot_step allows a move that is impossible.")
    if counts_cost and not same_number(cost, expected):
        return _("robot_step gives a move the wrong cost.")
    return ""


def _verdict(at_goal: object) -> str:
    return _("a goal") if at_goal else _("not a goal")


def _step(cost: float | None) -> str:
    return "None" if cost is None else _("a move that costs {cost}", cost=cost)


def _evidence(walk: Walk, turn: int, aspect: Aspect) -> Evidence:
    """Up to the event numbered `turn`. Impossible actions on the way change nothing."""
    cost, at_goal = walk.events[turn]
    tests_step = aspect == "cost" and turn > 0
    earlier = zip(walk.actions[: turn - tests_step], walk.events[1:])
    moves = [action for action, event in earlier if event[0] is not None]
    lines = [f"plan = {walk.plan!r}", "state = robot_start(plan)"]
    if moves:
        lines += [f"for action in {moves!r}:", "    state, cost = robot_step(plan, state, action)"]
    if tests_step:
        moves = [*moves, walk.actions[turn - 1]]
        claim = "step is None" if cost is None else f"step is not None and step[1] == {cost}"
        lines += [f"step = robot_step(plan, state, {moves[-1]!r})", f"assert {claim}, step"]
    else:
        lines.append(f"assert {'' if at_goal else 'not '}robot_is_goal(plan, state)")
    text = _("Look at the last of these actions: {actions}.", actions=", ".join(moves))
    return Evidence(
        text if moves else _("Look at the start."),
        figures=[draw_plan(walk.plan)],
        snippet="\n".join(lines),
    )

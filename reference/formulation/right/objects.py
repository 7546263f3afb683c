"""A frozen class, which also notes, needlessly, whether a door has been opened."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Situation:
    place: complex
    bag: frozenset = frozenset()
    opened: bool = False


def signs(plan):
    return {complex(x, y): sign for y, row in enumerate(plan) for x, sign in enumerate(row)}


def robot_start(plan):
    return next(Situation(place) for place, sign in signs(plan).items() if sign == "S")


def robot_step(plan, state, action):
    moved = replace(
        state, place=state.place + {"up": -1j, "down": 1j, "left": -1, "right": 1}[action]
    )
    match signs(plan).get(moved.place, "#"):
        case "#":
            return None
        case "D":
            return (replace(moved, opened=True), 1) if state.bag else None
        case "K":
            return replace(moved, bag=frozenset({"key"})), 1
        case "~":
            return moved, 3
    return moved, 1


def robot_is_goal(plan, state):
    return state.bag and signs(plan)[state.place] == "G"

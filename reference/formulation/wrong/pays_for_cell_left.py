"""The cost is read before the move."""

from solution import MOVES


def robot_step(plan, state, action):
    row, column, has_key = (state[0] + MOVES[action][0], state[1] + MOVES[action][1], state[2])
    if not (0 <= row < len(plan) and 0 <= column < len(plan[0])):
        return None
    cell = plan[row][column]
    if cell == "#" or (cell == "D" and (not has_key)):
        return None
    return ((row, column, has_key or cell == "K"), 3 if plan[state[0]][state[1]] == "~" else 1)

"""The key is in a global."""

from solution import MOVES

bag = set()


def robot_start(plan):
    row, column = divmod("".join(plan).index("S"), len(plan[0]))
    bag.clear()
    return (row, column)


def robot_step(plan, state, action):
    row, column = (state[0] + MOVES[action][0], state[1] + MOVES[action][1])
    if not (0 <= row < len(plan) and 0 <= column < len(plan[0])):
        return None
    cell = plan[row][column]
    if cell == "#" or (cell == "D" and (not bag)):
        return None
    if cell == "K":
        bag.add("key")
    return ((row, column), 3 if cell == "~" else 1)


def robot_is_goal(plan, state):
    return plan[state[0]][state[1]] == "G" and bool(bag)

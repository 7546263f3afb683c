"""Any state at the exit is a goal."""


def robot_is_goal(plan, state):
    return plan[state[0]][state[1]] == "G"

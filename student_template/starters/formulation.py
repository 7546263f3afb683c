# Generated from exercises/formulation/spec.json by `make starters`. Edit that file.

def puzzle_actions(board):
    """Return the directions in which the blank can move."""
    raise NotImplementedError


def puzzle_result(board, action):
    """Return the board after the blank has moved."""
    raise NotImplementedError


def queens_successors(rows, n):
    """Return the states with one more queen, in the next column and not attacked."""
    raise NotImplementedError


def robot_start(plan):
    """Return the robot's first state, in a form of your choice."""
    raise NotImplementedError


def robot_step(plan, state, action):
    """Return (next_state, cost), or None if the move is impossible."""
    raise NotImplementedError


def robot_is_goal(plan, state):
    """Return whether the robot is at the exit with the key."""
    raise NotImplementedError


def puzzle_size(width):
    """Return how many boards can be reached from a given one."""
    raise NotImplementedError


def queens_size(n):
    """Return how many states the incremental n-queens problem has."""
    raise NotImplementedError


def robot_size(cells, keys):
    """Return how many ways there are to choose a cell and the keys held."""
    raise NotImplementedError

from math import factorial

Board = tuple[int, ...]
Rows = tuple[int, ...]
Plan = tuple[str, ...]
Robot = tuple[int, int, bool]

MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def puzzle_actions(board: Board) -> list[str]:
    row, column = divmod(board.index(0), 3)
    return [a for a, (dr, dc) in MOVES.items() if 0 <= row + dr < 3 and 0 <= column + dc < 3]


def puzzle_result(board: Board, action: str) -> Board:
    blank, tiles = board.index(0), list(board)
    place = blank + 3 * MOVES[action][0] + MOVES[action][1]
    tiles[blank], tiles[place] = tiles[place], 0
    return tuple(tiles)


def queens_successors(rows: Rows, n: int) -> list[Rows]:
    return [
        (*rows, row)
        for row in range(n)
        if all(abs(row - other) not in (0, len(rows) - i) for i, other in enumerate(rows))
    ]


def robot_start(plan: Plan) -> Robot:
    row, column = divmod("".join(plan).index("S"), len(plan[0]))
    return row, column, False


def robot_step(plan: Plan, state: Robot, action: str) -> tuple[Robot, int] | None:
    row, column, has_key = state[0] + MOVES[action][0], state[1] + MOVES[action][1], state[2]
    if not (0 <= row < len(plan) and 0 <= column < len(plan[0])):
        return None
    cell = plan[row][column]
    if cell == "#" or (cell == "D" and not has_key):
        return None
    return (row, column, has_key or cell == "K"), 3 if cell == "~" else 1


def robot_is_goal(plan: Plan, state: Robot) -> bool:
    return plan[state[0]][state[1]] == "G" and state[2]


def puzzle_size(width: int) -> int:
    return factorial(width * width) // 2


def queens_size(n: int) -> int:
    states: list[Rows] = [()]
    for rows in states:
        states += queens_successors(rows, n)
    return len(states)


def robot_size(cells: int, keys: int) -> int:
    return cells << keys

"""Loops over rows and columns, with results as floats."""


def misplaced_tiles(board, goal):
    count = 0.0
    for index in range(len(board)):
        if board[index] != 0 and board[index] != goal[index]:
            count += 1
    return count


def grid_distance(cell, goal, diagonal_cost):
    (row, column), total = cell, 0.0
    while (row, column) != goal:
        down = (goal[0] > row) - (goal[0] < row)
        across = (goal[1] > column) - (goal[1] < column)
        total += diagonal_cost if down and across else 1
        row, column = row + down, column + across
    return total

"""Looks along one diagonal only."""


def queens_fitness(board):
    size = len(board)
    attacks = 0
    for right in range(size):
        for left in range(right):
            gap = board[right] - board[left]
            attacks += gap == 0 or gap == right - left
    return size * (size - 1) // 2 - attacks

"""Returns the number of attacking pairs."""


def queens_fitness(board):
    size = len(board)
    attacks = 0
    for right in range(size):
        for left in range(right):
            gap = board[right] - board[left]
            attacks += gap == 0 or abs(gap) == right - left
    return attacks

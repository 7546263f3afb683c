"""Forgets that randint includes its upper bound."""


def mutate(board, rate, rng):
    return tuple(rng.randint(0, len(board)) if rng.random() < rate else row for row in board)

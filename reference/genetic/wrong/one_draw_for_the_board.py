"""Mutates one gene at most."""


def mutate(board, rate, rng):
    genes = list(board)
    if rng.random() < rate:
        genes[rng.randrange(len(board))] = rng.randrange(len(board))
    return tuple(genes)

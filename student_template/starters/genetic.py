# Generated from exercises/genetic/spec.json by `make starters`. Edit that file.

def queens_fitness(board):
    """Return the number of pairs of queens that do not attack each other."""
    raise NotImplementedError


def roulette(population, fitnesses, rng):
    """Return one individual, drawn in proportion to its fitness."""
    raise NotImplementedError


def crossover(first, second, cut):
    """Return the two children of a cut after `cut` genes."""
    raise NotImplementedError


def mutate(board, rate, rng):
    """Return the board with each gene drawn again with probability `rate`."""
    raise NotImplementedError


def evolve(population, fitness, select, breed, generations, elite):
    """Return the list of the populations, each made of the elite and the children of
    the one before.
    """
    raise NotImplementedError

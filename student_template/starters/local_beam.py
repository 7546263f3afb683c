# Generated from exercises/local_beam/spec.json by `make starters`. Edit that file.

def local_beam(problem, starts, steps):
    """Return the list of the beams, each the k highest neighbours of the one before."""
    raise NotImplementedError


def stochastic_beam(problem, starts, steps, rng):
    """Return the list of the beams, each drawn from the neighbours of the one before
    in proportion to value.
    """
    raise NotImplementedError

# Generated from exercises/annealing/spec.json by `make starters`. Edit that file.

def acceptance_probability(loss, temperature):
    """Return the probability of accepting a move with this loss."""
    raise NotImplementedError


def temperature_for(loss, probability):
    """Return the temperature at which this loss is accepted with this probability."""
    raise NotImplementedError


def geometric_schedule(initial, alpha, minimum):
    """Return the temperatures from `initial` on, each `alpha` times the last, that
    are at least `minimum`.
    """
    raise NotImplementedError


def simulated_annealing(problem, start, temperatures, rng):
    """Return the start, then the current state after the step made at each
    temperature.
    """
    raise NotImplementedError

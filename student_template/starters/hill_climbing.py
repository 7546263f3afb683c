# Generated from exercises/hill_climbing/spec.json by `make starters`. Edit that file.

def steepest_ascent(problem, start, sideways, rng):
    """Return the walk that always takes a highest neighbour, with at most `sideways`
    level moves in a row.
    """
    raise NotImplementedError


def stochastic_climb(problem, start, rng):
    """Return a walk that picks among the higher neighbours in proportion to their
    gain.
    """
    raise NotImplementedError


def first_choice_climb(problem, start, patience, rng):
    """Return a walk that takes the first higher neighbour drawn, and ends after
    `patience` failed draws in a row.
    """
    raise NotImplementedError


def random_restart(problem, climb, attempts, rng):
    """Climb from random states until a goal is reached or the attempts run out.
    Return the best final state.
    """
    raise NotImplementedError


def restart_cost(p, success_steps, failure_steps):
    """Return (expected number of climbs, expected total of steps) up to the first
    success.
    """
    raise NotImplementedError


# For each place of your landscape: global maximum, local maximum, plateau, shoulder or
# slope.
landscape_features = {"A": "", "B": "", "C": "", "D": "", "E": ""}


# A square grid of heights, as a list of rows, whose main diagonal is a ridge.
ridge = None

"""Every road is taken to be one-way."""


def steps_of(roads):
    return roads

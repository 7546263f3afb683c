"""Leaves out a temperature equal to the minimum."""


def geometric_schedule(initial, alpha, minimum):
    temperatures, temperature = [], initial
    while temperature > minimum:
        temperatures.append(temperature)
        temperature *= alpha
    return temperatures

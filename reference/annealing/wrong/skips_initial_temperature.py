"""Cools before it records."""


def geometric_schedule(initial, alpha, minimum):
    temperatures, temperature = [], initial
    while temperature >= minimum:
        temperature *= alpha
        temperatures.append(temperature)
    return temperatures

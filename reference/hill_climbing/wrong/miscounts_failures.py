"""Counts the successful climb as a failure too."""


def restart_cost(p, success_steps, failure_steps):
    return (1 / p, success_steps + failure_steps / p)

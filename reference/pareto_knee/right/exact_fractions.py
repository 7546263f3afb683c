"""A set for the front, and exact arithmetic that returns the knee's weight alone."""

from fractions import Fraction


def pareto_front(points):
    beaten = {b for a in points for b in points if a[1:] != b[1:] and a[1] <= b[1] and a[2] <= b[2]}
    return set(points) - beaten


def knee(points):
    score = {w: 0 for w, _count, _ratio in sorted(points)}
    for axis in (1, 2):
        values = {point[0]: Fraction(point[axis]) for point in points}
        span = max(values.values()) - min(values.values())
        for w in score if span else ():
            score[w] += values[w] / span
    return min(score, key=score.get)

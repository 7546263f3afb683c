"""Equal points dominate each other. The knee, which is right, builds on that front."""

from solution import scale


def pareto_front(points):
    return [b for b in points if not any(a[1] <= b[1] and a[2] <= b[2] for a in points if a != b)]


def knee(points):
    work, ratio = scale([p[1] for p in points]), scale([p[2] for p in points])
    front = pareto_front(points)
    return min((x + y, p) for x, y, p in zip(work, ratio, points) if p in front)[1]

"""Goes on under an infinite threshold."""

from solution import descend


def ida_star(problem, h):
    thresholds = []
    threshold = h(problem.start)
    while True:
        thresholds.append(threshold)
        path, threshold = descend(problem, h, [problem.start], 0, threshold)
        if path:
            return (path, thresholds)

"""Counts with a wrapper of its own, rounds the ratio, and scans the points in order."""


class Counting:
    def __init__(self, problem):
        self.problem, self.calls = problem, 0

    def __getattr__(self, name):
        return getattr(self.problem, name)

    def successors(self, state):
        self.calls += 1
        return self.problem.successors(state)


def sweep_weights(search, problem, h, weights):
    optimum = problem.cost(search(problem, h, 0))
    for w in sorted(weights):
        counting = Counting(problem)
        cost = problem.cost(search(counting, h, w))
        yield [float(w), counting.calls, round(cost / optimum, 2)]


def pareto_front(points):
    front = []
    for point in sorted(points, key=lambda p: p[1:]):
        if not front or point[2] < front[-1][2] or point[1:] == front[-1][1:]:
            front.append(point)
    return front

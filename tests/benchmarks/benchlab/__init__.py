"""How a case is run and judged, for all three graders alike."""


class Problem:
    def __init__(self, edges, goal):
        self.start, self.goal = 0, goal
        self._children = {}
        for source, target, cost in edges:
            self._children.setdefault(source, []).append((target, cost))

    def is_goal(self, state):
        return state == self.goal

    def successors(self, state):
        return list(self._children.get(state, ()))


def solve(probe, answer, given):
    if "edges" not in given:
        return answer(given["generated"], given["depth"])
    problem = Problem(given["edges"], given["goal"])
    return answer(problem, given["h"].__getitem__) if "h" in given else answer(problem)


def accepts(given, expected, got):
    if "edges" not in given:
        return isinstance(got, int | float) and abs(got - expected) < 0.01
    if not isinstance(got, list | tuple) or not got or (got[0], got[-1]) != (0, given["goal"]):
        return False
    costs = {(source, target): cost for source, target, cost in given["edges"]}
    return sum(costs.get(step, float("inf")) for step in zip(got, got[1:])) == expected  # noqa: RUF007

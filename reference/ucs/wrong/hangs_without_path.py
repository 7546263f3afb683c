"""A PriorityQueue is true even when it is empty, and `get` then waits for ever."""

from queue import PriorityQueue


def ucs(problem):
    frontier, closed = PriorityQueue(), set()
    frontier.put((0, [problem.start]))
    while frontier:
        g, path = frontier.get()
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for child, cost in problem.successors(path[-1]):
                frontier.put((g + cost, [*path, child]))
    return None

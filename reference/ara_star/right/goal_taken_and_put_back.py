"""A PriorityQueue, newest first. A round ends when it takes the goal, which then waits again."""

from itertools import count
from queue import PriorityQueue

from solution import route_to


def ara_star(problem, h, weights):
    g, parent, turn = {problem.start: 0}, {}, count(0, -1)
    opened = {problem.start}
    for w in weights:
        queue, closed, incons = PriorityQueue(), set(), set()
        for state in opened:
            queue.put((g[state] + w * h(state), next(turn), state))
        while not queue.empty():
            state = queue.get()[2]
            if problem.is_goal(state):
                yield w, tuple(route_to(state, parent))
                break
            if state in closed:
                continue
            closed.add(state)
            if not problem.successors(state):
                continue
            for child, cost in problem.successors(state):
                if g[state] + cost < g.get(child, float("inf")):
                    g[child], parent[child] = g[state] + cost, state
                    (incons if child in closed else opened).add(child)
                    if child not in closed:
                        queue.put((g[child] + w * h(child), next(turn), child))
        opened = opened - closed | incons

"""Korf's version: only a backed-up value is inherited. The children sit in a heap."""

import heapq

INFINITY = float("inf")


class Found(Exception):
    pass


def rbfs(problem, h):
    path = []

    def visit(state, g, stored, bound):
        path.append(state)
        if problem.is_goal(state):
            raise Found
        heap = []
        for child, cost in problem.successors(state):
            if child not in path:
                f = g + cost + h(child)
                heapq.heappush(heap, (max(f, stored) if g + h(state) < stored else f, child, cost))
        while heap and heap[0][0] <= bound and heap[0][0] < INFINITY:
            value, child, cost = heapq.heappop(heap)
            value = visit(child, g + cost, value, min(bound, heap[0][0]) if heap else bound)
            heapq.heappush(heap, (value, child, cost))
        path.pop()
        return heap[0][0] if heap else INFINITY

    try:
        visit(problem.start, 0, h(problem.start), INFINITY)
    except Found:
        return tuple(path)
    return None

"""Floods the whole graph before it looks for a goal."""

from collections import deque

from solution import path_to


def bfs(problem):
    queue, seen, parent = deque([problem.start]), {problem.start}, {}
    while queue:
        state = queue.popleft()
        for child, _cost in problem.successors(state):
            if child not in seen:
                seen.add(child)
                parent[child] = state
                queue.append(child)
    goals = filter(problem.is_goal, [problem.start, *parent])
    return next((path_to(goal, parent) for goal in goals), None)

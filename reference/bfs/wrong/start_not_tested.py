"""Tests children only."""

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
                if problem.is_goal(child):
                    return path_to(child, parent)
                queue.append(child)
    return None

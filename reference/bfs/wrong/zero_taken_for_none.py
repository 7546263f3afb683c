"""Follows parents for as long as the state is true."""

from collections import deque


def bfs(problem):
    queue, parent = deque([problem.start]), {problem.start: None}
    while queue:
        state = queue.popleft()
        if problem.is_goal(state):
            path = []
            while state:
                path.append(state)
                state = parent[state]
            return path[::-1]
        for child, _cost in problem.successors(state):
            if child not in parent:
                parent[child] = state
                queue.append(child)
    return None

"""A later route replaces the parent of a waiting state."""

from collections import deque

from solution import path_to


def bfs(problem):
    queue, seen, parent = deque([problem.start]), {problem.start}, {}
    while queue:
        state = queue.popleft()
        if problem.is_goal(state):
            return path_to(state, parent)
        for child, _cost in problem.successors(state):
            if child not in seen or child in queue:
                parent[child] = state
            if child not in seen:
                seen.add(child)
                queue.append(child)
    return None

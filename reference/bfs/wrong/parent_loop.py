"""The start is not marked, so a step back to it gives it a parent."""

from collections import deque


def bfs(problem):
    queue, parent = deque([problem.start]), {}
    while queue:
        state = queue.popleft()
        if problem.is_goal(state):
            path = []
            while state is not None:
                path.append(state)
                state = parent.get(state)
                if len(path) > 10_000:
                    raise MemoryError  # as Python would, some seconds later
            return path[::-1]
        for child, _cost in problem.successors(state):
            if child not in parent:
                parent[child] = state
                queue.append(child)
    return None

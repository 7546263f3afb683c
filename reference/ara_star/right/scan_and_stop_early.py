"""Scans OPEN, keeps whole paths, yields the proven bound, and stops once it is 1."""


def ara_star(problem, h, weights):
    best = {problem.start: (0, (problem.start,))}
    opened = [problem.start]
    for w in weights:
        closed, incons = set(), []
        while opened:
            state = min(reversed(opened), key=lambda s: best[s][0] + w * h(s))
            if problem.goal in best and best[problem.goal][0] <= best[state][0] + w * h(state):
                break
            opened.remove(state)
            closed.add(state)
            g, path = best[state]
            for child, cost in reversed(problem.successors(state)):
                if child not in best or g + cost < best[child][0]:
                    best[child] = (g + cost, (*path, child))
                    queue = incons if child in closed else opened
                    if child not in queue:
                        queue.append(child)
        if problem.goal not in best:
            return
        opened += incons
        cost, path = best[problem.goal]
        least = min(best[state][0] + h(state) for state in opened)
        bound = min(w, cost / least) if cost else 1
        yield bound, path
        if bound <= 1:
            return

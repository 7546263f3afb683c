"""Sorts every successor, cheaper routes first among equals, then fills the beam with new states."""


def beam_search(problem, h, k):
    pool, taken = [(h(problem.start), 0, [problem.start])], set()
    while pool:
        beam = []
        for _h, g, path in sorted(pool):
            if len(beam) < k and path[-1] not in taken:
                taken.add(path[-1])
                beam.append((g, path))
        pool = []
        for g, path in reversed(beam):
            if problem.is_goal(path[-1]):
                return path
            if problem.successors(path[-1]):
                for child, cost in problem.successors(path[-1]):
                    pool.append((h(child), g + cost, [*path, child]))
    return None

"""Takes the first higher neighbour."""


def steepest_ascent(problem, start, sideways, rng):
    walk, level_moves = ([start], 0)
    while not problem.is_goal(walk[-1]):
        neighbours = problem.neighbours(walk[-1])
        higher = [n for n in neighbours if problem.value(n) > problem.value(walk[-1])]
        best = higher[0] if higher else max(neighbours, key=problem.value)
        gain = problem.value(best) - problem.value(walk[-1])
        level_moves = level_moves + 1 if gain == 0 else 0
        if gain < 0 or level_moves > sideways:
            break
        walk.append(best)
    return walk

"""Spends one allowance of sideways moves on the whole climb."""


def steepest_ascent(problem, start, sideways, rng):
    walk, level_moves = ([start], 0)
    while not problem.is_goal(walk[-1]):
        neighbours = problem.neighbours(walk[-1])
        rng.shuffle(neighbours)
        best = max(neighbours, key=problem.value)
        gain = problem.value(best) - problem.value(walk[-1])
        level_moves += gain == 0
        if gain < 0 or (gain == 0 and level_moves > sideways):
            break
        walk.append(best)
    return walk

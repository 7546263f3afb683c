"""Goes through all the neighbours in their order."""


def first_choice_climb(problem, start, patience, rng):
    for state in problem.neighbours(start):
        if problem.value(state) > problem.value(start):
            return [start, *first_choice_climb(problem, state, patience, rng)]
    return [start]

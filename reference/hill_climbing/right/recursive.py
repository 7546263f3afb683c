"""Recursion and tuples, first-listed ties, a roulette wheel by hand, and French words."""


def steepest_ascent(problem, start, sideways, rng, used=0):
    best = max(problem.neighbours(start), key=problem.value)
    if problem.value(best) > problem.value(start):
        return (start, *steepest_ascent(problem, best, sideways, rng))
    if problem.value(best) == problem.value(start) and used < sideways:
        return (start, *steepest_ascent(problem, best, sideways, rng, used + 1))
    return (start,)


def stochastic_climb(problem, start, rng):
    gains = {n: max(0, problem.value(n) - problem.value(start)) for n in problem.neighbours(start)}
    spin = rng.random() * sum(gains.values())
    for state, gain in gains.items():
        spin -= gain
        if spin < 0:
            return (start, *stochastic_climb(problem, state, rng))
    return (start,)


def first_choice_climb(problem, start, patience, rng):
    for _ in range(patience):
        drawn = rng.choice(problem.neighbours(start))
        if problem.value(drawn) > problem.value(start):
            return (start, *first_choice_climb(problem, drawn, patience, rng))
    return (start,)


def random_restart(problem, climb, attempts, rng):
    end = climb(problem.random_state(rng))[-1]
    if attempts == 1 or problem.is_goal(end):
        return end
    return max(random_restart(problem, climb, attempts - 1, rng), end, key=problem.value)


def answer_sheet(student_id):
    from hill_climbing.features import features_for

    french = {
        "global maximum": "le Maximum global",
        "local maximum": "max. local",
        "plateau": "Plateau",
        "shoulder": "un epaulement",
        "slope": "pente",
    }
    names = [f"{letter} : {french[name]}" for letter, name in features_for(student_id).items()]
    return {"landscape_features": " ; ".join(names)}

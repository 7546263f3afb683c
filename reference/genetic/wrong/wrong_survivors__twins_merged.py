"""Ranks a dictionary's keys, so that twins get one place in the elite."""


def evolve(population, fitness, select, breed, generations, elite):
    history = [population]
    for _ in range(generations):
        previous = history[-1]
        fitnesses = [fitness(individual) for individual in previous]
        scores = dict(zip(previous, fitnesses))
        new = sorted(scores, key=scores.get, reverse=True)[:elite]
        while len(new) < len(previous):
            new.append(breed(select(previous, fitnesses), select(previous, fitnesses)))
        history.append(new)
    return history

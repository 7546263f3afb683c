"""Draws the second parent again until it differs from the first."""


def evolve(population, fitness, select, breed, generations, elite):
    history = [population]
    for _ in range(generations):
        previous = history[-1]
        fitnesses = [fitness(individual) for individual in previous]
        new = sorted(previous, key=fitness, reverse=True)[:elite]
        while len(new) < len(previous):
            first, second = select(previous, fitnesses), select(previous, fitnesses)
            while second == first:
                second = select(previous, fitnesses)
            new.append(breed(first, second))
        history.append(new)
    return history

"""Breeds every generation from the first."""


def evolve(population, fitness, select, breed, generations, elite):
    history = [population]
    for _ in range(generations):
        previous = population
        fitnesses = [fitness(individual) for individual in previous]
        children = []
        for _ in range(len(previous) - elite):
            children.append(breed(select(previous, fitnesses), select(previous, fitnesses)))
        history.append(sorted(previous, key=fitness, reverse=True)[:elite] + children)
    return history

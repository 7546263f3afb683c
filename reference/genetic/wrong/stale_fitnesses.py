"""Keeps using the fitnesses of the first population."""


def evolve(population, fitness, select, breed, generations, elite):
    history = [population]
    for _ in range(generations):
        previous = history[-1]
        fitnesses = [fitness(individual) for individual in population]
        children = []
        for _ in range(len(previous) - elite):
            children.append(breed(select(previous, fitnesses), select(previous, fitnesses)))
        history.append(sorted(previous, key=fitness, reverse=True)[:elite] + children)
    return history

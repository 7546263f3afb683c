"""Selects one couple for a whole generation."""


def evolve(population, fitness, select, breed, generations, elite):
    history = [population]
    for _ in range(generations):
        previous = history[-1]
        fitnesses = [fitness(individual) for individual in previous]
        couple = select(previous, fitnesses), select(previous, fitnesses)
        children = []
        for _ in range(len(previous) - elite):
            children.append(breed(*couple))
        history.append(sorted(previous, key=fitness, reverse=True)[:elite] + children)
    return history

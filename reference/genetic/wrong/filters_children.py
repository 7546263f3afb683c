"""Breeds twice too many children, and keeps the fitter half."""


def evolve(population, fitness, select, breed, generations, elite):
    history = [population]
    for _ in range(generations):
        previous = history[-1]
        fitnesses = [fitness(individual) for individual in previous]
        children = []
        for _ in range(2 * (len(previous) - elite)):
            children.append(breed(select(previous, fitnesses), select(previous, fitnesses)))
        children = sorted(children, key=fitness)[len(children) // 2 :]
        history.append(sorted(previous, key=fitness, reverse=True)[:elite] + children)
    return history

"""Nicholson's rule: stop when a state is settled on both sides, then look for the best meeting."""

from queue import PriorityQueue


def bidirectional(problem):
    steps = (problem.successors, problem.predecessors)
    routes = ({problem.start: (0, (problem.start,))}, {problem.goal: (0, (problem.goal,))})
    queues, settled = (PriorityQueue(), PriorityQueue()), (set(), set())
    queues[0].put((0, problem.start))
    queues[1].put((0, problem.goal))
    while not (queues[0].empty() or queues[1].empty() or settled[0] & settled[1]):
        side = 0 if queues[0].qsize() <= queues[1].qsize() else 1
        g, state = queues[side].get()
        if state in settled[side]:
            continue
        settled[side].add(state)
        for child, cost in steps[side](state):
            if child not in routes[side] or g + cost < routes[side][child][0]:
                routes[side][child] = (g + cost, (*routes[side][state][1], child))
                queues[side].put((g + cost, child))
    shared = routes[0].keys() & routes[1].keys()
    if not shared:
        return None
    meeting = min(shared, key=lambda state: routes[0][state][0] + routes[1][state][0])
    return routes[0][meeting][1] + routes[1][meeting][1][-2::-1]

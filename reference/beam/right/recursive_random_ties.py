"""One call a level, with ties and the order within a level left to chance."""

import random


def beam_search(problem, h, k):
    def descend(beam, used):
        arrived = [path for state, path in beam.items() if problem.is_goal(state)]
        if arrived or not beam:
            return arrived[0] if arrived else None
        used = used | set(beam)
        pool = {
            child: [*beam[state], child]
            for state in random.sample(list(beam), len(beam))
            for child, _cost in problem.successors(state)
            if child not in used
        }
        ranked = sorted(pool, key=lambda state: (h(state), random.random()))
        return descend({state: pool[state] for state in ranked[:k]}, used)

    return descend({problem.start: [problem.start]}, set())

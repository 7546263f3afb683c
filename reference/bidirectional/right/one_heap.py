"""Both sides share a heap, so the lower g goes first. Outdated entries are expanded again."""

from heapq import heappop, heappush


def bidirectional(problem):
    known = {
        (True, problem.start): (0, [problem.start]),
        (False, problem.goal): (0, [problem.goal]),
    }
    heap = [(0, True, problem.start), (0, False, problem.goal)]
    best, answer = float("inf"), None
    while heap and 2 * heap[0][0] <= best:
        _key, ahead, state = heappop(heap)
        g, route = known[ahead, state]
        for child, cost in (problem.successors if ahead else problem.predecessors)(state):
            if (ahead, child) not in known or g + cost < known[ahead, child][0]:
                known[ahead, child] = (g + cost, [*route, child])
                heappush(heap, (g + cost, ahead, child))
        if (not ahead, state) in known and g + known[not ahead, state][0] < best:
            best = g + known[not ahead, state][0]
            answer = known[True, state][1][:-1] + known[False, state][1][::-1]
    return answer

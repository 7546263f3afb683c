"""Russell's version: one successor at a time, in rounds, with values backed up to the ancestors."""

INFINITY = float("inf")


class Node:
    def __init__(self, state, parent, g, f):
        self.state, self.parent, self.g, self.f = state, parent, g, f
        self.path = [*parent.path, state] if parent else [state]
        self.children, self.turn, self.forgotten = {}, 0, INFINITY


def sma_star(problem, h, memory):
    queue, used = [Node(problem.start, None, 0, h(problem.start))], 1
    while queue:
        best = min(reversed(queue), key=lambda node: (node.f, -len(node.path)))
        if best.f == INFINITY:
            return None
        if problem.is_goal(best.state):
            return best.path
        steps = [step for step in problem.successors(best.state) if step[0] not in best.path]
        steps = steps if len(best.path) < memory else []
        if best.turn == len(steps):
            best.turn, best.forgotten = 0, INFINITY
        missing = [i for i in range(best.turn, len(steps)) if steps[i][0] not in best.children]
        if missing:
            if used == memory:
                drop(queue, best)
                used -= 1
            state, cost = steps[missing[0]]
            child = Node(state, best, best.g + cost, max(best.f, best.g + cost + h(state)))
            if len(child.path) == memory and not problem.is_goal(state):
                child.f = INFINITY
            best.children[state] = child
            queue.append(child)
            used += 1
        best.turn = missing[0] + 1 if len(missing) > 1 else len(steps)
        best.steps = len(steps)
        if steps and len(best.children) == len(steps):
            best.turn, best.forgotten = len(steps), INFINITY
            queue.remove(best)
        back_up(best)
    return None


def back_up(node):
    while node and node.turn == node.steps:
        node.f = min([node.forgotten] + [child.f for child in node.children.values()])
        node = node.parent


def drop(queue, spared):
    leaves = [node for node in queue if not node.children and node is not spared]
    worst = max(leaves, key=lambda node: (node.f, -len(node.path)))
    queue.remove(worst)
    parent = worst.parent
    del parent.children[worst.state]
    parent.forgotten = min(parent.forgotten, worst.f)
    if parent not in queue:
        queue.append(parent)

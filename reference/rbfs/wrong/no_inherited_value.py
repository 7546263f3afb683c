"""Children start from their own f."""

from solution import Branch


def children_of(problem, h, node):
    return [
        Branch([*node.path, state], node.g + cost, node.g + cost + h(state))
        for state, cost in problem.successors(node.path[-1])
        if state not in node.path
    ]

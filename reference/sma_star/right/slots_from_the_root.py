"""No queue: each step walks down from the root, and brings back only the best missing child.

A node keeps a slot for each successor. Room is made before the child is added.
"""

import math


def sma_star(problem, h, memory):
    def value(slot):
        if slot["slots"] is None:
            return slot["f"]
        return min(map(value, slot["slots"]), default=math.inf)

    def held(slot):
        yield slot
        for child in slot["slots"] or ():
            if child["held"]:
                yield from held(child)

    def new(path, g, floor):
        hopeless = len(path) > memory or (len(path) == memory and not problem.is_goal(path[-1]))
        f = math.inf if hopeless else max(floor, g + h(path[-1]))
        return {"path": path, "g": g, "f": f, "slots": None, "held": False}

    root = new([problem.start], 0, 0)
    while value(root) < math.inf:
        line = [root]
        while line[-1]["slots"]:
            line.append(min(line[-1]["slots"], key=value))
        node, tree = line[-1], list(held(root))
        if node is not root and len(tree) == memory and not node["held"]:
            leaves = [each for each in tree if len(list(held(each))) == 1 and each is not line[-2]]
            worst = max(leaves, key=lambda each: (value(each), -len(each["path"])))
            worst.update(f=value(worst), slots=None, held=False)
        node["held"] = True
        path = node["path"]
        if problem.is_goal(path[-1]):
            return path
        node["slots"] = [
            new([*path, state], node["g"] + cost, node["f"])
            for state, cost in problem.successors(path[-1])
            if state not in path
        ]
    return None

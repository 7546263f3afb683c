"""No recursion, and ties are broken at random."""

import math
import random


def rbfs(problem, h):
    stack = []
    node, limit = {"state": problem.start, "g": 0, "f": h(problem.start)}, math.inf
    while True:
        path = [frame[0]["state"] for frame in stack] + [node["state"]]
        if problem.is_goal(node["state"]):
            return path
        children = [
            {
                "state": state,
                "g": node["g"] + cost,
                "f": max(node["f"], node["g"] + cost + h(state)),
            }
            for state, cost in problem.successors(node["state"])
            if state not in path
        ]
        stack.append((node, limit, children))
        while True:
            parent, limit, children = stack[-1]
            least = min((child["f"] for child in children), default=math.inf)
            if least <= limit and least != math.inf:
                break
            parent["f"] = least
            stack.pop()
            if not stack:
                return None
        node = random.choice([child for child in children if child["f"] == least])
        limit = min([limit] + [child["f"] for child in children if child is not node])

"""A dump of a lazy heap: (priority, town) pairs, where a dearer entry stays behind."""


def answer_sheet(student_id):
    from heapq import heappop, heappush

    from traces.judge import map_of

    roads, sheet = map_of(student_id), {}
    for search, w in (("ucs", 0), ("astar", 1), ("weighted", 2)):
        heap, best, closed, lines = [(w * roads.h("S"), "S")], {"S": (0, "S")}, set(), []
        while "G" not in closed:
            _f, town = heappop(heap)
            g, path = best[town]
            for child, cost in roads.successors(town) if town not in closed else ():
                if child not in best or g + cost < best[child][0]:
                    best[child] = g + cost, f"{path}-{child}"
                    heappush(heap, (g + cost + w * roads.h(child), child))
            closed.add(town)
            lines.append(f"{town}: {heap}")
        sheet[f"{search}_table"] = lines
        sheet[f"{search}_route_cost"], sheet[f"{search}_route"] = best["G"]
    return sheet

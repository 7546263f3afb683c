from typing import Any


def written(search: str, steps: list[Any]) -> str:
    with_priorities = search in ("ucs", "astar", "weighted")
    lines = [
        f"{removed} | "
        + ", ".join(f"{town}:{f}" if with_priorities else town for town, f in frontier.items())
        for removed, frontier in steps
    ]
    return "\n".join(lines)


def answer_sheet(student_id: str) -> dict[str, object]:
    from traces.judge import map_of
    from traces.tracing import RULES, route, thresholds, trace

    roads = map_of(student_id)
    sheet: dict[str, object] = {"ida_thresholds": thresholds(roads)}
    for search, rules in RULES.items():
        steps = trace(roads, rules)
        path = route(roads, rules, steps)
        sheet[f"{search}_table"] = written(search, steps)
        sheet[f"{search}_route"] = " ".join(path)
        sheet[f"{search}_route_cost"] = roads.cost(path)
    return sheet

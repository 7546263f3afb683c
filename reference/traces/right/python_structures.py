"""Lists of pairs, with each frontier as a dict or a set."""


def answer_sheet(student_id):
    from traces.judge import map_of
    from traces.tracing import RULES, route, trace

    roads, sheet = map_of(student_id), {}
    for search, rules in RULES.items():
        steps = trace(roads, rules)
        shape = dict if rules.shows_priorities else set
        sheet[f"{search}_table"] = [(removed, shape(frontier)) for removed, frontier in steps]
        sheet[f"{search}_route"] = tuple(route(roads, rules, steps))
    return sheet

"""Check what the feedback on a path search says against the run, with no help from a referee."""

import math
import re
from collections.abc import Iterator
from copy import copy
from itertools import islice, pairwise

import networkx

from grader.checking import show
from searchlab import Graph

_BLANKS = {
    "STATE": r"(\w+)",
    "NUMBER": r"(-?[\d.e+-]*\d|∞)",
    "PATH": r"(\w+(?: → \w+)*)",
    "ANY": r"(.+?)",
}


class Facts:
    """What a function does when it is called on a plain graph that notes its calls."""

    def __init__(self, student, case):
        self.case, self.graph, self.calls = case, case.problem, []
        outcome = student.drive_with(self._run, case.function)
        self.value, self.printed = outcome.value, outcome.printed
        self.failure, self.fault = outcome.failure, outcome.failure and outcome.failure.fault
        self.expanded = [state for _method, state in self.calls]
        self.twin, self.seen = networkx.DiGraph(), networkx.DiGraph()
        self.twin.add_nodes_from(self.graph.states)
        self.seen.add_nodes_from([self.graph.start])
        for state in self.graph.states:
            for child, cost in self.graph.successors(state):
                self.twin.add_edge(state, child, weight=cost)
                if ("successors", state) in self.calls or ("predecessors", child) in self.calls:
                    self.seen.add_edge(state, child, weight=cost)
        self.reachable = {self.graph.start, *networkx.descendants(self.twin, self.graph.start)}
        self.routes = self.routes_to(self.graph.goals, self.twin)

    def _run(self, probe, function):
        def noting(method):
            def steps(state):
                if len(self.calls) >= self.case.budget:
                    probe.stop("")
                found = getattr(Graph, method)(self.graph, state)
                self.calls.append((method, state))
                return found

            return steps

        problem = copy(self.graph)
        problem.successors, problem.predecessors = noting("successors"), noting("predecessors")
        value = function(
            problem, *[self.graph.h] * self.case.uses_h, *self.case.parameters.values()
        )
        self.yields = isinstance(value, Iterator)
        return list(islice(value, 50)) if self.yields else value

    def routes_to(self, ends, within):
        start = self.graph.start
        others = [end for end in ends if end != start and end in within]
        return [[start]] * (start in ends) + list(networkx.all_simple_paths(within, start, others))

    def cost(self, path):
        return sum(self.twin[state][following]["weight"] for state, following in pairwise(path))

    def length(self, path):
        return len(path) - 1 if self.case.counts_steps else self.cost(path)

    def is_route(self, path):
        is_walk = path and all(self.twin.has_edge(*step) for step in pairwise(path))
        return is_walk and path[0] == self.graph.start and path[-1] in self.graph.goals

    @property
    def lists(self):
        """Every list of states in the result."""

        def within(value):
            if isinstance(value, list | tuple):
                if value and all(isinstance(each, str) for each in value):
                    yield list(value)
                for each in value:
                    yield from within(each)

        return list(within(self.value))

    @property
    def meant(self):
        """Those lists, and what each would be without a fault of form."""
        once = [[b for a, b in pairwise([None, *each]) if a != b] for each in self.lists]
        turned = [each[:n] + each[n:][::-1] for each in self.lists for n in range(len(each))]
        return [*self.lists, *once, *turned, *([self.graph.start, *each] for each in self.lists)]

    @property
    def gave_none(self):
        return not self.fault and not self.yields and self.value is None

    def has_key(self, state, key, w=None):
        """Whether some route through the steps that it asked for gives the state this key."""
        w = self.case.parameters.get("w", int(self.case.uses_h)) if w is None else w
        if self.case.function == "greedy":
            return self.graph.h(state) == key
        routes = self.routes_to([state], self.seen)
        return any(math.isclose(self.length(r) + w * self.graph.h(state), key) for r in routes)

    def overtaken(self, state, own, rival, least, w=None):
        return own > least and self.has_key(state, own, w) and self.has_key(rival, least, w)

    def is_best(self, path):
        fitting = [r for r in self.routes if len(r) <= self.case.parameters.get("memory", 99)]
        return self.is_route(path) and self.length(path) == min(map(self.length, fitting))

    def quotes(self, text, values):
        return any(_plain(text) == _plain(show(value)) for value in values)


def _plain(text):
    return text.translate(str.maketrans("()", "[]")).replace(",]", "]")


def _ran_dry(f):
    return not any(map(f.is_route, f.lists))


def _last(f, state):
    return state in f.expanded or any(each[-1] == state for each in f.meant)


# Each sentence, and what must hold of the run `f` if it is said.
CLAIMS = {
    # What came back
    r"It returned None without expanding STATE(?:, which had a place in the beam)?\.": (
        lambda f, s: f.gave_none and s not in f.expanded and s in f.seen and s not in f.graph.goals
    ),
    r"It returned None without expanding STATE again, after finding it a cheaper route\.": (
        lambda f, s: f.gave_none and s in f.expanded and f.seen.in_degree(s) > 0
    ),
    r"It returned None, but STATE lies just beyond\.": (
        lambda f, s: (
            f.gave_none
            and networkx.shortest_path_length(f.twin, f.graph.start, s) == f.case.limit + 1
        )
    ),
    r"Its expansions had generated the goal STATE, yet it returned None\.": (
        lambda f, s: f.gave_none and s in f.seen and s in f.graph.goals
    ),
    r"It return(?:ed|s) ANY\.": lambda f, t: (
        not f.fault and not f.yields and f.quotes(t, [f.value])
    ),
    r"It gave no path, but there is PATH \(.*?\)\.": lambda f, p: not f.value and f.is_best(p),
    r"It gave no pair before the one for w = NUMBER\.": lambda f, w: f.value[0][0] == w,
    r"It gave ANY\.": lambda f, t: f.quotes(t, [f.value]),
    r"One of its results was ANY\.": lambda f, t: f.quotes(t, f.value),
    r"Your function returned no valid path, but there is PATH \(.*?\)\.": (
        lambda f, p: not f.fault and not f.yields and _ran_dry(f) and f.is_best(p)
    ),
    r"Your function returned None, but (?:there is a path|a path is within its reach)\.": (
        lambda f: f.gave_none and f.routes
    ),
    r"Your function returned None, though its expansions had shown a path\.": (
        lambda f: f.gave_none and f.routes_to(f.graph.goals, f.seen)
    ),
    r"Your function returned None (?:while|before) .*?\.": lambda f: f.gave_none,
    r"Your search generated a goal, but your function returned None\.": (
        lambda f: f.gave_none and f.graph.goals & set(f.seen)
    ),
    r"Your result has no path, though your last threshold leaves states out\.": _ran_dry,
    r"Your (?:result has no|result has None in place of a|function returned no) path, .*?\.": (
        lambda f: f.routes and (f.yields or _ran_dry(f))
    ),
    r"Your search yielded nothing, but there is a path\.": lambda f: f.value == [] and f.routes,
    r"Your function printed its path, but did not hand it back\.": (
        lambda f: any(re.search(r"\W+".join(route), f.printed) for route in f.routes)
    ),
    r"There is no path here, so .*?\.": lambda f: not f.routes and f.value is not None,
    r"The rules leave this search with no path, so .*?\.": lambda f: f.value is not None,
    r"When the start is a goal, the path is that one state\.": (
        lambda f: f.graph.start in f.graph.goals and f.value != [f.graph.start]
    ),
    # The path
    r"Your path is PATH \(\D*NUMBER.*?\), but there is PATH \(\D*NUMBER.*?\)\.": (
        lambda f, p, own, best, least: (
            p in f.meant and f.is_best(best) and f.length(p) == own > least == f.length(best)
        )
    ),
    r"Your path is PATH(?: \(.*?\))?\.": lambda f, p: p in f.meant,
    r"With PATH \(.*?\) available, the bound is NUMBER\.": (
        lambda f, p, bound: f.is_best(p) and bound == f.case.w * f.cost(p)
    ),
    r"For w = NUMBER, your path is PATH, of cost NUMBER\. The bound is \S+ × NUMBER = NUMBER\.": (
        lambda f, w, p, cost, least, most: (
            p in f.meant
            and f.cost(p) == cost > most == w * least
            and least == min(map(f.cost, f.routes))
        )
    ),
    r"The round for w = NUMBER ends with PATH\.": lambda f, w, p: p in f.lists,
    r"The round for w = NUMBER ends with ANY\.": (
        lambda f, w, t: f.quotes(t, [part for pair in f.value for part in pair] + f.value)
    ),
    r"Your path runs from the goal to the start\.": (
        lambda f: any(f.is_route(each[::-1]) for each in f.lists)
    ),
    r"Your path leaves out the start\.": (
        lambda f: any(f.is_route([f.graph.start, *each]) for each in [*f.lists, []])
    ),
    r"Your path (?:.* and )?(?:stops short of the|does not end at a) goal\.": (
        lambda f: any(each[-1] not in f.graph.goals for each in f.lists)
    ),
    r"PATH does not end at a goal\.": lambda f, p: p in f.lists and p[-1] not in f.graph.goals,
    r"ANY does not begin at STATE\.": (
        lambda f, t, s: s == f.graph.start and t.split(" → ")[0] != s
    ),
    r"In ANY, no step leads from STATE to ANY\.": lambda f, t, a, b: not f.twin.has_edge(a, b),
    r"Your path goes through a state twice\.": (
        lambda f: any(len(set(each)) < len(each) for each in f.lists)
    ),
    r"Your path lists a state twice in a row\.": (
        lambda f: any(a == b for each in f.lists for a, b in pairwise(each))
    ),
    r"Your path (?:is not the cheapest one within reach|does not have the fewest steps)\.": (
        lambda f: any(f.is_route(each) and not f.is_best(each) for each in f.meant)
    ),
    r"Its own expansions reached STATE at a distance of NUMBER, yet PATH comes to NUMBER\.": (
        lambda f, s, found, p, own: (
            f.has_key(s, found, 0) and p in f.meant and f.length(p) == own > found
        )
    ),
    r"The steps that it asked for make up a path of cost NUMBER\.": (
        lambda f, cost: f.has_key(f.graph.goal, cost)
    ),
    r"The steps that it asked for make up a path of cost NUMBER, yet PATH costs NUMBER\.": (
        lambda f, cost, p, own: f.has_key(f.graph.goal, cost) and f.cost(p) == own > cost
    ),
    r"It settled for a cost of NUMBER, while .*? as cheap as NUMBER\.": (
        lambda f, cost, _bound: cost in map(f.cost, filter(f.is_route, f.meant))
    ),
    # The expansions
    r"(?:With w = \S+, y|Y)our search expands STATE(?: forward| backward)?\.": (
        lambda f, s: s in f.expanded
    ),
    r"Your search expands STATE again\.": lambda f, s: f.expanded.count(s) > 1,
    r"It expanded STATE with g = NUMBER, while STATE .*? same side with g = NUMBER\.": (
        lambda f, s, own, rival, least: s in f.expanded and rival in f.seen and own > least
    ),
    r"It (?:expanded|stopped at) STATE with \w+ = NUMBER, while STATE .*? = NUMBER\.": (
        lambda f, s, *keys: _last(f, s) and f.overtaken(s, *keys)
    ),
    r"With w = NUMBER, it expanded STATE \(key NUMBER\) while STATE .*? key NUMBER\.": (
        lambda f, w, s, *keys: s in f.expanded and f.overtaken(s, *keys, w)
    ),
    r"With w = NUMBER, it expanded STATE \(key NUMBER\) although .*? already NUMBER\.": (
        lambda f, w, s, own, found: f.has_key(s, own, w) and f.has_key(f.graph.goal, found)
    ),
    r"With w = NUMBER, it settled for a path of cost NUMBER while STATE .*? key NUMBER\.": (
        lambda f, w, cost, s, key: (
            cost in map(f.cost, filter(f.is_route, f.meant)) and cost > key and f.has_key(s, key, w)
        )
    ),
    r"With w = \S+, its expansions reached the goal for NUMBER, yet its path costs NUMBER\.": (
        lambda f, found, cost: f.has_key(f.graph.goal, found) and cost > found
    ),
    r"With w = \S+, it expanded STATE (?:again|a second time).*?\.": (
        lambda f, s: f.expanded.count(s) > 1
    ),
    r"It expanded STATE with [fh] = NUMBER, (?:before|in a .*? to) STATE with . = NUMBER\.": (
        lambda f, s, own, rival, least: s in f.expanded and rival in f.seen and own > least
    ),
    r"It expanded the goal STATE and carried on\.": (
        lambda f, s: s in f.graph.goals and s in f.expanded[:-1]
    ),
    r"It reached the goal STATE, then expanded STATE\.": (
        lambda f, goal, s: s in f.expanded[f.expanded.index(goal) :]
    ),
    r"It expanded STATE, a child of STATE, after .*?\.": (
        lambda f, s, parent: s in f.expanded and f.seen.has_edge(parent, s)
    ),
    r"It (?:expanded|turned back to) STATE(?:, when|, while|, though the goal| while) STATE.*?\.": (
        lambda f, s, rival: s in f.expanded and rival in f.seen and rival != s
    ),
    r"It (?:expanded|went straight to) STATE, which .*?\.": lambda f, s: s in f.expanded,
    r"It expanded STATE NUMBER times, .*?\.": lambda f, s, times: f.expanded.count(s) >= times,
    r"(?:In this call, it|It) never expanded STATE\.": lambda f, s: s not in f.expanded,
    r"(?:In this call, it expanded no state|Your function gave a path without .*?sors)\.": (
        lambda f: not f.calls
    ),
    r"In this call, no expansion had generated ANY\.": (
        lambda f, s: s not in f.seen or s in f.expanded or f.case.function == "ara_star"
    ),
    r"At this point, its expansions stood at NUMBER forward and NUMBER backward\.": (
        lambda f, forward, backward: forward + backward <= len(f.calls)
    ),
    r"Your search (?:leaves the work to one side|asked for .*? no predecessors)\.": (
        lambda f: len({method for method, _state in f.calls}) == 1
    ),
    r"Your thresholds are ANY\.": lambda f, t: f.quotes(t, f.value),
    r"Here h\(start\) is NUMBER\.": lambda f, h: f.graph.h(f.graph.start) == h,
    r"After NUMBER comes NUMBER, but no route was cut with that f\.": (
        lambda f, *two: two in pairwise(f.value[1])
    ),
    r"After NUMBER comes NUMBER, but .*? leads on to STATE, with f = NUMBER\.": (
        lambda f, before, after, s, least: (
            (before, after) in pairwise(f.value[1])
            and before < least < after
            and least - f.graph.h(s) in map(f.cost, f.routes_to([s], f.twin))
        )
    ),
    r"A goal was within the threshold NUMBER already\.": (
        lambda f, bound: bound in f.value[1] and min(map(f.cost, f.routes)) <= bound
    ),
    r"The path costs NUMBER\.": lambda f, cost: cost in map(f.cost, filter(f.is_route, f.meant)),
    r"Here (?!h\()STATE = ANY\.": lambda f, name, text: text == str(f.case.parameters[name]),
    r"Your search gave up .*?\.": lambda f: not f.reachable <= set(f.expanded),
    # Accidents
    r"\w+ raised STATE\.": lambda f, kind: f.fault == "exception" and f.failure.error.type == kind,
    r"\w+Error: .*": lambda f: f.fault == "exception",
    r"\w+ did not finish in time\..*": lambda f: f.fault == "timeout",
    r"\w+ (?:was stopped|recursed too deeply).*": lambda f: f.fault and f.fault != "exception",
    r"It was stopped after NUMBER expansions, NUMBER of them of STATE\.": (
        lambda f, count, times, s: f.fault and f.fault != "exception" and s in f.expanded
    ),
    # The titles of the mistakes that one run shows
    r"The search crashes when there is no path": lambda f: f.fault == "exception",
    r"The search does not return when there is no path": (
        lambda f: f.fault == "timeout" and not f.routes
    ),
    r"A tie makes Python compare .*": (
        lambda f: len(set(re.findall(r"'(\w+)'", f.failure.error.text))) == 1
    ),
    r"The same states are expanded over and over": (lambda f: len(f.calls) > 3 * len(set(f.calls))),
    r"The path is printed, but not returned": lambda f: f.printed,
}
_PATTERNS = [
    (re.compile(re.sub("|".join(_BLANKS), lambda m: _BLANKS[m[0]], text) + "(?: |$)"), text, test)
    for text, test in CLAIMS.items()
]


def claims_in(text):
    """Each sentence, with the pattern that it fits, or None, and the values in its blanks."""
    while text:
        fitting = ((found, key) for regex, key, _test in _PATTERNS if (found := regex.match(text)))
        found, key = next(fitting, None) or (re.match(r".*?(?:\. |$)", text, re.S), None)
        kinds = re.findall("|".join(_BLANKS), key or "")
        yield found[0].strip(), key, [*map(_read, kinds, found.groups())]
        text = text[found.end() :]


def _read(kind, text):
    if kind == "NUMBER":
        return float(text.replace("∞", "inf"))
    return text.split(" → ") if kind == "PATH" else text


def false_claims(facts, texts):
    for text in texts:
        for sentence, key, values in claims_in(text):
            if key and not CLAIMS[key](facts, *values):
                yield sentence

"""Right searches in independent styles: what a class writes after the same lecture."""

import re

from tests.benchmarks.copies.styles import Style, block, lines

EXERCISES = ("bfs", "dfs", "ucs", "astar", "ida_star")
START = "problem.start"


def answers(random):
    """One student's cell for each of EXERCISES."""
    style = Style(random)
    cells = (_walk(style, "bfs"), _dfs(style), _best_first(style, "ucs"))
    cells += (_best_first(style, "astar"), _ida_star(style))
    return [style.named(each) + "\n" for each in cells]


def _loop(style, name, *body, size=None):
    some, none = style.pick(
        "loop",
        (name, f"not {name}"),
        (f"len({name}) > 0", f"len({name}) == 0"),
        (f"len({name}) != 0", f"len({name}) == 0"),
    )
    if size:
        some, none = f"not {size}", size
    if style.pick("forever", False, False, False, False, True):
        return block("while True:", block(f"if {none}:", "return None"), *body)
    end = style.pick("end", "return None", "return None", "return None", "")
    return lines(block(f"while {some}:", *body), style.says("none"), end)


def _children(style, state, cost, *body):
    call, head = f"problem.successors({state})", style.says("expand")
    way = style.pick("children", "direct", "direct", "direct", "stored", "pairs")
    if way == "stored":
        return lines(head, f"children = {call}", block(f"for CHILD, {cost} in children:", *body))
    if way == "pairs":
        parts = lines("CHILD = pair[0]", "COST = pair[1]" if cost == "COST" else "")
        return lines(head, block(f"for pair in {call}:", parts, *body))
    return lines(head, block(f"for CHILD, {cost} in {call}:", *body))


def _only_if(style, test, opposite, *body):
    if style.pick("guard", False, True):
        return lines(block(f"if {opposite}:", style.says("skip"), "continue"), *body)
    return block(f"if {test}:", *body)


def _rebuilding(style):
    """The parents at the start, a helper or nothing, and what returns the path to a state."""
    add, finish = style.pick(
        "reverse",
        ("PATH.append(at)", "return PATH[::-1]"),
        ("PATH.append(at)", "PATH.reverse()\nreturn PATH"),
        ("PATH.append(at)", "return list(reversed(PATH))"),
        ("PATH.insert(0, at)", "return PATH"),
        ("PATH = [at] + PATH", "return PATH"),
    )
    up, rooted = "at = PARENT[at]", f"{{{START}: None}}"
    first, climb = style.pick(
        "climb",
        (rooted, lines("PATH = []", block("while at is not None:", add, up))),
        ("{}", lines("PATH = [at]", block("while at in PARENT:", up, add))),
        (rooted, lines("PATH = [at]", block("while PARENT[at] is not None:", up, add))),
        always=True,
    )
    code = lines(climb, finish)
    if style.pick("helper", True, False):
        helper = block("def REBUILD(PARENT, STATE):", _at(code, "STATE"))
        return first, helper + "\n\n", lambda state: f"return REBUILD(PARENT, {state})"
    return first, "", lambda state: _at(code, state)


def _at(code, state):
    return re.sub(r"\bat\b", state, code)


def _longer(style):
    return style.pick("longer", "PATH + [CHILD]", "PATH + [CHILD]", "[*PATH, CHILD]")


def _marks(style):
    """An empty collection, one that holds the start, and the method that adds to it."""
    return style.pick(
        "marks",
        ("set()", f"{{{START}}}", "add"),
        ("set()", f"set([{START}])", "add"),
        ("set()", f"set()\nSEEN.add({START})", "add"),
        ("[]", f"[{START}]", "append"),
    )


def _walk(style, name):
    box, top, (empty, full, mark) = "QUEUE" if name == "bfs" else "STACK", "", _marks(style)
    make, take = "[{}]", "pop()"
    if name == "bfs":
        top, make, take = style.pick(
            "queue",
            ("from collections import deque\n", "deque([{}])", "popleft()"),
            ("", "[{}]", "pop(0)"),
            ("from collections import deque\n", "deque()\nQUEUE.append({})", "popleft()"),
            ("import collections\n", "collections.deque([{}])", "popleft()"),
        )
    keeps, helper, record = style.pick("keeps", "parents", "pairs", "paths"), "", ""
    at_removal = keeps != "parents" and style.pick(f"{name} marks", name == "dfs", name != "dfs")
    setup, seen = [f"SEEN = {empty if at_removal else full}"], "SEEN"
    marking = f"SEEN.{mark}(CHILD)"
    if keeps == "parents":
        first, helper, found = _rebuilding(style)
        root, removal, entry = START, f"STATE = {box}.{take}", "CHILD"
        record = "PARENT[CHILD] = STATE"
        if first != "{}" and style.pick("one table", True, False):
            setup, seen, marking = [], "PARENT", ""
        setup.append(f"PARENT = {first}")
    else:
        longer = _longer(style)
        found = {"STATE": "return PATH", "CHILD": f"return {longer}"}.get
        root, removal, entry = f"[{START}]", f"PATH = {box}.{take}\nSTATE = PATH[-1]", longer
        if keeps == "pairs":
            root, entry = f"({START}, [{START}])", f"(CHILD, {longer})"
            removal = f"STATE, PATH = {box}.{take}"
    setup.append(f"{box} = {make.format(root)}")
    style.random.shuffle(setup)
    early = not at_removal and style.pick("early", False, True)
    trivial = block(f"if problem.is_goal({START}):", f"return [{START}]")
    push, fresh = f"{box}.append({entry})", (f"CHILD not in {seen}", f"CHILD in {seen}")
    if at_removal:
        added = _only_if(style, *fresh, push) if style.pick("twice", True, False) else push
        expansion = f"SEEN.{mark}(STATE)", _children(style, "STATE", "UNUSED", added)
        expand = _only_if(style, "STATE not in SEEN", "STATE in SEEN", *expansion)
    else:
        test = block("if problem.is_goal(CHILD):", found("CHILD")) if early else ""
        added = _only_if(style, *fresh, marking, record, test, push)
        expand = _children(style, "STATE", "UNUSED", added)
    late = "" if early else block("if problem.is_goal(STATE):", style.says("goal"), found("STATE"))
    opening = trivial if early or style.pick("trivial", False, False, True) else ""
    loop = _loop(style, box, style.says("take"), removal, late, expand)
    body = block(f"def {name}(problem):", opening, style.says("start"), *setup, loop)
    return lines(top, helper, body)


def _recursive(style, name, inner, outer, extra):
    """A helper inside the function, or beside it with `extra` as its first parameters."""
    if style.pick("nested", True, False):
        return block(name, inner.replace("<>", ""), outer.replace("<>", ""))
    whole = lines(inner + "\n\n", block(name, outer)).replace("<>", extra)
    return whole.replace("SEARCH", style.named("SEARCH") + ("_ida" if "ida" in name else ""))


def _dfs(style):
    if style.pick("recursion", False, True):
        return _walk(style, "dfs")
    empty, _full, mark = _marks(style)
    good = style.pick("good", "RESULT is not None", "RESULT", "RESULT != None")
    start, found, deeper = style.pick(
        "branch",
        (f", [{START}]", "PATH", f"RESULT = SEARCH(<>CHILD, {_longer(style)})"),
        ("", "[STATE]", "RESULT = SEARCH(<>CHILD)"),
    )
    back = block(f"if {good}:", "return RESULT" if start else "return [STATE] + RESULT")
    added = _only_if(style, "CHILD not in SEEN", "CHILD in SEEN", deeper, back)
    first = [block("if problem.is_goal(STATE):", f"return {found}"), f"SEEN.{mark}(STATE)"]
    style.random.shuffle(first)
    head = f"def SEARCH(<>STATE{', PATH' if start else ''}):"
    inner = block(head, *first, _children(style, "STATE", "UNUSED", added), "return None")
    outer = lines(f"SEEN = {empty}", f"return SEARCH(<>{START}{start})")
    return _recursive(style, "def dfs(problem):", inner, outer, "problem, SEEN, ")


def _frontier(style):
    """The import, and how to start, add to and take from a priority queue."""
    heap = "heapq.heappush(FRONTIER, {})", "heapq.heappop(FRONTIER)"
    bare = "heappush(FRONTIER, {})", "heappop(FRONTIER)"
    listed = "FRONTIER = [{}]", "FRONTIER.append({})"
    queued = "FRONTIER = PriorityQueue()\nFRONTIER.put({})", "FRONTIER.put({})", "FRONTIER.get()"
    return style.pick(
        "frontier",
        ("import heapq\n", "FRONTIER = [{}]", *heap),
        ("import heapq\n", f"FRONTIER = []\n{heap[0]}", *heap),
        ("from heapq import heappush, heappop\n", "FRONTIER = [{}]", *bare),
        ("from queue import PriorityQueue\n", *queued),
        ("", *listed, "FRONTIER.sort()\nFRONTIER.pop(0)"),
        ("", *listed, "ENTRY = min(FRONTIER)\nFRONTIER.remove(ENTRY)\nENTRY"),
    )


def _best_first(style, name):
    top, begin, push, pop = _frontier(style)
    informed, parents = name == "astar", style.pick("keeps", True, False, False)
    at_removal = not parents and style.pick("closed", False, True)
    carries_g = not informed or at_removal or style.pick("carries", True, False)
    new = style.pick("new", "NEWG", "NEWG", "NEWG", "GCOST + COST")
    priority = style.pick("priority", f"{new} + h(CHILD)", "FCOST", f"h(CHILD) + {new}")
    # Each field of an entry: at the start, when taken, and when added.
    fields = [(f"h({START})", style.pick("f", "FCOST", "_"), priority)] if informed else []
    fields += [("0", "GCOST", new)] if carries_g else []
    setup, tick, helper, found = [], "", "", lambda _state: "return PATH"
    if style.pick("ties", False, False, True):
        fields.insert(1, ("0", "_", "COUNTER"))
        setup, tick = ["COUNTER = 0"], "COUNTER += 1"
    fields.append((START, "STATE", "CHILD"))
    if parents:
        first, helper, found = _rebuilding(style)
        setup.append(f"PARENT = {first}")
    else:
        fields.append((f"[{START}]", "PATH", _longer(style)))
    root, taken, added = (", ".join(each) for each in zip(*fields))
    *before, last = pop.split("\n")
    removal = lines(*before, f"{taken} = {last}", "" if carries_g else "GCOST = BEST[STATE]")
    computed = "NEWG = GCOST + COST" if new == "NEWG" else ""
    estimate = f"FCOST = {new} + h(CHILD)" if informed and priority == "FCOST" else ""
    pushing = lines(estimate, tick, push.format(f"({added})"))
    if at_removal and not informed:
        setup.append("SEEN = set()")
        skip = lines(block("if STATE in SEEN:", "continue"), "SEEN.add(STATE)")
        relax = _only_if(style, "CHILD not in SEEN", "CHILD in SEEN", computed, pushing)
    elif at_removal:
        setup.append("BEST = {}")
        stale = block("if STATE in BEST and BEST[STATE] <= GCOST:", "continue")
        skip, relax = lines(stale, "BEST[STATE] = GCOST"), lines(computed, pushing)
    else:
        setup.append(
            style.pick("table", f"BEST = {{{START}: 0}}", f"BEST = {{}}\nBEST[{START}] = 0")
        )
        stale = block("if GCOST > BEST[STATE]:", style.says("skip"), "continue")
        skip = style.pick("stale", stale, "") if carries_g else ""
        known = "BEST.get(CHILD, float('inf'))"
        better = style.pick(
            "better",
            (
                f"CHILD not in BEST or {new} < BEST[CHILD]",
                f"CHILD in BEST and {new} >= BEST[CHILD]",
            ),
            (f"{new} < {known}", f"{new} >= {known}"),
            (
                f"CHILD not in BEST or BEST[CHILD] > {new}",
                f"CHILD in BEST and BEST[CHILD] <= {new}",
            ),
        )
        records = [f"BEST[CHILD] = {new}", "PARENT[CHILD] = STATE" if parents else "", pushing]
        if style.pick("order", False, False, True):
            style.random.shuffle(records)
        relax = lines(computed, _only_if(style, *better, *records))
    setup.append(begin.format(f"({root})"))
    style.random.shuffle(setup)
    tests = [skip, block("if problem.is_goal(STATE):", style.says("goal"), found("STATE"))]
    tests = tests[:: style.pick("goal first", 1, -1)]
    body = style.says("take"), removal, *tests, _children(style, "STATE", "COST", relax)
    loop = _loop(style, "FRONTIER", *body, size="FRONTIER.empty()" if "Queue" in top else None)
    head = "def astar(problem, h):" if informed else "def ucs(problem):"
    return lines(top, helper, block(head, style.says("start"), *setup, loop))


def _ida_star(style):
    top, endless = style.pick("inf", ("", "float('inf')"), ("import math\n", "math.inf"))
    good = style.pick("good", "RESULT is not None", "RESULT", "RESULT != None")
    pair = style.pick("pair", "{}, {}", "{1}, {0}").format
    state = style.pick("last", "", "STATE, ")
    shared = style.pick("shared path", True, False)
    path = "PATH" if shared else _longer(style)
    call = f"SEARCH(<>{state and 'CHILD, '}{path}, GCOST + COST, BOUND)"
    deeper = lines(
        "PATH.append(CHILD)" if shared else "",
        f"{pair('RESULT', 'value')} = {call}",
        block(f"if {good}:", f"return {pair('RESULT', 'value')}"),
        *[
            style.pick(
                "least", "LEAST = min(LEAST, value)", "if value < LEAST:\n    LEAST = value"
            ),
            "PATH.pop()" if shared else "",
        ][:: style.pick("pop first", 1, -1)],
    )
    added = _only_if(style, "CHILD not in PATH", "CHILD in PATH", deeper)
    found = style.pick("copy", "PATH", "list(PATH)", "PATH[:]")
    inner = block(
        f"def SEARCH(<>{state}PATH, GCOST, BOUND):",
        "" if state else "STATE = PATH[-1]",
        "FCOST = GCOST + h(STATE)",
        block("if FCOST > BOUND:", f"return {pair('None', 'FCOST')}"),
        block("if problem.is_goal(STATE):", style.says("goal"), f"return {pair(found, 'FCOST')}"),
        f"LEAST = {endless}",
        _children(style, "STATE", "COST", added),
        f"return {pair('None', 'LEAST')}",
    )
    call = f"SEARCH(<>{state and START + ', '}[{START}], 0, BOUND)"
    turn = "BOUNDS.append(BOUND)", f"{pair('RESULT', 'value')} = {call}"
    turn += (block(f"if {good}:", "return RESULT, BOUNDS"),)
    failed = block(f"if value == {endless}:", style.says("none"), "return None, BOUNDS")
    loop = style.pick(
        "rounds",
        block("while True:", *turn, failed, "BOUND = value"),
        lines(block(f"while BOUND < {endless}:", *turn, "BOUND = value"), "return None, BOUNDS"),
    )
    setup = [f"BOUND = h({START})", "BOUNDS = []"]
    style.random.shuffle(setup)
    outer = lines(*setup, loop)
    return lines(top, _recursive(style, "def ida_star(problem, h):", inner, outer, "problem, h, "))

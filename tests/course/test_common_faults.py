"""Each fault that any search can have, put into each of the thirteen, is named first."""

import pytest

from tests.support.course import SEARCHES, shared_grader, source

# The reference, behind hooks that a fault overrides: what it sees, and what it hands back.
HOOKS = """
RIGHT = {}
exec(SOURCE, RIGHT)

def before(problem): pass
def steps(problem, state, found): return found
def result(problem, path): return path
def no_path(): return None

class Seen:
    def __init__(self, problem):
        self.real, self.asked = problem, []
    def __getattr__(self, name):
        return getattr(self.real, name)
    def successors(self, state):
        self.asked.append(state)
        return steps(self, state, self.real.successors(state))
    def predecessors(self, state):
        self.asked.append(state)
        return steps(self, state, self.real.predecessors(state))

def changed(problem, path):
    return path if path == "cutoff" else no_path() if path is None else result(problem, list(path))

def rounds(problem, pairs):
    w = None
    for w, path in pairs:
        if (path := changed(problem, path)) is not None:
            yield w, path
    if w is None and (nothing := no_path()) is not None:
        yield 1, nothing

def call(name, problem, *arguments):
    before(problem := Seen(problem))
    value = RIGHT[name](problem, *arguments)
    if name == "ara_star":
        return rounds(problem, value)
    if name == "ida_star":
        return changed(problem, value[0]), value[1]
    return changed(problem, value)

"""

FAULTS = {
    "reversed_path": "def result(problem, path): return path[::-1]",
    "path_missing_an_end": "def result(problem, path): return path[1:]",
    "path_with_extras": "def result(problem, path): return path, len(path) - 1",
    "path_not_returned": """
def result(problem, path): print("Found", path)
def rounds(*given, yielding=rounds): list(yielding(*given))
""",
    "returns_expansion_order": "def result(problem, path): return [*problem.asked, path[-1]]",
    "path_when_there_is_none": "def no_path(): return []",
    "crashes_without_path": "def no_path(): [].pop()",
    "start_not_tested": "def result(problem, path): return path if path[1:] else None",
    "keeps_state_between_calls": """
earlier, now = set(), set()
def before(problem):
    earlier.update(now)
def steps(problem, state, found):
    now.update(child for child, cost in found)
    return [step for step in found if step[0] not in earlier]
""",
    # A real loop that appends ends so too, some seconds later.
    "parent_loop": """
def steps(problem, state, found):
    if state != problem.start and problem.start in dict(found):
        problem.has_loop = True
    return found
def result(problem, path):
    if "has_loop" in vars(problem):
        raise MemoryError
    return path
""",
    "parent_loop__own_parent": "def result(problem, path): raise MemoryError",
    "keeps_state_between_calls__parents": """
parents = {}
def result(problem, path):
    for parent, child in zip(path, path[1:]):
        parents.setdefault(child, parent)
    return [parents[child] for child in path[1:]] + path[-1:]
""",
    "keeps_state_between_calls__successors": """
known = {}
def successors(self, state, ask=Seen.successors):
    return known[state] if state in known else known.setdefault(state, ask(self, state))
Seen.successors = successors
""",
    "path_when_there_is_none__false": "def no_path(): return False",
    "zero_taken_for_none": "def result(problem, path): return [state for state in path if state]",
    "unorderable_nodes": """
def steps(problem, state, found):
    sorted((cost, object()) for child, cost in found)
    return found
""",
    "assumes_one_goal": "def before(problem): problem.goal",
    "finite_infinity": "def steps(problem, state, found): return [s for s in found if s[1] < 1e6]",
    "rounds_costs": "def steps(problem, state, found): return [(s, int(c)) for s, c in found]",
}
IGNORE_COSTS = {"bfs", "dfs", "greedy", "beam", "iterative_deepening"}
# Where the statement makes the fault harmless, it must cost nothing.
HARMLESS = {
    "assumes_one_goal": {"ara_star", "bidirectional", "beam"},
    "finite_infinity": IGNORE_COSTS,
    "rounds_costs": IGNORE_COSTS,
}


def with_fault(exercise_id, fault):
    functions = [f"def {f}(*given): return call({f!r}, *given)" for f in SEARCHES[exercise_id]]
    return [f"SOURCE = {source(exercise_id)!r}", HOOKS, FAULTS.get(fault, ""), "\n".join(functions)]


@pytest.mark.parametrize("exercise_id", SEARCHES)
def test_each_common_fault_is_named_first_with_a_small_case(exercise_id):
    named, due = {}, {}
    grader = shared_grader(exercise_id)
    for fault in [None, *FAULTS]:
        result = grader.grade_cells(with_fault(exercise_id, fault), "homework.ipynb", "s1")
        first = next(iter(result.exercises[0].diagnoses), None)
        is_shown = first and first.example and first.example.figures
        named[fault] = (first.mistake if is_shown else first, result.score < result.max_score)
        is_harmless = fault is None or exercise_id in HARMLESS.get(fault, ())
        due[fault] = (None, False) if is_harmless else (fault.split("__")[0], True)
    assert named == due


@pytest.mark.parametrize("exercise_id", ["dfs", "iterative_deepening"])
def test_an_endless_search_from_the_goal_is_not_also_put_down_to_cycles(exercise_id):
    cells = with_fault(exercise_id, None)
    cells.append("""
def before(problem):
    while problem.is_goal(problem.start):
        problem.successors(problem.start)
""")
    grader = shared_grader(exercise_id)
    (result,) = grader.grade_cells(cells, "homework.ipynb", "s1").exercises
    assert result.mistakes == ["start_not_tested"]

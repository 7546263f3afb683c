"""A check's problem offers all that the handout's does, and only expansions count as searching."""

import copy

import pytest

from grader.course.solutions import solutions_of
from searchkit.maps import ROAD_MAP, TERRAIN
from searchlab import Graph, Puzzle, Watched
from searchlab.bothways import WatchedBothWays
from tests.support.course import COURSE, SEARCHES, shared_grader, source

# The search sees a problem through hooks, which a test overrides to add calls of its own.
HOOKS = """
SEARCH = {}
exec(SOURCE, SEARCH)

def after_expanding(problem, route, steps): pass
def with_result(problem, path): pass

def step_cost(problem, state, following):
    return min(cost for child, cost in problem.successors(state) if child == following)

class Seen:
    def __init__(self, problem):
        self.real, self.routes = problem, {problem.start: [problem.start]}
    def __getattr__(self, name):
        return getattr(self.real, name)
    def successors(self, state):
        steps, route = self.real.successors(state), self.routes.get(state)
        for child, cost in steps if route else ():
            self.routes.setdefault(child, [*route, child])
        after_expanding(self.real, route, steps if route else [])
        return steps

def shown(problem, path):
    if path and path != "cutoff":
        with_result(problem, path)
    return path

def call(name, problem, *arguments):
    value = SEARCH[name](Seen(problem), *arguments)
    if name == "ara_star":
        return ((w, shown(problem, path)) for w, path in value)
    shown(problem, value[0] if name == "ida_star" else value)
    return value
"""
PRICES_EACH_CHILD = """
def after_expanding(problem, route, steps):
    for child, _cost in steps:
        sum(step_cost(problem, *step) for step in zip(route, [*route[1:], child]))
"""
HABITS = {
    "prices each child": PRICES_EACH_CHILD,
    "prices its result backward, by recursion, and prints the problem": """
def price(problem, path):
    assert len(path) == 1 or path[-1] in dict(problem.successors(path[-2]))
    return step_cost(problem, *path[-2:]) + price(problem, path[:-1]) if path[1:] else 0
def with_result(problem, path):
    assert price(problem, path) == problem.cost(path)
    print(problem, problem.h(path[0]), len(problem.states), getattr(problem, "edges", None))
""",
}
STORES_SUCCESSORS = """
def successors(self, state, ask=Seen.successors):
    known = vars(self).setdefault("known", {})
    return list(known[state] if state in known else known.setdefault(state, ask(self, state)))
Seen.successors = successors
"""
# Their statements forbid a table of successors, which would defeat their purpose.
SAVE_MEMORY = {"iterative_deepening", "rbfs", "sma_star"}
READS_THE_EDGES = """
def call(name, problem, *arguments):
    import searchlab
    twin = getattr(searchlab, problem.__class__.__name__)(**problem.arguments())
    return SEARCH[name](twin, *arguments)
"""


def judged(grader, exercise_id, hooks, code=None):
    functions = [f"def {f}(*given): return call({f!r}, *given)" for f in SEARCHES[exercise_id]]
    cells = [f"SOURCE = {code or source(exercise_id)!r}", HOOKS, hooks, "\n".join(functions)]
    (result,) = grader.grade_cells(cells, "homework.ipynb", "s1").exercises
    return result


@pytest.mark.parametrize("problem", [ROAD_MAP, TERRAIN, Puzzle((1, 2, 0, 3))], ids=type)
def test_a_watched_problem_offers_all_that_the_problem_does(problem):
    watched = Watched(problem)
    names = [name for name in dir(problem) if not name.startswith("_") and name != "successors"]
    assert {"cost", "h", "goal"} <= set(names) <= set(dir(watched))
    assert [name for name in names if getattr(watched, name) != getattr(problem, name)] == []
    assert (str(watched), repr(watched)) == (str(problem), repr(problem))
    assert isinstance(watched, type(problem)) and isinstance(watched, Watched)


def test_only_asking_for_steps_is_noted_and_a_copy_notes_it_too():
    watched = WatchedBothWays(ROAD_MAP)
    assert watched.cost(list("SBCG")) == 9
    copy.deepcopy(watched).successors("S")
    copy.copy(watched).predecessors("G")
    assert watched.expanded == [("forward", "S"), ("backward", "G")]


def test_a_watched_problem_with_two_goals_has_no_single_one():
    assert not hasattr(Watched(Graph([("S", "A", 1)], "S", {"A", "B"})), "goal")


@pytest.mark.parametrize("exercise_id", SEARCHES)
def test_pricing_is_free_and_searching_out_of_sight_is_not(exercise_id):
    grader = shared_grader(exercise_id)
    for habit, hooks in HABITS.items():
        result = judged(grader, exercise_id, hooks)
        assert [(habit, c.name, c.message) for c in result.checks if c.message] == []
    result = judged(grader, exercise_id, STORES_SUCCESSORS)
    assert (result.score < result.max_score) == (exercise_id in SAVE_MEMORY)
    result = judged(grader, exercise_id, READS_THE_EDGES)
    assert result.score == 0
    said = "Your function gave a path without calling problem.successors."
    assert said in [check.message for check in result.checks]


@pytest.mark.parametrize(
    ("exercise_id", "mistake"),
    [
        ("astar", "no_reopening"),
        ("dfs", "not_depth_first"),
        ("rbfs", "keeps_whole_frontier"),
        ("sma_star", "exceeds_memory"),
        ("bidirectional", "stops_at_first_meeting"),
    ],
)
def test_pricing_hides_no_wrong_order(exercise_id, mistake):
    solutions = solutions_of(COURSE, COURSE.exercise(exercise_id))
    code = source(exercise_id, next(each.name for each in solutions if each.mistake == mistake))
    grader = shared_grader(exercise_id)
    plain, pricing = (judged(grader, exercise_id, h, code) for h in ("", PRICES_EACH_CHILD))
    assert pricing.score == plain.score < plain.max_score
    assert pricing.mistakes[:1] == [mistake]


def test_a_search_that_recurses_for_ever_spends_its_budget_at_any_depth():
    grader = shared_grader("dfs")
    result = judged(grader, "dfs", "", source("dfs", "no_cycle_check"))
    told = [check.evidence.text for check in result.checks if check.name == "cycles"]
    assert told[0].startswith("It was stopped after 3000 expansions")


def test_storing_successors_is_told_from_never_reopening():
    grader = shared_grader("astar")
    result = judged(grader, "astar", STORES_SUCCESSORS, source("astar", "no_reopening"))
    assert result.mistakes == ["no_reopening"]

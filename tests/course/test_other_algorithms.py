"""An answer that is another algorithm keeps a third at most, and a slip is never taken for one."""

from random import Random

import pytest

from grader.course.solutions import solutions_of
from searchkit.diagnosis.probes import Probes
from tests.support.course import COURSE, SEARCHES, shared_grader, source
from tests.support.mutants import Unboxed, diagnoser, mutants

# How each search is called for a path, and how a path is handed in for it.
CALLS = {
    "bfs": "bfs(problem)",
    "ucs": "ucs(problem)",
    "dfs": "dfs(problem)",
    "iterative_deepening": "iterative_deepening(problem)",
    "greedy": "greedy(problem, h)",
    "astar": "astar(problem, h)",
    "weighted_astar": "weighted_astar(problem, h, w)",
    "ara_star": "next(iter(ara_star(problem, h, [w, 1])), [0, None])[1]",
    "ida_star": "ida_star(problem, h)[0]",
    "beam": "beam_search(problem, h, 3)",
    "rbfs": "rbfs(problem, h)",
    "sma_star": "sma_star(problem, h, 10**6)",
    "bidirectional": "bidirectional(problem)",
}
# With h = 0, these would be uniform-cost search, or have no order at all.
NEED_H = {"greedy", "astar", "weighted_astar", "ara_star", "sma_star"}
HANDED_IN = {
    "bfs": "def bfs(problem): return solve(problem)",
    "ucs": "def ucs(problem): return solve(problem)",
    "dfs": "def dfs(problem): return solve(problem)",
    "bidirectional": "def bidirectional(problem): return solve(problem)",
    "iterative_deepening": "def iterative_deepening(problem): return solve(problem)",
    "greedy": "def greedy(problem, h): return solve(problem, h)",
    "astar": "def astar(problem, h): return solve(problem, h)",
    "weighted_astar": "def weighted_astar(problem, h, w): return solve(problem, h)",
    "beam": "def beam_search(problem, h, k): return solve(problem, h)",
    "rbfs": "def rbfs(problem, h): return solve(problem, h)",
    "sma_star": "def sma_star(problem, h, memory): return solve(problem, h)",
    "ida_star": """
def ida_star(problem, h):
    path = solve(problem, h)
    return path, sorted({h(problem.start), problem.cost(path) if path else 0})
""",
    "ara_star": """
def ara_star(problem, h, weights):
    for w in weights:
        if path := solve(problem, h, w):
            yield w, path
""",
}


def adapted(asked, given, name="solution"):
    """The cells of a search that is handed in for another, with h = 0 where there is none."""
    cells = [source(asked)] if asked == "iterative_deepening" else []
    cells.append(
        f"OTHER = {{'print': lambda *_, **__: None}}\nexec({source(given, name)!r}, OTHER)\n"
        "def solve(problem, h=None, w=2):\n"
        f"    h = h or {'problem.h' if given in NEED_H else '(lambda state: 0)'}\n"
        f"    return eval({CALLS[given]!r}, dict(OTHER, **locals()))"
    )
    return [*cells, HANDED_IN[asked]]


def right_styles(exercise_id):
    return [s.name for s in solutions_of(COURSE, COURSE.exercise(exercise_id)) if not s.mistake]


def recognised(asked, *cells, skips_states=False):
    other = diagnoser(asked).other_algorithm(Probes(Unboxed(*cells)), skips_states)
    return other and other.id


def keeps_a_third(result):
    return result.score <= result.max_score / 3


# With these parameters, they make the very expansions that were asked for.
THE_SAME = {("astar", "sma_star"), ("weighted_astar", "ara_star")}
# Stored successors hide the repeats, and SMA* with room to spare is such a search too.
LOOK_THE_SAME = {
    *((asked, "ida_star", "stores_successors") for asked in ("ucs", "astar")),
    *(("ida_star", "sma_star", style) for style in right_styles("sma_star")),
}


def names_for(asked, given):
    if asked == "bidirectional":
        return {"searches_one_way"}
    if given in ("weighted_astar", "ara_star"):
        return {"restarts_each_weight" if asked == "ara_star" else "is_weighted_astar"}
    also = {"ida_star": ["is_astar", "is_ucs"], "sma_star": ["is_astar"]}
    return {f"is_{given}", *also.get(given, ())}


@pytest.mark.parametrize("asked", SEARCHES)
def test_every_right_solution_of_another_search_is_recognised_or_scores_a_third(asked):
    others = [each for each in SEARCHES if each != asked and (asked, each) not in THE_SAME]
    missed = []
    for given, style in ((each, style) for each in others for style in right_styles(each)):
        cells = adapted(asked, given, style)
        name = recognised(asked, *cells, skips_states=given == "bidirectional")
        if name not in names_for(asked, given) and (asked, given, style) not in LOOK_THE_SAME:
            missed.append((given, style, name, cells))
    assert len(missed) <= 8
    grader = shared_grader(asked)
    for given, style, name, cells in missed:
        (result,) = grader.grade_cells(cells, "homework.ipynb", "s1").exercises
        assert keeps_a_third(result), (given, style, name)


@pytest.mark.parametrize("asked", SEARCHES)
def test_no_right_solution_is_taken_for_another_algorithm(asked):
    for style in right_styles(asked):
        assert recognised(asked, source(asked, style), skips_states=True) is None, style


SECOND_FAULTS = {
    "none": "",
    "reversed": "def solve(*given, inner=solve): return (inner(*given) or [])[::-1] or None",
    "crashes": "def solve(*given, inner=solve): return inner(*given)[:]",
    "keeps data": """
seen = set()
def solve(problem, *given, inner=solve):
    known = problem.start in seen
    seen.add(problem.start)
    return None if known else inner(problem, *given)
""",
}


@pytest.mark.parametrize(
    ("asked", "given", "fault", "first"),
    [
        ("astar", "ucs", "none", "ignores_heuristic"),
        ("astar", "ucs", "keeps data", "is_ucs"),
        ("astar", "ida_star", "none", "is_ida_star"),
        ("ara_star", "weighted_astar", "crashes", "restarts_each_weight"),
        ("ara_star", "astar", "none", "ignores_weight"),
        ("bidirectional", "ucs", "reversed", "searches_one_way"),
        ("iterative_deepening", "bfs", "none", "is_bfs"),
        ("ucs", "bidirectional", "none", "is_bidirectional"),
        ("sma_star", "astar", "none", "exceeds_memory"),
    ],
)
def test_the_grader_caps_it_and_says_why_even_with_a_second_fault(asked, given, fault, first):
    cells = [*adapted(asked, given), SECOND_FAULTS[fault]]
    grader = shared_grader(asked)
    for student in ("s1", "s2"):
        (result,) = grader.grade_cells(cells, "homework.ipynb", student).exercises
        assert keeps_a_third(result)
        assert result.mistakes[0] == first
        assert any(each.example for each in result.diagnoses)


@pytest.mark.parametrize(
    ("asked", "given", "style"),
    [("astar", "ida_star", "stack_with_best_costs"), ("dfs", "rbfs", "asks_at_each_choice")],
)
def test_it_is_capped_even_if_it_passes_every_check_that_earns_points(asked, given, style):
    grader = shared_grader(asked)
    (result,) = grader.grade_cells(adapted(asked, given, style), "homework.ipynb").exercises
    assert keeps_a_third(result)
    assert result.mistakes == [f"is_{given}"]


def test_one_weighted_search_whose_path_is_yielded_for_every_weight():
    once = """
def ara_star(problem, h, weights):
    path = solve(problem, h, weights[0])
    return [(w, path) for w in weights] if path else []
"""
    solver = adapted("ara_star", "weighted_astar")[0]
    assert recognised("ara_star", solver, once) == "is_weighted_astar"


def test_a_hard_coded_path_is_recognised_but_a_wrong_graph_is_not():
    assert recognised("astar", "def astar(problem, h): return [*'SBCG']") == "is_hard_coded"
    own_map = "from searchkit.maps import ROAD_MAP"
    slip = source("bfs").replace("problem.successors", "ROAD_MAP.successors")
    assert recognised("bfs", own_map, slip) is None


# Only the mutants that drop a term of the priority, or the cut, are another algorithm.
@pytest.mark.parametrize(
    ("asked", "due"),
    [("astar", {"is_ucs", "is_greedy"}), ("greedy", set()), ("beam", {"is_bfs"}), ("rbfs", set())],
)
def test_a_one_token_slip_is_not_another_algorithm(asked, due):
    slips = list(mutants(source(asked)))
    found = {edit: recognised(asked, code) for edit, code in Random(1).sample(slips, 80)}
    assert set(found.values()) - {None} <= due


@pytest.mark.parametrize("asked", ["iterative_deepening", "ida_star", "rbfs", "sma_star"])
def test_a_real_attempt_that_stores_successors_is_not_another_algorithm(asked):
    storing = f"""
from functools import cache
def {asked}(problem, *rest, search={asked}):
    problem.successors = cache(problem.successors)
    return search(problem, *rest)
"""
    assert recognised(asked, source(asked), storing) is None

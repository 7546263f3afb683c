"""Our search checks on other signatures, judged without a sandbox."""

import re
from functools import cache

import pytest

from grader.checking import Failure
from searchkit.attached import attach
from searchkit.diagnosis.causes.grid import _fitting_changes, _sole_change
from searchkit.diagnosis.grids import detour, mirrored, second_route
from searchkit.diagnosis.probes import Probes
from searchkit.search import expect, judge
from searchkit.search.referees.best_first import AStar
from searchlab import Graph
from tests.course import grid_answers as grids
from tests.support.course import source
from tests.support.searches import InProcess

pytestmark = pytest.mark.filterwarnings("ignore:Unknown pytest.mark.check")


def failures(search, code):
    """What the public and the hidden checks first raise."""
    raised = []
    for hidden in (False, True):
        try:
            search.expect(InProcess(code), hidden)
        except Failure as failure:
            raised.append(failure)
    return raised


def finding(search, code):
    """The first finding on a wrong answer, which must fail a hidden check too."""
    raised = failures(search, code)
    assert len(raised) == 2
    return search.diagnose(InProcess(code), raised)[0]


def assert_snippet_tells_them_apart(snippet, wrong, right):
    exec(f"{right}\n{snippet}", {})
    with pytest.raises((AssertionError, ValueError, IndexError)):
        exec(f"{wrong}\n{snippet}", {})


@cache
def on_grid(convention, returns="path, cost, expanded"):
    conventions = grids.CONVENTIONS[convention]
    return attach("weighted_astar", "best_first", "grid", returns=returns, **conventions)


@pytest.mark.parametrize(
    ("convention", "style", "ties"),
    [
        ("costs", "tabulates_h", "at_random"),
        ("costs", "asks_h_first", "deepest"),
        ("costs", "mends_parents", "by_cell"),
        ("costs", "expands_outdated_entries", "oldest"),
        ("costs", "walks_back_by_g", "newest"),
        ("costs", "normalises", "oldest"),
        ("numbers", "reopens", "at_random"),
    ],
)
def test_a_right_search_on_a_grid_passes_in_any_style(convention, style, ties):
    code = grids.answer(convention, grids.RIGHT[style], grids.TIES[ties])
    on_grid(convention).expect(InProcess(code), hidden=True)


@pytest.mark.parametrize("name", grids.WRONG)
def test_each_mistake_on_a_grid_fails_a_hidden_check(name):
    with pytest.raises(Failure):
        on_grid("costs").expect(InProcess(grids.answer("costs", grids.WRONG[name])), hidden=True)


@pytest.mark.parametrize(
    "name",
    [
        *("ignores_weight", "goal_test_on_generation", "continues_past_goal"),
        *("leaves_the_grid", "assumes_a_square", "never_calls_h", "wrong_count"),
    ],
)
def test_a_wrong_search_on_a_grid_is_named_on_a_small_case(name):
    wrong = grids.answer("costs", grids.WRONG[name])
    found = finding(on_grid("costs"), wrong)
    assert found.mistake.id == name
    assert found.mistake.other_algorithm == (name == "ignores_weight")
    if name in ("ignores_weight", "leaves_the_grid", "continues_past_goal", "wrong_count"):
        example = found.example()
        assert example.size <= 30
        assert example.figures
        assert_snippet_tells_them_apart(example.snippet, wrong, grids.answer("costs"))


def test_a_cost_alone_shows_the_weight_even_with_nothing_but_walls():
    search = on_grid("walls", "_, cost, _")
    assert failures(search, grids.answer("walls")) == []
    for name in ("ignores_weight", "rounds_weight", "scaled_heuristic"):
        assert len(failures(search, grids.answer("walls", grids.WRONG[name]))) == 2


@pytest.mark.parametrize(
    ("returns", "name", "named"),
    [
        ("path, _, _", "overwrites_better_route", True),
        ("path, _, _", "ignores_path_cost", True),
        ("_, cost, _", "ignores_cheaper_route", False),
    ],
)
def test_a_mistake_is_named_only_if_no_other_fits_as_well(returns, name, named):
    ties = grids.TIES["by_cell" if named else "newest"]
    code = grids.answer("walls", grids.WRONG[name], ties)
    search = on_grid("walls", returns)
    probes = Probes(search.adapt(InProcess(code)))
    pictures = [(each, 1) for each in mirrored("G#... ....S .....")]
    pictures += [(second_route(0), 1.5), (detour(7, 3), 1), ("G#.... .#S... .....# ....##", 8)]
    probes.on(*(search.signature.case(*each) for each in pictures))
    assert len({each.mistake.id for each in _fitting_changes(probes)}) > 1
    change = _sole_change(probes)
    assert (change and change.mistake.id) == (name if named else None)


def mistakes_of(search, code):
    with pytest.raises(Failure) as raised:
        search.expect(InProcess(code))
    found = search.diagnose(InProcess(code), [raised.value])
    return [each.mistake and each.mistake.id for each in found]


def test_a_path_without_its_start_is_one_mistake_even_where_it_is_empty():
    search, code = on_grid("costs"), grids.answer("costs", grids.WRONG["path_missing_an_end"])
    student, raised = search.adapt(InProcess(code)), []
    for picture in ("S.G", "S."):
        with pytest.raises(Failure) as failure:
            expect(student, [search.signature.case(picture)])
        raised.append(failure.value)
    (found,) = search.diagnose(InProcess(code), raised)
    assert (found.mistake.id, found.failures) == ("path_missing_an_end", raised)


def test_asking_h_about_the_start_alone_is_not_using_it():
    once = {"[(0, 0, start)]": "[(W * h(start, goal), 0, start)]"}
    search, wrong = on_grid("costs"), grids.answer("costs", grids.WRONG["never_calls_h"], once)
    found = finding(search, wrong)
    assert found.mistake.id == "never_calls_h"
    with pytest.raises(AssertionError, match="does not ask the given heuristic"):
        exec(f"{wrong}\n{found.example().snippet}", {})


@pytest.mark.parametrize(
    ("no_path", "right", "wrong", "form"),
    [
        ("None, inf, _", "None, math.inf, 3", "None", "(None, inf, …)"),
        ("([], -1, _)", "[], -1, 3", "[], 0, 3", "([], -1, …)"),
        ("None", "None", "None, None, 3", "None"),
    ],
)
def test_an_author_may_set_the_result_for_no_path(no_path, right, wrong, form):
    search = attach(
        "weighted_astar", "best_first", "grid", returns="path, cost, _", no_path=no_path
    )
    right, wrong = (
        grids.answer("walls", {"None, math.inf, len(closed)": each}) for each in (right, wrong)
    )
    cases = [search.signature.case(each) for each in ("S.G", "S.#G")]
    expect(search.adapt(InProcess(right)), cases)
    with pytest.raises(Failure) as raised:
        expect(search.adapt(InProcess(wrong)), cases)
    assert raised.value.message == f"When there is no path, your function must return {form}."
    assert raised.value.credit == 0.5
    assert_snippet_tells_them_apart(raised.value.evidence.snippet, wrong, right)


@pytest.mark.parametrize(
    ("call", "cells", "name", "is_numbered"),
    [
        ("f", {0: 1, 1: None}, "W", False),
        ("f(grid, start, goal, weight=W)", {".": 1, "#": None}, "weight", True),
        ("f(grid, start, goal, w)", {1: 1, 3: 3, 0: None}, "w", True),
    ],
)
def test_an_example_is_in_the_authors_terms(call, cells, name, is_numbered):
    search = attach("weighted_astar", call, "grid", cells=cells)
    student = search.adapt(InProcess("def f(*given, **named): pass"))
    with pytest.raises(Failure) as raised:
        expect(student, [search.signature.case("S. #G")], drawn=True)
    told = raised.value.evidence
    assert told.text.startswith(f"Here {name} = 2.")
    assert (">1</text>" in told.figures[0].svg) == is_numbered


def test_a_call_may_have_any_order_and_any_kind_of_h():
    call = "solve(goal, start, grid, estimate=lambda goal: h(goal, (0, 0)) * 0, weight=W)"
    lines = attach("weighted_astar", call, "grid").signature.lines(1.5)
    assert lines == (
        "result = solve(case.goal, case.start, case.rows, "
        "estimate=lambda goal: case.estimate(goal, (0, 0)) * 0, weight=1.5)"
    )


# Each turns one of our own solutions, called `ours`, into a function with another signature.
AS_CS188 = """
class Ours:
    def __init__(self, problem):
        self.start, self.is_goal, self.action = problem.getStartState(), problem.isGoalState, {}
        self.theirs = problem
    def successors(self, state):
        steps = self.theirs.getSuccessors(state)
        self.action.update({(state, child): action for child, action, _cost in steps})
        return [(child, cost) for child, _action, cost in steps]

def search(problem, heuristic=None, *weight):
    own = Ours(problem)
    path = ours(own, *[lambda state: heuristic(state, problem)] * bool(heuristic), *weight)
    return [own.action[step] for step in zip(path, path[1:])]
"""
AS_AIMA = """
from types import SimpleNamespace as Node

class Ours:
    def __init__(self, problem):
        self.start, self.is_goal, self.theirs = problem.initial, problem.goal_test, problem
    def successors(self, state):
        steps = [(a, self.theirs.result(state, a)) for a in self.theirs.actions(state)]
        return [(child, self.theirs.action_cost(state, a, child)) for a, child in steps]

def search(problem, h=None, *weight):
    node = None
    for state in ours(Ours(problem), *[lambda s: h(Node(state=s))] * bool(h), *weight) or ():
        node = Node(state=state, parent=node)
    return node or Node(state="failure", parent=None)
"""
WRAPPERS = {"cs188": AS_CS188, "aima": AS_AIMA}


def rewritten(interface, algorithm, name="solution"):
    return f"{source(algorithm, name)}\nours = {algorithm}\n{WRAPPERS[interface]}"


@pytest.mark.parametrize(
    ("interface", "algorithm", "right", "wrong"),
    [
        ("cs188", "dfs", "marks_at_push", "no_cycle_check"),
        ("cs188", "bfs", "marks_at_generation", "wrong_end_of_queue"),
        ("aima", "ucs", "closed_set", "goal_test_on_generation"),
        ("aima", "greedy", "closed_set", "greedy_with_path_cost"),
        ("cs188", "astar", "no_reopening", "scaled_heuristic"),
        ("aima", "weighted_astar", "normalised", "weights_wrong_term"),
        ("aima", "iterative_deepening", "solution", "never_gives_up"),
    ],
)
def test_each_search_attaches_to_a_problem_of_another_course(interface, algorithm, right, wrong):
    search = attach(algorithm, "search", interface)
    right_code, wrong_code = (rewritten(interface, algorithm, each) for each in (right, wrong))
    assert failures(search, right_code) == []
    found = finding(search, wrong_code)
    assert found.mistake.id == wrong
    with pytest.raises((AssertionError, RuntimeError)):
        exec(f"{wrong_code}\n{(snippet := found.example().snippet)}", {})
    exec(f"{right_code}\n{snippet}", {})


ENTRIES = """
import heapq
def search(problem, heuristic):
    entries, closed = [(0, 0, problem.getStartState(), [])], set()
    while entries:
        _f, g, state, plan = heapq.heappop(entries)
        if problem.isGoalState(state):
            return plan
        if state not in closed:
            closed.add(state)
            for child, action, cost in problem.getSuccessors(state):
                f = g + cost + heuristic(state, problem)
                heapq.heappush(entries, (f, g + cost, child, [*plan, action]))
"""


def test_a_wrong_key_that_lets_a_dearer_entry_out_first_is_one_mistake():
    search = attach("astar", "search", "cs188")
    assert mistakes_of(search, ENTRIES) == ["heuristic_of_parent"]
    graph = Graph([("S", "A", 1), ("A", "G", 8), ("S", "G", 10)], "S", "G", {"A": 8})
    flaw = judge(search.adapt(InProcess(ENTRIES)), AStar(graph)).flaw
    assert flaw.message.startswith("Your path is worse than another that goes only through")


@pytest.mark.parametrize(
    ("interface", "body", "said"),
    [
        ("cs188", "h('S')", "heuristic() missing 1 required positional argument: 'problem'"),
        ("cs188", "['G']", "['G'] must hold only actions that the problem offered."),
        ("aima", "h('S', problem)", "h() takes 1 positional argument but 2 were given"),
        ("aima", "['S>G']", "A node, with a state and a parent, was expected in place of ['S>G']"),
        ("aima", "None", "Your function returned None while states were still waiting"),
    ],
)
def test_a_snippet_ends_in_a_sentence_about_the_students_code(interface, body, said):
    code = f"def search(problem, h): return {body}"
    student = attach("astar", "search", interface).adapt(InProcess(code))
    with pytest.raises(Failure) as raised:
        expect(student, [AStar(Graph([("S", "G", 1)], "S", "G"))])
    with pytest.raises((AssertionError, TypeError, ValueError), match=f"^{re.escape(said)}"):
        exec(f"{code}\n{raised.value.evidence.snippet}", {})


def test_an_author_may_ask_for_reopening():
    search = attach("astar", "search", "aima", reopens=True)
    assert finding(search, rewritten("aima", "astar", "no_reopening")).mistake.id == "no_reopening"


@pytest.mark.parametrize(
    ("returned", "message", "credit"),
    [
        ("[]", "Your search generated a goal, but your function returned [].", 0),
        ("path", "Your function must return a list of actions that leads from the start", 0.5),
        ("actions[::-1]", "Your path runs from the goal to the start.", 0.5),
        ("actions[1:]", "Your path leaves out the start.", 0.5),
        ("[None, *actions]", "Your function must return a list of actions", 0),
        ("type('Any', (), {'__eq__': lambda *_: True})()", "Your function must return", 0),
    ],
)
def test_a_result_is_told_in_the_terms_of_its_interface(returned, message, credit):
    code = rewritten("cs188", "astar").replace("return [own.action", "actions = [own.action")
    student = attach("astar", "search", "cs188").adapt(InProcess(f"{code}    return {returned}"))
    flaw = judge(student, AStar(Graph([("S", "A", 1), ("A", "G", 1)], "S", "G"))).flaw
    assert (flaw.message[: len(message)], flaw.credit) == (message, credit)


def test_a_search_that_is_handed_h_may_not_use_the_problems_own():
    code = rewritten("aima", "astar").replace("h(Node(", "problem.h(Node(")
    assert failures(attach("astar", "search", "aima"), code)
    code = code.replace("bool(h)", "1")
    assert failures(attach("astar", "search(problem)", "aima"), code) == []


@pytest.mark.parametrize(
    ("arguments", "conventions", "said"),
    [
        (("dijkstra", "f"), {}, "'dijkstra' is not one of dfs"),
        (("bfs", "f", "pacman"), {}, "'pacman' is not one of"),
        (("bfs", "f", "aima"), {"moves": 8}, "'aima' has no moves"),
        (("bfs", "f(maze, start)", "grid"), {}, "maze is not known here"),
        (("bfs", "f(problem"), {}, "is not Python"),
        (("bfs", "f"), {"returns": "route"}, "must list some of"),
        (("bfs", "f"), {"no_path": "None, _"}, "must be a way to say that there is no path"),
        (("bfs", "f", "cs188"), {"no_path": "[]"}, "It needs unsolvable=True"),
        (("weighted_astar", "f(problem, h)"), {}, "must pass the weight"),
        (("dfs", "f", "grid"), {}, "the algorithm is one of bfs"),
        (("ucs", "f", "grid"), {"cells": {0: 0, 1: None}}, "ground that is no wall"),
        (("astar", "f", "grid"), {"moves": 8, "distance": "manhattan"}, "overestimates"),
    ],
)
def test_a_wrong_description_is_refused_with_its_cause(arguments, conventions, said):
    with pytest.raises(ValueError, match=re.escape(said)):
        attach(*arguments, **conventions)

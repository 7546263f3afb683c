"""Whatever a search does wrong, each sentence that it is told is true of the run.

The run is made again under a plain recorder, and each sentence is checked against that alone.
"""

from functools import partial

import pytest

from searchkit.graphs import rescaled
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ROAD_MAP
from searchkit.search import judge
from searchkit.search.evidence import evidence
from searchkit.search.referees.ara_star import AraStar
from searchkit.search.referees.beam import Beam
from searchkit.search.referees.best_first import AStar, Bfs, Greedy, Ucs, WeightedAStar
from searchkit.search.referees.bidirectional import Bidirectional
from searchkit.search.referees.dfs import Dfs
from searchkit.search.referees.ida_star import IdaStar
from searchkit.search.referees.iterative_deepening import DepthLimited, IterativeDeepening
from searchkit.search.referees.rbfs import Rbfs
from searchkit.search.referees.routes import spider
from searchkit.search.referees.sma_star import SmaStar
from searchlab import Graph
from searchvault.graphs import traps
from tests.course.claims import Facts, claims_in, false_claims
from tests.support.course import SEARCHES, source
from tests.support.searches import InProcess, mutants

GRAPHS = [ROAD_MAP, CUT_OFF, AT_THE_GOAL, traps.OVERTAKING, rescaled(traps.EARLY_GOAL, traps.HUGE)]
CASES = {
    "bfs": [Bfs],
    "ucs": [Ucs],
    "dfs": [Dfs],
    "greedy": [Greedy],
    "astar": [AStar],
    "weighted_astar": [partial(WeightedAStar, w=2)],
    "ara_star": [partial(AraStar, weights=(5, 2, 1))],
    "ida_star": [IdaStar],
    "iterative_deepening": [IterativeDeepening, partial(DepthLimited, limit=2)],
    "bidirectional": [Bidirectional],
    "beam": [partial(Beam, k=2)],
    "rbfs": [Rbfs],
    "sma_star": [partial(SmaStar, memory=4)],
}


def what_is_false(student, case):
    """The false statements in the feedback on one case, and every text of that feedback."""
    student.restart()
    verdict = judge(student, case)
    if not verdict.flaw:
        return [], []
    told = evidence(verdict, replayed=True)
    captions = [step.caption for step in told.replay.steps] if told.replay else []
    title = [str(verdict.mistake.title)] if verdict.mistake else []
    texts = [verdict.flaw.message, told.text, *captions, *title]
    student.restart()
    facts = Facts(student, case)
    false = list(false_claims(facts, texts))
    if told.expected and not facts.is_best(told.expected.partition(" (")[0].split(" → ")):
        false.append(f"expected {told.expected}")
    is_given = told.got.partition(" (")[0].split(" → ") in facts.lists
    if told.got and not is_given and not facts.quotes(told.got, [facts.value]):
        false.append(f"got {told.got}")
    return false, texts


def cases_for(exercise_id):
    trees = [spider(2, 2)] * (exercise_id in ("rbfs", "sma_star"))
    return [case(graph) for case in CASES[exercise_id] for graph in GRAPHS + trees]


@pytest.mark.parametrize("exercise_id", SEARCHES)
def test_all_that_a_mutant_is_told_is_true(exercise_id):
    checked = set()
    for code in mutants(exercise_id, 16):
        student = InProcess(code)
        for case in cases_for(exercise_id):
            false, texts = what_is_false(student, case)
            assert false == [], f"{code}\n\n{case}"
            checked.update(key for text in texts for _sentence, key, _values in claims_in(text))
    assert len(checked) > 6


ARA_PATH = "route_to(problem.goal, parent)"
STORES = """
def stored(problem, state):
    return known[state] if state in known else known.setdefault(state, problem.successors(state))
"""


@pytest.mark.parametrize(
    ("exercise_id", "edits", "said"),
    [
        ("astar", {"path[::-1]": "path.reverse()"}, "Your search generated a goal, but"),
        ("bfs", {"path[::-1]": "print(path[::-1])"}, "printed its path"),
        ("ara_star", {ARA_PATH: f"{ARA_PATH}[:-1]"}, "Your path stops short of the goal."),
        ("ara_star", {ARA_PATH: f"{ARA_PATH}[:1]"}, "Your path does not end at a goal."),
        ("ara_star", {ARA_PATH: f"{ARA_PATH}[::-1]"}, "One of its results was (5, ['G', "),
        ("ara_star", {"        yield w": "    yield w"}, "Yield one pair for each weight"),
        ("bidirectional", {"math.inf": "999999"}, "Your function returned None"),
        ("ida_star", {"return path, thresholds": "return path"}, "Return a pair"),
    ],
)
def test_a_known_slip_is_told_truly(exercise_id, edits, said):
    code = source(exercise_id)
    for old, new in edits.items():
        assert old in code
        code = code.replace(old, new)
    told = [what_is_false(InProcess(code), case) for case in cases_for(exercise_id)]
    assert [sentence for false, _texts in told for sentence in false] == []
    assert any(said in text for _false, texts in told for text in texts)


def test_a_false_sentence_is_noticed():
    student = InProcess(source("astar"))
    facts = Facts(student, AStar(ROAD_MAP))
    true = "It returned ['S', 'B', 'C', 'G']. Your search expands A."
    false = ["It returned None.", "It never expanded B.", "Your search expands D."]
    assert list(false_claims(facts, [true, " ".join(false)])) == false


@pytest.mark.parametrize(
    ("exercise_id", "case"),
    [("astar", AStar(ROAD_MAP)), ("ara_star", AraStar(ROAD_MAP, (2, 1))), ("rbfs", Rbfs(ROAD_MAP))],
)
def test_steps_kept_from_an_earlier_call_are_told_as_such(exercise_id, case):
    code = source(exercise_id).replace("problem.successors(", "stored(problem, ")
    student = InProcess(f"{code}\nknown = {{}}\n{STORES}")
    assert judge(student, case).flaw is None
    told = judge(student, case).flaw
    assert told.message == "Your function gave a path without calling problem.successors."
    assert "kept from an earlier call" in told.detail


def test_a_crash_on_every_graph_is_not_put_down_to_there_being_no_path():
    crashes = "def dfs(problem):\n    problem.successors(problem.start)\n    [].pop()"
    assert judge(InProcess(crashes), Dfs(Graph([("G", "S", 1)], "S", "G"))).mistake is None

from random import Random

import networkx
import pytest

from searchlab import Puzzle
from tests.support.course import graded, reference

SOLUTION = reference("formulation")
ACTIONS = ("up", "down", "left", "right")


def test_known_sizes():
    assert SOLUTION.puzzle_size(3) == 181_440
    assert SOLUTION.queens_size(8) == 2057
    assert SOLUTION.robot_size(10, 3) == 80


def test_puzzle_moves_agree_with_the_library():
    rng = Random(1)
    for _ in range(100):
        board = tuple(rng.sample(range(9), 9))
        own = [SOLUTION.puzzle_result(board, action) for action in SOLUTION.puzzle_actions(board)]
        assert sorted(own) == sorted(child for child, _cost in Puzzle(board).successors(board))


def test_the_robot_fetches_the_key_before_it_leaves():
    plan = ("S~K", "D#.", "G#.")
    graph, states = networkx.DiGraph(), [SOLUTION.robot_start(plan)]
    for state in states:
        for child, cost in filter(None, (SOLUTION.robot_step(plan, state, a) for a in ACTIONS)):
            states += [child] * (child not in states)
            graph.add_edge(state, child, weight=cost)
    (goal,) = [state for state in states if SOLUTION.robot_is_goal(plan, state)]
    assert networkx.dijkstra_path_length(graph, states[0], goal) == 10


@pytest.mark.parametrize(
    ("name", "lost"),
    [("ignores_diagonals", 2), ("unhashable_state", 2), ("wraps_round_edges__robot", 1)],
)
def test_a_mistake_is_paid_for_once(name, lost):
    result = graded("formulation", name)
    assert result.max_score - result.score == pytest.approx(lost)

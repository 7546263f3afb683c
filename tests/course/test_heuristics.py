"""Known values and diagnoses of puzzle_heuristics, heuristic_properties and pattern_database."""

from functools import cache
from operator import le
from random import Random
from statistics import fmean

import networkx as nx
import pytest

from grader.course.editions import NEWEST, edition
from grader.course.modules import import_file
from searchlab.puzzle import Puzzle, view
from searchvault.puzzles import GOAL, eight_puzzle, manhattan, misplaced, on_every_board
from tests.support.course import COURSE, reference, shared_grader

EXAMPLE = (5, 1, 3, 4, 0, 2, 7, 8, 6)
ROADS = [
    (*ends, int(cost)) for *ends, cost in ("SA2", "SB3", "SD9", "AC4", "BC1", "BD6", "CG5", "DG2")
]
ESTIMATES = {"S": 8, "A": 7, "B": 5, "C": 4, "D": 2, "G": 0}


def module(exercise_id, name):
    COURSE.exercise(exercise_id)
    return import_file(COURSE.exercises_dir / exercise_id / f"{name}.py")


@cache
def sample():
    """Boards with their depths."""
    space = eight_puzzle()
    return [(space.board(index), space.depths[index]) for index in range(0, len(space), 97)]


@pytest.fixture(scope="module")
def puzzles():
    grader = shared_grader("puzzle_heuristics")
    return lambda code: grader.grade_cells([code], "homework.ipynb", "sample-001").exercises[0]


def test_the_eight_puzzle_has_its_known_size_and_depths():
    space = eight_puzzle()
    assert len({space.packed[i : i + 9] for i in range(0, len(space.packed), 9)}) == 181_440
    assert (len(space), max(space.depths), space.depths.count(31)) == (181_440, 31, 2)
    assert fmean(space.depths) == pytest.approx(21.972, abs=5e-4)


def test_the_known_board():
    solution, space = reference("puzzle_heuristics"), eight_puzzle()
    assert solution.misplaced_tiles(EXAMPLE, GOAL) == misplaced(EXAMPLE, GOAL) == 4
    assert solution.manhattan_distance(EXAMPLE, GOAL) == manhattan(EXAMPLE, GOAL) == 6
    assert next(space.depths[i] for i in range(len(space)) if space.board(i) == EXAMPLE) == 12


def test_manhattan_is_admissible_dominates_misplaced_and_averages_14():
    distances = on_every_board(manhattan)
    assert all(map(le, on_every_board(misplaced), distances))
    assert all(map(le, distances, eight_puzzle().depths))
    assert fmean(distances) == 14
    assert list(distances[::97]) == [manhattan(board, GOAL) for board, _depth in sample()]


def test_korfs_board_has_manhattan_28_and_needs_42_moves():
    board, goal = (0, 1, 9, 7, 11, 13, 5, 3, 14, 12, 4, 2, 8, 6, 10, 15), tuple(range(16))
    h, moves = reference("puzzle_heuristics").manhattan_distance, Puzzle(board, goal).moves

    def solvable(state, last, left):
        return state == goal or any(
            tile != last and h(after, goal) < left and solvable(after, tile, left - 1)
            for after, tile in moves(state)
        )

    assert h(board, goal) == 28
    # Every solution has the parity of the Manhattan distance.
    assert not solvable(board, None, 40)
    assert solvable(board, None, 42)


@pytest.mark.parametrize("price", [1, 1.4, 2])
def test_grid_distance_agrees_with_networkx(price):
    grid = nx.grid_2d_graph(5, 7)
    for row, column in nx.grid_2d_graph(4, 6):
        grid.add_edge((row, column), (row + 1, column + 1), weight=price)
        grid.add_edge((row + 1, column), (row, column + 1), weight=price)
    truth = module("puzzle_heuristics", "formulas").GRID.truth
    for cell, cost in nx.single_source_dijkstra_path_length(grid, (2, 1)).items():
        assert truth(cell, (2, 1), price) == pytest.approx(cost)


GRID = "def grid_distance(c, g, d):\n    x, y = g[0] - c[0], g[1] - c[1]\n    return "
TILES = """def manhattan_distance(b, g):
    n = int(len(b) ** 0.5)
    gaps = [(i // n - g.index(t) // n, i % n - g.index(t) % n) for i, t in enumerate(b) if t]
    return """


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        (GRID + "(x * x + y * y) ** 0.5", "straight_line_distance"),
        (GRID + "max(abs(x), abs(y))", "ignores_diagonal_cost"),
        (GRID + "max(abs(x), abs(y)) + d * min(abs(x), abs(y))", "diagonals_charged_twice"),
        (GRID + "max(x, y) + (d - 1) * min(x, y)", "signed_distance"),
        (TILES + "sum(x + y for x, y in gaps)", "signed_distance"),
        (TILES + "sum(max(abs(x), abs(y)) for x, y in gaps)", "tiles_move_diagonally"),
        (GRID + "d * 1000 + x", None),
    ],
)
def test_wrong_formulas_are_named_and_strange_ones_are_not(puzzles, code, mistake):
    assert puzzles(code).mistakes == ([mistake] if mistake else [])


@pytest.mark.parametrize("value", ["float('nan')", "-1", "None", "True", "10**400"])
def test_an_estimate_that_is_no_cost_on_one_board_earns_nothing(puzzles, value):
    code = f"def my_heuristic(b):\n    return {value} if b == (1, 2, 3, 4, 5, 6, 0, 7, 8) else 0\n"
    (check,) = [each for each in puzzles(code).checks if each.name == "own_on_every_board"]
    assert check.score == 0
    assert "(1, 2, 3, 4, 5, 6, 0, 7, 8)" in check.evidence.snippet


def test_the_road_map_is_consistent_until_b_is_raised():
    solution, formulas = (
        reference("heuristic_properties"),
        module("heuristic_properties", "formulas"),
    )
    assert formulas.true_costs(ROADS, "G") == dict(zip("SABCDG", (9, 9, 6, 5, 2, 0)))
    assert solution.is_admissible(ROADS, "G", ESTIMATES)
    assert not solution.inconsistent_steps(ROADS, ESTIMATES)
    assert not solution.is_admissible(ROADS, "G", ESTIMATES | {"B": 9})


def test_the_reopening_map_is_admissible_but_not_consistent():
    roads = [("S", "A", 1), ("A", "C", 1), ("S", "B", 1), ("B", "C", 2), ("C", "G", 3)]
    h, solution = {"S": 0, "A": 4, "B": 1, "C": 1, "G": 0}, reference("heuristic_properties")
    assert solution.is_admissible(roads, "G", h)
    assert set(solution.inconsistent_steps(roads, h)) == {("A", "S"), ("A", "C")}


def test_true_costs_agree_with_networkx():
    true_costs = module("heuristic_properties", "formulas").true_costs
    for roads, goal, _h in module("heuristic_properties", "cases").for_admissibility(Random(0)):
        graph = nx.MultiGraph([(a, b, {"weight": cost}) for a, b, cost in roads])
        assert true_costs(roads, goal) == nx.single_source_dijkstra_path_length(graph, goal)


@pytest.mark.parametrize(("number", "fewest"), [(0, 60), (NEWEST, 980)])
def test_personal_maps_have_right_answers(number, fewest):
    display, witnesses = (module("heuristic_properties", name) for name in ("display", "witnesses"))

    class Answers:
        def __init__(self, student_id):
            self.id = student_id
            self.value = reference("heuristic_properties").answer_sheet(student_id).get

    with edition(number):
        ids = {repr(display.map_of(str(each))): str(each) for each in range(1000)}
        assert len(ids) >= fewest
        for student in map(Answers, ids.values()):
            witnesses.expect_admissible_only(student)
            witnesses.expect_overlapping_pair(student)


@pytest.mark.parametrize("function", ["pattern_table", "additive_table"])
def test_tables_agree_with_networkx(function):
    tables, puzzle, pattern = module("pattern_database", "tables"), Puzzle(GOAL), (1, 2)
    table = getattr(reference("pattern_database"), function)(puzzle, pattern)
    graph = nx.Graph(
        (seen, after, {"weight": int(tile in pattern or function == "pattern_table")})
        for seen in table
        for after, tile in puzzle.moves(seen)
    )
    home = view(GOAL, pattern)
    assert len(table) == 504
    assert table == nx.single_source_dijkstra_path_length(graph, home)
    assert table == tables.distances(home, tables.prices_of(function))


def test_tables_may_be_added_only_if_each_counts_its_own_tiles():
    solution, patterns = reference("pattern_database"), [(1, 2, 3), (4, 5, 6), (7, 8)]

    def sums(build):
        tables = [build(Puzzle(GOAL), pattern) for pattern in patterns]
        return [solution.pattern_estimate(board, patterns, tables, True) for board, _ in sample()]

    depths = [depth for _board, depth in sample()]
    additive = sums(solution.additive_table)
    assert all(map(le, additive, depths))
    assert all(map(le, on_every_board(manhattan)[::97], additive))
    assert not all(map(le, sums(solution.pattern_table), depths))

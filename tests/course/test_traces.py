import json

import networkx
import pytest

from grader.course.editions import edition, stamp_of
from searchkit.maps import ROAD_MAP
from searchlab import Graph
from tests.course.oracles import traces as oracle
from tests.support.course import COURSE, reference, shared_grader, source
from traces.display import display
from traces.following import first_wrong_row, follow, rivals
from traces.judge import map_of, read_table
from traces.judge_maps import Network
from traces.tracing import RULES, route, thresholds, trace
from traces.vetting import as_line, is_suitable, make_network

HIGH_B = Graph(ROAD_MAP.edges, "S", "G", ROAD_MAP.estimates | {"B": 9}, two_way=True)
RIGHT = "S | A:9 B:8 D:11\nB | A:9 C:8 D:11\nC | A:9 D:11 G:9\nA | D:11 G:9\nG"


def pool(name):
    return json.loads((COURSE.exercises_dir / "traces" / name).read_bytes())


def maps():
    """The whole first edition, one naming of every network, and every naming of some."""
    found = [Graph(m["roads"], "S", "G", m["h"], two_way=True) for m in pool("first_maps.json")]
    for index, network in enumerate(map(Network.from_line, pool("networks.json"))):
        one = network.namings[index % len(network.namings)]
        found += map(network.named, [one] if index % 100 else network.namings)
    return found


def rows(table):
    sheet = read_table(table, "table")
    assert sheet.unread is None
    return sheet.rows


@pytest.mark.parametrize(
    ("roads", "search", "order", "path", "cost"),
    [
        (ROAD_MAP, "bfs", "SABD", "SDG", 11),
        (ROAD_MAP, "ucs", "SABCDG", "SBCG", 9),
        (ROAD_MAP, "dfs", "SACBDG", "SACBDG", 15),
        (ROAD_MAP, "greedy", "SDG", "SDG", 11),
        (ROAD_MAP, "astar", "SBCAG", "SBCG", 9),
        (HIGH_B, "astar", "SACDG", "SACG", 11),
        (ROAD_MAP, "weighted", "SBCG", "SBCG", 9),
    ],
)
def test_the_road_map(roads, search, order, path, cost):
    steps = trace(roads, RULES[search])
    found = route(roads, RULES[search], steps)
    assert [step.removed for step in steps] == list(order)
    assert (found, roads.cost(found)) == (list(path), cost)


def test_the_road_maps_thresholds():
    assert thresholds(ROAD_MAP) == [8, 9]


def test_every_map_is_vetted_and_agrees_with_networkx():
    for roads in maps():
        assert is_suitable(roads)
        graph = networkx.Graph()
        graph.add_weighted_edges_from(roads.edges)
        paths = {name: route(roads, rules, trace(roads, rules)) for name, rules in RULES.items()}
        optimum = networkx.dijkstra_path_length(graph, "S", "G")
        assert roads.cost(paths["ucs"]) == roads.cost(paths["astar"]) == optimum
        assert thresholds(roads)[-1] == optimum
        assert len(paths["bfs"]) == len(networkx.shortest_path(graph, "S", "G"))


def expect_agreement(roads):
    neighbours = {town: dict(roads.successors(town)) for town in roads.states}
    h = {town: roads.h(town) for town in roads.states}
    for search, rules in RULES.items():
        steps = trace(roads, rules)
        path = route(roads, rules, steps)
        table = [
            (town, frontier if rules.shows_priorities else dict.fromkeys(frontier))
            for town, frontier in steps
        ]
        assert (table, "".join(path), roads.cost(path)) == oracle.solve(search, neighbours, h)
    assert thresholds(roads) == oracle.ida_thresholds(neighbours, h)


def test_every_table_path_cost_and_threshold_agrees_with_the_oracle():
    for roads in [ROAD_MAP, HIGH_B, *maps()]:
        expect_agreement(roads)


def test_the_oracle_answers_everything_and_earns_full_marks_from_the_printed_map():
    asked = {answer.name for answer in COURSE.exercise("traces").spec.answers}
    grader = shared_grader("traces")
    stamp = f"HANDOUT = {stamp_of(grader.assignment)!r}"
    for student in (f"student-{number}" for number in range(20)):
        (printed,) = display(student)[0].tables
        h = {town: int(estimate) for town, estimate, _roads in printed.rows}
        roads = {
            town: {road[0]: int(road[2:]) for road in listed.split(", ")}
            for town, _estimate, listed in printed.rows
        }
        answers = oracle.answers(roads, h)
        assert set(answers) == asked
        cells = [f"{name} = {value!r}" for name, value in answers.items()]
        result = grader.grade_cells([stamp, *cells], "a.ipynb", student)
        assert result.score == result.max_score


def test_the_pool_is_what_its_script_makes():
    lines = pool("networks.json")
    assert len({line.split()[0] for line in lines}) == len(lines)
    for seed in (0, 1234, len(lines) - 1):
        assert as_line(make_network(seed)) == lines[seed]


@pytest.mark.parametrize(
    ("student", "roads", "estimates"),
    [
        ("sample-001", "AB5 AD2 AE2 AG9 BE7 BG6 CE6 DE2 SC2 SD8 SE3", [10, 7, 5, 11, 9, 9, 0]),
        ("20231234", "AC9 AE1 BC5 BD7 CD4 CE6 DG6 EG9 SA7 SB9 SC4", [11, 7, 9, 7, 4, 6, 0]),
        (
            "Ada.Lovelace@example.edu",
            "AB2 AC4 BD1 BE4 CD6 CG8 DE7 DG4 SA5 SB9 SE1",
            [6, 5, 3, 4, 2, 5, 0],
        ),
    ],
)
def test_released_handouts_keep_their_maps(student, roads, estimates):
    with edition(0):
        found = map_of(student)
    assert " ".join(f"{a}{b}{cost}" for a, b, cost in found.edges) == roads
    assert [found.h(town) for town in "SABCDEG"] == estimates


@pytest.mark.parametrize("search", RULES)
def test_maps_pass_the_right_table_and_name_each_wrong_formula(search):
    rules, written = RULES[search], reference("traces").written
    for roads in maps()[::60]:
        assert not first_wrong_row(roads, rules, rows(written(search, trace(roads, rules))))
        for mistake, rival in rivals(rules):
            wrong = first_wrong_row(roads, rules, rows(written(search, trace(roads, rival))))
            assert wrong.mistake is mistake


@pytest.mark.parametrize(
    "table",
    [
        RIGHT,
        RIGHT.replace("\n", "; "),
        RIGHT.replace(" |", " →").replace(":", "").lower() + " → but atteint !",
        RIGHT.replace("\n", "\r\n\r\n    ").replace(" ", "\u00a0"),
        RIGHT.replace("A:9", "A: 2 + 7 = 9,").replace("G:9", "G = 9+0 = 9"),
        RIGHT.replace("A:9", "A (g=2, h=7, f=9)").replace("G:9", "G(f=9)"),
        RIGHT.replace("S |", "Step 1. S (8) |").replace("B |", "2) B:8 |"),
        "Removed | Frontier (g + h)\n" + RIGHT + "  # done",
        RIGHT.replace("S | A:9 B:8 D:11", "remove S, frontier = [(8, B), (9, A), (11, D)]"),
        {line[0]: line[3:] for line in RIGHT.splitlines()},
    ],
)
def test_tables_as_people_type_them(table):
    assert follow(ROAD_MAP, RULES["astar"], rows(table)).marks == [1] * 5


@pytest.mark.parametrize(
    ("table", "marks", "mistake"),
    [
        (RIGHT.replace("D:11", "D:10"), [0, 1, 1, 1, 1], None),
        (RIGHT.replace(" D:11", "", 1), [0, 1, 1, 1, 1], "misses_neighbour"),
        (RIGHT.replace("A | D:11", "A |"), [1, 1, 1, 0, 1], "drops_waiting_town"),
        (RIGHT.replace("A:9 D:11 G", "A:15 D:11 G"), [1, 1, 0, 0, 1], "overwrites_better_route"),
        (RIGHT.replace("A | D:11 G:9\n", ""), [1, 1, 1, 0], "wrong_tie_break"),
    ],
)
def test_rows_are_judged_by_the_row_above(table, marks, mistake):
    assert follow(ROAD_MAP, RULES["astar"], rows(table)).marks == marks
    wrong = first_wrong_row(ROAD_MAP, RULES["astar"], rows(table))
    assert (wrong.mistake and wrong.mistake.id) == mistake


def test_a_removal_order_alone_earns_half():
    assert follow(ROAD_MAP, RULES["astar"], rows("S-B-C-A-G")).marks == [0.5] * 5


def test_the_report_sets_the_tables_side_by_side_and_a_copy_fails():
    grader = shared_grader("traces")
    stamp = f"HANDOUT = {stamp_of(grader.assignment)!r}"
    cells = [stamp, source("traces", "wrong_tie_break")]
    mistaken = grader.grade_cells(cells, "a.py", "sample-001")
    copied = grader.grade_cells([stamp, source("traces")], "a.py", "sample-002")
    (failed,) = [check for check in mistaken.exercises[0].checks if check.status != "passed"]
    (table,) = failed.evidence.tables
    (_, before, right_before), (_, theirs, right) = table.rows[:2]
    assert table.marked == [1]
    assert before[0] == right_before[0] and theirs[0] > right[0]
    assert map_of("sample-001").edges != map_of("sample-002").edges
    assert copied.score < copied.max_score / 2

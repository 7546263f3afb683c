"""Results that use every part of the page."""

from msgspec.structs import replace

from grader.result import (
    Adjustment,
    CheckResult,
    Criterion,
    Diagnosis,
    Error,
    Evidence,
    ExerciseResult,
    Location,
    Replay,
    Result,
    Step,
    Suspect,
    Table,
    Variable,
    WrittenAnswer,
)
from searchkit.drawing import Series, draw_chart, draw_graph

EDGES = [("S", "G", 10), ("S", "A", 1), ("A", "G", 2)]
ESTIMATES = {"S": 3, "A": 2, "G": 0}
STATEMENT = r"""
# A*

Write `astar(problem, h)`. It expands the state with the least $f(n) = g(n) + h(n)$.

$$N + 1 = \sum_{i=0}^{d} (b^*)^i$$

| State | $h$ |
|---|--:|
| S | 3 |
"""


SOURCE = """def astar(problem, h):
    while frontier:
        for child, cost in problem.successors(state):
            if problem.is_goal(child) and a_very_long_name_that_no_phone_has_room_for_on_one_line:
                return path"""
CODE = [Location("hw.ipynb", 4, number, text) for number, text in enumerate(SOURCE.split("\n"), 1)]
MENDED = "mended_by_staff"


def suspect(line=4, verified=True):
    edit = f"@@ -{line} +{line} @@\n-{CODE[line - 1].source}\n+{MENDED}"
    return Suspect("hw.ipynb", 4, line, verified, "One small edit here mends it.", CODE, edit)


def slipped(judged, points, *suspects):
    """The exercise with a slip's credit."""
    adjustment = Adjustment("slip", points, "It keeps half for the work that it shows.")
    return replace(judged, suspects=[*suspects] or [suspect()], adjustment=adjustment).rescored()


def replay():
    shown = Replay(
        draw_graph(EDGES, "Your search.", start="S", goals="G", h=ESTIMATES),
        ["State", "g", "h", "f"],
        [
            Step("S waits alone.", [["S", "0", "3", "3"]], [0], {"S": "waiting"}),
            Step(
                "You expand S.",
                [["A", "1", "2", "3"], ["G", "10", "0", "10"]],
                [],
                {"S": "current", "A": "waiting", "G": "waiting"},
            ),
            Step(
                "You stop at G, while A waits with f = 3.",
                [["A", "1", "2", "3"], ["G", "10", "0", "10"]],
                [1],
                {"S": "done", "A": "waiting", "G": "wrong"},
                wrong=True,
            ),
            Step("You return S → G.", states={"S": "done", "G": "done"}, wrong=True),
        ],
        "What a right search would hold.",
        CODE,
    )
    for number, step in enumerate(shown.steps):
        step.line = CODE[2 if number < 2 else 4]
        step.variables = [Variable("seen", "{'S'}"), Variable("steps", str(number), "astar")]
    return shown


def example():
    return Evidence(
        "Your A* returned S → G (cost 10), but S → A → G costs 3.",
        expected="S → A → G",
        got="S → G",
        figures=[
            draw_graph(
                EDGES,
                "Three states suffice.",
                start="S",
                goals="G",
                h=ESTIMATES,
                path="SG",
                best="SAG",
            )
        ],
        replay=replay(),
        snippet='problem = Graph({"S": {"G": 10, "A": 1}, "A": {"G": 2}})\nastar(problem, h)',
    )


def check(name, status="failed", **fields):
    return CheckResult(name, f"Check {name}.", status, 2 if status == "passed" else 0, 2, **fields)


def exercise(id, checks, status="partial", **fields):
    score, most = sum(c.score for c in checks), sum(c.max_score for c in checks)
    return ExerciseResult(id, f"Exercise {id}", status, score, most, checks=checks, **fields)


def graded(*exercises, **fields):
    return Result(
        status="graded",
        score=sum(each.score for each in exercises),
        max_score=sum(each.max_score for each in exercises),
        exercises=list(exercises),
        **{"isolation": "landlock+seccomp", "title": "Heuristic search", **fields},
    )


def ungraded(status, note, **fields):
    return Result(status=status, score=None, max_score=40, isolation="none", notes=[note], **fields)


def mixed(lang="en"):
    crash = Error(
        "KeyError",
        "'B'",
        [
            Location("hw.ipynb", 7, 12, "    return search(start)"),
            Location("hw.ipynb", 7, 5, "g = best[child]"),
        ],
    )
    columns = ["Step", "Removed", "Frontier"]
    tables = [
        Table("Your table", columns, [["2", "A", "B 8, C 10, D 11"], ["3", "B", "C 8, D 11"]], [0]),
        Table(
            "The right table",
            columns,
            [["2", "B", "C 8, A 9, D 11"], ["3", "C", "A 9, G 9, D 11"]],
            [0],
        ),
    ]
    chart = draw_chart(
        [Series("Your cost", [(1, 78), (2, 78), (3, 89)])],
        "Cost by weight.",
        x_label="w",
        y_label="Cost",
    )
    diagnosis = Diagnosis(
        "goal_test_on_generation",
        "The goal is tested too early",
        "A goal that has just been generated may still be reached by a cheaper route.",
        "When is it safe to test for the goal?",
        ["optimal", "order"],
        example(),
    )
    return graded(
        exercise(
            "bfs",
            [check("shortest", "passed"), check("no_path", "passed")],
            "passed",
            statement=STATEMENT,
        ),
        exercise(
            "astar",
            [
                check("start", "passed"),
                check(
                    "optimal",
                    message="The path is not the cheapest.",
                    printed="S\nG\n",
                    evidence=Evidence(expected="9", got="11"),
                ),
                check("order", message="The path is not the cheapest.", hidden=True),
                check("reopens", "skipped", message="Needs an earlier check."),
            ],
            mistakes=[diagnosis.mistake],
            diagnoses=[diagnosis],
            suspects=[suspect()],
            notes=["You expand some states twice. That is allowed."],
            statement=STATEMENT,
        ),
        exercise(
            "ida",
            [check("thresholds", message="Your code raised KeyError.", error=crash)],
            "failed",
        ),
        exercise(
            "traces",
            [
                check(
                    "table",
                    message="Step 2 removes the wrong state.",
                    evidence=Evidence(tables=tables),
                ),
                check("sweep", "passed", evidence=Evidence(figures=[chart])),
            ],
            written=[
                WrittenAnswer(
                    "reason",
                    "Why this weight?",
                    "It saves most of the work.",
                    "awaiting_review",
                    2,
                    [Criterion("Names the trade-off.", 2)],
                )
            ],
        ),
        exercise("ara", [check("bounds", message="ara_star is not defined.")], "missing"),
        student="Sample 017",
        file="hw.ipynb",
        notes=["Cell 4 has a syntax error and was left out."],
        lang=lang,
        disclosure="full",
        grader_version="0.1.0",
    )

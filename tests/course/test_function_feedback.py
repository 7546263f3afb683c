"""What is said of a slip outside the path searches is true, and is the same for every student."""

import ast
import contextlib
import io
import random
from collections.abc import Iterator
from itertools import takewhile

import pytest

from tests.course.test_solutions import complaints, examples_in, snippets_in
from tests.support.course import COURSE, shared_grader, source

EXERCISES = sorted(path.parent.name for path in COURSE.exercises_dir.glob("*/small_cases.json"))
SWAPS = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
}
MUTANTS_AN_EXERCISE = 3


def slips(node):
    """Each field of the node with what a beginner might put there instead."""
    match node:
        case ast.Compare(ops=[first, *others]) if type(first) in SWAPS:
            yield "ops", [SWAPS[type(first)](), *others]
        case ast.BinOp(op=operator) if type(operator) in SWAPS:
            yield "op", SWAPS[type(operator)]()
        case ast.Name(id="min" | "max" as name):
            yield "id", "min" if name == "max" else "max"
        case ast.FunctionDef(body=[*others, ast.Return(value=value)]):
            yield "body", [*others, ast.Expr(ast.Call(ast.Name("print"), [value], []))]
        case ast.For(body=[_, *_, last]):
            yield "body", node.body[:-1]
            yield "body", [last, *node.body[:-1]]


def mutants(code):
    tree = ast.parse(code)
    for node in list(ast.walk(tree)):
        for field, wrong in list(slips(node)):
            right = getattr(node, field)
            setattr(node, field, wrong)
            yield ast.unparse(tree)
            setattr(node, field, right)


def plain(value):
    """The value without its containers' types and orders, and with its floats rounded."""
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set | Iterator):
        return sorted(map(plain, value), key=repr)
    return round(value + 0.0, 3) + 0.0 if isinstance(value, int | float) else value


def results_of(code, snippet, answers):
    """What the snippet's one call of an answer gives, without `try_out`. None if it is not one."""
    tree = ast.parse(snippet)
    calls = [node for line in tree.body for node in ast.walk(line) if isinstance(node, ast.Call)]
    calls = [call for call in calls if ast.unparse(call.func) in {*answers, "try_out"}]
    if not calls or any(word in snippet for word in ("Climbs", "Pedigree", "robot", "table =")):
        return None
    names = {}
    exec(code, names)
    exec(
        ast.unparse(list(takewhile(lambda line: calls[0] not in ast.walk(line), tree.body))), names
    )

    def try_out(function, *arguments, runs=1, seed=None, unordered=False):
        random.seed((seed or 0) + 1)
        rng = [] if seed is None else [random.Random(seed)]
        copies = ([a.copy() if isinstance(a, list) else a for a in arguments] for _ in range(runs))
        return [function(*given, *rng) for given in copies]

    with contextlib.redirect_stdout(io.StringIO()):
        value = eval(ast.unparse(calls[0]), names | {"try_out": try_out})
        return list(map(plain, value if "try_out" in snippet else [value]))


def literals(text):
    with contextlib.suppress(ValueError, SyntaxError):
        if "..." not in text:
            return [plain(ast.literal_eval(each)) for each in text.split(" or ")]
    return None


def claims(exercise_id, code, told):
    """Yields whether each value that the evidence quotes is what the code really gives."""
    answers = [answer.name for answer in COURSE.exercise(exercise_id).spec.answers]
    if not told.snippet:
        return
    for text, program in ((told.got, code), (told.expected, source(exercise_id))):
        if (said := literals(text)) and (real := results_of(program, told.snippet, answers)):
            yield said[0] in real if program is code else all(each in said for each in real)
    for table in (table for table in told.tables if table.columns[-1] == "your count"):
        if real := results_of(code, told.snippet, answers):
            counts = [real.count(literals(row[0])[0]) for row in table.rows]
            rows = [literals(row[0]) for row in table.rows]
            said = [sum(int(r[-1]) for r in table.rows if literals(r[0]) == row) for row in rows]
            yield counts == said


def evidence_in(result):
    return [*examples_in(result), *(check.evidence for check in result.checks if check.evidence)]


def judged(exercise_id, code, *students):
    grader = shared_grader(exercise_id)
    return [
        grader.grade_cells([code], "homework.ipynb", student).exercises[0]
        for student in students or ["sample-001"]
    ]


def edited(exercise_id, name, right, wrong):
    code = ast.unparse(ast.parse(source(exercise_id, name)))
    assert right in code
    return code.replace(right, wrong, 1)


@pytest.mark.parametrize("exercise_id", EXERCISES)
def test_what_is_shown_of_a_mutant_is_what_it_does(exercise_id):
    every = list(mutants(source(exercise_id)))
    wrong, checked = {}, []
    grader = shared_grader(exercise_id)
    for code in random.Random(2).sample(every, MUTANTS_AN_EXERCISE):
        (result,) = grader.grade_cells([code], "homework.ipynb", "sample-001").exercises
        crashes = {check.error.type for check in result.checks if check.error}
        wrong[code] = code, snippets_in(result), crashes
        for told in evidence_in(result):
            checked += [(holds, told.snippet) for holds in claims(exercise_id, code, told)]
    assert [snippet for holds, snippet in checked if not holds] == []
    assert any(snippets for _code, snippets, _crashes in wrong.values())
    assert complaints(wrong, {"right": source(exercise_id)}) == {}


def test_a_false_value_would_be_noticed():
    code = edited("annealing", "solution", "-loss / math.log", "loss / math.log")
    told = examples_in(*judged("annealing", code))[0]
    assert list(claims("annealing", code, told)) == [True, True]
    told.got, told.expected = told.expected, told.got
    assert list(claims("annealing", code, told)) == [False, False]


@pytest.mark.parametrize(
    ("exercise_id", "name", "right", "wrong"),
    [
        # Each of these gives, on some small cases, what a known mistake gives.
        ("annealing", "closed_forms", "- tolerated", "+ tolerated"),
        ("branching_factor", "solution", "return (low + high) / 2", "return 2"),
        (
            "branching_factor",
            "newton",
            "b ** (i - 1) for i in range(1,",
            "b ** (i - 1) for i in range(2,",
        ),
        ("formulation", "solution", "cell == '#' or ", ""),
        (
            "genetic",
            "solution",
            "first[:cut] + second[cut:], second[:cut] + first[cut:]",
            "second[:cut + 1] + first[cut + 1:], first[:cut + 1] + second[cut + 1:]",
        ),
        ("heuristic_properties", "solution", "distance + cost", "distance + distance"),
        ("hill_climbing", "solution", "while not problem.is_goal", "while problem.is_goal"),
        ("hill_climbing", "solution", "rng.choices(higher, gains)", "rng.choices(higher, higher)"),
        ("hill_climbing", "solution", "level_moves + 1", "level_moves + 2"),
        (
            "hill_climbing",
            "solution",
            "failures += 1\n    return walk",
            "failures += 1\n    return failures",
        ),
        (
            "hill_climbing",
            "solution",
            "level_moves = ([start], 0)",
            "level_moves = ([sideways], 0)",
        ),
        ("pareto_knee", "solution", "x + y", "x + x"),
        ("pareto_knee", "solution", "/ (high - low)", "/ (high + low)"),
        ("puzzle_heuristics", "solution", "cell[0] - goal[0]", "cell[0] + goal[0]"),
    ],
)
def test_a_slip_is_not_taken_for_a_mistake_that_it_is_not(exercise_id, name, right, wrong):
    (result,) = judged(exercise_id, edited(exercise_id, name, right, wrong))
    assert result.mistakes == []
    assert examples_in(result)


def test_two_mistakes_that_each_show_alone_are_both_named():
    code = edited("local_beam", "solution", "reverse=True", "reverse=False")
    (result,) = judged("local_beam", code.replace("not any(map(", "not all(map("))
    assert sorted(result.mistakes) == ["ignores_goal", "keeps_the_worst"]


@pytest.mark.parametrize(
    ("exercise_id", "name", "right", "wrong"),
    [
        # Each of these is wrong on few inputs, or by little.
        ("annealing", "recursive", "(0, 1000000.0)", "(-1, 1000000.0)"),
        ("branching_factor", "closed_form", "(high - 1) < generated + 1", "(high - 1) < generated"),
        ("genetic", "by_hand", "randint(0, len(population)", "randint(-1, len(population)"),
        ("hill_climbing", "shared_generator", "steepest <= 0", "steepest < 0"),
        ("inadmissible_bound", "solution", "{goal: 0}", "{goal: 1}"),
        ("inadmissible_bound", "all_pairs", "0 if a == b", "1 if a == b"),
    ],
)
def test_a_near_miss_loses_the_same_points_for_every_student(exercise_id, name, right, wrong):
    results = judged(exercise_id, edited(exercise_id, name, right, wrong), "a", "b", "c")
    lost = {
        tuple(c.name for c in result.checks if c.score < c.max_score and not c.personal)
        for result in results
    }
    assert len(lost) == 1
    assert lost != {()}


@pytest.mark.parametrize(
    ("exercise_id", "name", "checks"),
    [
        (
            "annealing",
            "threshold_for_chance",
            "steps annealing_example hot_and_cold acceptance_frequencies",
        ),
        (
            "local_beam",
            "no_shared_pool__stochastic",
            "stochastic_example stochastic_draws stochastic_steps",
        ),
        ("local_beam", "no_shared_pool", "beam_example shared_pool later_steps stopping"),
        ("hill_climbing", "scans_every_neighbour", "first_choice_example first_choice_patience"),
    ],
)
def test_another_algorithm_keeps_a_third_of_its_function_at_most(exercise_id, name, checks):
    (result,) = judged(exercise_id, source(exercise_id, name))
    own = [check for check in result.checks if check.name in checks.split()]
    assert len(own) == len(checks.split())
    assert 3 * sum(check.score for check in own) <= sum(check.max_score for check in own)
    assert result.adjustment is None or result.adjustment.kind != "other_algorithm"


def test_a_dict_in_a_walk_is_shown_as_a_dict():
    code = "def stochastic_climb(problem, start, rng): return [start, {1: 0}]"
    (result,) = judged("hill_climbing", code)
    assert examples_in(result)[0].got == "[0, {1: 0}]"


def test_the_snippet_fails_when_a_population_holds_something_else():
    code = edited("genetic", "solution", "sorted(previous, key=fitness,", "sorted(fitnesses,")
    (result,) = judged("genetic", code)
    assert snippets_in(result)
    wrong = {"wrong": (code, snippets_in(result), {"TypeError"})}
    assert complaints(wrong, {"right": source("genetic")}) == {}

"""A traced call gives the student's own lines and variables, and changes nothing else."""

from contextlib import ExitStack

import pytest

from grader.checking import Student
from grader.sandbox import Request, Sandbox, can_confine
from grader.sandbox.child.tracer import MAX_STEPS, MAX_VARIABLES
from grader.sandbox.child.values import MAX_TEXT, Describer
from grader.submission import Submission
from searchlab import Graph
from searchlab.drivers import describe
from tests.sandbox.programs import AMPLE, program
from tests.support.course import COURSE
from tests.support.sorting import SORTING

DRIVER = "sortlab.drivers.swaps:run"
SPEC = SORTING.exercise("insertion_sort").spec


@pytest.fixture(scope="module", params=[True, False], ids=["forked", "spawned"])
def sandbox(request):
    with Sandbox(SORTING.libraries, request.param and can_confine()) as sandbox:
        yield sandbox


@pytest.fixture
def load(sandbox):
    with ExitStack() as stack:

        def load(*cells):
            stack.close()
            code = program(*cells)
            session = stack.enter_context(sandbox.load(code, AMPLE))
            assert not session.skipped
            return Student("s1", SPEC, Submission("homework.ipynb", code), session)

        yield load


def sort(student, values=(3, 2, 1)):
    return student.trace(lambda traced: traced.drive(DRIVER, "sort", list(values), ""))


def held(moment):
    return {each.name: each.value for each in moment.variables}


def test_each_recorded_item_and_the_return_have_their_line_and_variables(load):
    unused = "def unused():\n    pass"
    trace = sort(
        load(
            "import math\nLIMIT, swaps = 2, 0",
            unused,
            """
            def sort(cards):
                return Sorter(cards).run()
            """,
            """
            class Sorter:
                def __init__(self, cards):
                    self.cards, self.done, self.key = cards, set(), math.sqrt
                def run(self):
                    global swaps
                    for i in range(LIMIT, 0, -1):
                        self.cards.swap_left(i)
                        swaps += 1
                        self.done.add(i)
                    return None
            """,
        )
    )
    assert trace.record == [2, 1]
    assert [(at.cell, at.line) for at in trace.steps[0].frames] == [(3, 2), (4, 7)]
    assert list(map(held, trace.steps)) == [
        {"swaps": "0", "self.done": "set()", "i": "2"},
        {"swaps": "1", "self.done": "{2}", "i": "1"},
    ]
    assert (trace.end.line.source, held(trace.end)["self.done"]) == ("return None", "{1, 2}")
    assert {at.cell for at in trace.code} == {3, 4}
    assert trace.code[1].source == "    return Sorter(cards).run()"


def test_a_crash_in_a_recursive_generator_shows_the_latest_call(load):
    trace = sort(
        load("""
        def places(cards, n):
            [cards.swap_left(n) for _ in "x"]
            yield 1 / (n - 1)
            yield from places(cards, n - 1)
        def sort(cards):
            found = []
            for each in places(cards, 2):
                found.append(each)
        """)
    )
    assert [step.line.line for step in trace.steps] == [2, 2]
    assert trace.end.line.line == 3
    assert [(each.function, each.name, each.value) for each in trace.end.variables] == [
        ("sort", "found", "[1.0]"),
        ("sort", "each", "1.0"),
        ("places", "n", "1"),
    ]


def test_each_value_yielded_to_the_driver_has_a_moment():
    code = program("""
        def inner():
            yield from (1, 2)
        def search(problem):
            for n in inner():
                yield n
        """)
    arguments = (describe(Graph([("S", "G", 1)], "S", "G")), False, (), 10)
    request = Request(("search",), arguments, "searchlab.drivers.anytime:run", is_traced=True)
    with Sandbox(COURSE.libraries, can_confine()) as sandbox, sandbox.load(code, AMPLE) as session:
        trace = session.call(request, AMPLE).trace
    assert [(at.line.line, held(at)) for at in trace.yields] == [(5, {"n": "1"}), (5, {"n": "2"})]


@pytest.mark.parametrize("body", ["n += 1", "n += 1; again(n)", "n += 1; cards.swap_left(1)"])
def test_an_endless_run_ends_at_the_same_place_every_time(load, body):
    student = load(
        f"def sort(cards):\n    n = 0\n    while True:\n        {body}",
        "def again(n):\n    again(n + 1)",
    )
    trace = sort(student, range(12))
    assert trace == sort(student, range(12))
    assert len(trace.steps) == (MAX_STEPS if "swap" in body else 0)
    assert trace.end.line
    assert int(held(trace.end)["n"]) > 100


def test_tracing_leaves_no_mark_and_sees_nothing_of_earlier_calls(load):
    student = load("""
        seen = []
        def sort(value):
            seen.append(value)
            print(value)
            return len(seen) / value
        """)
    student.call("sort", 777)
    before = student.seconds_left, list(student.calls), student.printed
    trace = student.trace(lambda traced: traced.call("sort", 0))
    assert held(trace.end) == {"seen": "[0]", "value": "0"}
    assert (student.seconds_left, student.calls, student.printed) == before
    assert student.faults == []
    assert student.call("sort", 1) == 1


def test_a_file_brings_no_hidden_input_into_a_trace(load):
    student = load(
        "open('log', 'w').close()",
        """
        def sort(value):
            if value:
                with open("log", "a") as log:
                    log.write(str(value))
            kept = open("log").read()
        """,
    )
    assert held(student.trace(lambda traced: traced.call("sort", 0)).end)["kept"] == "''"
    student.call("sort", 777)
    assert "777" not in str(student.trace(lambda traced: traced.call("sort", 0)))


def test_what_differs_from_run_to_run_is_left_out(load):
    trace = sort(
        load("""
        import time
        class Node:
            def __init__(self, state): self.state = state
        def sort(cards):
            began, nodes = time.perf_counter(), {Node(n) for n in "cab"}
            entry, text = (1, id(nodes)), str(object())
        """)
    )
    assert held(trace.end) == {
        "nodes": "{Node(state='a'), Node(state='b'), Node(state='c')}",
        "entry": "(1, id(…))",
        "text": "'<object object>'",
    }


def test_a_trace_is_bounded_and_runs_none_of_their_methods(load):
    many = "; ".join(f"v{n} = [[list(range(99))] * 99] * 99" for n in range(50))
    trace = sort(
        load(f"""
        class Odd:
            def __repr__(self):
                while True: pass
            def __getattribute__(self, name): raise SystemExit
            __iter__ = __len__ = __eq__ = __repr__
        class Odder(Odd, list): pass
        def sort(cards):
            {many}
            odd = [Odd(), Odder([1])]
            odd.append(odd)
        """)
    )
    assert len(trace.end.variables) == MAX_VARIABLES
    assert max(map(len, held(trace.end).values())) <= MAX_TEXT
    assert held(trace.end)["odd"] == "[Odd(), [1], …]"


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("v = {10, 9, 'b', 'a'}", "{9, 10, 'a', 'b'}"),
        ("from collections import *; v = defaultdict(int, a=deque([(1,)]))", "{'a': [(1,)]}"),
        ("import queue; v = queue.PriorityQueue(); v.put((3, 'A'))", "[(3, 'A')]"),
        ("import fractions; v = [fractions.Fraction(1, 2), -10**5000]", "[0.5, ≈ -2^16610]"),
        (
            "v = [len, iter([]), '\\ud800']",
            "[<builtin_function_or_method>, <list_iterator>, '\\ud800']",
        ),
        (
            "from collections import *; N = namedtuple('N', 'g state up'); "
            "v = N(2, 'B', N(1, 'A', N(0, 'S', None)))",
            "N(g=2, state='B', up=N(state='A', …))",
        ),
        ("class N: __slots__ = 'g', 'unset'\nv = N(); v.g = 1", "N(g=1)"),
    ],
)
def test_values_read_as_their_author_thinks_of_them(code, text):
    names = {"__name__": "__main__"}
    exec(code, names)
    assert Describer(()).text(names["v"]) == text

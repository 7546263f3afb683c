"""Printing costs no points."""

import pytest

from tests.sandbox.programs import AMPLE, call, program
from tests.support.course import grader_for, source

SETUP = """
    import contextlib, io, pprint, queue, sys
    shown = []
    class Counted:
        def __repr__(self):
            shown.append(1)
            return "counted"
    def flood():
        for _ in range(30): print("x" * 2**20)
    """


def after_a_flood(sandbox, body):
    with sandbox.load(program(SETUP, f"def run():\n    flood()\n    {body}"), AMPLE) as session:
        reply = call(session, "run")
    assert reply.fault is None
    return reply


@pytest.mark.parametrize(
    "statement",
    [
        "print(Counted())",
        "print(f'frontier: {list(items)}', file=sys.stderr)",
        "print(', '.join(str(each) for each in items))",
        "print(repr({}.get(0, items)))",
        "pprint.pprint(items)",
        "sys.stdout.write('%r' % items)",
    ],
)
def test_the_text_of_a_surplus_print_is_never_built(sandbox, statement):
    reply = after_a_flood(sandbox, f"items = [Counted()]; {statement}; return shown")
    assert reply.value == []
    assert reply.printed.endswith("[…]\n")


@pytest.mark.parametrize(
    "body",
    [
        "left = ['a', 'b']; print(left.pop()); return left[-1]",
        *(
            f"left = queue.Queue(); left.put('b'); left.put('a'); print(left.get({options}))\n"
            "    return left.get()"
            for options in ("", "False", "timeout=1")
        ),
        "print(found := 'a'); return found",
        "log = io.StringIO(); print('a', end='', file=log); return log.getvalue()",
        "log = io.StringIO(); pprint.pprint('a', log); return log.getvalue()[1]",
        "with contextlib.redirect_stdout(io.StringIO()) as log: print('a', end='')\n"
        "    return log.getvalue()",
        "print = shown.append; print('a'); return shown[0]",
    ],
)
def test_what_else_a_surplus_print_does_still_happens(sandbox, body):
    assert after_a_flood(sandbox, body).value == "a"


def test_the_next_call_is_heard_again(sandbox):
    with sandbox.load(program(SETUP, "def greet(): print('hello')"), AMPLE) as session:
        call(session, "flood")
        assert call(session, "greet").printed == "hello\n"


@pytest.mark.parametrize("printing", ["print(frontier)", "print(f'{frontier} {table}')"])
def test_a_right_pattern_database_may_print_its_frontier(printing):
    loop = "    while frontier:\n"
    chatty = source("pattern_database").replace(loop, f"{loop}        {printing}\n")
    assert chatty.count(printing) == 2
    with grader_for("pattern_database") as grader:
        result = grader.grade_cells([chatty], "homework.ipynb", "sample-001")
    assert result.score == result.max_score

"""The syntax of Python 3.14 is read on any version. Nothing is run here."""

import ast
import sys

import pytest

from grader.notebooks import code_cell, notebook_bytes
from grader.submission import Wanted, read_bytes, read_cells
from grader.submission.newer_syntax import syntax_version, text_of, tree_of
from grader.submission.program import OLDEST_PYTHON

NEWEST = (3, 14)
WANTED = [Wanted("f", ("x",))]
pytestmark = pytest.mark.skipif(sys.version_info >= NEWEST, reason="no syntax is newer than ours")


def read(*cells, python=NEWEST):
    return read_cells(cells, WANTED, "hw.ipynb", python)


@pytest.mark.parametrize(
    ("string", "value"),
    [
        ('f"{d["a"]}"', "é"),
        ('f"{"\\n".join("ab")}\\t{{}}"', "a\nb\t{}"),
        ('f"{d["a"]!r:{">"}{2 + 3}}"', "  'é'"),
        ('f"{\n    len(")")  # a } and a "\n}"', "1"),
        ('f"{f"{f"{"#"}"}"}"', "#"),
        ('f"{d["a"] = }"', "d[\"a\"] = 'é'"),
        ('("a"  # b\n  rf"\\d{"c"}" "\\N{BULLET}")', "a\\dc•"),
        ('f"{d["a"] != "b"}, {(lambda: "c")()}"', "True, c"),
    ],
)
def test_an_f_string_means_what_it_does_on_the_newest_python(string, value):
    namespace = {"d": {"a": "é"}}
    exec(compile(tree_of(f"s = {string}"), "<test>", "exec"), namespace)
    assert (namespace["s"], syntax_version(string)) == (value, (3, 12))


@pytest.mark.parametrize(
    ("code", "version"),
    [
        ('print("é", f"{"é"}\\n{\n helper(x)}")', (3, 12)),
        ('y = t"{x:{helper}}"', (3, 14)),
        ("type A[T] = list[helper]", (3, 12)),
        ("def g[T: (int, str), *U = *helper](y: T): pass", (3, 13)),
        ("class B[\n        T: helper,\n    ]: pass", (3, 12)),
        ("try: pass\n    except KeyError, helper: pass", (3, 14)),
        ("try: pass\n    except* helper: pass", (3, 11)),
        ("x[1, *helper]", (3, 11)),
    ],
)
def test_a_statement_is_kept_as_typed_with_all_that_it_names(code, version):
    answer = f"def f(x):\n    {code}\n    return x"
    submission = read("helper = other = 1", "unused = 2", f"\n{answer}\nlast = 3")
    helper, _unused, own, last = submission.program.statements
    assert (own.line, own.source, last.line) == (2, answer, answer.count("\n") + 3)
    assert submission.relies_on["f"] == {helper, own}
    needed = version if version > sys.version_info[:2] else OLDEST_PYTHON
    assert (submission.program.python, submission.syntax_errors) == (needed, ())
    (name,) = (each for each in ast.walk(tree_of(answer)) if getattr(each, "id", "") == "helper")
    line = answer.split("\n")[name.lineno - 1].encode()
    assert line[name.col_offset : name.end_col_offset] == b"helper"


def test_the_readers_repairs_work_around_newer_syntax():
    guarded = 'if __name__ == "__main__":\n    a = t"{"("}"; b = 1\n    %ls\n    c = t"{")"}"'
    statements = read(guarded, 'def f(x):\n\tx = t"{\nx}"\n        return “é”').program.statements
    assert [(each.line, each.source, each.python) for each in statements] == [
        (2, 'a = t"{"("}"', NEWEST),
        (2, "b = 1", OLDEST_PYTHON),
        (4, 'c = t"{")"}"', NEWEST),
        (1, 'def f(x):\n        x = t"{\nx}"\n        return "é"', NEWEST),
    ]


@pytest.mark.parametrize("python", [NEWEST, OLDEST_PYTHON])
@pytest.mark.parametrize(
    "line",
    ["if x", 'f"{x +}"', 'f"{x["a"]"', "break", 't"a" "b"', "def g[](): pass", 'print f"{"a"}"'],
)
def test_a_real_error_is_reported_at_its_own_line(line, python):
    (error,) = read(f'def f(x):\n    t"{{"a"}}"\n    {line}\n    x', python=python).syntax_errors
    assert (error.line, error.source.strip(), error.names) == (3, line, ("f",))


def test_newer_syntax_is_an_error_where_nothing_can_run_it():
    submission = read('def f(x):\n    return t"{x}"', python=(3, 13))
    assert [(each.line, each.names) for each in submission.syntax_errors] == [(2, ("f",))]
    assert submission.program.python == OLDEST_PYTHON


@pytest.mark.parametrize(
    ("cells", "is_newer"),
    [
        (["import heapq as h", "def f(x): h.heappush_max(x, 1)"], True),
        (["from heapq import *", "def f(x): heappop_max(x)"], True),
        (["from heapq import heappop_max as pop", "def f(x): pop(x)"], True),
        (["import copy", "def f(x): return copy.copy(x).replace('a', 'b')"], False),
        (["def heappop_max(x): return x", "def f(x): heappop_max(x)"], False),
        (
            ["import heapq", "def f(x): return x", "heapq.heapify_max([])", 'print(t"{f(1)}")'],
            False,
        ),
    ],
)
def test_only_what_an_answer_needs_asks_for_a_newer_python(cells, is_newer):
    notebook = notebook_bytes(map(code_cell, cells))
    program = read_bytes("hw.ipynb", notebook, WANTED, python=NEWEST).program
    assert program.python == (NEWEST if is_newer else OLDEST_PYTHON)


def test_a_string_that_this_version_cannot_write_still_shows_its_names():
    assert "join(parts)" in text_of(tree_of('open(t"{"\\\\".join(parts)}")'))

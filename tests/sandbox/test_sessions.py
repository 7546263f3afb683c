"""Calls and loading behave alike under Landlock, on WebAssembly and in a plain subprocess."""

import os
import signal
import sys
from pathlib import Path

import pytest

from grader.sandbox import Limits, Request, Sandbox, SandboxError
from tests.sandbox.hosts import not_on_wasm
from tests.sandbox.installing import linux_only
from tests.sandbox.programs import AMPLE, BRIEF, call, program, read, statements

FINE = "def fine(): return 'fine'"
# Loops that stand for endless ones end after a minute, should the sandbox fail to end them.
SETUP = "import os, sys, time; end = time.time() + 60"
ACCIDENTS = {
    "loop": ("while time.time() < end: pass", "timeout"),
    "guarded loop": (
        "while time.time() < end:\n        try: time.sleep(1)\n        except: pass",
        "timeout",
    ),
    "loop in C": ("sum(range(10**10))", "timeout"),
    "sys.exit": ("sys.exit()", "exit"),
    "os._exit": ("os._exit(0)", "exit"),
    "input": ("input()", "input"),
    "stdin": ("sys.stdin.readline()", "input"),
    "memory": ("[bytes(2**20) for _ in range(2000)]", "memory"),
    "recursion": ("(lambda f: f(f))(lambda f: f(f))", "recursion"),
    "prints": ("while time.time() < end: print('x' * 2**20)", "timeout"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "crash"),
    "closed channel": ("os.closerange(3, 64); time.sleep(0.01)", "crash"),
    "interrupt": ("raise KeyboardInterrupt", "exception"),
}
# A guest has no ctypes, and its channel is no file.
ON_WASM = {
    "segfault": ("os.abort()", "crash"),
    "closed channel": ("os.closerange(0, 64); os.abort()", "crash"),
}


def accident_on(host, name):
    return (ACCIDENTS | ON_WASM if host == "wasm" else ACCIDENTS)[name]


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_an_accident_costs_one_call(sandbox, host, accident):
    body, kind = accident_on(host, accident)
    with sandbox.load(program(SETUP, f"def unlucky():\n    {body}", FINE), AMPLE) as session:
        assert (
            call(session, "unlucky", limits=BRIEF if kind == "timeout" else AMPLE).fault.kind
            == kind
        )
        assert call(session, "fine").value == "fine"


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_an_accident_costs_one_top_level_statement(sandbox, host, accident):
    body, kind = accident_on(host, accident)
    limits = Limits(0.2, 128) if kind == "timeout" else AMPLE
    cells = program(SETUP, "before = 1", f"if True:\n    {body}", "after = before + 1")
    with sandbox.load(cells, limits) as session:
        assert [(each.statement.cell, each.fault.kind) for each in session.skipped] == [(3, kind)]
        assert read(session, "after") == 2


def test_a_fault_points_at_the_students_cell_and_line(sandbox):
    cells = program("def inner():\n    x = 1\n    return x / 0", "def outer():\n    inner()")
    with sandbox.load(cells, AMPLE) as session:
        fault = call(session, "outer").fault
    assert (fault.type_name, fault.text) == ("ZeroDivisionError", "division by zero")
    assert [(at.cell, at.line, at.source) for at in fault.frames] == [
        (2, 2, "inner()"),
        (1, 3, "return x / 0"),
    ]


def test_a_timeout_says_where_the_code_was(sandbox):
    with sandbox.load(program(SETUP, "def wait():\n    time.sleep(60)"), AMPLE) as session:
        fault = call(session, "wait", limits=BRIEF).fault
    assert [at.source for at in fault.frames] == ["time.sleep(60)"]


@linux_only
def test_a_growing_loop_is_told_about_memory_whichever_limit_it_meets(sandbox, host):
    if host == "none":
        pytest.skip("a fresh interpreter inherits the grader's peak of memory")
    grow = "def grow():\n    kept = [b'x' * 2**20 for _ in range(100)]\n    time.sleep(60)"
    with sandbox.load(program(SETUP, grow), Limits()) as session:
        for limits in (Limits(0.5, 512), Limits(20, 50)):
            assert call(session, "grow", limits=limits).fault.kind == "memory"


def test_missing_names_and_wrong_signatures_are_told_apart(sandbox):
    with sandbox.load(program(FINE, "def inside(): fine(1)"), AMPLE) as session:
        assert call(session, "absent").fault.kind == "missing"
        assert call(session, "fine", 1).fault.kind == "signature"
        assert call(session, "inside").fault.kind == "exception"


def test_globals_last_until_a_reset(sandbox):
    cells = program("seen = []", "def count():\n    seen.append(1)\n    return len(seen)")
    with sandbox.load(cells, AMPLE) as session:
        assert [call(session, "count").value for _ in range(2)] == [1, 2]
        session.reset()
        assert call(session, "count").value == 1


def test_nothing_passes_from_one_submission_to_the_next(sandbox):
    with sandbox.load(program("import math; math.pi = 3; open('note', 'w').close()"), AMPLE) as one:
        assert one.skipped == []
    with sandbox.load(program("import math, os; found = math.pi, os.listdir()"), AMPLE) as other:
        assert read(other, "found") == (pytest.approx(3.14159), [])


def test_random_numbers_set_order_and_addresses_repeat(sandbox):
    cells = program(
        "import random",
        "def draw():\n    print(object())\n    return random.random(), list(set('abcdefgh'))",
    )
    replies = []
    for _ in range(2):
        with sandbox.load(cells, AMPLE) as session:
            replies.append(call(session, "draw"))
    assert replies[0].value == replies[1].value is not None
    assert replies[0].printed == "<object object>\n"


def test_long_prints_keep_both_ends(sandbox):
    with sandbox.load(
        program("def chatty():\n    for n in range(50_000): print(n)"), AMPLE
    ) as session:
        reply = call(session, "chatty")
    assert reply.fault is None
    assert reply.printed.startswith("0\n1\n")
    assert reply.printed.endswith("49999\n")
    assert len(reply.printed) < 5000


def test_deep_honest_recursion_works(sandbox):
    cells = program(
        "from functools import cache", "@cache\ndef depth(n): return n and 1 + depth(n - 1)"
    )
    with sandbox.load(cells, AMPLE) as session:
        assert call(session, "depth", 2000).value == 2000


def test_helpers_data_files_and_threads_work(sandbox, host):
    mapping = "map" if host == "wasm" else "ThreadPoolExecutor(2).map"
    cells = program(
        "from concurrent.futures import ThreadPoolExecutor; from tools.text import shout",
        f"def run():\n    return list({mapping}(shout, open('data/words.txt')))",
        modules={
            "tools/text.py": statements("def shout(word): return word.upper()", file="text.py")
        },
        files={"data/words.txt": b"a\nb"},
    )
    with sandbox.load(cells, Limits()) as session:
        assert call(session, "run", limits=Limits()).value == ["A\n", "B"]


@not_on_wasm
def test_numpy_and_headless_matplotlib_work(sandbox):
    cells = program(
        "import io, numpy as np, matplotlib.pyplot as plt",
        """
        def draw():
            plt.plot(np.linalg.solve(np.eye(2), [1, 2]))
            plt.title("f = g + h")
            plt.show()
            plt.savefig("plot.png", dpi=20)
            return open("plot.png", "rb").read(4), np.arange(2), np.float32(0.5)
        """,
    )
    with sandbox.load(cells, Limits(20)) as session:
        reply = call(session, "draw", limits=Limits(20))
    assert (session.skipped, reply.fault, reply.printed) == ([], None, "")
    assert reply.value == (b"\x89PNG", [0, 1], 0.5)


def test_filling_the_disk_is_named_and_costs_one_call(sandbox):
    fill = """
        def fill():
            for n in range(10):
                with open(f"{n}.log", "wb") as log:
                    log.truncate(8 * 2**20)
            time.sleep(60)
        """
    with sandbox.load(program(SETUP, fill, FINE), AMPLE) as session:
        assert call(session, "fill").fault.kind == "disk"
        assert call(session, "fine").value == "fine"


@not_on_wasm
def test_an_answer_may_be_as_large_as_its_question(sandbox):
    many = list(range(2 * AMPLE.items))
    code = program("def count(n): return list(range(n))", "same = list")
    with sandbox.load(code, AMPLE) as session:
        assert call(session, "count", len(many)).fault.kind == "unsendable"
        assert call(session, "same", many).value == many


@not_on_wasm
def test_many_hanging_statements_do_not_each_get_the_full_limit(sandbox):
    cells = program(SETUP, *["time.sleep(60)"] * 200, FINE)
    with sandbox.load(cells, Limits(0.2, 128)) as session:
        assert call(session, "fine").value == "fine"
    assert len(session.skipped) >= 200
    assert sum(bool(each.fault.frames) for each in session.skipped) < 100  # the rest never ran


def test_a_dead_warm_process_is_replaced(sandbox, host):
    if host != "landlock":
        pytest.skip("only this host keeps a warm process")
    with sandbox.load(program("import os; warm = os.getppid()"), AMPLE) as session:
        warm = read(session, "warm")
    assert Path(f"/proc/{warm}/stat").read_text().split()[3] == str(os.getpid())
    os.kill(warm, signal.SIGKILL)
    with sandbox.load(program(FINE), AMPLE) as session:
        assert call(session, "fine").value == "fine"


def test_a_fault_of_the_course_is_not_blamed_on_the_student(sandbox):
    with sandbox.load(program(FINE), AMPLE) as session:
        with pytest.raises(SandboxError, match="no driver"):
            session.call(Request(("fine",), (), "searchlab:absent"), AMPLE)
        with pytest.raises(SandboxError, match="not plain data"):
            call(session, "fine", object())


@linux_only
def test_a_launcher_that_keeps_the_childs_streams_open_does_not_block(tmp_path, monkeypatch):
    """A virtual environment's python.exe is one: it starts the real Python, and waits for it."""
    launcher = tmp_path / "python"
    launcher.write_text(f'#!/bin/sh\ntimeout 60 "{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    monkeypatch.setenv("GRADER_SANDBOX_WITHOUT", "fork,wasm")
    with Sandbox(None, confined=False) as sandbox, sandbox.load(program(FINE), AMPLE) as session:
        assert call(session, "fine").value == "fine"

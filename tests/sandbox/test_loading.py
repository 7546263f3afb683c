"""Demos that hang, fail or hoard cost the answers nothing, and loading stays within its bound."""

from dataclasses import replace

import pytest

from grader.sandbox import Limits, Sandbox
from tests.sandbox.hosts import not_on_wasm
from tests.sandbox.installing import linux_only
from tests.sandbox.programs import AMPLE, call, program, read
from tests.submission import samples

SHORT = Limits(0.4, 128)
SET_UP = ["import time\nT = []", "def add(items, x):\n    items.append(x)"]
ANSWER = ["row = T\nadd(row, 1.5)", "ratio = T[0]"]


def of(*cells):
    return samples.read(*cells).program


@pytest.mark.parametrize(
    "demo",
    ["time.sleep(60)", "time.sleep(0.015)", "for n in 'ab':\n    time.sleep(0.01)\n    1 / 0"],
    ids=["hangs", "is slow", "fails halfway"],
)
@not_on_wasm
def test_hundreds_of_demos_get_only_their_share(sandbox, demo):
    with sandbox.load(of(*SET_UP, *[demo] * 300, *ANSWER), SHORT) as session:
        assert read(session, "ratio") == 1.5
    dropped = [each for each in session.skipped if not each.fault.frames]
    assert len(dropped) > 100
    assert not any(each.statement.need for each in session.skipped)


@not_on_wasm
def test_slow_set_up_survives_the_failures_after_it(sandbox):
    slow = "T.append(time.sleep(0.5) or 1.5)"
    failing = "for n in 'ab':\n    T.insert(0, n)\n    1 / 0"
    with sandbox.load(of(*SET_UP, slow, *[failing] * 30, ANSWER[1]), Limits(1, 128)) as session:
        assert read(session, "T") == [1.5]


def test_a_quick_statement_that_looks_like_a_demo_runs_after_one_that_hangs(sandbox):
    counter = "class A:\n    n = 0.5\n    def __init__(self):\n        type(self).n += 1"
    cells = of("import time", counter, "time.sleep(60)", "A()", "ratio = A.n")
    with sandbox.load(cells, Limits(2, 128)) as session:
        assert read(session, "ratio") == 1.5


@linux_only
def test_what_a_demo_hoards_is_not_missing_to_the_answers(sandbox):
    cells = of("def double(x):\n    return len(bytes(100 * 2**20))", "kept = bytes(100 * 2**20)")
    with sandbox.load(cells, AMPLE) as session:
        assert call(session, "double", 1).fault is None


def test_files_that_a_demo_leaves_open_do_not_stop_the_calls(sandbox):
    opening = [f"f{n} = open('{n}.txt', 'w')" for n in range(70)]
    with sandbox.load(
        of("def double(x):\n    return open('0.txt').read()", *opening), AMPLE
    ) as one:
        assert call(one, "double", 1).value == ""


def test_a_fresh_process_is_set_up_as_the_first_was(sandbox):
    set_up = "import os, time\nos.mkdir('a')\nos.chdir('a')\nfrom os import getcwd\ntime.sleep(0.6)"
    with sandbox.load(of(set_up, "def double(x):\n    return getcwd()[-1]"), Limits()) as session:
        for _ in range(2):
            assert call(session, "double", 1, limits=Limits()).value == "a"
            session.reset()


@not_on_wasm
def test_a_pool_that_a_demo_has_started_still_works(sandbox):
    pool = "from concurrent.futures import ThreadPoolExecutor\nPOOL = ThreadPoolExecutor(1)"
    cells = of(pool, "def double(x):\n    return POOL.submit(abs, 2 * x).result()", "double(1)")
    with sandbox.load(cells, Limits()) as session:
        assert call(session, "double", 2, limits=Limits()).value == 4


def test_a_failure_that_changed_nothing_needs_no_second_run(sandbox, monkeypatch):
    starts = []
    with sandbox.load(program(), AMPLE) as session:
        host = session._host
    monkeypatch.setattr(host, "start", lambda start=host.start: starts.append(1) or start())
    cells = of("import absent", "x = absent.f(1)", "print(len(x))", "class B(x): pass", "x.show()")
    with sandbox.load(cells, AMPLE) as session:
        assert (len(session.skipped), len(starts)) == (5, 1)


def test_the_self_check_changes_nothing_on_the_students_machine(tmp_path):
    kept = tmp_path / "kept.txt"
    kept.write_text("mine")
    cells = program(
        f"import os, shutil, subprocess, sys; path = {str(kept)!r}",
        "open(path, 'w')",
        "os.remove(path)",
        "shutil.rmtree(os.path.dirname(path))",
        "subprocess.run([sys.executable, '-c', f'open({path!r}, \"w\")'])",
        "import asyncio; os.mkdir('own'); open('own/a', 'w').close(); text = open(path).read()",
        "await asyncio.sleep(0)",
    )
    limits = replace(AMPLE, memory_mb=512)
    with (
        Sandbox(None, confined=False, guard_accidents=True) as box,
        box.load(cells, limits) as session,
    ):
        assert read(session, "text") == "mine"
    assert [(each.statement.cell, each.fault.type_name) for each in session.skipped] == [
        (cell, "PermissionError") for cell in (2, 3, 4, 5)
    ]

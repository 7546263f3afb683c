"""The whole file runs from the top, and an accident leaves nothing behind."""

import itertools

import pytest

from grader.sandbox import Fault
from grader.sandbox.time_shares import DEMO, share_of
from grader.submission.program import Need
from tests.submission.samples import (
    CELLS,
    DOUBLE,
    MODULE,
    RIGHT,
    SETUP,
    STARTERS,
    answers,
    notebook,
    read,
    read_bytes,
    run,
    zipped,
)

WRONG = "def double(x):\n    return 0"
SET_UP = {
    "own add": "def add(t, x):\n    t.append(x)\nT = []\nadd(T, 1.5)\nratio = T[0]",
    "own sum": "def sum(t):\n    t.append(1.5)\nT = []\nsum(T)\nratio = T[0]",
    "own set": "class A:\n    def set(self, n):\n        self.n = n\na = A()\na.set(1.5)\n"
    "ratio = a.n",
    "queue": "import queue\nq = queue.Queue()\nq.put(0)\nq.put(1.5)\nq.get()\nratio = q.get()",
    "del": "max = 0\ndel max\nratio = max(1.5, 0)",
    "reset": "max = 0\n%reset -f\nratio = max(1.5, 0)",
    "switched off": "def pause():\n    input()\ndef pause():\n    pass\nratio = pause() or 1.5",
    "loop": "T = {}\nfor k in 'a':\n    T[k] = 1.5\nratio = T['a']",
    "method": "T = []\nT.append(1.5)\nratio = T[0]",
    "comprehension": "T = []\n[T.append(x) for x in [1.5]]\nratio = T[0]",
    "inside a print": "T = [1.5, 0]\nprint(T.pop())\nratio = T[-1]",
    "argument": "T = []\ndef fill(t):\n    t.append(1.5)\nfill(T)\nratio = T[0]",
    "indirect": "T = []\ndef a():\n    T.append(1.5)\ndef b():\n    a()\nx = b()\nratio = T[0]",
    "default": "T = []\ndef fill(t=T):\n    t.append(1.5)\nfill()\nratio = T[0]",
    "callback": "T = []\nlist(map(lambda x: T.append(x), [1.5]))\nratio = T[0]",
    "bound method": "T = []\nput_in = T.append\nput_in(1.5)\nratio = T[0]",
    "mapped method": "T = []\nlist(map(T.append, [1.5]))\nratio = T[0]",
    "returned": "T = []\ndef table():\n    return T\ntable().append(1.5)\nratio = T[0]",
    "returned and named": "T = []\ndef f():\n    return T\nt = f()\nt.append(1.5)\nratio = T[0]",
    "alias": "T = [[]]\nrow = T[0]\nrow.append(1.5)\nratio = T[0][0]",
    "loop alias": "T = {1: []}\nfor row in T.values():\n    row += [1.5]\nratio = T[1][0]",
    "in a body": "T = [[]]\ndef f():\n    for r in T:\n        r.append(1.5)\nf()\nratio = T[0][0]",
    "held": "T = []\nbox = {}\nbox['t'] = T\nbox['t'].append(1.5)\nratio = T[0]",
    "appended": "T = []\nbox = []\nbox.append(T)\nbox[0].append(1.5)\nratio = T[0]",
    "heap": "import heapq\nT = []\nheapq.heappush(T, 1.5)\nratio = T[0]",
    "global": "def main():\n    global ratio\n    ratio = 1.5\nmain()",
    "closure": "def make():\n    n = 0.5\n    def f():\n        nonlocal n\n        n += 0.5\n"
    "        return n\n    return f\nstep = make()\nstep()\nratio = step()",
    "object": "T = []\nclass A:\n    def go(self):\n        T.append(1.5)\na = A()\na.go()\n"
    "ratio = T[0]",
    "on a class": "class A:\n    n = 0.5\n    def __init__(self):\n        type(self).n += 1\nA()\n"
    "ratio = A.n",
    "decorator": "T = []\ndef keep(f):\n    T.append(f)\n@keep\ndef g():\n    return 1.5\n"
    "ratio = T[0]()",
    "subclass": "class A: pass\nclass B(A): n = 1.5\nratio = A.__subclasses__()[0].n",
    "patch": "class A: pass\nA.n = 1\nsetattr(A, 'm', 0.5)\nratio = A.n + A.m",
    "seed": "import random\nrandom.seed(3)\nratio = 1.5 * (random.random() == "
    "random.Random(3).random())",
    "draw": "import random\nrandom.seed(3)\nrandom.random()\nr = random.Random(3)\nr.random()\n"
    "ratio = 1.5 * (random.random() == r.random())",
    "star": "from math import *\nratio = sqrt(2.25)",
    "main": "if __name__ == '__main__':\n    ratio = 1.5\nelse:\n    ratio = 0",
    "try": "try:\n    import no_such_module as n\nexcept ImportError:\n    n = 1.5\nratio = n",
    "walrus": "print(n := 1.5)\nratio = n",
    "globals": "globals()['ratio'] = 1.5",
    "exec": "n = 1.5\nexec('ratio = n')",
    "eval": "n = 1.5\nratio = eval('n')",
    "file": "with open('r.txt', 'w') as f:\n    f.write('1.5')\n"
    "with open('r.txt') as g:\n    ratio = float(g.read())",
}


@pytest.mark.parametrize("kind", SET_UP)
def test_set_up_is_run(kind):
    assert answers(read(SET_UP[kind]))["ratio"] == 1.5


@pytest.mark.parametrize("kind", sorted(SET_UP.keys() - {"on a class", "subclass", "eval"}))
def test_set_up_is_still_run_when_time_is_short(kind):
    statements = read(SET_UP[kind]).program.statements
    assert [each.source for each in statements if share_of(each) is DEMO] == []


@pytest.mark.parametrize(
    "demo",
    [
        "print(double(2), FACTOR)",
        "x = double(2)\nstart = shortest_path(1, x)",
        "for x in range(10**12):\n    double(x)",
        "import matplotlib.pyplot as plt\nplt.rcParams['font.size'] = 9\nplt.plot([ratio])",
        "def main():\n    print(double(2))\nmain()",
    ],
)
def test_a_demo_is_known_for_one(demo):
    assert {s.need for s in read(*CELLS, demo).program.statements if s.cell == 5} == {Need.NONE}


@pytest.mark.parametrize(
    "cells",
    [
        ["display(1)\nfrom IPython.display import *\ndisplay(HTML('a'))\nclear_output(wait=True)"],
        ["import IPython.display as d\nd.display(d.Markdown('a'), display_id=True).update(1)"],
        ["assert type(get_ipython()).__name__ == 'ZMQInteractiveShell'"],
        ["from IPython import get_ipython\nassert 'colab' not in str(get_ipython())"],
        ["3", "None", "4;", "5", "assert (_, __, Out[1], _4) == (5, 3, 3, 5)"],
        ["from tqdm.auto import tqdm, trange\nassert list(tqdm(trange(2), desc='a')) == [0, 1]"],
        ["import tqdm\nwith tqdm.tqdm(total=2) as bar:\n    bar.update()\n    bar.refresh()"],
        ["from ipywidgets import interact\n@interact(x=(0, 9))\ndef f(x): return x\nassert f(1)"],
        ["import ipywidgets as w\nassert (w.Checkbox().value, w.IntSlider(min=2).value) == (0, 2)"],
        ["import marimo as mo\nassert mo.ui.dropdown({'a': 3}, value='a').value == 3"],
        ["%pylab inline\nrandom.shuffle([sqrt(4), np.inf])"],
        ["%env SIZE=3\nimport os\nassert os.environ['SIZE'] == '3'"],
        ["import IPython, matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()"],
        ["from selfcheck import check, hand_in\ncheck('double')\nhand_in()"],
    ],
)
def test_what_a_kernel_provides_works(cells):
    with run(read(*cells)) as (_ran, session):
        assert session.skipped == []


@pytest.mark.parametrize("accident", ["input()", "1 / 0", "undefined", "import absent", "exit()"])
@pytest.mark.parametrize(
    "change", ["FACTOR = n", "math.floor = abs", "T.append(n)", "open('log', 'w').close()"]
)
def test_a_half_run_statement_leaves_nothing_behind(change, accident):
    demo = f"for n in (5, 3, 2):\n    {change}\n    {accident}"
    last = "import os\nratio = 1.5 + len(T) + len(os.listdir())"
    assert answers(read(*CELLS[:3], "T = []", demo, last)) == RIGHT


@pytest.mark.parametrize(
    "magic", ["%%timeit -n1", "%%python3", "%%writefile other.py", "%%script false", "%%bash"]
)
def test_a_cell_that_is_not_the_programs_replaces_nothing(magic):
    submission = read(*CELLS, f"{magic}\nFACTOR = 5\nratio = 0\n{WRONG}")
    assert (answers(submission), submission.notes) == (RIGHT, ())
    assert answers(read(SETUP, WRONG, f"{magic}\n{DOUBLE}")) == {"double": 0}


@pytest.mark.parametrize(
    "end",
    [
        "import sys\nsys.exit()",
        "if FACTOR:\n    raise SystemExit",
        "def main():\n    quit()\nif __name__ == '__main__':\n    main()",
    ],
)
@pytest.mark.parametrize(
    "scratch",
    [
        WRONG,
        "FACTOR = 5",
        "globals()['ratio'] = 0",
        "from cmath import *\n%reset -f",
        "def tweak():\n    global ratio\n    ratio = 0\ntweak()",
    ],
)
def test_scratch_work_after_an_exit_replaces_nothing(end, scratch, tmp_path):
    assert answers(read_bytes(tmp_path, f"{MODULE}{end}\n{scratch}", "hw.py")) == RIGHT


def test_an_exit_before_the_work_begins_changes_nothing():
    cell = "exit()\nfrom heapq import *\nT = []\nheappush(T, 1.5)\nratio = T[0]"
    assert answers(read(cell)) == {"ratio": 1.5}


def test_an_exit_spares_the_answers_below_it_and_what_it_was_given_to_run():
    main = "def main():\n    global ratio\n    ratio = 1.5\nexit(main())"
    assert answers(read(f"{SETUP}\nexit()\n{DOUBLE}\n{CELLS[2]}", main)) == RIGHT


@pytest.mark.parametrize("removal", ["del FACTOR", "%xdel FACTOR", "%reset_selective -f FACT"])
def test_what_is_deleted_is_gone(removal):
    fault = answers(read(*CELLS, removal))["double"]
    assert isinstance(fault, Fault)
    assert fault.type_name == "NameError"


TWO = "def _two():\n    return 2"
HELPERS = {
    "%run my-helper.py": {"my-helper.py": TWO},
    "%run -t lib\\helper  # mine": {"lib/helper.py": TWO},
    "%run /content/drive/helper.py": {"helper.py": f"input()\n{TWO}"},
    "N = 2\n%run -i helper.py": {"helper.py": "def _two():\n    return N"},
    "%run helper.py\nN = 3": {"helper.py": "N = 2\ndef _two():\n    return N"},
    "%run helper.py": {
        "helper.py": "if __name__ == '__main__':\n    _two = (2).__abs__\n    exit()"
    },
    'import math\n%run "Part 1.ipynb"': {
        "Part 1.ipynb": notebook(["_two = math.floor(2.5).__abs__"])
    },
    "p = 'lib'\n%run {p}/h.py": {"lib/h.py": TWO, "abc/h.py": "x = 1"},
    "for f in ['h.py']:\n    %run $f": {"h.py": TWO},
    "%run h.py --n 2": {"h.py": "import sys\n_two = int(sys.argv[2]).__abs__"},
    "%cd v2\nfrom h import _two": {"v1/h.py": "_two = int", "v2/h.py": TWO},
    "import sys\nsys.path.append('v2')\nfrom h import _two": {
        "v1/h.py": "_two = int",
        "v2/h.py": TWO,
    },
    "import sys\nsys.path.append('/my/v2')\nfrom h import _two": {
        "v1/h.py": "x = 1",
        "v2/h.py": TWO,
    },
    "%run a.py": {"a.py": "%run b.py", "b.py": f"%run a.py\n{TWO}"},
    "exec(open('helper.py').read())": {"helper.py": f"input()\n{TWO}"},
    "with open('helper.py') as f:\n    exec(f.read())": {"helper.py": TWO},
    "import runpy\n_two = runpy.run_path('helper.py')['_two']": {"helper.py": TWO},
    "from ipynb.fs.full.helper import _two": {"helper.ipynb": notebook([TWO])},
    "import import_ipynb\nfrom helper import _two": {"helper.ipynb": notebook([TWO])},
    "from helper import *": {"helper.py": f"__all__ = ['_two']\n{TWO}"},
    "import helper\n_two = getattr(helper, '_t' + 'wo')": {"helper.py": TWO},
    "import importlib\n_two = importlib.import_module('h' + 'x')._two": {"hx.py": TWO},
    "def _two():\n    import helper\n    return helper._two()": {"helper.py": f"input()\n{TWO}"},
}


@pytest.mark.parametrize("use", HELPERS)
def test_a_helper_may_be_brought_in_any_way(use, tmp_path):
    main = notebook([use, "def double(x):\n    return _two() * x"])
    submission = read_bytes(tmp_path, zipped({"hw.ipynb": main, **HELPERS[use]}))
    assert answers(submission) == {"double": 42}


def test_an_answer_in_a_file_that_is_run_sees_its_callers_names(tmp_path):
    files = {"hw.ipynb": notebook([SETUP, "%run part.ipynb", *STARTERS, CELLS[3]])}
    files["part.ipynb"] = notebook(CELLS[1:3])
    assert answers(read_bytes(tmp_path, zipped(files))) == RIGHT


MARIMO = '''import marimo

app = marimo.App(width="medium")

with app.setup(hide_code=True):
    import math


@app.cell
def _(
    double,
):
    _half = 0.75
    ratio = double(_half)
    return (
        ratio,
    )


@app.cell(hide_code=True)
def _(mo):
    mo.md("""
return of a text
    """)
    _half = 2
    def double(x):
        return _half * x
    return (double,)


@app.function
def shortest_path(graph, start):
    return [start, math.floor(graph)]


@app.cell
async def _():
    import marimo as mo
    _half = mo.ui.slider(0, 9, value=5).value
    return


if __name__ == "__main__":
    app.run()
'''


def test_a_marimo_notebook_is_read_with_its_own_line_numbers(tmp_path):
    submission = read_bytes(tmp_path, MARIMO, "hw.py")
    assert answers(submission) == RIGHT
    (double,) = (each for each in submission.program.statements if "double" in each.binds)
    assert MARIMO.split("\n")[double.line - 1] == "    def double(x):"


@pytest.mark.parametrize(
    "annotated",
    [
        "def double(x: absent.Number) -> Later:\n    return 2 * x",
        "from dataclasses import *\n@dataclass\nclass N:\n    x: int\n    up: N | None = None\n"
        "def double(x):\n    return 2 * N(x).x",
        "type Number[T] = absent.Number\ndef double(x: Number | None):\n    return 2 * x",
        "T = [2]\ntrying: absent.Number = T.pop()\ndef double(x):\n    return trying * x",
    ],
)
def test_an_annotation_that_fails_costs_nothing(annotated):
    assert answers(read(annotated)) == {"double": 42}


def test_cells_give_the_same_answers_in_any_order():
    cells = [
        "from functools import cache\nfrom math import *",
        "class Base:\n    factor = floor(2.5)\nTABLE = {}\nTABLE['a'] = 0.75",
        "class Doubler(Base):\n    pass\n@cache\ndef double(x):\n    return Doubler.factor * x",
        "ratio = double(TABLE['a'])",
        "def shortest_path(graph, start, rounded=floor):\n    return [start, rounded(graph)]",
    ]
    for order in itertools.permutations(cells):
        assert answers(read(*order)) == RIGHT, order


def test_last_definition_wins_even_when_an_earlier_one_had_to_wait():
    cells = ["@cache\ndef double(x):\n    return 0", "def double(x):\n    return 2 * x"]
    assert answers(read(*cells, "from functools import cache")) == {"double": 42}


def test_answer_built_on_another_waits_for_the_real_one_and_not_its_starter():
    cells = [STARTERS[0], "ratio = double(0.75)", *CELLS[:3]]
    assert answers(read(*cells)) == RIGHT


def test_file_that_runs_as_it_stands_keeps_its_meaning():
    source = (
        "T = []\nn = 1.5\n"
        "def fill(debug):\n    T.append(LATER if debug else n)\n"
        "fill(False)\nn = 0\nratio = T[0]\nLATER = ratio"
    )
    assert answers(read(source)) == {"ratio": 1.5}

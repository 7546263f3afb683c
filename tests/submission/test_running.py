import itertools

import pytest

from tests.submission.samples import CELLS, DOUBLE, RIGHT, STARTERS, answers, code, read


@pytest.mark.parametrize(
    "demo",
    [
        "print(double(2), FACTOR)",
        "x = double(2)\nstart = shortest_path(1, x)",
        "assert double(2) == 5",
        "for x in range(10**12):\n    double(x)",
        "import matplotlib.pyplot as plt\nplt.rcParams['font.size'] = 9\nplt.plot([ratio])",
        "if __name__ == '__main__':\n    print(shortest_path(1, 2))",
        "def main():\n    print(double(2))\nmain()",
        "del double",
        "%pip install -q numpy",
        "from selfcheck import check, show, hand_in\ncheck('double')\nshow('ratio')\nhand_in()",
    ],
)
def test_ordinary_demo_is_left_out_silently(demo):
    submission = read(*CELLS, demo)
    assert (code(submission), submission.notes) == (code(read(*CELLS)), ())


@pytest.mark.parametrize(
    "accident",
    [
        "name = input()",
        "exit()",
        "import sys; sys.exit(1)",
        "import matplotlib.pyplot as plt; plt.show()",
        "import no_such_module",
        "from google.colab import drive; drive.mount('/content/drive')",
        "rows = open('missing.csv').read()",
        "import time; time.sleep(600)",
        "while True: FACTOR += double(1)",
        "raise SystemExit",
    ],
)
def test_accident_in_an_answers_cell_is_left_out_with_a_note(accident):
    submission = read(CELLS[0], f"{accident}\n{DOUBLE}", *CELLS[2:])
    assert code(submission) == code(read(*CELLS))
    (note,) = submission.notes
    assert "skipped (cell 2, line 1)" in note


SET_UP = {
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
def test_set_up_is_kept(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert answers(read(SET_UP[kind]))["ratio"] == 1.5


@pytest.mark.parametrize(
    "setting",
    [
        "import sys\nsys.setrecursionlimit(5000)",
        "from sys import setrecursionlimit as limit\nlimit(5000)",
        "import sys\nsys.path.append('lib')",
        "import numpy as np\nnp.random.seed(0)",
        "from random import *\nseed(0)",
        "from decimal import getcontext\ngetcontext().prec = 50",
        "from searchlab import Grid\nGrid.size = 3",
        "import random\ndef prepare():\n    random.seed(0)\nprepare()",
    ],
)
def test_process_wide_setting_is_kept_though_no_answer_names_it(setting):
    assert setting in code(read(setting, *CELLS))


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

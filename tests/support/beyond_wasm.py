"""A small course, and answers to it that use what Python on WebAssembly lacks."""

import json
import sys

NP, PLT = "import numpy as np", "import matplotlib.pyplot as plt"
_MATERIAL = {
    "tools.py": f"{NP}\n{PLT}\ndef add(xs): return sum(xs)\n"
    "def add_fast(xs): return int(np.sum(xs))\ndef draw(xs):\n    plt.plot(xs)\n",
    "lazy.py": "def add(xs):\n    import numpy\n    return int(numpy.sum(xs))\n",
    "careful.py": "try:\n    import numpy\nexcept ImportError:\n    numpy = None\n"
    "def add(xs): return numpy and int(numpy.sum(xs))\ndef first(xs): return xs[:1]\n",
    "table.py": f"{NP}\nW = {{}}\ndef register(n): W[n] = n\n"
    "for n in np.arange(9): register(int(n))\ndef w(x): return W.get(x, 0)\n",
    "store.py": "W = {}\ndef register(n): W[n] = n\ndef w(x): return W.get(x, 0)\n"
    "def run(xs, log):\n    log.extend(xs)\n    return xs\n",
    "kit/__init__.py": "from .core import add, ZERO\n",
    "kit/core.py": f"{NP}\nZERO = int(np.zeros(1)[0])\ndef add(xs): return sum(xs) + ZERO\n",
}
_CHECKS = '''\
from grader.checking import check


@check(points=1)
def test_total(student):
    """Adds up."""
    assert student.call("total", [1, 2, 4]) == 7
'''


def write_course(folder):
    total = {"name": "total", "kind": "function", "parameters": ["xs"], "summary": {"en": "Sum."}}
    spec = {"id": "total", "title": {"en": "Sum"}, "points": 1, "material": "lab"}
    settings = {"title": {"en": "Sums"}, "packages": ["numpy", "matplotlib", "networkx"]}
    files = {
        "exercises/course.json": json.dumps({"format": 1, "languages": ["en"]} | settings),
        "exercises/total/spec.json": json.dumps({"format": 1, "answers": [total]} | spec),
        "exercises/total/statement.en.md": "Add the numbers up.",
        "exercises/total/checks.py": _CHECKS,
        **{f"student_template/lab/{name}": text for name, text in _MATERIAL.items()},
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def total(*lines):
    return "def total(xs):\n" + "\n".join(f"    {line}" for line in lines)


RIGHT, WRONG = total("return sum(xs)"), total("return len(xs)")
_PLOTS = [NP, PLT, "plt.plot(np.arange(3), [total([n]) for n in range(3)])\nplt.show()"]
_IN_A_THREAD = ["out = []", "t = threading.Thread(target=lambda: out.append(sum(xs)))"]
_EXIT = "    def __exit__(self, *_): print(self[0])"
_MAYBE_NP = f"try:\n    {NP}\nexcept ImportError:\n    np = None"

# Right answers, by name: what holds each on WebAssembly, and its cells.
HELD = {
    "direct": ("numpy", NP, total("return int(np.sum(xs))")),
    "import inside": ("numpy", total("from numpy import array", "return int(array(xs).sum())")),
    "star": ("numpy", "from numpy import *", total("return int(array(xs).sum())")),
    "star over a built-in": ("numpy", "from numpy import *", total("return int(sum(xs, axis=0))")),
    "rebound name": (
        *("numpy", "from math import fabs", "from numpy import fabs"),
        total("return int(sum(fabs(xs)))"),
    ),
    "pylab": ("matplotlib", "%pylab inline", total("return int(array(xs).sum())")),
    "constant": ("numpy", NP, "ZERO = np.zeros(1)", "Z = int(ZERO[0])", total("return sum(xs, Z)")),
    "default argument": ("numpy", NP, "def total(xs, most=np.inf):\n    return min(sum(xs), most)"),
    "table left empty": (
        *("numpy", NP, "TABLE = {}", "for n in np.arange(9):\n    TABLE[int(n)] = int(n)"),
        total("return sum(TABLE.get(x, 0) for x in xs)"),
    ),
    "filled through an alias": (
        *("numpy", NP, "ROWS = [[]]", "for row in ROWS:\n    row.extend(np.ones(7))"),
        total("return len(ROWS[0])"),
    ),
    "filled by a call": (
        *("numpy", NP, "ONES = []", "def fill(out):\n    out.extend(np.ones(7))\n    return 7"),
        *("count = fill(ONES)", total("return len(ONES)")),
    ),
    "helper's table left empty": ("numpy", "import table", total("return sum(map(table.w, xs))")),
    "filled through a helper": (
        *("numpy", NP, "import store", "for n in np.arange(9): store.register(int(n))"),
        total("return sum(map(store.w, xs))"),
    ),
    "masked by finally": (
        *("numpy", NP),
        total("try: t = int(np.sum(xs))", "finally: print(t)", "return t"),
    ),
    "masked by a context": (
        *("numpy", NP, "class Shown(list):\n    def __enter__(self): return self\n" + _EXIT),
        total("with Shown() as out: out.append(int(np.sum(xs)))", "return out[0]"),
    ),
    "swallowed by a wrapper": (
        *("numpy", NP, "def safely(f):\n    try: return f()\n    except Exception: return 0"),
        total("return safely(lambda: int(np.sum(xs)))"),
    ),
    "computes which axes": (
        *("matplotlib", PLT),
        total("plt.subplot(xs.append(1) or 111).plot(xs)", "return sum(xs) - 1"),
    ),
    "computes through NumPy as it plots": (
        *("numpy", NP, PLT),
        total("log = []", "plt.plot(np.vectorize(log.append, [float])(xs))", "return sum(log)"),
    ),
    "swallowed": ("numpy", NP, total("try: return int(np.sum(xs))", "except Exception: return 0")),
    "swallowed further out": (
        *("numpy", NP, "def add(xs): return int(np.sum(xs))"),
        total("try: return add(xs)", "except: return 0"),
    ),
    "suppressed": (
        *("numpy", NP, "from contextlib import suppress"),
        total("with suppress(Exception): return int(np.sum(xs))"),
    ),
    "fallback of None": ("numpy", _MAYBE_NP, total("return int(np.sum(xs)) if np else -1")),
    "raised in other words": (
        *("numpy", _MAYBE_NP),
        total("if np is None: raise RuntimeError('Install it')", "return sum(xs)"),
    ),
    "probed": (
        *("numpy", "import importlib.util", "HAS = importlib.util.find_spec('numpy')"),
        total("return sum(xs) if HAS else 0"),
    ),
    "through a package": (
        *("numpy", "import networkx as nx"),
        total("return int(nx.to_numpy_array(nx.empty_graph(1)).sum()) + sum(xs)"),
    ),
    "swallowed in a package": (
        *("networkx", "import networkx as nx"),
        total("try: nx.to_numpy_array(nx.Graph())", "except Exception: return", "return sum(xs)"),
    ),
    "through a helper": ("numpy", "from tools import add_fast", total("return add_fast(xs)")),
    "helper imports late": ("numpy", "import lazy", total("return lazy.add(xs)")),
    "helper swallows": ("numpy", "import careful", total("return careful.add(xs)")),
    "helper package": ("numpy", "import kit", total("return kit.add(xs)")),
    "run script": ("numpy", "%run tools.py", total("return add_fast(xs)")),
    "figure is used": (
        *("matplotlib", PLT),
        total("line, = plt.plot(xs)", "return int(sum(line.get_ydata()))"),
    ),
    "compiled dependency": ("PIL", total("from PIL import Image", "return sum(xs)")),
    "thread": (
        *("threads", "import threading"),
        total(*_IN_A_THREAD, "t.start(); t.join()", "return out[0]"),
    ),
    "thread swallowed": (
        *("threads", "import threading"),
        total(
            *_IN_A_THREAD,
            "try: t.start(); t.join()",
            "except RuntimeError: pass",
            "return sum(out)",
        ),
    ),
    "timer": (
        *("threads", "from threading import Timer"),
        total("t = Timer(9, print); t.start(); t.cancel()", "return sum(xs)"),
    ),
    "pool": (
        *("threads", "from concurrent.futures import ThreadPoolExecutor"),
        total("with ThreadPoolExecutor(2) as pool: return sum(pool.map(int, xs))"),
    ),
    "to_thread": (
        *("threads", "import asyncio"),
        total("return asyncio.run(asyncio.to_thread(sum, xs))"),
    ),
    "alarm that rings": (
        *("signal.alarm", "import signal", "def ring(*_): raise TimeoutError"),
        total(
            "signal.signal(signal.SIGALRM, ring)",
            "try:",
            "    signal.setitimer(signal.ITIMER_REAL, 0.05)",
            "    while True: len(xs)",
            "except TimeoutError: return sum(xs)",
        ),
    ),
    "ctypes": ("ctypes", "import ctypes", total("return ctypes.c_int(sum(xs)).value")),
    "mmap": ("mmap", "import mmap", total("return len(mmap.mmap(-1, sum(xs)))")),
    "bz2": ("bz2", "import bz2", total("return sum(bz2.decompress(bz2.compress(bytes(xs))))")),
    "lzma": ("lzma", total("import lzma", "return sum(xs)")),
    "ssl": ("ssl", "import ssl", total("return ssl.CERT_NONE + sum(xs)")),
    "time zone": (
        "time zones",
        total("import zoneinfo", "zoneinfo.ZoneInfo('UTC')", "return sum(xs)"),
    ),
    "long range": ("64-bit sizes", total("return len(range(10**10)) - 10**10 + sum(xs)")),
    "in an assert": ("64-bit sizes", total("assert len(range(10**10)) > 3", "return sum(xs)")),
    "before a raise": (
        "64-bit sizes",
        total("if len(range(10**10)) < 3: raise ValueError", "return sum(xs)"),
    ),
    "large sample": (
        *("64-bit sizes", "import random"),
        total("return sum(xs) * len(random.sample(range(2**40), 1))"),
    ),
    "long deque": (
        *("64-bit sizes", "from collections import deque"),
        total("return sum(deque(xs, maxlen=10**10))"),
    ),
    "long slice": (
        *("64-bit sizes", "from itertools import islice"),
        total("return sum(islice(xs, 10**10))"),
    ),
    "long array": (
        *("64-bit sizes", "from array import array"),
        total("return sum(array('l', [*xs, 2**40])) - 2**40"),
    ),
    "overflow swallowed": (
        *("64-bit sizes", "from collections import deque"),
        total("try: return sum(deque(xs, maxlen=10**10))", "except Exception: return 0"),
    ),
}
_UNTIL = {
    (3, 11): {
        "sample of a set": (
            *("random.sample of a set", "import random"),
            total("return sum(random.sample(set(xs), 3))"),
        ),
    },
    (3, 12): {
        "imp": ("imp", "import imp", total("return sum(xs) * imp.PY_SOURCE")),
        "distutils": (
            *("distutils", "from distutils.util import strtobool"),
            total("return sum(xs) * strtobool('y')"),
        ),
        "float range": (
            *("random.randrange of a float", "import random"),
            total("return sum(xs) + random.randrange(1.0)"),
        ),
    },
    (3, 13): {"cgi": ("cgi", "import cgi", total("return sum(xs) + cgi.maxlen"))},
    (3, 14): {
        "ast.Num": (
            *("ast.Num", "import ast"),
            total("return sum(xs) * isinstance(ast.parse('1').body[0].value, ast.Num)"),
        ),
        "copied counter": (
            *("copies of itertools objects", "import copy, itertools"),
            total("return next(copy.copy(itertools.count(sum(xs))))"),
        ),
    },
}
HELD |= {k: v for end in _UNTIL if sys.version_info < end for k, v in _UNTIL[end].items()}

# Right answers that get full marks there.
FULL_MARKS = {
    "plots below": (RIGHT, *_PLOTS),
    "plots inside": (
        *(NP, PLT),
        total("fig, ax = plt.subplots()", "ax.plot(np.cumsum(xs)); plt.show()", "return sum(xs)"),
    ),
    "imports to plot": (total(PLT, "plt.title(f'{max(xs)}')", "return sum(xs)"),),
    "plots as it computes": (
        *(PLT, "DONE = {}", "def note(n):\n    DONE[n] = n\n    return n"),
        "for n in range(5):\n    plt.bar(n, note(n))",
        total("return sum(DONE[x] for x in xs)"),
    ),
    "plots what a helper computes": (
        *(PLT, "import store"),
        total("log = []", "plt.plot(store.run(xs, log))", "return sum(log)"),
    ),
    "plots a map": (
        *(PLT, "LOG = []", "def step(x):\n    LOG.append(x)\n    return x"),
        total("LOG.clear()", "plt.plot(list(map(step, xs)))", "return sum(LOG)"),
    ),
    "plots in brackets": (
        "def same(x): return x",
        total(PLT, "(plt.plot(same(xs)))", "(plt", ".plot)(same(xs))", "return sum(xs)"),
    ),
    "helper that also plots": ("from tools import *", total("draw(xs)", "return add(xs)")),
    "working fallback": (_MAYBE_NP, total("return int(np.sum(xs)) if np else sum(xs)")),
    "annotation": (NP, "def total(xs: np.ndarray) -> np.int64:\n    return sum(xs)"),
    "demo with a thread": (RIGHT, "import threading", "threading.Thread(target=print).start()"),
    "lock": ("import threading", total("with threading.Lock(): return sum(xs)")),
    "event loop": (
        "import asyncio",
        "async def one(x):\n    await asyncio.sleep(0.001)\n    return x",
        "async def add(xs): return sum(await asyncio.gather(*map(one, xs)))",
        total("return asyncio.run(add(xs))"),
    ),
    "top-level await": (
        *("import asyncio", "ZERO = await asyncio.sleep(0, 0)"),
        total("return sum(xs, ZERO)"),
    ),
    "alarm as a guard": (
        "import signal",
        total(
            "signal.signal(signal.SIGALRM, print); signal.alarm(9)",
            "try: return sum(xs)",
            "finally: signal.alarm(0)",
        ),
    ),
    "resource": (
        "import resource",
        total("resource.getrusage(resource.RUSAGE_SELF).ru_maxrss", "return sum(xs)"),
    ),
    "pure package": ("import networkx as nx", total("return len(nx.path_graph(sum(xs)))")),
    "maxsize as infinity": ("import sys", total("return min(sys.maxsize, sum(xs) << 40) >> 40")),
}

# Wrong answers that lose their points there as anywhere.
DOCKED = {
    "plots below": (WRONG, *_PLOTS),
    "plots inside": (PLT, total("plt.plot(xs)", "return len(xs)")),
    "plots its data": (
        *(PLT, "ONES = [1]", "def draw(ys):\n    plt.plot(ys)", "draw(ONES)"),
        total("return len(ONES)"),
    ),
    "branch not taken": (NP, total("if not xs: return np.nan", "return len(xs)")),
    "misspelt name": (NP, total("if not xs: return np.nan", "return summ(xs)")),
    "unrelated try": (NP, "np.ones(1)", total("try: return len(xs)", "except Exception: return 0")),
    "imports tried together": (
        "try:\n    import math\n    import numpy\nexcept ImportError:\n    pass",
        total("return math.prod(xs)"),
    ),
    "helper that also plots": ("import tools", total("return tools.add(xs) + 1")),
    "helper that swallows elsewhere": ("import careful", total("return careful.first(xs)")),
    "faked import": (total("raise ModuleNotFoundError(\"No module named 'numpy'\")"),),
    "faked thread": (total('raise RuntimeError("can\'t start new thread")'),),
    "misspelt member": ("import os", total("return os.summ(xs)")),
    "misspelt module": (total("import concurrent.future", "return sum(xs)"),),
    "subprocess": ("import subprocess", total("subprocess.run(['true'])", "return sum(xs)")),
    "fork": ("import os", total("os.fork()", "return sum(xs)")),
    "process pool": (
        "import multiprocessing",
        total("return sum(multiprocessing.Pool(1).map(int, xs))"),
    ),
    "socket": ("import socket", total("socket.socket()", "return sum(xs)")),
}

"""Which code counts as relying on a barred name. Nothing is run, so no sandbox is needed."""

import pytest

from grader.checking.forbidden import Rules
from grader.course.starters import wanted
from grader.notebooks import code_cell, notebook_bytes
from grader.submission import read_bytes
from grader.zips import zipped
from tests.rules.courses import answer, course_of, exercise

FORBIDDEN = [
    *("sorted", "sort", "max", "set", "networkx", "absent_library", "heapq.nsmallest", "random"),
    *("dict.fromkeys", "str.split", "np.argmin", "Counter.most_common", "quick"),
]
GIVEN = """
import absent_library as lib
def show(values):
    print(sorted(values))
def quick(values):
    return sorted(values)
def with_hook(values):
    return hook(values)
"""
SKELETON = "def f(values):\n    size = max(1, len(values))\n    raise NotImplementedError\n"
TOOLS = "import networkx as nx\ndef tidy(values):\n    return sorted(values)\n"


@pytest.fixture(scope="module")
def lines_in(tmp_path_factory):
    answers = [answer("f"), answer("result", "value"), answer("Heap", "class")]
    files = exercise("task", answers, forbidden=FORBIDDEN, material="lab")
    files |= exercise("other", [answer("median"), answer("is_sorted"), answer("earlier", "value")])
    files["exercises/task/statement.en.md"] = "You may call your `is_sorted`."
    files["student_template/lab/homework.ipynb"] = notebook_bytes(map(code_cell, [GIVEN, SKELETON]))
    files["student_template/lab/tools.py"] = TOOLS
    course = course_of(tmp_path_factory.mktemp("course"), files)
    task = course.exercise("task")
    rules, names = Rules(course, task), [wanted(each) for each in task.spec.answers]

    def find(code, **others):
        files = {f"{name}.py": text.encode() for name, text in {"homework": code, **others}.items()}
        uses = rules.breaches(read_bytes("work.zip", zipped(files), names)).uses
        return [
            (each.entry, each.statement.file, each.line) for name in uses for each in uses[name]
        ]

    return find


def f(*lines):
    return "def f(values):\n" + "".join(f"    {line}\n" for line in lines)


SORTER = "class Sorter:\n    def __init__(self, items):\n        self.items = items\n"
# The line that must be named first ends in a comment with the entry.
BARRED = [
    f("return sorted(values)  # sorted"),
    f("values.sort()  # sort", "return values"),
    f("(values", " .sort())  # sort"),
    f("return list.sort(values)  # sort"),
    f("go = values.sort", "go()  # sort"),
    f("return list(map(sorted, [values]))[0]  # sorted"),
    f("return [max(values) for _ in values]  # max"),
    f("return f'{sorted(values)}'  # sorted"),
    f("def inner():", "    return sorted(values)  # sorted", "return inner()"),
    f("return dict.fromkeys(values)  # dict.fromkeys"),
    "from collections import Counter\n" + f("Counter.most_common(values)  # Counter.most_common"),
    f("return values.split()  # str.split"),
    f("from heapq import nsmallest as few", "return few(9, values)  # heapq.nsmallest"),
    "def f(values, sorted=sorted):  # sorted\n    return sorted(values)",
    "f = sorted  # sorted",
    "f = lambda values: sorted(values)  # sorted",
    "from builtins import sorted as order\n" + f("return order(values)  # sorted"),
    "import builtins as b\n" + f("return b.sorted(values)  # sorted"),
    "order = sorted\nagain = order\n" + f("return again(values)  # sorted"),
    "a, b = len, sorted\n" + f("return b(values)  # sorted"),
    "WAYS = {'a': sorted}  # sorted\n" + f("return WAYS['a'](values)"),
    "WAYS = {}\nWAYS['a'] = sorted  # sorted\n" + f("return WAYS['a'](values)"),
    "real = sorted\ndef sorted(v):\n    return real(v)  # sorted\n" + f("return sorted(values)"),
    "sorted = None\ndel sorted\n" + f("return sorted(values)  # sorted"),
    f("return one(values)") + "def one(v):\n    return two(v)\ntwo = lambda v: sorted(v)  # sorted",
    "def wrap(g):\n    return lambda v: sorted(v)  # sorted\n@wrap\n" + f("return values"),
    "import heapq as h\n" + f("return h.nsmallest(9, values)  # heapq.nsmallest"),
    "from heapq import *\n" + f("return nsmallest(9, values)  # heapq.nsmallest"),
    "import networkx.algorithms\n" + f("return networkx.Graph()  # networkx"),
    "from math import *\nfrom absent_library import *\n" + f("return path(pi)  # absent_library"),
    "try:\n    import networkx as g\nexcept ImportError:\n    g = None\n"
    + f("g.Graph()  # networkx"),
    "import numpy as np\n" + f("return np.sort(values)  # sort"),
    "from numpy import *\n" + f("return argmin(values)  # np.argmin"),
    f("return __import__('networkx').Graph()  # networkx"),
    f("return __import__('heapq').nsmallest(9, values)  # heapq.nsmallest"),
    "from importlib import import_module as load\n" + f("return load('networkx')  # networkx"),
    "import sys\n" + f("return sys.modules['heapq'].nsmallest(1, values)  # heapq.nsmallest"),
    f("getattr(values, 'sort')()  # sort"),
    f("name = 'sor' + 'ted'", "return getattr(__builtins__, name)(values)  # sorted"),
    f("return __builtins__['sorted'](values)  # sorted"),
    "import builtins\n" + f("return vars(builtins)['sorted'](values)  # sorted"),
    "import operator\n" + f("operator.methodcaller('sort')(values)  # sort"),
    f("return eval('sorted(values)')  # sorted"),
    f("return eval('sorted')(values)  # sorted"),
    f("return eval(f'sorted({values})')  # sorted"),
    f("exec('values.sort()')  # sort"),
    "exec('def g(v): return sorted(v)')  # sorted\n" + f("return g(values)"),
    "def g(v):\n    return sorted(v)  # sorted\n" + f("return globals()['g'](values)"),
    SORTER + "    def run(self):\n        self.items.sort()  # sort\n" + f("Sorter(values).run()"),
    SORTER
    + "    def sort(self):\n        self.items.sort()  # sort\n"
    + f("Sorter(values).sort()"),
    SORTER + "    def sort(self):\n        pass\n" + f("values.sort()  # sort"),
    SORTER + "    def sort(self):\n        pass\n" + f("mine = values[:]", "mine.sort()  # sort"),
    SORTER + "    def run(self):\n        self.items.sort()  # sort\n" + f("return Sorter(values)"),
    "class Mine(list):\n    def sort(self):\n        super().sort()  # sort\n" + f("Mine().sort()"),
    "class Heap:\n    def pop(self):\n        return max(self.items)  # max",
    "class Heap:\n    pass\ndef pop(self):\n    return max(self.items)  # max\nHeap.pop = pop",
    "result = sorted([2, 1])  # sorted",
    "result = [2, 1]\nresult.sort()  # sort",
    "result = []\nfor each in sorted([2, 1]):  # sorted\n    result.append(each)",
    "data = [2, 1]\ndata.sort()  # sort\nresult = data[0]",
    "def arrange(v):\n    v.sort()  # sort\nresult = [2, 1]\narrange(result)",
    "def g():\n    return max(1, 2)  # max\nresult = g()\ndef g():\n    return 2",
    "def g():\n    global result\n    result = max(1, 2)  # max\ng()",
    "def median(v):\n    return sorted(v)  # sorted\n" + f("return median(values)"),
    GIVEN + f("return lib.path(values)  # absent_library"),
    GIVEN + f("return quick(values)  # quick"),
    GIVEN + "def hook(v):\n    return sorted(v)  # sorted\n" + f("return with_hook(values)"),
    GIVEN + f("print(sorted(values))  # sorted"),
    "from tools import *\n" + f("return nx.Graph()  # networkx"),
]
FINE = [
    f("# sorted(values)", "'values.sort()'", "return 'sorted', {'sort': 1}['sort']"),
    f("sorted = []", "max = 0", "sorted.append(max)", "return sorted"),
    "def f(sorted, sort=None):\n    return sorted, sort()",
    f("return [max for max in values], lambda sorted: sorted()"),
    f("for max, sorted in values:", "    print(max, sorted)"),
    f("max = 0", "def up():", "    nonlocal max", "    max += 1", "up()"),
    f("[max := each for each in values]", "return max"),
    f("return order(values, sort=True, max=3)"),
    f("return values", "return sorted(values)"),
    f("def unused():", "    return sorted(values)", "return values"),
    f("import networkx", "return values"),
    f("return isinstance(values, (list, set)) or type(values) == set"),
    f("return values.random(), values.max"),
    "def f(values: set) -> set:\n    seen: set[int] = {1}\n    return seen",
    f("return sort(sorted(values))") + "def sort(v):\n    return v\nsorted = sort",
    "def quick(v):\n    return v\n" + f("return quick(values)"),
    "import sys\n" + f("return sys.float_info.max"),
    "import networkx as nx\nfrom heapq import nsmallest\n" + f("return values"),
    "import heapq\n" + f("return heapq.heappop(values)"),
    "from heapq import *\nfrom networkx import *\n" + f("return heappop(values), len(values)"),
    "from absent_library import *\nfrom courselab import *\n" + f("return Node(values)"),
    "from math import *\nfrom absent_library import *\n" + f("return sqrt(values)"),
    f("return values") + "assert f([2, 1]) == sorted([2, 1])\ndata = [1]\ndata.sort()",
    f("return values") + "def test_f():\n    assert f([]) == sorted([])\ntest_f()",
    f("return sorted(values)") + f("return values"),
    "def g(v):\n    return sorted(v)\n" + f("return g(values)") + "def g(v):\n    return v",
    "def run(g, v):\n    return g(v)\n" + f("return run(list, values)") + "run(sorted, [1])",
    "import numpy as np\n"
    + f("return np.array(values)")
    + "np.testing.assert_equal(f([]), sorted([]))",
    SORTER + "    def sort(self):\n        return self.items\n" + f("return Sorter(values).sort()"),
    SORTER + "    def max(self):\n        return self.right.max()\n" + f("return Sorter(1).max()"),
    SORTER + "    def debug(self):\n        print(sorted(self.items))\n" + f("Sorter(values)"),
    SORTER
    + "    def sort(self):\n        pass\ndef median():\n    return Sorter(1)\n"
    + f("values.sort()"),
    "class Heap:\n    def sort(self):\n        pass\n" + f("values.sort()"),
    "class Heap:\n    def __repr__(self):\n        return str(sorted(self.items))",
    "class Heap:\n    max = 0\n    def top(self):\n        return self.max",
    "result = [1, 2]\nassert result == sorted(result)\nprint(sorted(result))\nresult.max()",
    "def same(a, b):\n    assert a == b\nresult = [1]\nsame(result, sorted([1]))",
    "def test(a):\n    b = list(a)\n    b.sort()\nresult = [1]\ntest(result)",
    "result = sorted([2, 1])\nresult = [1, 2]",
    "data = [2, 1]\nresult = data[1]\ndata.sort()",
    "for n in [1]:\n    result = n\n    assert result == max([n])",
    "def median(v):\n    return sorted(v)\n" + f("return values"),
    "def is_sorted(v):\n    return v == sorted(v)\n" + f("return is_sorted(values)"),
    "earlier = sorted([2, 1])\nresult = earlier[0]",
    GIVEN + f("size = max(1,len(values))  # as given", "show(values)", "return size"),
    "from tools import tidy\n" + f("return tidy(values)"),
]


@pytest.mark.parametrize("code", BARRED)
def test_the_line_that_relies_on_a_barred_name(lines_in, code):
    ((line, text),) = [each for each in enumerate(code.split("\n"), 1) if "  # " in each[1]]
    assert lines_in(code)[:1] == [(text.rpartition("# ")[2], "homework.py", line)]


@pytest.mark.parametrize("code", FINE)
def test_code_that_relies_on_none(lines_in, code):
    assert lines_in(code) == []


@pytest.mark.parametrize(
    "code",
    [
        "import mine\n" + f("return mine.order(values)"),
        "from mine import order as go\n" + f("return go(values)"),
        "from mine import *\n" + f("return order(values)"),
        "%run mine.py\n" + f("return order(values)"),
        "from mine import order as f",
    ],
)
def test_a_helper_file_is_followed_only_as_far_as_it_is_used(lines_in, code):
    helper = "def order(v):\n    return {}\ndef unused(v):\n    return max(v)\nprint(sorted([]))"
    assert lines_in(code, mine=helper.format("sorted(v)")) == [("sorted", "mine.py", 2)]
    assert lines_in(code, mine=helper.format("v")) == []


def test_a_line_added_to_a_given_module_is_the_students(lines_in):
    code = "from tools import tidy\n" + f("return tidy(values)")
    edited = TOOLS.replace("    return", "    values.sort()\n    return")
    assert lines_in(code, tools=edited) == [("sort", "tools.py", 3)]


def test_long_chains_are_followed_to_their_end(lines_in):
    aliases = "a0 = sorted\n" + "".join(f"a{n + 1} = a{n}\n" for n in range(500))
    assert lines_in(aliases + f("return a500(values)" + " + 1" * 300))

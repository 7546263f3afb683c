"""Random notebooks, and the values that a real kernel and our loader each find in them."""

import ast
import random
import re
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from jupyter_client.manager import start_new_kernel

from grader.sandbox import Limits, Request
from grader.submission import Wanted, read_submission
from tests.submission.samples import notebook, run

VALUES = ("a", "b", "w", "T", "D", "late")
WANTED = [*map(Wanted, VALUES), Wanted("f", ()), Wanted("g", ())]
MISSING, FAILS = "<missing>", "<fails>"
FILES = {
    "my-helper.py": "w = 40\ndef _one():\n    return w\ndef one():\n    return _one()",
    "shared.py": "def one():\n    return a + 100\nif __name__ == '__main__':\n    b = 41",
    "tools.py": "__all__ = ['_one', 'b']\nb = 42\nw = 43\ndef _one():\n    return w",
    "Part 1.ipynb": notebook(["def one():\n    return math.floor(w)", "b = 44"]),
}
OPENING = [
    "import sys, math, heapq, queue",
    "a, b, w = 1, 2, 3",
    "T = [4]",
    "D = {0: 5}",
    "class Options:\n    k = 6\n    def set(self, k):\n        self.k = k",
    "opts = Options()",
    "Q = queue.Queue(); [Q.put(n) for n in range(99)];",
    "def add(items, n):\n    items.append(n)",
    "def hook():\n    T.append(7)",
    "def one():\n    return 1",
    "def _one():\n    return 1",
    "def f():\n    return w",
    "def g():\n    return opts.k",
]
# {v} is a variable, {n} a number, {e} an expression and {oops} an accident.
EXPRESSIONS = [
    *["{n}", "{v}", "{v} + {n}", "max({v}, {n})", "len(T)", "sum(D.values())", "opts.k", "late"],
    *["one()", "_one()", "f()", "Q.get()", "T.pop()", "math.floor({v})", "len(str(_))"],
    *["len(str(__))", "len(Out)", "int('colab' in str(get_ipython()))", "eval('{v}')"],
]
ACCIDENTS = ["input()", "1 / 0", "undefined", "open('absent.csv')", "import absent", "T[99]"]
STATEMENTS = [
    *["{v} = {e}", "{v} = {e}", "{v} += {e}", "{e}", "{e}", "{e};", "late = {e}", "{v}: int = {e}"],
    *["add(T, {e})", "opts.set({e})", "Q.get()", "T.append({e})", "D[{n}] = {e}", "print({e})"],
    *["row = T\nrow.append({n})", "heapq.heappush(T, {n})", "setattr(opts, 'k', {n})", "hook()"],
    *["max = {n}", "del max", "del {v}", "%xdel -n late", "%reset_selective -f ^{v}$", "_ = {n}"],
    *["def hook():\n    pass", "def hook():\n    D[1] = {n}", "def one():\n    return {e}"],
    *["def f():\n    return {v} + one()", "def g(hook=hook):\n    hook()\n    return len(T)"],
    *["def g():\n    display(w)\n    return max(w, _one())", "f = lambda w={e}: w"],
    "def change():\n    global {v}\n    {v} = {n}\nchange()",
    "def change():\n    T.append({n})\n    {oops}\nchange()",
    "for {v} in (5, 3, 1):\n    display({e})",
    "for {v} in (5, 3, 1):\n    opts.set({e})\n    {oops}",
    "for n in range(3):\n    D[n] = {e}\n    if n == {n}:\n        {oops}",
    "try:\n    {v} = {n}\n    {oops}\nexcept (ImportError, LookupError):\n    {v} = {n}",
    "if __name__ == '__main__':\n    {v} = {e}",
    "class Options:\n    k = {e}\n    def set(self, k):\n        self.k = -k\nopts = Options()",
    "from IPython.display import HTML, clear_output, display\nclear_output()\ndisplay(HTML('a'))",
    "from tqdm import tqdm, trange\nfor {v} in tqdm(trange({n}), disable=True):\n    add(T, 0)",
    *["%run my-helper.py", "%run -i shared.py", "%run shared", '%run "Part 1.ipynb"'],
    *["exec(open('shared.py').read())", "from tools import *", "import tools\ntools.w = {n}"],
    *["import tools\none = getattr(tools, '_one')", "globals()['{v}'] = {n}", "%time {v} = {e}"],
    *["{oops}", "sys.exit()", "%pwd;", "%reset -f\nimport sys, math"],
]
CELLS = [
    *["%%time\n{v} = {e}", "%%capture\n{v} = {n}", "%%timeit -n1 -r1\n{v} = {n}"],
    *["%%timeit -n1 -r1\ndef f():\n    return {n}", "%%python3\n{v} = {n}"],
    "%%writefile variant.py\ndef f():\n    return {n}",
]
_AFRESH = "get_ipython().reset(); __import__('sys').modules.pop('tools', 0); _ = __ = ___ = ''"
_STATEMENT = re.compile(r"\n(?![ ]|except)")


def random_notebook(seed):
    """Cells, each a list of statements."""
    rng = random.Random(seed)
    choices = {"v": "abw", "n": "0123456789", "e": EXPRESSIONS, "oops": ACCIDENTS}

    def filled(text):
        return re.sub(r"\{(v|n|e|oops)\}", lambda hole: filled(rng.choice(choices[hole[1]])), text)

    def cell():
        if rng.random() < 0.12:
            return [filled(rng.choice(CELLS))]
        chosen = rng.choices(STATEMENTS, k=rng.randint(1, 3))
        return _STATEMENT.split(filled("\n".join(chosen)))

    return [list(OPENING), *(cell() for _ in range(rng.randint(3, 10)))]


def in_our_loader(cells, folder):
    """With the rule that a statement waits for a later one switched off. Also says if one did."""
    for name, text in {**FILES, "hw.ipynb": notebook(map("\n".join, cells))}.items():
        Path(folder, name).write_text(text)
    submission, has_waited = read_submission(Path(folder), WANTED), False
    while True:
        with run(submission, WANTED) as (_ran, session):
            if not session.waited:
                return {each.name: _found(session, each) for each in WANTED}, has_waited
        first = min(session.waited, key=lambda each: (each.cell, each.line))
        submission = replace(submission, program=submission.program.without({first}))
        has_waited = True


def _found(session, answer):
    reply = session.call(Request((answer.name,), answer.parameters), Limits())
    if reply.fault:
        return MISSING if reply.fault.kind == "missing" else FAILS
    return reply.value


class Kernel:
    """One real kernel, whose session is started afresh for each run."""

    def __init__(self, client):
        self._client = client

    def values(self, cells):
        """After Run All, by the rule that a failed statement is as if it were not there.

        Also gives the number of such statements.
        """
        cells, accidents = [list(cell) for cell in cells], 0
        while failed := self._first_failure(cells):
            cell, line = failed
            ends = (sum(s.count("\n") + 1 for s in cell[: n + 1]) for n in range(len(cell)))
            cell[next(n for n, end in enumerate(ends) if line <= end)] = "pass"
            accidents += 1
        return {each.name: self._found(each) for each in WANTED}, accidents

    def _first_failure(self, cells):
        self._execute(_AFRESH, silent=True)
        for cell in cells:
            reply = self._execute("\n".join(cell))
            if reply["status"] != "ok" and reply["ename"] != "SystemExit":
                line = self._ask("__import__('sys').last_traceback.tb_next.tb_lineno")
                return cell, 1 if len(cell) == 1 else line
        return None

    def _found(self, answer):
        if not self._ask(f"{answer.name!r} in globals()"):
            return MISSING
        return self._ask(answer.name + ("" if answer.parameters is None else "()"))

    def _ask(self, expression):
        reply = self._execute("", silent=True, user_expressions={"it": f"repr(({expression}))"})
        found = reply["user_expressions"]["it"]
        if found["status"] != "ok":
            return FAILS
        text = ast.literal_eval(found["data"]["text/plain"])
        return text if "<" in text else ast.literal_eval(text)

    def _execute(self, code, **options):
        options |= {"allow_stdin": False, "stop_on_error": False, "timeout": 60}
        return self._client.execute_interactive(code, output_hook=id, **options)["content"]


@contextmanager
def real_kernel(folder):
    for name, text in FILES.items():
        Path(folder, name).write_text(text)
    options = ["--HistoryManager.enabled=False", "--InteractiveShell.xmode=Minimal"]
    manager, client = start_new_kernel(cwd=str(folder), extra_arguments=options)
    try:
        yield Kernel(client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)

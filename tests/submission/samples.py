"""A small assignment, a right answer to it, and a way to run what was read of it."""

import atexit
import io
import json
import zipfile
from contextlib import contextmanager
from functools import cache

from grader.checking.budget import Budget
from grader.checking.running import running
from grader.sandbox import Limits, Request, Sandbox, can_confine
from grader.submission import Wanted, read_cells, read_submission

WANTED = [
    Wanted("double", ("x",)),
    Wanted("shortest_path", ("graph", "start")),
    Wanted("ratio"),
]
SETUP = "import math\nFACTOR = 2"
DOUBLE = "def double(x):\n    return FACTOR * x"
SHORTEST = "def shortest_path(graph, start):\n    return [start, math.floor(graph)]"
RATIO = "ratio = 1.5"
CELLS = [SETUP, DOUBLE, SHORTEST, RATIO]
MODULE = "\n\n".join(CELLS) + "\n"
RIGHT = {"double": 42, "shortest_path": ["S", 3], "ratio": 1.5}
STARTERS = [
    'def double(x):\n    """Twice x."""\n    raise NotImplementedError',
    'def shortest_path(graph, start):\n    """A path."""\n    raise NotImplementedError',
    "ratio = None",
]
_ARGUMENTS = {"double": (21,), "shortest_path": (3.7, "S")}


def read(*cells, wanted=WANTED):
    return read_cells(cells, wanted, "hw.ipynb")


def read_bytes(folder, data, name="hw.ipynb"):
    path = folder / name
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return read_submission(path, WANTED)


def code_cell(source, **extra):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    return cell | {"source": source.splitlines(keepends=True)} | extra


def text_cell(source):
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def notebook(cells=CELLS, **extra):
    cells = [code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4} | extra)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@cache
def _sandbox():
    sandbox = Sandbox(None, can_confine())
    atexit.register(sandbox.close)
    return sandbox


@contextmanager
def run(submission, wanted=WANTED):
    """The submission as it ran in a real sandbox, and its session."""
    with running(_sandbox(), submission, wanted, Limits(), Budget([])) as ran:
        yield ran


def answers(submission, wanted=WANTED):
    """What the answers give, or the faults that they meet."""
    found = {}
    with run(submission, wanted) as (ran, session):
        for answer in (each for each in wanted if each.name not in ran.absent):
            arguments = None if answer.parameters is None else _ARGUMENTS.get(answer.name, ())
            reply = session.call(Request((answer.name,), arguments), Limits())
            found[answer.name] = reply.fault or reply.value
    return found


def remarks(submission):
    with run(submission) as (ran, _session):
        return {name: said for name, said in ran.remarks.items() if said}

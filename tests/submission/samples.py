"""A small assignment, a right answer to it, and a way to run what was read of it."""

import io
import json
import subprocess
import sys
import zipfile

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
_CALLS = {"double": "double(21)", "shortest_path": "shortest_path(3.7, 'S')", "ratio": "ratio"}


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


def code(submission):
    return "\n".join(statement.source for statement in submission.program.statements)


def answers(submission):
    """What the answers give. Every kept statement must run: the samples are ours, and finite."""
    namespace = {"__name__": "__main__"}
    for statement in submission.program.statements:
        exec(statement.source, namespace)
    return {n: eval(call, namespace) for n, call in _CALLS.items() if n not in submission.absent}


def answers_with_files(submission, folder):
    """The same in a new interpreter, with the helper modules and data files saved in `folder`."""
    program = submission.program
    files = dict(program.files)
    for name, statements in program.modules.items():
        is_package = any(other.startswith(name + ".") for other in program.modules)
        path = name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
        files[path] = "\n".join(statement.source for statement in statements).encode()
    folder = folder / "run"
    folder.mkdir()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    calls = ", ".join(f"{n!r}: {call}" for n, call in _CALLS.items() if n not in submission.absent)
    script = f"{code(submission)}\nprint(ascii({{{calls}}}))"
    output = subprocess.check_output([sys.executable, "-SBE", "-c", script], cwd=folder, text=True)
    return eval(output)

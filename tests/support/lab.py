"""A course as `grader import` writes one, and students' copies of each tool's handout."""

import base64
import json
import struct
import zlib

STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
DOUBLE = 'def double(x):\n    """Twice x."""\n    # YOUR CODE HERE\n    raise NotImplementedError()'
STACK = """\
class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        ..."""
USES = """\
kept = double
del double
try:
    assert "double" not in globals()
finally:
    double = kept
    del double
import math
LIMIT = 100"""
# Each cell's name here, its exercise, its role and its source. A name in capitals is a text cell.
CELLS = [
    ("INTRO", "", "", "# Lists\n\nThis lab is about lists of small numbers."),
    ("data", "", "", "numbers = [3, 1, 2]"),
    ("lecture", "", "", "result = len(numbers)\nFACTOR = 2"),
    ("ASK_DOUBLE", "double", "", "Write `double`, which multiplies by `FACTOR`."),
    ("double", "double", "answer", DOUBLE),
    ("test_double", "double", "test", "assert double(2) == 4\n" + USES),
    ("ASK_SUM", "sum", "", "Put the sum of the list in `result`."),
    ("sum", "sum", "answer", "result = ..."),
    ("test_sum", "sum", "test", "assert isinstance(result, int)"),
    ("ASK_MAX", "max", "", "Now let `result` be its largest item."),
    ("max", "max", "answer", STUB),
    ("test_max", "max", "test", ""),
    ("seen", "", "", "seen = []"),
    ("ASK_FILL", "fill", "", "Add each odd number to `seen`, from left to right."),
    ("fill", "fill", "answer", "..."),
    ("test_fill", "fill", "test", "assert len(seen) == 2"),
    ("ASK_STACK", "stack", "", "Finish the class `Stack` below."),
    ("stack", "stack", "answer", STACK),
    ("test_stack", "stack", "test", "pile = Stack()\npile.push(1)\nassert pile.items == [1]"),
    ("ASK_PLOT", "plot", "", "Draw the numbers as a bar chart."),
    ("plot", "plot", "written", STUB),
    ("ASK_WHY", "why", "", "Why does sorting first make the search faster?"),
    ("WHY", "why", "written", "YOUR ANSWER HERE"),
    ("END", "", "", "That is all for this week."),
]
RUBRIC = [{"text": {"en": "It is clear."}, "points": 1}]
EXERCISES = {
    "double": (
        {"name": "double", "kind": "function", "parameters": ["x"], "starter": DOUBLE},
        'student.call("double", 21) == 42',
    ),
    "sum": ({"name": "result", "kind": "value", "starter": "..."}, 'student.value("result") == 6'),
    "max": ({"name": "result", "kind": "value", "starter": "..."}, 'student.value("result") == 3'),
    "fill": (
        {"name": "seen", "kind": "value", "starter": "..."},
        'student.value("seen") == [3, 1] and student.value("numbers") == [3, 1, 2]',
    ),
    "stack": ({"name": "Stack", "kind": "class", "starter": STACK}, 'student.has("Stack")'),
    "plot": ({"name": "plot", "kind": "written", "cell": "code", "rubric": RUBRIC}, ""),
    "why": ({"name": "why", "kind": "written", "cell": "markdown", "rubric": RUBRIC}, ""),
}
RIGHT = {
    "double": "def double(x):\n    return FACTOR * x",
    "sum": "result = sum(numbers)",
    "max": "result = max(numbers)\nraise NotImplementedError()",
    "fill": "seen.extend(n for n in numbers if n % 2)",
    "stack": STACK.replace("...", "self.items.append(item)"),
    "plot": "print(numbers)",
    "WHY": "Each step halves the list.",
}
STYLES = ("ours", "nbgrader", "otter", "bare")
_CHECKS = '''\
from grader.checking import check


@check(points=1)
def test_answer(student):
    """Is right."""
    assert {}
'''


def write_course(folder):
    files = {
        "exercises/course.json": {"title": {"en": "Lists"}},
        "exercises/assignments/lab.json": {
            "title": {"en": "Lab"},
            "exercises": [{"id": f"lab_{name}"} for name in EXERCISES],
        },
    }
    for name, (answer, test) in EXERCISES.items():
        files[f"exercises/lab_{name}/spec.json"] = {
            "id": f"lab_{name}",
            "title": {"en": name},
            "points": int(bool(test)),
            "material": "lab",
            "answers": [answer | {"summary": {"en": f"The answer to {name}."}}],
        }
    files = {name: json.dumps({"format": 1} | record) for name, record in files.items()}
    for name, (_answer, test) in EXERCISES.items():
        files[f"exercises/lab_{name}/statement.en.md"] = "See the notebook."
        files |= {f"exercises/lab_{name}/checks.py": _CHECKS.format(test)} if test else {}
    blank = [cell(source, name.isupper(), _ours(name, *rest)) for name, *rest, source in CELLS]
    files["student_template/lab/homework.ipynb"] = saved(blank).decode()
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def filled(style, answers=RIGHT, **edits):
    """A copy of a tool's handout. An edit replaces a cell, or adds to it as `after_NAME`."""
    edits = answers | edits
    cells = [cell('import otter\ngrader = otter.Notebook("lab.ipynb")')] * (style == "otter")
    for name, exercise, role, given in CELLS:
        source = edits.get(name, given)
        metadata = _ours(name, exercise, role) if style == "ours" else {}
        if style == "nbgrader" and (role or name == "data"):
            kind = {"grade": role in ("test", "written"), "solution": role in ("answer", "written")}
            metadata = {"nbgrader": {"grade_id": name, "locked": name == "data"} | kind}
        if style == "otter" and source == given:
            source = {"WHY": "_Type your answer here, replacing this text._"}.get(name, source)
            source = f'grader.check("{name}")' if role == "test" else source
            source = f"<!-- BEGIN QUESTION -->\n\n{source}" if name == "ASK_WHY" else source
        if source is not None:
            cells.append(source if type(source) is dict else cell(source, name.isupper(), metadata))
        cells += [
            each if type(each) is dict else cell(each) for each in edits.get(f"after_{name}", ())
        ]
        if style == "ours" and role == "test":
            cells.append(cell(f'check("lab_{exercise}")'))
        if style == "otter" and name == "WHY":
            cells.append(text("<!-- END QUESTION -->"))
    if style == "otter":
        cells += [text("## Submission\n\nRun every cell."), cell("grader.export(run_tests=True)")]
    return saved(cells)


def cell(source, is_text=False, metadata=None, **more):
    kind = {"cell_type": "code", "outputs": [], "execution_count": None}
    kind = {"cell_type": "markdown"} if is_text else kind
    return kind | {"source": source, "metadata": metadata or {}} | more


def text(source, **more):
    return cell(source, True, **more)


def saved(cells):
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def png(width=1):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, 1, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes(2))) + chunk(b"IEND", b"")
    return base64.b64encode(b"\x89PNG\r\n\x1a\n" + header + pixels).decode()


def _ours(name, exercise, role):
    tags = {"exercise": exercise and f"lab_{exercise}", "role": role, "locked": name == "data"}
    tags |= {"label": (role or name == "data") and name, "answer": role == "written" and exercise}
    return {"grader": {key: value for key, value in tags.items() if value}}

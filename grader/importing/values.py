"""Has the reference give the values that some tests leave open.

Those are nbgrader's AUTOTEST lines and partial credit, and doctests whose output was not saved.
"""

from __future__ import annotations

import ast
import hashlib
import json
from collections.abc import Iterator
from itertools import count
from typing import Any

from grader.importing import check_files
from grader.importing.code import as_python, called_name, is_assertion, parsed
from grader.importing.course_files import Layout
from grader.importing.nbgrader import AUTOTEST
from grader.importing.preludes import STUDENTS_OBJECTS, USUAL
from grader.importing.records import Cell, Test
from grader.importing.trial import Trial

# As with nbgrader's usual autotests.yml, values are compared as they print, types included.
_FORMS = {
    **dict.fromkeys(("bool", "int", "list", "str", "tuple", "NoneType"), "repr({})"),
    "float": "repr(round({}, 2))",
    "float64": "str(round({}, 2))",
    "set": "str(sorted(map(repr, set.copy({}))))",
    "dict": "str(sorted(map(repr, dict.items({}))))",
}
_RECORDER = f"""\
_values = {{}}
def _record(index, value):
    kind = type(value).__name__
    forms = {{{", ".join(f"{k!r}: lambda: {form.format('value')}" for k, form in _FORMS.items())}}}
    _values[index] = kind, forms.get(kind, lambda: str(value))()
"""
_LONGEST_SHOWN = 2000


def fill_in(layout: Layout, trial: Trial) -> dict[Test, str]:
    """Completes the tests, and returns those that the reference gave no values for, with why."""
    tests = [test for question in layout.notebook.questions for test in question.tests]
    for test in tests:
        last = _last_expression(test)
        if _lacks_output(test) and last and check_files.is_claim(last):
            test.shows = "True"
    asked = {test: test.cell.whole for test in tests if _is_open(test, layout.notebook.tool)}
    if not asked:
        return {}
    for test in asked:
        # The values are to be those of the instructor's own run, so their objects are used.
        test.cell.whole, test.reach = _recording(test.cell.whole), STUDENTS_OBJECTS
    found, failed = trial.probe(layout, asked, _probe)
    for test, source in asked.items():
        test.cell.whole, test.reach = source, USUAL
        if test in found:
            values, shown = json.loads(found[test])
            _complete(test, values, shown, layout)
    return {test: why for test, why in failed.items() if AUTOTEST.search(test.cell.whole)}


def _last_expression(test: Test) -> ast.expr | None:
    match (parsed(as_python(test.cell.whole)) or ast.Module([], [])).body:
        case [*_, ast.Expr(value=value)] if not test.cell.whole.rstrip().endswith(";"):
            is_text = isinstance(value, ast.Constant) and isinstance(value.value, str)
            if not (is_text or is_assertion(value) or called_name(value) in ("print", "display")):
                return value
    return None


def _lacks_output(test: Test) -> bool:
    return test.shows == ""


def _is_open(test: Test, tool: str) -> bool:
    may_give_credit = tool == "nbgrader" and test.points > 0
    is_open = (may_give_credit or _lacks_output(test)) and _last_expression(test)
    return bool(is_open or AUTOTEST.search(test.cell.whole))


def _snippets(text: str) -> list[str]:
    return [each.strip() for each in text.split(";") if each.strip()]


def _recording(source: str) -> str:
    numbers = count()
    return AUTOTEST.sub(
        lambda line: "\n".join(
            f"{line[1]}_record({next(numbers)}, ({each}))" for each in _snippets(line[3])
        ),
        source,
    )


def _probe(check: check_files.Check) -> list[str]:
    return [
        check_files.run(_RECORDER),
        *check_files.set_up(check.prelude),
        "last = " + check_files.run(as_python(check.source), check.prelude.shares),
        "shown = '' if last is None else repr(last)",
        "return __import__('json').dumps([student.run('_values'), shown])",
    ]


def _complete(test: Test, values: dict[str, Any], shown: str, layout: Layout) -> None:
    if AUTOTEST.search(test.cell.whole):
        _instantiate(test.cell, values)
    elif test.shows is not None:
        # A test that shows False is one that the solution fails.
        test.shows = "True" if shown in ("False", "np.False_") else shown
    elif (earned := _number(shown)) is not None:
        test.gives_credit = abs(earned - test.points) < 1e-9
        if not test.gives_credit:
            layout.notebook.remark(
                test.cell,
                f"It ends in the number {shown}, which nbgrader would take for its score. "
                "Here it earns its points if it raises nothing.",
            )


def _number(shown: str) -> float | None:
    try:
        return float(shown.removeprefix("np.float64(").removesuffix(")"))
    except ValueError:
        return None


def _instantiate(cell: Cell, values: dict[str, Any]) -> None:
    numbers, whole, visible = count(), [], []
    unmatched = cell.solved.split("\n")
    for line in cell.whole.split("\n"):
        lines = [line]
        if found := AUTOTEST.match(line):
            seen = [(each, values.get(str(next(numbers)))) for each in _snippets(found[3])]
            lines = [
                found[1] + assertion
                for snippet, value in seen
                for assertion in _assertions(snippet, value, bool(found[2]))
            ]
        whole += lines
        if unmatched[:1] == [line]:
            visible += lines
            unmatched.pop(0)
    cell.whole, cell.solved = "\n".join(whole), "\n".join(visible)
    cell.blank = cell.solved if cell.blank is not None else None


def _assertions(snippet: str, value: list[str] | None, is_hashed: bool) -> Iterator[str]:
    if value is None:  # the line was never reached
        yield "pass"
        return
    kind, text = value
    shown = _FORMS.get(kind, "str({})").format(snippet)
    if is_hashed or len(text) > _LONGEST_SHOWN:
        salt = hashlib.sha256(snippet.encode()).hexdigest()[:6]
        digest = hashlib.sha256((text + salt).encode()).hexdigest()
        yield "from hashlib import sha256"
        yield f"assert sha256(({shown} + {salt!r}).encode()).hexdigest() == {digest!r}"
    else:
        yield f"assert {shown} == {text!r}"

"""Writes a question's tests as checks.py and hidden_checks.py."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from grader.i18n import translator
from grader.importing import texts
from grader.importing.attachments import Attachment, attachment_in
from grader.importing.code import as_python, called_name, defined_names, parsed, pieces_of
from grader.importing.naming import slug, spoken_label, unused
from grader.importing.preludes import STUDENTS_OBJECTS, Prelude, Preludes
from grader.importing.quoting import docstring, quoted
from grader.importing.records import Question, Test

_ = translator(__file__)

_INDENT = " " * 4
_TRUTHS = ("isclose", "allclose", "array_equal", "equals", "isinstance", "all", "any")
_EARN = '''\
def earn(earned: object, points: float) -> None:
    """The test's last expression says how many of its points are earned."""
    share = earned / points if isinstance(earned, Real) and 0 <= earned <= points + 1e-9 else 0
    if share < 1 - 1e-9:
        raise Failure({message}, credit=float(share))'''
_IMPORTS = {
    "with suppress(": "from contextlib import suppress\n",
    "def earn(": "from numbers import Real\n",
}


class Check(NamedTuple):
    name: str
    title: str
    points: float
    is_hidden: bool
    test: Test
    source: str
    prelude: Prelude
    attachment: Attachment | None = None


def checks_of(question: Question, preludes: Preludes) -> list[Check]:
    """A test with a hidden part gives two: its visible part, worth nothing, and the whole."""
    checks: list[Check] = []
    solved = (cell.solved for cell in question.answer_cells if cell.is_code)
    own_names = defined_names(piece for source in solved for piece in pieces_of(source))
    for number, test in enumerate(question.tests, 1):
        cell = test.cell
        label = spoken_label(cell.label) if cell.label != question.label else ""
        name = slug(label) or str(number)
        attachment = attachment_in(cell)
        visible = cell.solved.replace(attachment.comment, "") if attachment else cell.solved
        is_split = test.is_hidden and bool(pieces_of(cell.solved))
        points = 0 if question.all_or_nothing else test.points
        versions = [(cell.solved, False)] * is_split + [(cell.whole, test.is_hidden)]
        if attachment:
            versions *= bool(pieces_of(cell.whole))
            points = round(points / 2, 4) if versions else 0
            left = 0 if question.all_or_nothing else test.points - points
            checks += _attached(test, attachment, f"{name}_attached", left, preludes, checks)
        for source, is_hidden in versions:
            own = unused("hidden_" * is_hidden + name, [each.name for each in checks])
            worth = 0 if is_split and not is_hidden else points
            prelude = preludes.of(test, source, is_hidden)
            # A visible line that holds would be a misleading title for hidden ones that fail.
            title = texts.title_of_test(visible, not is_hidden) or _in_words(label)
            heading = _title(
                title, number, is_hidden, prelude.students & own_names or prelude.students
            )
            checks.append(Check(own, heading, worth, is_hidden, test, source, prelude))
    return checks


def _attached(
    test: Test,
    attachment: Attachment,
    name: str,
    points: float,
    preludes: Preludes,
    earlier: list[Check],
) -> list[Check]:
    """The public checks earn a third. There are none if the comment is among the hidden tests."""
    source = "\n".join(filter(str.isidentifier, attachment.names))
    used = preludes.of(replace(test, reach=STUDENTS_OBJECTS), source, False).students
    is_shown = attachment.comment in test.cell.solved
    public = round(points / 3, 2) * is_shown
    checks = []
    for worth, is_hidden in [(public, False)] * is_shown + [(round(points - public, 4), True)]:
        own = unused("hidden_" * is_hidden + name, [each.name for each in earlier])
        title, prelude = _("Ready-made checks"), Prelude([], used, [])
        checks.append(
            Check(own, title, worth, is_hidden, test, test.cell.whole, prelude, attachment)
        )
    return checks


def _in_words(label: str) -> str:
    """`empty list` for `empty_list`, and nothing for a mere id such as `pq_t1`."""
    return label.replace("_", " ") if re.fullmatch(r"([^\W\d_]{2,}([-_ ]|$)){2,}", label) else ""


def _title(own: str, number: int, is_hidden: bool, names: set[str]) -> str:
    """Nothing of a hidden test's source goes into its title, which students read."""
    if is_hidden:
        if own:
            return _("{title} (hidden tests)", title=own.rstrip("."))
        return _("Hidden test {number}", number=number)
    if own or not names:
        return own or _("Test {number}", number=number)
    return _("Test {number}, of {names}", number=number, names=", ".join(sorted(names)[:3]))


def check_files(question: Question, checks: Sequence[Check], notebook: str) -> dict[str, str]:
    functions = {False: list[str](), True: list[str]()}
    for check in checks:
        if check.attachment and not question.all_or_nothing:
            method = f"{'hidden_' * check.is_hidden}checks(points={check.points:g})"
            code = f"test_{check.name} = {check.attachment.call}.{method}"
        else:
            code = function(check, body(check))
        functions[check.is_hidden].append(code)
    if question.all_or_nothing and checks:
        is_hidden = bool(functions[True])
        functions[is_hidden].append(_all_of_them(question, checks, is_hidden))
    names = {False: "checks.py", True: "hidden_checks.py"}
    return {names[kind]: module(parts, notebook) for kind, parts in functions.items() if parts}


def module(functions: Sequence[str], notebook: str) -> str:
    code = "\n\n\n".join(functions)
    if re.search(r"(?m)^ {4}earn\(", code):
        message = quoted(_("Your answer does not pass every part of this test."), _INDENT * 3)
        code = _EARN.replace("{message}", message) + "\n\n\n" + code
    standard = "".join(line for sign, line in _IMPORTS.items() if sign in code)
    names = "Failure, " * ("Failure" in code) + "Student, check"
    packages = re.findall(r"(?m)^test_\w+ = ([\w.]+)\.\w+\(", code)
    own = "".join(f"import {each}\n" for each in sorted(set(packages)))
    own += f"from grader.checking import {names}\n" * ("@check" in code)
    own += "\nfrom . import checks\n" * (" checks.test_" in code)
    heading = docstring(f"The tests of {notebook}. Once edited, this file is not imported again.")
    return "\n".join(filter(None, [f"{heading}\n", standard, own])) + f"\n\n{code}\n"


def function(check: Check, statements: Sequence[str]) -> str:
    return _function(check.name, check.title, check.points, statements)


def _function(name: str, title: str, points: float, statements: Sequence[str]) -> str:
    lines = [
        f"@check(points={str(float(points)).removesuffix('.0')})",
        f"def test_{name}(student: Student) -> None:",
        *(_INDENT + each for each in (docstring(title), *statements)),
    ]
    return "\n".join(lines)


def _all_of_them(question: Question, checks: Sequence[Check], is_hidden: bool) -> str:
    calls = []
    for check in checks:
        owner = "checks." * (is_hidden and not check.is_hidden)
        calls += ["student.restart()", f"{owner}test_{check.name}(student)"]
    points = round(sum(test.points for test in question.tests), 4)
    return _function("all_or_nothing", _("Every test passes"), points, calls[1:])


def body(check: Check) -> list[str]:
    """The check's statements. Only the first line of each is still to be indented."""
    if attachment := check.attachment:
        expect = f"{attachment.call}.expect(student, hidden={check.is_hidden})"
        return [f"import {attachment.module}", expect]
    test, statements = check.test, list(set_up(check.prelude))
    source, shows = _as_assertion(as_python(check.source), test.shows)
    is_whole = check.source == test.cell.whole
    notes_failure = bool(test.failure_message) and not check.is_hidden
    last = run(source, check.prelude.shares, shows if is_whole else None, 1 + notes_failure)
    if test.gives_credit and is_whole:
        last = f"earn({last}, {test.points})"
    if notes_failure:
        note = f"{_INDENT}student.note({test.failure_message.strip()!r})"
        statements += ["try:", _INDENT + last, "except Exception:", note, f"{_INDENT}raise"]
    else:
        statements.append(last)
    if test.success_message and not check.is_hidden:
        statements.append(f"student.note({test.success_message.strip()!r})")
    return statements


def set_up(prelude: Prelude) -> Iterator[str]:
    required = {name: f"student.require_class({quoted(name)})" for name, _own in prelude.classes}
    yield from (required[name] for name, source in prelude.classes if not source)
    # A class is settled as soon as it is defined, before anything is made of it.
    defined = {source: name for name, source in prelude.classes}
    for (for_effect, kind), group in groupby(
        prelude.runs, lambda each: (each.for_effect, defined.get(each.source))
    ):
        sources = [each.source for each in group]
        if not for_effect:
            spaced = (f"\n{each}\n" if "\n" in each else each for each in sources)
            text = "\n".join(spaced).strip("\n")
            yield run(text, [name for name in prelude.shares if name in text])
            yield from [required[kind]] if kind else []
            continue
        for source in sources:
            yield "with suppress(Exception):  # an earlier test did this"
            yield _INDENT + run(source, prelude.shares, depth=2)


def run(source: str, shares: Sequence[str] = (), shows: str | None = None, depth: int = 1) -> str:
    arguments = [quoted(source.strip("\n").rstrip(), _INDENT * (depth + 1))]
    arguments += [] if shows is None else [f"shows={quoted(shows)}"]
    arguments += [f"shares=[{', '.join(map(quoted, shares))}]"] if shares else []
    return f"student.run({', '.join(arguments)})"


def is_claim(node: ast.expr) -> bool:
    """Whether this can only be true or false."""
    match node:
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return True
        case ast.BoolOp(values=values):
            return all(map(is_claim, values))
    return called_name(node) in _TRUTHS


def _as_assertion(source: str, shows: str | None) -> tuple[str, str | None]:
    """A doctest that shows True says more as an `assert`. Stray prints should not fail one."""
    tree = parsed(source)
    if shows is None or not tree or not tree.body:
        return source, None
    last = tree.body[-1]
    if not isinstance(last, ast.Expr):
        return source, shows or None
    if shows in ("True", "np.True_") and is_claim(last.value) and not last.col_offset:
        lines = source.split("\n")
        lines[last.lineno - 1] = "assert " + lines[last.lineno - 1]
        return "\n".join(lines), None
    own = {getattr(node, "name", None) for node in tree.body}
    is_silent = source.rstrip().endswith(";") or called_name(last.value) in own
    return source, shows or (None if is_silent or "assert" in source else "")

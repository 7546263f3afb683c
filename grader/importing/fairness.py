"""Makes sure that a right answer passes every test that is kept. A person marks the others."""

from __future__ import annotations

import re

from grader.checking.wasm_lacks import NATIVE_PYTHON
from grader.course.records import SpecLimits
from grader.i18n import translator
from grader.importing import values
from grader.importing.code import as_python, holds_assertion, parse_cell, parsed
from grader.importing.course_files import Layout
from grader.importing.hiding import hide, hide_dependents
from grader.importing.isolation import is_wasm_usual
from grader.importing.points import set_apart
from grader.importing.preludes import EVERY_EFFECT, STUDENTS_HELPERS, STUDENTS_OBJECTS
from grader.importing.records import Notebook, Question, Test, Written
from grader.importing.trial import Trial, Verdicts
from grader.submission import magics

_ = translator(__file__)

# Students get the first of these within which the reference passes with room to spare. The steps
# are wide, so that the speed of the machine seldom decides.
_LIMITS = (SpecLimits(15.0, 1024), SpecLimits(90.0, 4096), SpecLimits(600.0, 16384))
_SPARE_TIME, _SPARE_MEMORY = 5, 2
_SHELL_LINE = re.compile(r"(?m)^[ \t]*(!|%(?!time|matplotlib|%time|%capture))")


def settle(layout: Layout, trial: Trial) -> None:
    """Tries the tests on the instructor's solution, and sets the limits from what that needs."""
    notebook = layout.notebook
    _list_what_does_not_run(notebook)
    for question, checks in layout.checks().items():
        has_answers = layout.answer_names(question, checks)
        for test in list(question.tests):
            if not has_answers:
                _mark_by_hand(
                    notebook, question, test, "No solution defines a name for it to test."
                )
            elif why := _why_it_cannot_run(notebook, test):
                _mark_by_hand(notebook, question, test, why)
    layout.limits = _tight(_LIMITS[-1])
    _give_up(layout, values.fill_in(layout, trial))
    limits, verdicts = _fitting_limits(layout, trial)
    layout.limits = _tight(limits)
    _mend(layout, trial, verdicts)
    layout.limits = limits
    for question in layout.unsliced.intersection(notebook.questions):
        if trial.run(layout, question.tests).short_references:
            remark = f"reference/{question.id}/solution.py does not pass without its notebook."
            notebook.remark(question.cells[-1], remark)
    if is_wasm_usual():
        _list_what_wasm_lacks(notebook, *trial.on_wasm(layout))


def _list_what_wasm_lacks(notebook: Notebook, failing: set[Test], lacks: set[str]) -> None:
    """Such tests stay, since the course may be graded on another machine."""
    lacks = lacks - {NATIVE_PYTHON}
    if not failing and not lacks:
        return
    remark = "On this machine, student code runs on WebAssembly"
    remark += f", which lacks {', '.join(sorted(lacks))}." if lacks else "."
    if failing:
        cells = sorted({test.cell.number for test in failing})
        remark += (
            f" The tests in cell{'s' * (len(cells) > 1)} {', '.join(map(str, cells))} cannot pass "
            "there. They stay automatic, but every grade made here would be held."
        )
    else:
        remark += " Your solution passes all the same. An answer that needs more would be held."
    remark += " Grade on Linux, or with --allow-unconfined, which gives students' code your rights."
    notebook.remark(None, remark)


def _tight(limits: SpecLimits) -> SpecLimits:
    return SpecLimits(limits.seconds / _SPARE_TIME, limits.memory_mb // _SPARE_MEMORY)


def _fitting_limits(layout: Layout, trial: Trial) -> tuple[SpecLimits, Verdicts]:
    def tried(limits: SpecLimits, questions: list[Question]) -> Verdicts:
        layout.limits = _tight(limits)
        return trial.run(layout, [test for question in questions for test in question.tests])

    first = tried(_LIMITS[0], layout.notebook.questions)
    layout.unsliced |= first.short_references
    # A visible part is worth nothing, so it alone does not raise the limits.
    failing = _questions(layout, _of_whole_tests(first))
    best = tried(_LIMITS[-1], failing)
    fewest = len(_of_whole_tests(best).failed)
    if fewest >= len(_of_whole_tests(first).failed):
        return _LIMITS[0], first
    is_enough = len(_of_whole_tests(tried(_LIMITS[1], failing)).failed) <= fewest
    retried = {test for question in failing for test in question.tests}
    best.failed += [each for each in first.failed if each[0].test not in retried]
    return _LIMITS[1 if is_enough else 2], best


def _of_whole_tests(verdicts: Verdicts) -> Verdicts:
    return Verdicts([(c, why) for c, why in verdicts.failed if c.source == c.test.cell.whole])


def _questions(layout: Layout, verdicts: Verdicts) -> list[Question]:
    tests = {check.test for check, _why in verdicts.failed}
    return [question for question in layout.notebook.questions if tests & {*question.tests}]


def _mend(layout: Layout, trial: Trial, verdicts: Verdicts) -> None:
    """Runs more, and then less, before each test that fails. What still fails is given up."""
    # Where both parts of a test fail, the whole one comes last, and its reason stands.
    reasons = {check.test: why for check, why in verdicts.failed}
    layout.unsliced |= verdicts.short_references
    for reach in (STUDENTS_OBJECTS, EVERY_EFFECT, STUDENTS_HELPERS):
        before = layout.checks()
        for check, _why in verdicts.failed:
            check.test.reach = reach
        if layout.checks() != before:
            verdicts = trial.run(layout, {check.test for check, _why in verdicts.failed})
            layout.unsliced |= verdicts.short_references
    failing = {check.test for check, _why in verdicts.failed}
    whole = {check.test for check, _why in _of_whole_tests(verdicts).failed}
    for test in reasons:
        if test in failing - whole:
            hide(layout.notebook, test.cell, f"Its visible part fails on its own. {reasons[test]}")
        elif test not in failing and test.reach in (STUDENTS_OBJECTS, STUDENTS_HELPERS):
            remark = "It passes only with the given code as the student has it, so it uses that."
            layout.notebook.remark(test.cell, remark)
    hide_dependents(layout.notebook)
    _give_up(layout, {test: why for test, why in reasons.items() if test in whole})


def _give_up(layout: Layout, reasons: dict[Test, str]) -> None:
    for question in list(layout.notebook.questions):
        for test in [test for test in question.tests if test in reasons]:
            why = f"Your solution does not pass this test here. {reasons[test]}"
            _mark_by_hand(layout.notebook, question, test, why)


def _mark_by_hand(notebook: Notebook, question: Question, test: Test, why: str) -> None:
    question.tests.remove(test)
    cells = [cell for cell in question.answer_cells if cell.is_code]
    outcome = "It is left out, and the total is lower." if test.points else "It is left out."
    if cells and test.points:
        written = next((each for each in question.written if {*each.cells} & {*cells}), None)
        if written is None:
            model = "\n\n".join(cell.solved for cell in cells)
            question.written.append(written := Written(cells, [], model, f"{question.id}_code"))
        source = set_apart(test.cell.whole)
        written.rubric.append(
            (_("The code would pass this test: {test}", test=source), test.points)
        )
        outcome = f"Its points ({test.points:g}) are marked by hand."
    if not question.tests and not question.written:
        notebook.questions.remove(question)
    notebook.remark(test.cell, f"{why} {outcome}")


def _why_it_cannot_run(notebook: Notebook, test: Test) -> str:
    source = test.cell.whole
    magic = magics.cell_magic(source)
    if magic and magic.name not in magics.WRAPPERS:
        return f"A test cannot run under %%{magic.name}."
    if not (tree := parsed(as_python(source))):
        return "This test is not valid Python."
    if not parsed(source) and _SHELL_LINE.search(source):
        if not holds_assertion(tree):
            return "A test cannot run shell commands or magics."
        notebook.remark(test.cell, "The check leaves out this test's shell commands and magics.")
    return ""


def _list_what_does_not_run(notebook: Notebook) -> None:
    for cell in (cell for cell in notebook.cells if cell.is_code and cell.role != "test"):
        for error in parse_cell(cell.solved).broken[:1]:
            notebook.remark(cell, f"This line is not valid Python ({error.reason}): {error.source}")
        magic = magics.cell_magic(cell.solved)
        is_run = not magic or magic.written_file or magic.name in magics.WRAPPERS + magics.ASIDES
        if not is_run or (not parsed(cell.solved) and re.search(r"(?m)^[\w =]*!", cell.solved)):
            notebook.remark(
                cell, "Its shell commands or magics are handed out, but grading skips them."
            )
    for test in (test for question in notebook.questions for test in question.tests):
        if test.is_hidden and (test.success_message or test.failure_message):
            notebook.remark(
                test.cell, "A hidden test's messages are left out: they may tell too much."
            )

"""Puts slips into an exercise's reference, one at a time, and finds those that no check catches."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from itertools import islice
from textwrap import shorten
from typing import NamedTuple

from grader.authoring.mutants import described, mutants
from grader.checking.budget import Budget
from grader.checking.declaration import Check
from grader.checking.given_code import GivenCode
from grader.checking.running import running
from grader.checking.student import Student
from grader.course import Exercise
from grader.course.editions import NEWEST
from grader.course.files import read_text
from grader.course.identity import normal_id
from grader.course.solutions import source_of
from grader.course.starters import wanted
from grader.grading import Grader
from grader.reliance.meanings import Meanings
from grader.reliance.reach import Reach
from grader.sandbox import Limits
from grader.slips import variants
from grader.slips.lines import Edit, Line, Lines, lines_of
from grader.slips.trials import ANY_STEPS, MOST_STEPS, Trials
from grader.slips.work import Work
from grader.submission import Statement, Submission, read_cells

# A mutant that takes this many times the reference's steps is taken to run for ever.
_MORE_STEPS, _LEAST_STEPS = 10, 20_000
# In the units of `Trials`. Where the checks are slow, fewer mutants are tried.
_WORK_A_MUTANT = 100_000
_WIDTH = 90
_DEFINITIONS = ("def ", "class ", "@", "import ", "from ")


class Survivor(NamedTuple):
    """`place` names the `line` of the reference, and `edit` says what it was changed to."""

    place: str
    line: str
    edit: str


@dataclass
class Mutation:
    """`obstacle` says why nothing could be tried."""

    tried: int = 0
    survivors: list[Survivor] = field(default_factory=list)
    obstacle: str = ""

    @property
    def caught(self) -> int:
        return self.tried - len(self.survivors)


def mutate(grader: Grader, exercise: Exercise, student_id: str, most: int) -> Mutation:
    spec, suite = exercise.spec, grader.suite
    source = source_of(grader.course, exercise, exercise.solution, student_id)
    names, limits = [*map(wanted, spec.answers)], Limits(spec.limits.seconds, spec.limits.memory_mb)
    solution = read_cells([source], names, "solution.ipynb")
    seed = f"{grader.course.secret}\n{normal_id(student_id)}"
    with running(grader.sandbox, solution, names, limits, Budget([spec])) as (ran, session):
        suite.known_to_pass = {check.name for check in suite.checks[spec.id]}
        judged = suite.judge(exercise, Student(student_id, spec, ran, session), seed, [])
        work = Work(suite, exercise, ran, student_id, seed, NEWEST, judged)
        needed = ran.relied_on_by(each.name for each in spec.answers if each.kind != "written")
        statements = [each for each in ran.program.statements if each in needed]
        own = _own_lines(ran, exercise, GivenCode(grader.course, exercise))
        return _Mutator(Trials(work, session, statements), source).run(own, most)


def _own_lines(solution: Submission, exercise: Exercise, given: GivenCode) -> set[int]:
    """The lines that the answers run, less the given ones and those of other exercises."""
    code = given.code_of(solution.program)
    meanings, lines = Meanings(code), set()
    for answer in (each for each in exercise.spec.answers if each.kind != "written"):
        reach = Reach(
            meanings, lambda name, _binding: name in given.other_answers, ["__repr__", "__str__"]
        )
        nodes = (each for each in reach.of(answer.name) if isinstance(each, ast.stmt | ast.expr))
        sites = (code.sites[each] for each in nodes if not given.has(each, code))
        own = (each for each in sites if each.scope.file is code.main)
        # A value that is written down has no slips to make.
        lines |= {each.line for each in own if not _is_written_down(each.statement, exercise)}
    return lines


def _is_written_down(statement: Statement, exercise: Exercise) -> bool:
    if statement.binds.isdisjoint(a.name for a in exercise.spec.answers if a.kind == "value"):
        return False
    names = (each for each in ast.walk(ast.parse(statement.source)) if isinstance(each, ast.Name))
    return not any(isinstance(each.ctx, ast.Load) for each in names)


class _Mutator:
    def __init__(self, trials: Trials, source: str) -> None:
        self._trials, self._source = trials, source.split("\n")
        self._exercise = trials.work.exercise
        numbered = enumerate(trials.statements)
        self._lines = tuple(e for unit, s in numbered for e in lines_of(s.source, unit, s.line))
        self._steps: dict[Check, int] = {}

    def run(self, own: set[int], most: int) -> Mutation:
        trials, lines = self._trials, self._lines
        indexes = {index for index, line in enumerate(lines) if line.origin in own}
        edits = mutants(lines, indexes)
        allowed = (e for e in edits if trials.work.allows(trials.statements, e.applied(lines)))
        if not (chosen := list(islice(allowed, most))):
            return Mutation()
        if failed := self._measure():
            return Mutation(obstacle=f"{failed.name} fails once the reference is rewritten")
        tried, survivors, trials.spent = 0, [], 0
        for edit in chosen:
            if trials.spent > most * _WORK_A_MUTANT:
                break
            if (is_caught := self._is_caught(edit.applied(lines))) is not None:
                tried += 1
                survivors += [] if is_caught else [edit]
        return Mutation(tried, [*map(self._survivor, sorted(survivors, key=lambda e: e.start))])

    def _measure(self) -> Check | None:
        """Counts the steps of each check, and puts the quickest first. Gives one that fails."""
        trials, costs = self._trials, {}
        every = trials.work.suite.checks[self._exercise.id]
        units = self._units(self._lines)
        for check in [each for each in every if each.points] or every:
            before = trials.spent
            self._install(units, ANY_STEPS)
            if not (ruling := trials.rule(check, units, ANY_STEPS)).passed:
                return check
            steps = _LEAST_STEPS + _MORE_STEPS * max(ruling.steps, default=0)
            costs[check] = trials.spent - before, steps
        self._steps = {check: costs[check][1] for check in sorted(costs, key=costs.__getitem__)}
        return None

    def _is_caught(self, lines: Lines) -> bool | None:
        """None if the mutant is not Python."""
        units = self._units(lines)
        try:
            for source in units.values():
                compile(source, "mutant", "exec", dont_inherit=True)
        except SyntaxError:
            return None
        self._trials.restart()
        if not self._install(units, max(self._steps.values())):
            return True
        return any(not self._trials.rule(c, units, n).passed for c, n in self._steps.items())

    def _install(self, units: variants.Units, most_steps: int) -> bool:
        """A check that only reads values makes no call that would. False if they never finish."""
        if all(each.kind != "value" for each in self._exercise.spec.answers):
            return True
        return self._trials.screen([(units, [0])], [], min(most_steps, MOST_STEPS)) == [()]

    def _units(self, lines: Lines) -> variants.Units:
        """A statement that raises must not leave the reference's own value under its name."""
        units, bound = variants.plainly(lines), set[str]()
        for unit, statement in enumerate(self._trials.statements):
            if unit in units and not statement.source.startswith(_DEFINITIONS):
                names = sorted(statement.binds - bound)
                units[unit] = "".join(f"globals().pop({n!r}, 0)\n" for n in names) + units[unit]
            bound |= statement.binds
        return units

    def _survivor(self, edit: Edit) -> Survivor:
        line = self._lines[edit.start]
        return Survivor(
            self._place(line),
            shorten(line.text, _WIDTH, placeholder=" …"),
            described(edit, self._lines),
        )

    def _place(self, line: Line) -> str:
        """The source that runs lacks some lines of its file, so the line is found by its text."""
        typed, path = self._source[line.origin - 1], self._exercise.solution
        earlier = self._source[: line.origin - 1].count(typed)
        numbers = [n for n, each in enumerate(read_text(path).split("\n"), 1) if each == typed]
        return f"{path.name}:{numbers[earlier]}" if numbers[earlier:] else ""

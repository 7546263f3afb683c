"""Fills in an exercise's suspect lines, and the credit that a slip keeps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from difflib import unified_diff

from msgspec import structs

from grader.checking.declaration import Check
from grader.checking.excerpts import suspect_at
from grader.checking.shares import for_slip
from grader.course import Course, Exercise
from grader.course.editions import edition
from grader.i18n import translator
from grader.result import ExerciseResult, Suspect
from grader.sandbox import Limits, Sandbox
from grader.slips import variants
from grader.slips.edits import RightCode
from grader.slips.lines import Lines, lines_of, tidied
from grader.slips.mending import Mender
from grader.slips.needed import every_statement, statements_behind, statements_for
from grader.slips.repairs import Repair
from grader.slips.trials import ANY_STEPS, Trials
from grader.slips.typos import typos
from grader.slips.work import Work
from grader.submission import Statement

_ = translator(__file__)

_MOST_CHARACTERS, _MOST_RIGHT_SOLUTIONS = 40_000, 12


@dataclass
class _Found:
    """The checks that were passed after edits at the `suspects`."""

    suspects: list[Suspect]
    checks: Sequence[Check]
    earns_credit: bool


class SlipFinder:
    """Edited code runs in a session of its own, and nothing but a line comes back from it."""

    def __init__(self, course: Course, sandbox: Sandbox, self_check: bool) -> None:
        self._course, self._sandbox, self._self_check = course, sandbox, self_check
        self._menders: dict[str, Mender] = {}

    def examine(self, work: Work) -> ExerciseResult:
        result = work.result
        found = None
        with edition(work.edition), suppress(RecursionError):  # of code nested too deeply to read
            found = self._by_retyping(work) or self._by_editing(work)
        if not found:
            return structs.replace(result, suspects=[*result.suspects, *_crashes(work)])
        result = structs.replace(result, suspects=[*result.suspects, *found.suspects])
        names = {check.name for check in found.checks}
        checks = [check for check in result.checks if check.name in names]
        adjustment = for_slip(checks, work.exercise.shares)
        if not adjustment or not found.suspects[0].verified:
            return result
        if work.judged.is_other_algorithm:
            reason = _(
                "A slip would keep a share of the points. But as it stands, your code runs another "
                "algorithm than the one that the exercise asks for."
            )
            return structs.replace(result, notes=[*result.notes, reason])
        if found.earns_credit:
            return structs.replace(result, adjustment=adjustment, status="partial").rescored()
        refusal = _(
            "A single small slip would keep a share of the points. This is more than that: it "
            "takes several edits, or one that supplies much of the answer."
        )
        return structs.replace(result, notes=[*result.notes, refusal])

    def _by_retyping(self, work: Work) -> _Found | None:
        answers, submission = _functions_of(work.exercise), work.submission
        checks = work.suite.checks[work.exercise.id]
        for typo in typos(submission, answers):
            mended = typo.mended(submission, answers)
            statements = statements_for(mended, answers)
            if not (lines := _lines(statements)) or work.rules.breaches(mended).uses:
                continue
            with self._trials(replace(work, submission=mended), statements) as trials:
                if trials.first_failure(checks, variants.plainly(lines), ANY_STEPS):
                    continue
                of_code = trials.checks_of_code
            old, new = (each.source.split("\n") for each in (typo.old, typo.statement))
            message = self._message(is_added=False, is_alone=True, is_whole=True)
            suspect = suspect_at(typo.old, typo.line, True, message, _diff(old, new))
            return _Found([suspect], of_code, True) if of_code else None
        return None

    def _by_editing(self, work: Work) -> _Found | None:
        answers, submission = _functions_of(work.exercise), work.submission
        statements = statements_for(submission, answers)
        is_wrong = any(each.failure for each in work.judged.of_code.values())
        if not is_wrong or not (lines := _lines(statements)):
            return None
        units = {
            name: frozenset(
                n for n, each in enumerate(statements) if each in submission.relies_on[name]
            )
            for name in answers
        }
        mender = self._mender_for(work.exercise)
        with self._trials(work, statements) as trials:
            repair, is_whole = mender.mend(trials, Repair(lines, units))
        suspects = list(self._suspects(repair, statements, is_whole))
        earns_credit = repair.earns_credit(mender.right[0] if mender.right else None)
        return _Found(suspects, [*work.judged.of_code], earns_credit) if suspects else None

    def _suspects(
        self, repair: Repair, statements: Sequence[Statement], is_whole: bool
    ) -> Iterator[Suspect]:
        diffs: dict[tuple[int, int], list[str]] = {}
        added = set()
        for edit, lines in repair.steps():
            diff = _diff(_shown(lines), _shown(edit.applied(lines)))
            for blamed in edit.all_blamed(lines):
                diffs.setdefault(place := (blamed.unit, blamed.origin), []).append(diff)
                added |= {place} if edit.start == edit.stop else set()
        for (unit, line), edits in diffs.items():
            message = self._message((unit, line) in added, len(diffs) == 1, is_whole)
            yield suspect_at(statements[unit], line, is_whole, message, "\n".join(edits))

    def _message(self, is_added: bool, is_alone: bool, is_whole: bool) -> str:
        said = _("This line needs a small edit.")
        if is_added:
            said = _("A line seems to be missing, probably near this one.")
        if not is_whole:
            return said + " " + _("Some other checks would still fail, for another reason.")
        if not is_alone:
            return said
        if self._self_check:
            return said + " " + _("Your code would then pass all its public checks.")
        return said + " " + _("Your code would then pass all its checks.")

    def _mender_for(self, exercise: Exercise) -> Mender:
        if exercise.id not in self._menders:
            right = []
            for path in self._course.right_solutions(exercise)[:_MOST_RIGHT_SOLUTIONS]:
                with suppress(SyntaxError, ValueError):  # `grader verify` reports it
                    right.append(RightCode(path.read_text("utf-8-sig")))
            self._menders[exercise.id] = Mender(right)
        return self._menders[exercise.id]

    @contextmanager
    def _trials(self, work: Work, statements: Sequence[Statement]) -> Iterator[Trials]:
        program, limits = work.submission.program, work.exercise.spec.limits
        values = [answer.name for answer in work.exercise.spec.answers if answer.kind == "value"]
        kept = {*statements, *work.submission.relied_on_by(values)}
        # A check may also use the notebook's given data and helpers.
        given = set[str]().union(*work.judged.looked_at.values()) - {*_functions_of(work.exercise)}
        kept |= statements_behind(given - {*values}, program)
        needed = program.without({*every_statement(program)} - kept)
        with self._sandbox.load(needed, Limits(limits.seconds, limits.memory_mb)) as session:
            yield Trials(work, session, statements)


def _functions_of(exercise: Exercise) -> list[str]:
    return [answer.name for answer in exercise.spec.answers if answer.is_code]


def _lines(statements: Sequence[Statement]) -> Lines:
    """Empty if the code is too long to try edits on."""
    if sum(len(each.source) for each in statements) <= _MOST_CHARACTERS:
        with suppress(SyntaxError, ValueError):
            found = (lines_of(each.source, unit, each.line) for unit, each in enumerate(statements))
            return tuple(line for lines in found for line in lines)
    return ()


def _crashes(work: Work) -> Iterator[Suspect]:
    """The line at which the code raised, which is all the evidence that there is."""
    every = every_statement(work.submission.program)
    for _answers, failure in work.judged.of_code.values():
        error = failure.error if failure and failure.fault in ("exception", "missing") else None
        if error and error.frames and error.type not in ("", "NotImplementedError"):
            at = error.frames[-1]
            for each in every:
                last = each.line + each.source.count("\n")
                if (each.file, each.cell) == (at.file, at.cell) and each.line <= at.line <= last:
                    message = _(
                        "Your code raised {type} at this line. The cause may be in a line that "
                        "ran before it.",
                        type=error.type,
                    )
                    yield suspect_at(each, at.line, False, message)
                    return


def _shown(lines: Lines) -> list[str]:
    return ["    " * line.depth + tidied(line.text) for line in lines]


def _diff(old: list[str], new: list[str]) -> str:
    changes = list(unified_diff(old, new, n=1, lineterm=""))[3:]
    return "\n".join("…" if line.startswith("@@") else line for line in changes)

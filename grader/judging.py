"""Judges each exercise of one submission, on the reading of the file that is fair to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from grader.checking.budget import Budget
from grader.checking.dependencies import is_import
from grader.checking.positions import changes_to, late_answers, with_mended_code
from grader.checking.redrawing import lacks_figures, redrawn
from grader.checking.reruns import reruns_for
from grader.checking.running import as_it_ran, loaded, running
from grader.checking.student import Student
from grader.checking.suite import Suite
from grader.course import Exercise
from grader.course.editions import NEWEST, edition, editions_for
from grader.course.records import Answer
from grader.course.starters import wanted
from grader.result import Error, ExerciseResult, Location
from grader.sandbox import Fault, Limits, Sandbox, Session, Skipped
from grader.sandbox.child.plain import printable
from grader.slips.work import Work
from grader.submission import Submission
from grader.submission.program import Need, Part, Statement


class Judgement(NamedTuple):
    """An exercise's best `work`, and the `isolation` that it had.

    The rest is of its first run, whose `session` has ended. `elsewhere` is a run on the other
    level that did at least as well.
    """

    work: Work
    isolation: str
    ran: Submission
    session: Session
    faults: list[Fault]
    staff_notes: list[str]
    elsewhere: Judgement | None = None


@dataclass
class Judge:
    """Judges one student's work. `cpu_seconds` adds up what their code used."""

    suite: Suite
    sandbox: Sandbox
    limits: Limits
    exercises: Sequence[Exercise]
    student_id: str
    seed: str
    cpu_seconds: float = 0.0
    # By exercise, its answers and whatever else its checks looked at in this student's work.
    _names: dict[str, set[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._budget = Budget(each.spec for each in self.exercises)

    def judge_all(self, submission: Submission) -> list[Judgement]:
        whole = Part(submission)
        parts = {each.id: submission.parts.get(each.id, whole) for each in self.exercises}
        first = dict(self._where_they_are_checked(parts))
        return [self._at_its_best(first[each.id], parts[each.id]) for each in self.exercises]

    def with_figures(self, judgement: Judgement, submission: Submission) -> None:
        """Draws what the exercise's written answers should show, if the file has not saved it."""
        too_slow = {e.statement for e in judgement.session.skipped if e.fault.kind == "timeout"}
        whole = replace(submission, program=submission.program.without(too_slow))
        for answer in judgement.work.result.written:
            if lacks_figures(prose := judgement.ran.prose[answer.name]):
                limits = self._budget.for_loading_again(self.limits)
                answer.cells, seconds = redrawn(self.sandbox, whole, prose, limits)
                self._budget.spend(seconds)

    def _where_they_are_checked(self, parts: dict[str, Part]) -> Iterator[tuple[str, Judgement]]:
        """Loads the longest program first, and a shorter one only for what that one disturbs."""
        waiting, budget, too_slow = list(self.exercises), self._budget, list[Skipped]()
        while waiting:
            run = [each for each in waiting if _has_to_run(each, parts[each.id])] or waiting[:1]
            longest = max((parts[each.id] for each in run), key=lambda part: part.place)
            program = longest.submission.program
            quick = program.without({each.statement for each in too_slow})
            to_load = replace(longest.submission, program=quick)
            with loaded(self.sandbox, to_load, self.limits, budget) as session:
                session.skipped += [e for e in too_slow if e.statement in program.statements]
                too_slow = [each for each in session.skipped if each.fault.kind == "timeout"]
                for exercise in list(waiting):
                    if judgement := self._undisturbed(
                        exercise, parts[exercise.id], longest, session
                    ):
                        waiting.remove(exercise)
                        yield exercise.id, judgement
            # The student's code has paid for its loading once, and is not to blame for the rest.
            budget = Budget([])

    def _undisturbed(
        self, exercise: Exercise, part: Part, longest: Part, session: Session
    ) -> Judgement | None:
        """Judges it on this session, unless what ran beyond its place may change its marks."""
        submission, answers = part.submission, exercise.spec.answers
        programs = submission.program, longest.submission.program
        automatic = {answer.name for answer in answers if answer.kind != "written"}
        names = self._names.setdefault(exercise.id, automatic - submission.absent.keys())
        if names and changes_to(names, *programs).plain:
            return None
        asked = [*map(wanted, answers)] if part.is_whole else []
        ran = as_it_ran(submission, session, asked, self.limits)
        judgement = self._judge(exercise, ran, session)
        result = judgement.work.result
        if names and not part.is_whole:
            changes = changes_to(names, *programs)
            if changes.plain or (changes.is_possible and result.status != "passed"):
                return None
        if part.unanswered and not result.score:
            ran = replace(ran, absent=ran.absent | part.unanswered, remarks={})
            return self._judge(exercise, ran, session)
        return judgement

    def _at_its_best(self, first: Judgement, part: Part) -> Judgement:
        best, elsewhere, exercise = first, None, first.work.exercise
        names = [answer.name for answer in exercise.spec.answers]
        readings = reruns_for(first.ran, first.session, names, first.faults)
        if first.work.result.status != "missing":
            mended = with_mended_code(replace(part, submission=first.ran), self._names[exercise.id])
            readings = chain(mended, readings)
        asked = [*map(wanted, exercise.spec.answers)] if part.is_whole else []
        tries = 0
        while best.work.result.status != "passed" and (reading := next(readings, None)):
            tries += 1
            limits = self._budget.for_loading_again(self.limits)
            with running(self.sandbox, reading, asked, limits, self._budget) as (ran, session):
                is_older = session.python < first.session.python
                lost = _lost_code(reading, session, first.session) if is_older else set()
                if lost and not lost.isdisjoint(reading.relied_on_by(names)):
                    continue
                again = self._judge(exercise, ran, session)
            gain = again.work.result.score - best.work.result.score
            best = again if gain > 0 else best
            is_in_doubt = any(map(_may_act_in_secret, lost))
            if gain >= 0 and session.python != first.session.python and not is_in_doubt:
                elsewhere = again
        # The other level did not get the other readings, so its failure proves nothing.
        if tries > 1 and elsewhere and elsewhere.work.result.status != "passed":
            is_gain = elsewhere is best and elsewhere.session.python > first.session.python
            elsewhere = elsewhere if is_gain else None
        values = [answer.name for answer in exercise.spec.answers if answer.kind == "value"]
        for each in [best, elsewhere] if elsewhere and elsewhere is not best else [best]:
            if each.work.result.status != "passed":
                each.work.result.notes += late_answers(part, values)
        notes = list(dict.fromkeys(first.staff_notes + best.staff_notes))
        return first._replace(
            work=best.work, isolation=best.isolation, staff_notes=notes, elsewhere=elsewhere
        )

    def _judge(self, exercise: Exercise, submission: Submission, session: Session) -> Judgement:
        suite, tried, staff_notes = self.suite, [], list[str]()
        for number in editions_for(exercise, submission.handout) or [NEWEST]:
            session.forget_calls()
            student = Student(self.student_id, exercise.spec, submission, session, self._budget)
            with edition(number):
                verdict = suite.judge(exercise, student, self.seed, staff_notes)
            tried.append(
                Work(suite, exercise, submission, self.student_id, self.seed, number, verdict)
            )
            self.cpu_seconds += student.cpu_seconds
            self._names[exercise.id].update(*verdict.looked_at.values())
            if not _may_be_of_another_edition(exercise, verdict.result, submission):
                break
        work = max(tried, key=lambda each: each.result.score)
        judged = work.result
        judged.notes[:0] = _about_answers(judged, exercise.spec.answers, submission)
        if judged.status != "passed":
            judged.syntax_error = _syntax_error(exercise, submission)
        return Judgement(work, session.isolation, submission, session, student.faults, staff_notes)


def _lost_code(submission: Submission, rerun: Session, first: Session) -> set[Statement]:
    """What failed only in the rerun. An earlier version of an answer may then stand in for it."""

    def failures(session: Session) -> set[tuple[Statement, str, str]]:
        return {(each.statement, each.fault.kind, each.fault.text) for each in session.skipped}

    lost = (statement for statement, *_fault in failures(rerun) - failures(first))
    return {each for each in lost if submission.program.runs(each) and not is_import(each)}


def _may_act_in_secret(statement: Statement) -> bool:
    """Whether an answer may need what it does, though the text does not show that."""
    is_definition = statement.source.startswith(("def ", "class ", "async def "))
    return statement.need is Need.POSSIBLE or (statement.need is Need.PLAIN and not is_definition)


def _has_to_run(exercise: Exercise, part: Part) -> bool:
    """Cells that are marked by hand are shown as they were saved, and may take minutes to run."""
    written = [part.submission.prose.get(each.name) for each in exercise.spec.answers if each.cell]
    is_saved = all(each and not each.string and not lacks_figures(each) for each in written)
    return part.is_whole or len(written) < len(exercise.spec.answers) or not is_saved


def has_personal_answers(
    exercise: Exercise, judged: ExerciseResult, submission: Submission
) -> bool:
    """Where an exercise has both functions and values, the values answer its personal questions."""
    asked = [check for check in judged.checks if check.personal]
    if asked and all(check.message in submission.absent.values() for check in asked):
        return False
    values = [answer.name for answer in exercise.spec.answers if answer.kind == "value"]
    if values:
        return any(name not in submission.absent for name in values)
    return judged.status != "missing"


def _may_be_of_another_edition(
    exercise: Exercise, judged: ExerciseResult, submission: Submission
) -> bool:
    asked = [check for check in judged.checks if check.personal] or judged.checks
    is_wrong = any(check.status != "passed" for check in asked)
    return is_wrong and has_personal_answers(exercise, judged, submission)


def _syntax_error(exercise: Exercise, submission: Submission) -> Error | None:
    names = {answer.name for answer in exercise.spec.answers}
    for broken in submission.syntax_errors:
        if names.intersection(broken.names):
            place = Location(broken.file, broken.cell, broken.line, printable(broken.source))
            return Error("SyntaxError", printable(broken.message), [place])
    return None


def _about_answers(
    judged: ExerciseResult, answers: Sequence[Answer], submission: Submission
) -> list[str]:
    notes = [remark for answer in answers for remark in submission.remarks.get(answer.name, ())]
    for answer in answers:
        # Otherwise the checks that needed the answer have said so.
        if answer.name in submission.absent and (
            judged.status == "missing" or answer.kind == "written"
        ):
            notes.append(submission.absent[answer.name])
    return notes

"""Runs edited code in the sandbox, and counts the work that this takes.

Work is in units of about a microsecond, worked out from counts so that a search repeats exactly.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, cast

from grader.checking.declaration import Check
from grader.checking.failures import Failure
from grader.checking.student import Student
from grader.sandbox import Fault, Limits, Reply, Request, SandboxError, Session
from grader.sandbox.child.plain import MAX_BYTES
from grader.sandbox.child.revisions import UNFINISHED, Call
from grader.sandbox.child.wire import pack_arguments
from grader.sandbox.listing import place_of
from grader.slips.draft import Survey
from grader.slips.variants import Units
from grader.slips.work import Work
from grader.submission import Statement

# The digests of some calls' results, or else the name of what went wrong.
Signature = tuple[int, ...] | str

# The steps that a call may take in a screen at most, and where only its time counts.
MOST_STEPS, ANY_STEPS = 2_000_000, 10**9
_USUAL_STEPS, _MORE_STEPS, _MOST_DOUBTS = 30_000, 6, 1
_WORK_A_MESSAGE, _WORK_A_CHECK, _WORK_A_FIGURE, _WORK_A_FORK = 250, 400, 2000, 5000
_WORK_A_CALL, _WORK_A_BYTE, _WORK_A_STEP, _WORK_A_CHARACTER = 20, 0.1, 0.6, 0.5
# The steps of an endless run are slow ones, since its data keep growing.
_WORK_A_RUNAWAY = 550
_SCREENING_SECONDS, _FEWEST_STEPS_A_SECOND = 0.25, 200_000
_MOST_HANGS = 3
# Python 3.11 raises this when a call finds no memory, and is unsound from then on.
_CORRUPTED = "SystemError"
_JUNK = Reply("\0")
# Steps do not count sleep, or work in a library. This many time limits end the search instead.
_MOST_LIMITS = 5


class Ruling(NamedTuple):
    """A check's verdict on edited code, with each call that it made and the steps of each."""

    failure: Failure | None
    calls: tuple[Call, ...]
    outcomes: tuple[int | str, ...]
    steps: tuple[int, ...]
    replies: tuple[Reply, ...]
    is_of_code: bool

    @property
    def passed(self) -> bool:
        return self.failure is None

    def signature(self, calls: int) -> Signature:
        """That of so many of its last calls."""
        faults = [each for each in self.outcomes[-calls:] if isinstance(each, str)]
        return faults[0] if faults else cast(tuple[int, ...], self.outcomes[-calls:])


@dataclass
class Trials:
    """A session that holds the `statements` that the answers rely on, and no others."""

    work: Work
    session: Session
    statements: Sequence[Statement]
    spent: float = 0.0
    checks_of_code: list[Check] = field(default_factory=list)
    _large: set[Check] = field(default_factory=set)
    _doubts: int = 0
    _hangs: int = 0
    _seconds: float = 0.0
    _installed: Units | None = None
    _sent: frozenset[str] = frozenset()

    @property
    def is_stuck(self) -> bool:
        most = _MOST_LIMITS * self.work.exercise.spec.limits.seconds
        return self._hangs >= _MOST_HANGS or self._seconds > most

    def restart(self) -> None:
        self.session.reset()
        self._installed, self._sent = None, frozenset()
        self.spent += _WORK_A_FORK

    def rule(self, check: Check, units: Units, most_steps: int = 0) -> Ruling:
        """By default, a call gets few steps. A check whose cases prove larger gets more."""
        steps = most_steps or _USUAL_STEPS * (_MORE_STEPS if check in self._large else 1)
        ruling = self._judge(check, _EditedSession(self, units, steps))
        is_cut_short = not most_steps and ruling.outcomes[-1:] == (UNFINISHED,)
        if is_cut_short and check not in self._large and self._doubts < _MOST_DOUBTS:
            ruling = self._judge(check, _EditedSession(self, units, steps * _MORE_STEPS))
            if ruling.outcomes[-1:] == (UNFINISHED,):
                self._doubts += 1
            else:
                self._large.add(check)
        return ruling

    def first_failure(
        self, checks: Sequence[Check], units: Units, most_steps: int = 0
    ) -> tuple[Check, Ruling] | None:
        """Runs the checks as grading does, in a fresh process. Gives the first that fails."""
        # Nothing that the code learnt from earlier verdicts may help it to pass.
        self.session.forget_calls(surely=True)
        self.restart()
        self.checks_of_code = []
        for check in checks:
            if (ruling := self.rule(check, units, most_steps)).is_of_code:
                self.checks_of_code.append(check)
                if not ruling.passed:
                    return check, ruling
        return None

    def deciding_calls(self, check: Check, ruling: Ruling) -> int:
        """How many of its last calls decided a ruling. It is told by spoiling their replies."""
        *earlier, second_last, last = ruling.replies
        left = [*earlier, _JUNK, last]
        self._judge(check, _ReplayedSession(left))
        # It collects its results and judges them afterwards, or goes on past a small flaw.
        if not left or (ruling.failure and ruling.failure.credit):
            return len(ruling.calls)
        if not ruling.failure:
            return 1
        spoilt = self._judge(check, _ReplayedSession([*earlier, second_last, _JUNK])).failure
        # If nothing changes, it made the last call only to look into the one before.
        return 2 if str(spoilt) == str(ruling.failure) else 1

    def screen(
        self, groups: list[tuple[Units, list[int]]], calls: Sequence[Call], most_steps: int
    ) -> list[Signature]:
        """The signature of each choice of each source, in order."""
        found: list[Signature] = []
        memory_mb = self.work.exercise.spec.limits.memory_mb
        size = sum(len(call[2][1]) for call in calls)
        limits = Limits(_SCREENING_SECONDS + most_steps / _FEWEST_STEPS_A_SECOND, memory_mb)
        self.spent += _WORK_A_MESSAGE
        one_by_one = False
        while groups:
            batch = [(groups[0][0], groups[0][1][:1])] if one_by_one else groups
            sent = [(self._sources(units), choices) for units, choices in batch]
            # How many messages it takes depends on the clock, so they count as no work.
            spent, known = self.spent, self._sent
            reply = self.send("screen", (sent, list(calls), most_steps), limits)
            self.spent, self._sent = spent, known
            self._installed = None
            wanted = sum(len(choices) for _units, choices in batch)
            records = [_read_record(each) for each in reply.record[:wanted]]
            if _CORRUPTED in (signatures := [each[0] for each in records]):
                first = signatures.index(_CORRUPTED)
                records[first:], reply = [(UNFINISHED, 0, 0)], Reply()
                self.session.reset()
            for signature, steps, returned in records:
                steps = max(steps, most_steps * (signature == UNFINISHED))
                self.spent += _WORK_A_CALL * len(calls) + _WORK_A_STEP * steps
                self.spent += _WORK_A_BYTE * (size + returned)
                self.spent += _WORK_A_RUNAWAY * (signature == UNFINISHED)
                found.append(signature)
            done = len(records)
            if done < wanted and (reply.fault or not records):
                is_late = bool(reply.fault and reply.fault.kind == "timeout")
                # A crash loses the record, and on some hosts a time-out loses its end.
                one_by_one = wanted > 1 and (is_late or not records)
                if not one_by_one:  # this edit hung, or ended the process
                    self._hangs += is_late
                    self.spent += _WORK_A_FORK
                    found.append("crash")
                    done += 1
            groups = _without_first(groups, done)
            if self.is_stuck:
                return found + ["crash"] * sum(len(choices) for _units, choices in groups)
        return found

    def survey(self, units: Units, calls: Sequence[Call], most_steps: int) -> Survey:
        reply = self.send("survey", (self._sources(units), list(calls), most_steps))
        self._installed = None
        try:
            types, last = reply.value
            read = {int(line): [(str(a), str(b)) for a, b in seen] for line, seen in types.items()}
            return Survey(read, int(last))
        except (TypeError, ValueError, AttributeError, OverflowError):
            return Survey()

    def attempt(self, units: Units, call: Call, most_steps: int, limits: Limits) -> Reply:
        sources = None if self._installed is units else self._sources(units)
        self._installed = units
        return self.send("attempt", (sources, call, most_steps), limits)

    def send(self, driver: str, arguments: tuple[Any, ...], limits: Limits | None = None) -> Reply:
        own = self.work.exercise.spec.limits
        limits = limits or Limits(own.seconds, own.memory_mb)
        reply = self.session.call(Request((), arguments, f"revisions:{driver}"), limits)
        self.spent += _WORK_A_MESSAGE
        self._seconds += reply.seconds
        if reply.fault and reply.fault.kind != "exception":
            self._hangs += reply.fault.kind == "timeout" and driver != "screen"
            self.restart()
        return reply

    def _sources(self, units: Units) -> list[tuple[str, str]]:
        new = set(units.values()) - self._sent
        self.spent += _WORK_A_CHARACTER * sum(map(len, new))
        self._sent |= new
        return [(place_of(self.statements[unit]), units[unit]) for unit in sorted(units)]

    def _judge(self, check: Check, session: _EditedSession | _ReplayedSession) -> Ruling:
        work, real = self.work, self.session
        vars(session).update(python=real.python, isolation=real.isolation, libraries=real.libraries)
        student = Student(work.student, work.exercise.spec, work.submission, cast(Session, session))
        failure: Failure | None
        try:
            failure = work.suite.run(check, student, work.seed)
        except SandboxError:
            raise
        except Exception as error:  # an edit can give results that no check was written for
            failure = Failure(str(error))
        if student.has_used_objects:  # it may have replaced or deleted a definition
            self._installed = None
        figures = failure.evidence.figures if failure and failure.evidence else ()
        self.spent += _WORK_A_CHECK + _WORK_A_FIGURE * len(figures)
        calls, outcomes, steps, replies = list(zip(*session.made)) or [(), (), (), ()]
        is_of_code = work.suite.is_of_code(check, student, failure)
        return Ruling(failure, calls, outcomes, steps, replies, is_of_code)


class _EditedSession:
    """Stands in for the session, so that a check's calls go to the edited code."""

    skipped = ()

    def __init__(self, trials: Trials, units: Units, most_steps: int) -> None:
        self._trials, self._units, self._most_steps = trials, units, most_steps
        self.made: list[tuple[Call, int | str, int, Reply]] = []

    def reset(self) -> None:
        self._trials.restart()

    def call(self, request: Request, limits: Limits) -> Reply:
        trials = self._trials
        if request.arguments is None:
            return trials.session.call(request, limits)
        call = request.names, request.driver, pack_arguments(request.arguments)
        reply = trials.attempt(self._units, call, self._most_steps, limits)
        outcome: int | str
        match reply.value, reply.fault:
            case (value, int(outcome), int(steps)), None:
                reply, steps = replace(reply, value=value), max(0, min(steps, self._most_steps))
            case _, fault:
                outcome = _name_of(fault)
                steps = self._most_steps if outcome == UNFINISHED else len(reply.record)
        trials.spent += _WORK_A_STEP * steps + reply.items + len(call[2][1])
        self.made.append((call, outcome, steps, reply))
        return reply


class _ReplayedSession:
    """Answers a check's calls with stored replies, and uses them up."""

    skipped = made = ()

    def __init__(self, replies: list[Reply]) -> None:
        self._replies = replies

    def reset(self) -> None:
        """There is no process."""

    def call(self, request: Request, limits: Limits) -> Reply:
        return self._replies.pop(0) if self._replies and request.arguments is not None else Reply()


def _name_of(fault: Fault | None) -> str:
    if fault is None:
        return "crash"  # the reply is not of our making
    return UNFINISHED if fault.text == UNFINISHED else fault.type_name or fault.kind


def _read_record(record: object) -> tuple[Signature, int, int]:
    match record:
        case (str() | tuple() as signature, int(steps), int(size)):
            if isinstance(signature, str) or all(type(each) is int for each in signature):
                return signature, max(steps, 0), min(max(size, 0), MAX_BYTES)
    return "crash", 0, 0


def _without_first(
    groups: list[tuple[Units, list[int]]], count: int
) -> list[tuple[Units, list[int]]]:
    left = []
    for units, choices in groups:
        if choices[count:]:
            left.append((units, choices[count:]))
        count = max(count - len(choices), 0)
    return left

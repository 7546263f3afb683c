"""The `student` fixture: a check's only way to the student's code."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pytest

from grader.checking.budget import Budget
from grader.checking.explaining import Context, assertion_failure, is_trip, trip_failure
from grader.checking.failures import Failure, call_text
from grader.checking.faults import failure_from, out_of_time
from grader.checking.outcome import Outcome
from grader.checking.tracing import repeatable
from grader.course.records import Spec
from grader.result import Error, Evidence
from grader.sandbox.records import Fault, Limits, Reply, Request, Trace
from grader.submission.program import Prose, Statement, Submission

if TYPE_CHECKING:
    from grader.checking.live.access import Access
    from grader.sandbox import Session

_TIMEOUTS_AT_FULL_LENGTH = 2
_SHORT_SHARE = 1 / 8
_SHORTEST_SECONDS = 0.25
# Once the exercise's time is spent, each answer has this much more, so a quick one still passes.
_OVERTIME_SECONDS = 0.5
# A diagnosis earns no marks, so it must not use up what the next exercises may need.
_DIAGNOSIS_LIMITS = 2
# It also keeps every reply. Past this many items in all, only small ones are accepted.
_DIAGNOSIS_ITEMS, _SMALL_ITEMS = 1_000_000, 2_000
_PRINTED_KEPT = 4000
# Arrays and frames are larger than what a plain call gives.
_ITEMS_OF_OBJECTS = 4_000_000


class Student:
    """One student's answers to one exercise. `id` picks their personal questions.

    `seconds_left` is what remains of the exercise's time. A check that expects a very large value
    can raise `most_items`. Of the current check, `calls` has each call that it asked for, `read`
    each value that it read, and `looked_at` every name that it used. It `has_only_read` if it
    used their objects, and called none of them.
    """

    def __init__(
        self,
        student_id: str,
        spec: Spec,
        submission: Submission,
        session: Session,
        budget: Budget | None = None,
    ) -> None:
        self.id = student_id
        self.notes: list[str] = []
        self.read: list[tuple[str, Any]] = []
        self.calls: list[Request] = []
        self.looked_at: set[str] = set()
        self.has_used_objects = self.has_only_read = False
        self.faults: list[Fault] = []
        self.printed = ""
        self.cpu_seconds = 0.0
        self._submission = submission
        self._session = session
        self._limits = spec.limits
        self._full_timeouts_left = _TIMEOUTS_AT_FULL_LENGTH
        self._budget = budget or Budget([spec])
        self.seconds_left = self._budget.grant(spec)
        self.most_items = Limits().items
        self._overtime: dict[str, float] = defaultdict(lambda: _OVERTIME_SECONDS)
        self._items_left = math.inf
        self._spec = spec
        self._kinds = {answer.name: answer.kind for answer in spec.answers}
        self._tracing_seconds = spec.limits.seconds
        # Only the copy that `trace` hands out has one.
        self._last_trace: Trace | None = None
        self._access: Access | None = None
        self._is_hidden = True
        self._hidden_files: Collection[str] | None = None

    @property
    def as_loaded(self) -> tuple[Submission, set[Statement]]:
        """The submission, and those of its statements that did not finish."""
        return self._submission, {each.statement for each in self._session.skipped}

    @property
    def wasm_python(self) -> tuple[int, int] | None:
        """The version of Python, if the student's code runs on WebAssembly."""
        return self._session.python if self._session.isolation == "wasm" else None

    @property
    def taken(self) -> tuple[object, ...]:
        """How often this check has reached for the student's objects, and the data that it got."""
        if not (access := self._access):
            return ()
        return access.bridge.operations, *map(repr, access.values.values())

    def name_of(self, value: object) -> str | None:
        """The name under which this check has fetched the value from the student's globals."""
        for name in reversed(self._objects.fetched) if self._access else ():
            for each in self._objects.bridge.get(name):
                if each is value or (not callable(each) and repr(each) == repr(value)):
                    return name
        return None

    def failure_for(self, error: BaseException) -> Failure | None:
        """The failure that an error amounts to, if the student's code or value may be its cause."""
        return found if isinstance(found := self._explained(error), Failure) else None

    def has(self, name: str) -> bool:
        return name not in self._submission.absent

    def prose(self, name: str) -> Prose:
        return self._submission.prose[name]

    def value(self, name: str) -> Any:
        """What `name` holds once the student's file has run. `read` keeps each reading."""
        outcome = self._ask(Request((name,)))
        self.read.append((name, outcome.value))
        return _value_of(outcome)

    def call(self, name: str, *arguments: Any) -> Any:
        """Call the student's function with plain data. An accident fails the check."""
        return _value_of(self._ask(Request((name,), arguments)))

    def __getitem__(self, name: str) -> Any:
        """The student's global: a copy if it is data, or else a stand-in that works like it."""
        __tracebackhide__ = True
        for value in self._objects.fetch(name) if self.has(name) else ():
            return value
        raise self._missing(name)

    def __setitem__(self, name: str, value: object) -> None:
        self._objects.bridge.do(None, "set", name, value)

    def __delitem__(self, name: str) -> None:
        self._objects.bridge.do(None, "delete", name)

    def run(self, source: str, shows: str | None = None, shares: Collection[str] = ()) -> Any:
        """Runs a notebook's test cell here, and gives the value of its last expression.

        A name that the check's cells have not defined is the student's. `shows` is the text that
        the cell must print and echo. To assign a name in `shares` sets the student's too.
        """
        __tracebackhide__ = True
        cells = self._objects.cells
        try:
            return cells.run(source, shows, shares)
        except BaseException as error:
            if (explained := self._explained(error, cells.source)) is error:
                raise
            raise explained from error

    def require_class(self, name: str) -> None:
        """Fails unless the student's `name` is still a class of that name.

        If a cell of this check has defined the class, it takes the place of a rewritten one.
        """
        __tracebackhide__ = True
        self._objects.cells.require_class(name)

    def drive(self, driver: str, names: str | Sequence[str], *arguments: Any) -> Any:
        """Run `driver(probe, *answers, *arguments)`, from the course's library, in the sandbox."""
        return _value_of(self.attempt(driver, names, *arguments))

    def attempt(self, driver: str | None, names: str | Sequence[str], *arguments: Any) -> Outcome:
        """Like `drive` (or `call`, with no driver), but an accident is returned, not raised."""
        wanted = (names,) if isinstance(names, str) else tuple(names)
        return self._ask(Request(wanted, arguments, driver))

    def trace(self, run: Callable[[Student], object]) -> Trace:
        """The student's lines and variables in the last call that `run` makes on its argument.

        The process is restarted before, so that no hidden input is left in a variable, and after.
        The calls have time of their own, and a `Failure` in them is dropped: they cost no points.
        """
        return repeatable(lambda: self._trace_once(run))

    def note(self, text: str) -> None:
        """Tell the student something that costs no points."""
        if text not in self.notes:
            self.notes.append(text)

    def restart(self) -> None:
        """Forget whatever earlier calls changed in the student's globals."""
        self._drop_objects()
        self._session.reset()

    @contextmanager
    def in_check(self, is_hidden: bool, hidden_files: Collection[str] | None) -> Iterator[None]:
        """Surrounds one check. Whatever the student's answer makes it raise becomes a `Failure`."""
        __tracebackhide__ = True
        self.printed, self.read, self.calls, self.looked_at = "", [], [], set()
        self._is_hidden, self._hidden_files = is_hidden, hidden_files
        self.has_used_objects = self.has_only_read = False
        try:
            yield
            if self._access and self._access.bridge.fatal:
                raise self._access.bridge.fatal
        except BaseException as error:
            if (explained := self._explained(error)) is error:
                raise
            raise explained from error
        finally:
            self._drop_objects()
            self._is_hidden = True

    def begin_diagnosis(self) -> None:
        """Cuts the limits once the scores are settled, since further calls only explain them.

        Their results are shown, so nothing may be left of the hidden checks' inputs.
        """
        self._session.forget_calls()
        self._full_timeouts_left = 0
        self.seconds_left = min(self.seconds_left, _DIAGNOSIS_LIMITS * self._limits.seconds)
        self._items_left = _DIAGNOSIS_ITEMS

    def _trace_once(self, run: Callable[[Student], object]) -> Trace:
        if self._tracing_seconds <= 0:
            return Trace()
        traced = Student(self.id, self._spec, self._submission, self._session)
        traced.seconds_left, traced._last_trace = self._tracing_seconds, Trace()
        self.restart()
        try:
            with suppress(Failure):
                run(traced)
        finally:
            self.restart()
        self._tracing_seconds = traced.seconds_left
        self.cpu_seconds += traced.cpu_seconds
        return traced._last_trace

    @property
    def _objects(self) -> Access:
        if not self._access:
            # Most checks never need this, and it takes a while to import.
            from grader.checking.live.access import Access
            from grader.checking.live.bridge import Guest

            guest = Guest(self._operate, self._session, self.faults)
            answers = self._submission.relies_on
            self._access = Access(guest, self._kinds, answers, self._hidden_files)
            self.has_only_read |= not self.has_used_objects
            self.has_used_objects = True
        return self._access

    def _drop_objects(self) -> None:
        access, self._access = self._access, None
        if not access:
            return
        access.close()
        self.looked_at.update(access.fetched)
        self.has_only_read &= not access.bridge.last_call
        kinds = self._kinds
        self.read += [(n, each) for n, each in access.values.items() if kinds.get(n) == "value"]
        if code := tuple(
            name for name in access.fetched if kinds.get(name) in ("function", "class")
        ):
            self.calls.append(Request(code, ()))

    def _operate(self, request: Request, name: str) -> Outcome:
        return self._send(request, name, max(self.most_items, _ITEMS_OF_OBJECTS))

    def _explained(self, error: BaseException, cell: str = "") -> BaseException:
        """The failure that an error in a check amounts to, or else the error itself."""
        access, last_call = self._access, ""
        is_assertion = isinstance(error, AssertionError | pytest.fail.Exception)
        if isinstance(error, Failure) or not (is_assertion or isinstance(error, Exception)):
            return (access and isinstance(error, Failure) and access.bridge.fatal) or error
        with ExitStack() as stack:
            if access:
                stack.enter_context(access.bridge.quiet(access.bridge.as_it_is))
                last_call = access.bridge.last_call
                if absent := [
                    name for name in access.fetched if name in self._kinds and not self.has(name)
                ]:
                    return self._missing(absent[0])
                if name := access.lacked(error):
                    return self._missing(name)
                if own := access.own_failure(error):
                    own.evidence = own.evidence or (Evidence(last_call) if last_call else None)
                    return own
            elif self.calls and not (last := self.calls[-1]).driver:
                last_call = call_text(last.names[0], last.arguments or (), {})
            context = Context(self._is_hidden, last_call, cell)
            if is_assertion:
                return assertion_failure(error, context)
            has_asked = access or self.looked_at
            return trip_failure(error, context) if has_asked and is_trip(error) else error

    def _missing(self, name: str) -> Failure:
        self.looked_at.add(name)
        if not self.has(name):
            return Failure(self._submission.absent[name], fault="missing")
        self.faults.append(fault := Fault("missing", text=name))
        failure = failure_from(fault, name)
        failure.error = self._error_that_lost([name])
        return failure

    def _ask(self, request: Request) -> Outcome:
        self.looked_at.update(request.names)
        if request.arguments is not None:
            self.calls.append(request)
        for name in request.names:
            if not self.has(name):
                return Outcome(failure=self._missing(name))
        return self._send(request, ", ".join(request.names), self.most_items)

    def _send(self, request: Request, name: str, most_items: int) -> Outcome:
        usual = self._usual_seconds()
        left = max(self.seconds_left, 0) + self._overtime[name]
        if left <= 0:
            return Outcome(failure=out_of_time(name))
        items = most_items if self._items_left > 0 else _SMALL_ITEMS
        if self._last_trace:
            request = replace(request, is_traced=True)
        reply = self._session.call(request, Limits(min(usual, left), self._limits.memory_mb, items))
        if self._last_trace:
            self._last_trace = reply.trace or Trace()
        self._charge(name, reply)
        self.printed = reply.printed[:_PRINTED_KEPT] or self.printed
        if reply.fault is None:
            return Outcome(reply.value, reply.record, None, reply.printed)
        self.faults.append(reply.fault)
        if reply.fault.kind in ("timeout", "memory"):
            self._full_timeouts_left -= 1
        failure = failure_from(reply.fault, name)
        if reply.fault.kind == "timeout" and left < usual:
            failure = out_of_time(name)
        if reply.fault.kind == "missing":
            failure.error = self._error_that_lost(request.names)
        return Outcome(None, reply.record, failure, reply.printed)

    def _usual_seconds(self) -> float:
        seconds = self._limits.seconds
        if self._full_timeouts_left > 0:
            return seconds
        return min(seconds, max(_SHORTEST_SECONDS, seconds * _SHORT_SHARE))

    def _charge(self, name: str, reply: Reply) -> None:
        self._overtime[name] -= max(reply.seconds - max(self.seconds_left, 0), 0)
        self.seconds_left -= reply.seconds
        self._budget.spend(reply.seconds)
        self._items_left -= reply.items
        self.cpu_seconds += reply.cpu_seconds

    def _error_that_lost(self, names: Sequence[str]) -> Error | None:
        for skipped in reversed(self._session.skipped):
            if not skipped.statement.binds.isdisjoint(names):
                return failure_from(skipped.fault, "").error
        return None


def _value_of(outcome: Outcome) -> Any:
    __tracebackhide__ = True
    if outcome.failure:
        raise outcome.failure
    return outcome.value

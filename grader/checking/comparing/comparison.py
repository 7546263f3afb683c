"""One comparison of an answer with the reference, and the search for its smallest failing case."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import cloudpickle
from hypothesis.strategies import SearchStrategy

from grader.checking.comparing.drawing import Enough, Inputs, drawn, shrunk, size_of
from grader.checking.comparing.likeness import are_alike, as_data, is_blind
from grader.checking.failures import (
    CannotRun,
    Failure,
    Finding,
    Tripped,
    call_text,
    show,
    show_whole,
)
from grader.checking.student import Student
from grader.errors import GraderError
from grader.i18n import translator
from grader.result import Evidence
from grader.sandbox.child.plain import SCALARS

if TYPE_CHECKING:
    from grader.checking.comparing import RunningCheck

_ = translator(__file__)

_MOST_CALLS, _MOST_HANGS = 400, 4
_MOST_TABLES, _MOST_KNOWN = 200, 5000
_RAISES = ("exception", "signature", "recursion")


class Plan(NamedTuple):
    """The arguments of `compare_with_reference`."""

    name: str
    strategy: SearchStrategy[Inputs]
    cases: int
    accept: Callable[..., object] | None
    call: Callable[..., object] | None
    in_place: bool | None


class Run(NamedTuple):
    """What one side did on some inputs. `raised` has the names of its exception's classes."""

    value: Any = None
    after: Inputs = ()
    failure: Failure | None = None
    raised: tuple[str, ...] = ()

    @property
    def hangs(self) -> bool:
        """Whether it ended in a way that takes long, or that ends the process."""
        return bool(self.failure and self.failure.fault and self.failure.fault not in _RAISES)

    @property
    def is_meant(self) -> bool:
        """Whether the reference means it. An accident or an `assert` refuses the input."""
        frames = self.failure.error.frames if self.failure and self.failure.error else []
        is_raise = bool(frames) and "raise" in frames[-1].source.replace(":", " ").split()
        return not self.failure or (is_raise and bool(self.raised) and not self.hangs)


class _Case(NamedTuple):
    number: int
    inputs: Inputs
    expected: Run


@dataclass
class _Table:
    """The reference's side, which is the same for all students. The smallest case comes first."""

    cases: list[_Case]
    in_place: bool
    known: dict[bytes, Run] = field(default_factory=dict)


class Comparison:
    def __init__(self, check: RunningCheck, plan: Plan) -> None:
        self._check, self._plan, self._student = check, plan, check.student
        self._student.looked_at.add(plan.name)
        # A strategy that is made from one student's data must not serve the next.
        taken, kept = self._student.taken, check.kept
        key = check.key, next(check.numbers), plan.name, repr(plan.strategy), taken
        try:
            self._table: _Table = kept.get(key) or self._tabulate()
        except GraderError as error:
            if self._student.wasm_python:
                raise CannotRun(str(error)) from error
            if any(self._student.taken[1:]):  # their data may be the cause
                raise ValueError(str(error)) from error
            raise
        if self._student.taken == taken:
            kept[key] = self._table
        if len(kept) > _MOST_TABLES:
            del kept[next(iter(kept))]

    def run(self) -> None:
        __tracebackhide__ = True
        for case in self._table.cases:
            got = self._ask_student(case.inputs, case.expected)
            if not self._is_right(got, case.expected, case.inputs):
                raise self._failure(case, got)

    def _tabulate(self) -> _Table:
        plan = self._plan
        every = drawn(plan.strategy, plan.cases)
        cases = []
        with self._check.reference() as reference, ExitStack() as opened:
            opened.callback(reference.restart)
            for number, inputs in enumerate(every):
                cases.append(_Case(number, inputs, run := self._ask(reference, inputs)))
                if isinstance(run.failure, CannotRun):
                    raise CannotRun(run.failure.reason)
                if run.failure and (run.hangs or not run.raised):
                    raise self._refusal(inputs, f"{run.failure.message} Narrow the strategy.")
        meant = [each for each in cases if each.expected.is_meant]
        returning = [each for each in meant if not each.expected.failure]
        if not meant:
            raise self._refusal(
                every[0], f"{cases[0].expected.failure}\nNo other input did better."
            )
        is_mute = bool(returning) and all(each.expected.value is None for each in returning)
        changes = any(
            not are_alike(each.expected.after, as_data(each.inputs)) for each in returning
        )
        in_place = is_mute and changes if plan.in_place is None else plan.in_place
        self._table = _Table(sorted(meant, key=lambda each: size_of(each.inputs)), in_place)
        for _number, inputs, run in returning:
            if not plan.accept and not in_place and (is_mute or is_blind(run.value)):
                raise self._refusal(inputs, "Its result has nothing to compare. Give call=.")
            if not self._is_right(run, run, inputs):
                raise self._refusal(inputs, "accept= does not accept its result.")
        return self._table

    def _refusal(self, inputs: Inputs, reason: str) -> GraderError:
        return GraderError(f"The reference fails on {self._call_text(inputs)}. {reason}")

    def _ask(self, code: Student, inputs: Inputs) -> Run:
        name, call, given = self._plan.name, self._plan.call, deepcopy(inputs)
        try:
            value = as_data(call(code, *given) if call else code[name](*given))
        except Exception as error:
            if not (failure := code.failure_for(error)):
                raise
            is_theirs = not isinstance(error, Failure) and not isinstance(failure, Tripped)
            raised = tuple(each.__name__ for each in type(error).__mro__ if is_theirs)
            return Run(failure=failure, raised=raised)
        return Run(value, as_data(given))

    def _ask_student(self, inputs: Inputs, expected: Run) -> Run:
        """A plain call is quicker, and so is the search for a slip that repeats it."""
        is_simple = not (self._plan.call or self._table.in_place)
        if is_simple and _is_plain(inputs) and _is_plain(expected.value):
            outcome = self._student.attempt(None, self._plan.name, *inputs)
            failure = outcome.failure
            raised = (failure.error.type,) if failure and failure.error else ()
            # Only the object itself tells an exception's bases, or what an unusual value holds.
            may_be_a_subclass = raised and expected.raised and raised != expected.raised[:1]
            if _is_plain(outcome.value) and not may_be_a_subclass:
                return Run(outcome.value, failure=failure, raised=raised)
        return self._ask(self._student, inputs)

    def _is_right(self, got: Run, expected: Run, inputs: Inputs) -> bool:
        if got.failure or expected.failure:
            return bool(expected.raised) and expected.raised[0] in got.raised
        ours, theirs = self._outcome(expected, expected), self._outcome(got, expected)
        try:
            if accept := self._plan.accept:
                return bool(accept(deepcopy(theirs), deepcopy(ours), *deepcopy(inputs)))
            return are_alike(theirs, ours, inputs)
        except Exception:  # a result can have any shape
            return False

    def _outcome(self, run: Run, expected: Run) -> Any:
        """What is compared: the result, or the arguments as the call left them, or both."""
        if not self._table.in_place:
            return run.value
        after = run.after[0] if len(run.after) == 1 else run.after
        return after if expected.value is None else (run.value, after)

    def _failure(self, case: _Case, got: Run) -> Failure:
        name = self._plan.name
        failure = got.failure or Failure(
            _("{name} gives a wrong result on some inputs.", name=name)
        )
        if case.expected.failure and not got.failure:
            message = _("{name} does not raise {type} where it should.")
            failure = Failure(message.format(name=name, type=case.expected.raised[0]))
        failure.evidence = self._evidence(case.inputs, case.expected, got)
        # Once the exercise's time is spent, any case fails, so none would show a cause.
        if failure.fault != "missing" and self._student.seconds_left > 0:
            failure.example, failure.diagnose = partial(self._smallest, case), _Examples(name)
        return failure

    def _smallest(self, start: _Case) -> Evidence | None:
        """Runs once the scores are settled, in a process that has seen no other hidden input."""
        plan, student, known = self._plan, self._student, self._table.known
        verdicts: dict[bytes, bool] = {}
        hangs, references = 0, list[Student]()

        def expected_for(inputs: Inputs) -> Run:
            if (key := cloudpickle.dumps(inputs)) not in known:
                if not references:
                    references.append(opened.enter_context(self._check.reference()))
                    opened.callback(references[0].restart)
                if len(known) >= _MOST_KNOWN:
                    known.clear()
                known[key] = self._ask(references[0], inputs)
                if known[key].hangs:
                    references[0].restart()
            return known[key]

        def fails(inputs: Inputs) -> bool:
            nonlocal hangs
            if (key := cloudpickle.dumps(inputs)) not in verdicts:
                if (
                    len(verdicts) >= _MOST_CALLS
                    or hangs >= _MOST_HANGS
                    or student.seconds_left <= 0
                ):
                    raise Enough
                verdicts[key], expected = False, expected_for(inputs)
                hangs += expected.hangs
                if expected.is_meant and self._is_right(expected, expected, inputs):
                    got = runs[key] = self._ask_student(inputs, expected)
                    verdicts[key] = not self._is_right(got, expected, inputs)
                    if got.hangs:
                        hangs += 1
                        student.restart()
            return verdicts[key]

        runs: dict[bytes, Run] = {}
        with ExitStack() as opened:
            opened.callback(student.restart)
            smallest = shrunk(plan.strategy, plan.cases, start.number, fails)
            tries = [(smallest, expected_for(smallest))] if smallest is not None else []
            for inputs, expected in [*tries, start[1:]]:
                earlier = runs.get(cloudpickle.dumps(inputs))
                if earlier and earlier.hangs:  # it shows nothing of theirs, and is slow to repeat
                    return self._evidence(inputs, expected, earlier)
                if evidence := self._afresh(inputs, expected):
                    return evidence
        return None

    def _afresh(self, inputs: Inputs, expected: Run) -> Evidence | None:
        """The case as the student can repeat it. Code that keeps state may need two calls."""
        self._student.restart()
        for is_second in (False, True):
            if not self._is_right(got := self._ask_student(inputs, expected), expected, inputs):
                evidence = self._evidence(inputs, expected, got)
                if is_second:
                    remark = _("It is right the first time, and wrong when it is called again.")
                    evidence.text += f"\n{remark}"
                evidence.snippet = "\n".join([self._assertion(inputs, expected)] * (1 + is_second))
                evidence.snippet = evidence.snippet.strip()
                return evidence
        return None

    def _evidence(self, inputs: Inputs, expected: Run, got: Run) -> Evidence:
        right = self._described(expected, expected)
        if expected.failure:
            right = _("raises {error}", error=expected.raised[0])
        elif self._plan.accept:
            right = _("for example, {value}", value=right)
        size = sum(
            len(each) if isinstance(each, list | tuple | str | dict) else 1 for each in inputs
        )
        return Evidence(self._call_text(inputs), right, self._described(got, expected), size=size)

    def _described(self, run: Run, expected: Run) -> str:
        if failure := run.failure:
            if failure.fault != "exception" or not failure.error:
                return failure.message
            error = ": ".join(filter(None, [failure.error.type, failure.error.text[:200]]))
            return _("raises {error}", error=error)
        if not self._table.in_place or expected.failure:
            return show_whole(run.value)
        after = ", ".join(map(show_whole, run.after))
        if expected.value is None:
            return _("leaves {arguments}", arguments=after)
        return _("{value}, and leaves {arguments}", value=show_whole(run.value), arguments=after)

    def _call_text(self, inputs: Inputs) -> str:
        name = self._plan.name
        if self._plan.call:
            return _("{name}, with {inputs}", name=name, inputs=", ".join(map(show, inputs)))
        if _is_plain(inputs):
            return f"{name}({', '.join(map(show_whole, inputs))})"
        return call_text(name, inputs, {})

    def _assertion(self, inputs: Inputs, expected: Run) -> str:
        """A line to paste, where `==` on the text of the values is the whole test."""
        plan = self._plan
        if plan.call or plan.accept or self._table.in_place or expected.failure:
            return ""
        given, value = ", ".join(map(show_whole, inputs)), show_whole(expected.value)
        with suppress(ValueError, SyntaxError, TypeError):
            is_exact = not any(
                isinstance(getattr(each, "value", None), float)
                for each in ast.walk(ast.parse(value))
            )
            if is_exact and _is_plain((inputs, expected.value)):
                is_whole = ast.literal_eval(f"({given},), {value}") == (inputs, expected.value)
                return f"assert {plan.name}({given}) == {value}" if is_whole else ""
        return ""


@dataclass(frozen=True)
class _Examples:
    """The diagnosis of one answer's failed comparisons, so that each answer has its example."""

    name: str

    def __call__(self, _student: Student, failures: Sequence[Failure]) -> list[Finding]:
        title = _("A small case on which {name} goes wrong", name=self.name)
        return [Finding(None, failures, failures[0].example, title)]


def _is_plain(value: object) -> bool:
    if type(value) is dict:
        return all(map(_is_plain, value.items()))
    if type(value) in (list, tuple, set, frozenset):
        return all(map(_is_plain, value))  # type: ignore[call-overload]
    return type(value) in SCALARS

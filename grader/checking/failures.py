"""How a check says what went wrong, and why."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from grader.i18n import Lazy, translator
from grader.result import Error, Evidence
from grader.sandbox.child.plain import ADDRESS
from grader.sandbox.child.shared import is_table
from grader.sandbox.records import FaultKind

_ = translator(__file__)

Example = Evidence | Callable[[], Evidence | None] | None


@dataclass(frozen=True)
class Mistake:
    """A named misconception.

    `title` says what happened, `why` why it matters, and `question` leads on without giving the
    answer. With `other_algorithm`, the answer is not the algorithm that was asked for, so it keeps
    no more than the assignment's share for that.
    """

    id: str
    title: Lazy | str
    why: Lazy | str
    question: Lazy | str
    other_algorithm: bool = False


class Failure(AssertionError):
    """Raised by a check that the student's answer does not pass.

    Students always read `message`, so that of a hidden check holds none of its inputs: those go
    in `evidence`. `example` is a separate case that anyone may see; a callable is only called if
    the example is shown. `credit` is the share of the check's points that is earned anyway.
    """

    # True of a subclass that objects to an answer's form alone, which tells nothing of its value.
    is_about_form = False
    # Ready-made checks set this to their own diagnosis, which is used if the exercise has none.
    diagnose: Callable[[Any, Sequence[Failure]], Sequence[Finding]] | None = None

    def __init__(
        self,
        message: str,
        *,
        evidence: Evidence | None = None,
        mistake: Mistake | None = None,
        example: Example = None,
        credit: float = 0.0,
        error: Error | None = None,
        fault: FaultKind | None = None,
    ) -> None:
        if not 0 <= credit < 1:
            raise ValueError(f"A failure earns a credit from 0 to below 1, not {credit}.")
        super().__init__(message)
        self.message = message
        self.evidence = evidence
        self.mistake = mistake
        self.example = example
        self.credit = credit
        self.error = error
        self.fault = fault

    def __str__(self) -> str:
        evidence = self.evidence or Evidence()
        lines = [self.message, evidence.text]
        lines += [
            f"{label}: {text}"
            for label, text in (("✓", evidence.expected), ("✗", evidence.got))
            if text
        ]
        if self.error:
            lines += [f"{at.file}:{at.line}: {at.source}" for at in self.error.frames]
            lines.append(": ".join(filter(None, [self.error.type, self.error.text])))
        return "\n".join(filter(None, [*lines, evidence.snippet]))


class Tripped(Failure):
    """The check itself raised, its `__cause__`, on what the student's code gave.

    That is the student's doing only if the check passes on the reference solution.
    """


class CannotRun(Failure):
    """The check cannot run on WebAssembly, whatever the answer, so the grade is held.

    `reason` is for staff, as it may quote a hidden check.
    """

    def __init__(self, reason: str) -> None:
        super().__init__(
            _("This check cannot run on the grader’s machine. That is no fault of yours.")
        )
        self.reason = reason


@dataclass(frozen=True)
class Finding:
    """One mistake, the failures that it explains, and a small example.

    `mistake` is None if there is none to name. `title` then heads the example.
    """

    mistake: Mistake | None
    failures: Sequence[Failure]
    example: Example = None
    title: str = ""


class _Short(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print a number of thousands of digits.
        return super().repr_int(x, level) if x.bit_length() < 4000 else f"≈ 2^{x.bit_length()}"

    def repr_instance(self, x: Any, level: int) -> str:
        if is_table(x) and (x.size > self.maxlist or type(x).__name__ != "ndarray"):
            return f"<{type(x).__name__} {'×'.join(map(str, x.shape))}>"
        if type(x).__module__ == "numpy" and not is_table(x):
            return str(x)
        if type(x) is FunctionType:
            return x.__name__
        return ADDRESS.sub("", super().repr_instance(x, level))


_SHORT = _Short()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxfrozenset = _SHORT.maxdict = 16
_SHORT.maxstring = _SHORT.maxother = 120
_SHORT.maxlevel = 4
_LONGER = _Short()
_LONGER.maxlist = _LONGER.maxtuple = _LONGER.maxset = _LONGER.maxdict = 60
_LONGER.maxstring = _LONGER.maxother = 600
_LONGER.maxlevel = 3
_LONGEST_WHOLE = 1500


def show(value: object, limit: int = 300) -> str:
    """A student's value as short text, whatever its size."""
    text = _SHORT.repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def show_whole(value: object) -> str:
    """Like `show`, but an array or a frame is laid out in rows, and more of a list is written."""
    if is_table(value) or type(value).__module__ == "numpy":
        return str(value)[:_LONGEST_WHOLE]
    text = _LONGER.repr(value)
    return text if len(text) <= _LONGEST_WHOLE else show(value)


def call_text(function: str, arguments: Sequence[object], options: Mapping[str, object]) -> str:
    named = (f"{name}={show(value)}" for name, value in options.items())
    return f"{function}({', '.join([*map(show, arguments), *named])})"

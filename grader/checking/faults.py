"""Turns a fault of the student's code into a failure that explains it in plain words."""

from __future__ import annotations

from grader.checking.failures import Failure
from grader.i18n import translator
from grader.result import Error
from grader.sandbox.child.plain import TOO_LARGE
from grader.sandbox.records import Fault

_ = translator(__file__)

# Among an exercise's faults, it holds the grade.
CHECK_CANNOT_RUN = Fault("exception", "CheckCannotRun")


def failure_from(fault: Fault, name: str) -> Failure:
    """Explains a fault of `name`. The message omits its text, which may quote a hidden input."""
    error = None
    if fault.frames or fault.kind in ("exception", "signature"):
        error = Error(fault.type_name, fault.text, list(fault.frames))
    return Failure(_explain(fault, name), error=error, fault=fault.kind)


def out_of_time(name: str) -> Failure:
    message = _(
        "{name} is too slow: its calls, taken together, used up the time for this exercise. "
        "Look for a wait, such as time.sleep, or for work that is done many times over.",
        name=name,
    )
    return Failure(message, fault="timeout")


def _explain(fault: Fault, name: str) -> str:
    match fault.kind:
        case "exception" if fault.type_name == "NotImplementedError":
            return _("{name} is not finished: it still raises NotImplementedError.", name=name)
        case "exception":
            return _("{name} raised {type}.", name=name, type=fault.type_name[:60])
        case "missing":
            return _("{name} is not defined once your file has run from the top.", name=name)
        case "signature":
            return _(
                "{name} cannot be called with the arguments that the statement gives. "
                "Compare its def line with the starter's.",
                name=name,
            )
        case "timeout":
            return _(
                "{name} did not finish in time. Look for a loop that never ends, a wait, "
                "or work that is done many times over.",
                name=name,
            )
        case "memory":
            return _(
                "{name} ran out of memory. Look for something that never stops growing.", name=name
            )
        case "recursion":
            return _(
                "{name} recursed too deeply. Does every call get closer to a base case?", name=name
            )
        case "disk":
            return _("{name} wrote far too much to files.", name=name)
        case "exit":
            return _("{name} ended the whole program. Use return to give its result.", name=name)
        case "input":
            return _("{name} waits for input(), but nobody types during grading.", name=name)
        case "stopped":
            return _("{name} was stopped: it did far more work than this case needs.", name=name)
        case "unsendable" if fault.text == TOO_LARGE:
            return _(
                "{name} gave a value far larger than a right answer. "
                "Look for a list that keeps growing, or that repeats its items.",
                name=name,
            )
        case "unsendable":
            return _(
                "{name} gave a value that contains itself, or is far too large or deep.", name=name
            )
    return _("Python crashed while {name} was running.", name=name)

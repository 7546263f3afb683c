"""One check's connection to the student's objects."""

from __future__ import annotations

import io
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath
from typing import Any, NamedTuple, NoReturn

from grader.checking.failures import CannotRun, Failure, Tripped, call_text
from grader.checking.faults import failure_from
from grader.checking.live.files import with_slashes
from grader.checking.live.reading import EqualToAnything, Reader
from grader.checking.live.sending import pickled
from grader.checking.live.stand_ins import Mirror, is_stand_in
from grader.checking.live.translating import CannotCross
from grader.checking.outcome import Outcome
from grader.i18n import translator
from grader.sandbox.child.objects import DRIVER
from grader.sandbox.child.plain import printable
from grader.sandbox.child.shared import Shared, SharedFile
from grader.sandbox.records import Fault, Request
from grader.sandbox.session import Session

_ = translator(__file__)

_MOST_OPERATIONS, _MOST_ITEMS = 300_000, 5_000_000
# Each operation looks for changes in all the copies. Past this weight, old ones are let go.
MOST_WEIGHT = 5000
# An iterator gives one item at a time at first, so that a check can see that it is lazy.
_SINGLE_ITEMS = 1000
# The table's own reference, and that of the call which counts.
_REFERENCES_WHEN_UNUSED = 2
_LONGEST_ORIGIN, _MOST_FRESH_TEXTS = 400, 20
_OF_A_LACK = ("ModuleNotFoundError", "ImportError", "AttributeError: module")


class _Origin(NamedTuple):
    """How the check came by an object: from which global, and by what expression."""

    name: str = ""
    text: str = "…"
    is_built: bool = False


class Guest(NamedTuple):
    """The Python that runs the student's code.

    `ask` sends it a request that is about a name. `faults` takes what it lacks to run the check.
    """

    ask: Callable[[Request, str], Outcome]
    session: Session
    faults: list[Fault]

    @property
    def is_wasm(self) -> bool:
        return self.session.isolation == "wasm"

    @property
    def is_foreign(self) -> bool:
        return self.session.python != sys.version_info[:2]


class Bridge:
    """Does each operation of one check in the sandbox.

    `classes` names the student's classes that the check is about. `inputs` are files that go to the
    sandbox if a call names them. `fatal` is a failure that stands, whatever the check catches.
    `last_call` is the latest call of the student's code, in words. `last_reply` is the latest
    value as the sandbox described it.
    """

    def __init__(self, guest: Guest, inputs: Collection[str] = ()) -> None:
        self.guest, self.is_open = guest, True
        self.fatal: Failure | None = None
        self.last_call, self.operations = "", 0
        self.before_call: Callable[[], None] = lambda: None
        self.shared = Shared()
        self.classes: set[str] = set()
        self._inputs = set(inputs)
        self._write: Callable[[object], str] = self._first_text
        self._reader = Reader(self.shared, self)
        self._numbers = count(-1, -1)
        self._origins: dict[int | None, _Origin] = {}
        self._taken: dict[int, tuple[int, deque[Any]]] = {}
        self._raised: list[tuple[BaseException, Failure]] = []
        self._forgotten: list[int] | None = None
        self._is_reading, self._texts_left = False, _MOST_FRESH_TEXTS
        self.last_reply: object = None

    def close(self) -> None:
        self.is_open = False
        self._reader.undo_changes()

    @contextmanager
    def quiet(self, write: Callable[[object], str]) -> Iterator[None]:
        """Meanwhile, `write` gives the text of a stand-in, and nothing else reaches the sandbox."""
        before, self.is_open, self._write = (self.is_open, self._write), False, write
        try:
            yield
        finally:
            self.is_open, self._write = before

    def as_it_is(self, value: object) -> str:
        """A stand-in's text for a report. Nothing that goes wrong in writing it fails the check."""
        was_open, self.is_open = self.is_open, True
        fatal, self._texts_left = self.fatal, self._texts_left - 1
        try:
            if self._texts_left >= 0:
                with suppress(Exception):
                    return printable(
                        str.__str__(self.do(value, "describe", value))[:_LONGEST_ORIGIN]
                    )
                self._texts_left = 0
            return self._first_text(value)
        finally:
            self.is_open, self.fatal = was_open, fatal

    def as_it_came(self, value: object) -> str:
        """The expression that gave the check this stand-in."""
        origin = self._origins.get(self.serial(value))
        return origin.text if origin and origin.text != "…" else self._first_text(value)

    def get(self, name: str) -> tuple[Any, ...]:
        """The student's global of this name, in a tuple that is empty if there is none."""
        found = tuple(self._operate(_Origin(name, name), "get", (name,), {}))[:1]
        for value in found:
            self._came_from(value, _Origin(name, name))
        return found

    def module(self, name: str, members: Collection[str] | None) -> Any:
        """What `__import__` gives in the sandbox."""
        origin = _Origin("", name)
        return self._came_from(self._operate(origin, "import", (name, members), {}), origin)

    def do(self, subject: object, operation: str, /, *arguments: Any, **options: Any) -> Any:
        origin = self._origin(subject)
        value = self._operate(origin, operation, arguments, options)
        is_operator = operation == "special" and "item" not in arguments[1]
        return self._came_from(value, origin._replace(is_built=origin.is_built and is_operator))

    def call(self, function: object, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        origin = self._origin(function)
        with self.quiet(self.as_it_came):
            text = call_text(origin.text, arguments, options)
        self.before_call()
        if self.guest.is_wasm:
            arguments = tuple(map(with_slashes, arguments))
            options = {name: with_slashes(each) for name, each in options.items()}
        self._send_inputs([*arguments, *options.values()])
        if origin.name:
            self.last_call = text
        value = self._operate(origin, "call", (function, *arguments), options)
        text = text if len(text) < _LONGEST_ORIGIN else "…"
        is_built = type(value) is function and origin.text in self.classes
        return self._came_from(value, _Origin(origin.name, text, is_built))

    def attribute(self, subject: object, name: str) -> Any:
        origin = self._origin(subject)
        value = self._operate(origin, "call", (getattr, subject, name), {})
        return self._came_from(
            value, _Origin(origin.name, f"{origin.text}.{name}"[-_LONGEST_ORIGIN:])
        )

    def next(self, iterator: object) -> Any:
        number, origin = self.serial(iterator), self._origin(iterator)
        taken, waiting = self._taken.get(number, (0, deque()))
        if not waiting:
            most = 1 if taken < _SINGLE_ITEMS else taken // 8
            waiting.extend(self._operate(origin, "take", (iterator, most), {}))
        self._taken[number] = taken + 1, waiting
        if not waiting:
            raise StopIteration
        if taken >= _MOST_ITEMS:
            self._give_up(failure_from(Fault("stopped"), origin.name))
        return self._came_from(waiting.popleft(), _Origin(origin.name, f"next({origin.text})"))

    def text(self, value: object) -> str:
        return self._write(value)

    def serial(self, value: object) -> int:
        return self.shared.number_of(value) or 0

    def is_built(self, value: object) -> bool:
        """Whether the check made it by calling the student's class, or by operators on such."""
        return self._origin(value).is_built

    def is_asked_for(self, kind: type) -> bool:
        return any(type(each) is Mirror and each.__name__ in self.classes for each in kind.__mro__)

    def failure_for(self, error: BaseException) -> Failure | None:
        """The failure with the student's own lines, if their code is what raised this."""
        return next((failure for raised, failure in self._raised if raised is error), None)

    def _first_text(self, value: object) -> str:
        return self._reader.texts.get(self.serial(value), f"<{type(value).__name__}>")

    def _send_inputs(self, arguments: list[Any]) -> None:
        for each in arguments if self._inputs else ():
            name = PurePath(each).as_posix() if type(each) in (str, type(Path())) else ""
            if name in self._inputs:
                self._inputs.remove(name)
                self.do(None, "write", name, Path(name).read_bytes())

    def _origin(self, value: object) -> _Origin:
        # What lay inside a list or a dictionary is taken to come from the latest call.
        return self._origins.get(self.shared.number_of(value)) or self._origins.get(0, _Origin())

    def _came_from(self, value: Any, origin: _Origin) -> Any:
        if origin.name:
            self._origins[0] = _Origin(origin.name)
        if is_stand_in(value):
            self._origins.setdefault(self.shared.number_of(value), origin)
        return value

    def _operate(
        self, origin: _Origin, operation: str, arguments: tuple[Any, ...], options: dict[str, Any]
    ) -> Any:
        if self.fatal:
            raise self.fatal
        if not self.is_open:
            raise RuntimeError(
                "The student's objects last only as long as the check that got them."
            )
        if self.shared.weight > MOST_WEIGHT and not self._is_reading:
            self._let_go(origin)
        # An expression may hold a hidden input, so a message gives only the name.
        name = origin.name or self._origin(None).name or _("Your code")
        self.operations += 1
        if self.operations > _MOST_OPERATIONS:
            self._give_up(failure_from(Fault("stopped"), name))
        request = operation, arguments, tuple(options.items())
        try:
            data = pickled(request, self.shared, self._numbers, self.guest.is_foreign)
        except CannotCross as refused:
            self._cannot_run(str(refused))
        forgotten, self._forgotten = self._forgotten, []
        wants_prints = isinstance(sys.stdout, io.StringIO)
        outcome = self.guest.ask(Request((), (data, forgotten, wants_prints), DRIVER), name)
        failure = outcome.failure
        if not failure:
            refusal = outcome.value if isinstance(outcome.value, str) else ""
            if self.guest.is_wasm and refusal.startswith(_OF_A_LACK):
                self._cannot_run(refusal)
            return self._read(outcome.value, name)
        if failure.fault not in ("exception", "signature", "recursion") or not outcome.record:
            self._give_up(failure)
        error = self._read(outcome.record[-1], name)
        if not isinstance(error, Exception):
            self._give_up(failure)
        # To ask an object for what it lacks is the check's doing, and not their code's.
        if (failure.error and failure.error.frames) or not arguments or arguments[0] is not getattr:
            self._raised = [*self._raised[-9:], (error, failure)]
        raise error

    def _read(self, reply: Any, name: str) -> Any:
        was_reading, self._is_reading = self._is_reading, True
        try:
            if isinstance(reply, str):
                raise ValueError(reply)
            changes, value, parts, printed = reply
            if printed:
                getattr(sys.stdout, "write_theirs", sys.stdout.write)(printed)
            read = self._reader.read_reply(changes, value, parts)
            self.last_reply = value
            return read
        except Failure:
            raise
        except EqualToAnything:
            message = _(
                "{name} gave an object that says it is equal to anything, so it cannot be "
                "checked. An `__eq__` method has to compare the two objects.",
                name=name,
            )
            self._give_up(Failure(message))
        except Exception as error:
            message = _("{name} could not exchange its values with the check.", name=name)
            self.fatal = Tripped(message)
            raise self.fatal from error
        finally:
            self._is_reading = was_reading

    def _cannot_run(self, reason: str) -> NoReturn:
        """What the check sent could not be made in this sandbox, whatever the student wrote."""
        reason = printable(reason[:_LONGEST_ORIGIN])
        kind, _colon, text = reason.partition(": ")
        self.guest.faults.append(Fault("exception", kind, text))  # it may name a library
        self._give_up(CannotRun(reason))

    def _give_up(self, failure: Failure) -> NoReturn:
        self.fatal = failure
        raise failure from None

    def _let_go(self, origin: _Origin) -> None:
        """Stops watching the copies, and frees the objects whose stand-ins nobody holds."""
        shared = self.shared
        shared.weight = 0
        if shared.has_changes():
            self._operate(origin, "nothing", (), {})
        kept = (type, SharedFile)
        gone = [n for n in shared.held if not isinstance(shared.objects[n], kept)]
        gone = [n for n in gone if not is_stand_in(shared.objects[n])]
        for number in gone:
            shared.forget(number)
        for number in [n for n in shared.objects if not isinstance(shared.objects[n], kept)]:
            if sys.getrefcount(shared.objects[number]) <= _REFERENCES_WHEN_UNUSED:
                shared.forget(number)
                gone.append(number)
        for number in gone:
            for table in (self._origins, self._taken, self._reader.texts):
                table.pop(number, None)
        self._forgotten = [*(self._forgotten or ()), *gone]
        shared.weight = 0

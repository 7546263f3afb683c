"""Stand-ins for the objects and classes that stay in the sandbox.

Each class of the student's has a mirror here, with the same name and bases, so `type`, `isinstance`
and `except` work as usual. No stand-in ever leads to a real class or function of this process that
the check did not pass in: the student would choose what the check calls.
"""

from __future__ import annotations

import operator
import os
import sys
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

from grader.sandbox.child.describing import BASES

_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_ARITHMETIC = (
    *("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow"),
    *("and", "or", "xor", "lshift", "rshift"),
)
_FORWARDED = (
    *("len", "iter", "reversed", "getitem", "setitem", "delitem", "enter", "exit", "hash", "bool"),
    *("str", "repr", "format", "int", "float", "complex", "index", "round", "floor", "ceil"),
    *("abs", "neg", "pos", "invert", "array", *(f"i{name}" for name in _ARITHMETIC)),
)
# Libraries act on other special attributes. `__array_interface__` is an address to read.
_READABLE = {
    *("name", "qualname", "defaults", "kwdefaults", "annotations", "code", "closure", "globals"),
    *("wrapped", "self", "func", "slots", "version", "all", "members", "abstractmethods"),
    *("dataclass_fields", "dataclass_params"),
}
_OF_PLAIN_VALUES = {"builtins", "collections", "datetime", "decimal", "fractions", "__main__"}
_OF_PLAIN_VALUES |= {"numpy", "pandas"}
_NEVER_RAISED_FOR_THEM = {"grader", "_pytest", "unittest"}
_RENAMED = {("re", "PatternError"): "error"}
if os.name == "nt":
    _RENAMED |= {("pathlib", f"{p}WindowsPath"): f"{p}PosixPath" for p in ("", "Pure")}


class Link(Protocol):
    """What stand-ins need of the bridge that made them."""

    is_open: bool

    def do(self, subject: object, operation: str, /, *arguments: Any, **options: Any) -> Any: ...
    def call(
        self, function: object, arguments: tuple[Any, ...], options: dict[str, Any]
    ) -> Any: ...
    def attribute(self, subject: object, name: str) -> Any: ...
    def next(self, iterator: object) -> Any: ...
    def text(self, value: object) -> str: ...
    def serial(self, value: object) -> int: ...
    def is_built(self, value: object) -> bool: ...
    def is_asked_for(self, kind: type) -> bool: ...


class Twin(NamedTuple):
    """What a mirror knows of its class. `own` has the names that the class itself defines."""

    link: Link
    module: str
    name: str
    own: frozenset[str]


def _twin(value: object) -> Twin:
    twin: Twin = vars(value if type(value) is Mirror else type(value))["_twin_"]
    return twin


def _twins(kind: type) -> list[Twin]:
    return [_twin(each) for each in kind.__mro__ if type(each) is Mirror]


def _attribute(self: object, name: str) -> Any:
    link = _twin(self).link
    if not link.is_open or (name.startswith("__") and name.strip("_") not in _READABLE):
        raise AttributeError(name)
    return link.attribute(self, name)


def _by(function: Callable[..., Any]) -> Any:
    """A method that has the sandbox call `function` on the object."""
    return lambda self, *rest: _twin(self).link.do(self, "call", function, self, *rest)


def _call(self: object, /, *arguments: Any, **options: Any) -> Any:
    return _twin(self).link.call(self, arguments, options)


class Mirror(type):
    """The type of the stand-ins for classes."""

    def __new__(mcs, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        """A check's subclass of the student's class is made in the sandbox."""
        base = next(each for each in bases if type(each) is Mirror)
        cell = body.pop("__classcell__", None)
        made = _twin(base).link.do(base, "subclass", name, bases, body)
        if cell:
            cell.cell_contents = made
        return made

    __call__, __getattr__ = _call, _attribute
    __setattr__, __delattr__, __dir__ = _by(setattr), _by(delattr), _by(dir)
    # For an Enum.
    __iter__, __len__, __getitem__ = _by(iter), _by(len), _by(operator.getitem)
    __hash__ = type.__hash__

    def __bool__(cls) -> bool:
        return True

    def __eq__(cls, other: object) -> bool:
        return cls is other or _stands_for(_twin(cls), other)


def _stands_for(twin: Twin, real: object) -> bool:
    """Whether a library's class in the sandbox is this class of the same library here."""
    if not isinstance(real, type) or type(real) is Mirror or twin.module == "__main__":
        return False
    return _known_as(twin.module, twin.name) == _known_as(real.__module__, real.__qualname__)


def _known_as(module: str, name: str) -> tuple[str, str]:
    """The name that a standard class has in every version of Python, and on every system."""
    public = module.lstrip("_").partition("._")[0]
    if public.partition(".")[0] not in sys.stdlib_module_names:
        return module, name
    return public, _RENAMED.get((public, name), name)


def is_instance(value: object, classes: Any) -> bool:
    """`isinstance`, which also knows a stand-in's library classes."""
    return isinstance(value, classes) or _is_library_subclass(type(value), classes)


def is_subclass(kind: type, classes: Any) -> bool:
    return issubclass(kind, classes) or _is_library_subclass(kind, classes)


def _is_library_subclass(kind: type, classes: Any) -> bool:
    if type(kind) is not Mirror:
        return False
    if several := classes if isinstance(classes, tuple) else getattr(classes, "__args__", ()):
        return any(_is_library_subclass(kind, each) for each in several)
    return any(_stands_for(twin, classes) for twin in _twins(kind))


class StandIn:
    """The base of every stand-in for an object."""

    __getattr__ = _attribute
    __setattr__, __delattr__, __dir__ = _by(setattr), _by(delattr), _by(dir)

    def __repr__(self) -> str:
        return _twin(self).link.text(self)

    def __hash__(self) -> int:
        return _twin(self).link.serial(self)

    def __copy__(self) -> Any:
        return _by(sys.modules["copy"].copy)(self)

    def __deepcopy__(self, _seen: object) -> Any:
        return _by(sys.modules["copy"].deepcopy)(self)


def _special(name: str) -> Callable[..., Any]:
    def method(self: object, /, *arguments: Any, **options: Any) -> Any:
        link = _twin(self).link
        if name in ("__repr__", "__str__") and not link.is_open:
            return link.text(self)
        if name == "__exit__":
            return _exit(self, arguments[1])
        return link.do(self, "special", self, name, *arguments, **options)

    return method


def _exit(manager: object, error: BaseException | None) -> bool:
    """The student's `__exit__` can neither read a failed assertion nor hide it."""
    is_assertion = isinstance(error, AssertionError)
    if is_assertion or not (is_stand_in(error) or type(error).__module__ == "builtins"):
        error = Exception()
    kind = None if error is None else type(error)
    hides = _twin(manager).link.do(manager, "special", manager, "__exit__", kind, error, None)
    return bool(hides) and not is_assertion


def _operator(name: str, is_reflected: bool = False) -> Callable[[Any, Any], Any]:
    """The student's own operator never decides how their result compares with a plain value.

    The exception is an object that the check built from their class, whose operators it tests.
    """
    special = f"__{'r' * is_reflected}{name}__"
    apply = getattr(operator, f"__{name}__")

    def method(self: Any, other: Any) -> Any:
        twin, kind = _twin(self), type(self)
        defines = any({special, "__eq__" * (name == "ne")} & each.own for each in _twins(kind))
        if is_stand_in(other):
            is_unlike = not (isinstance(other, kind) or isinstance(self, type(other)))
            is_theirs = not (is_unlike and name in _COMPARISONS) or _is_of_library(twin, other)
        else:
            is_theirs = twin.link.is_built(self) or _is_of_library(twin, other)
        if not is_theirs:
            match twin.link.do(self, "value", self):
                case (value,) if not is_stand_in(value):
                    return apply(other, value) if is_reflected else apply(value, other)
            is_known = twin.link.is_asked_for(kind) or twin.module != "__main__"
            is_theirs = is_known and name not in (*_COMPARISONS, "sub")
        if not is_theirs or not defines:
            return NotImplemented
        return twin.link.do(self, "special", self, special, other)

    return method


def _is_of_library(twin: Twin, other: object) -> bool:
    """Whether both are objects of one library, such as two expressions of SymPy."""
    library = twin.module.partition(".")[0]
    theirs = str(type(other).__module__).partition(".")[0]
    return library == theirs and library not in _OF_PLAIN_VALUES


def _contains(self: Any, item: object) -> Any:
    """It must list the item, or an object that claims to hold everything would pass."""
    link = _twin(self).link
    if not link.is_asked_for(type(self)) and not is_stand_in(item):
        if item in iter(self):
            return True
        # An undirected graph lists each edge one way round, and holds it both ways.
        if type(item) is not tuple or item[::-1] not in iter(self):
            return False
    return link.do(self, "special", self, "__contains__", item)


_OPERATORS = {
    **{f"__{name}__": _operator(name) for name in (*_COMPARISONS, *_ARITHMETIC)},
    **{f"__r{name}__": _operator(name, is_reflected=True) for name in _ARITHMETIC},
}
for _name, _method in _OPERATORS.items():
    setattr(StandIn, _name, _method)
_METHODS: dict[str, Any] = {
    **{f"__{name}__": _special(f"__{name}__") for name in _FORWARDED},
    **_OPERATORS,
    "__call__": _call,
    "__contains__": _contains,
    "__next__": lambda self: _twin(self).link.next(self),
}


class _Remote:
    """An attribute of the class in the sandbox. It hides any that a base has here."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, value: object, kind: type) -> Any:
        subject = kind if value is None else value
        link = _twin(subject).link
        return link.attribute(subject, self._name) if link.is_open else None


def is_stand_in(value: object) -> bool:
    return type(value) is Mirror or type(type(value)) is Mirror


def mirror(twin: Twin, bases: Iterable[type], is_hashable: bool) -> type:
    bases = (*_real_exception(twin), *(each for each in bases if each is not object))
    bases += () if any(issubclass(each, StandIn) for each in bases) else (StandIn,)
    body = {name: _METHODS[name] for name in twin.own & _METHODS.keys()}
    body |= {name: _Remote(name) for name in twin.own if not name.startswith("__")}
    body |= {name: _Remote(name) for name in ("__doc__", "__dict__")}
    body |= {"_twin_": twin, "__module__": twin.module, "__qualname__": twin.name}
    if not is_hashable:
        body["__hash__"] = None
    return type.__new__(Mirror, twin.name.rpartition(".")[2], bases, body)


def _real_exception(twin: Twin) -> list[type]:
    """A check catches a library's exception by the class that it imported itself."""
    if twin.module.partition(".")[0] in _NEVER_RAISED_FOR_THEM | {"__main__"}:
        return []
    members = getattr(sys.modules.get(twin.module), "__dict__", {})
    found: Any = members.get(twin.name) or members.get(_known_as(twin.module, twin.name)[1])
    is_exception = isinstance(found, type) and issubclass(found, Exception)
    return [found] if is_exception and _stands_for(twin, found) else []


def blank(kind: type, value: Any) -> Any:
    """An instance for which no `__init__` has run. `value` is the plain value that it also is."""
    made: Any
    if issubclass(kind, BaseException):
        built_in = next(e for e in kind.__mro__ if type(e) is type and e.__module__ == "builtins")
        made = built_in.__new__(kind)  # type: ignore[call-overload]
        vars(BaseException)["args"].__set__(made, tuple(value))
        return made
    base = next((each for each in BASES if issubclass(kind, each)), None)
    if base is bytes and not isinstance(value, bytes):
        raise ValueError("a number would be taken for a length")
    return base.__new__(kind, value) if base else object.__new__(kind)

"""What an expression may stand for: a library's name, the student's own code, or some value."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from importlib import import_module
from itertools import chain, islice, product
from typing import NamedTuple

from grader.reliance.code import END, Code, Comprehension, Function, Namespace, spelling
from grader.submission.effects import ANY_NAME, BUILT_IN

# The owner of a method that is called on a value of a library's or of Python's.
ANY_VALUE = "?"
_MAKE_PLAIN = ("list", "sorted", "set", "dict", "tuple", "str", "deque", "array")
_PASS_ON = ("copy", "deepcopy", "vars", "reload")
# The grader's own process imports these, to see what `import *` takes from them.
_HARMLESS = (
    *("bisect", "builtins", "collections", "copy", "dataclasses", "functools", "heapq"),
    *("itertools", "math", "operator", "queue", "random", "statistics", "string", "typing"),
)
_DEEPEST, _MOST_TEXTS, _LONGEST_TEXT, _MOST_PARTS = 40, 8, 10_000, 12


class Data(Enum):
    PLAIN = "a value that is no object of the student's"
    ARGUMENT = "what a check passes in, or a part of it"
    UNKNOWN = "anything"


class Text(NamedTuple):
    text: str


class Instance(NamedTuple):
    kind: ast.ClassDef


# A string is a dotted name, such as `builtins.sorted`. A node is a function or a class.
Meaning = str | ast.AST | Namespace | Instance | Text | Data
Found = frozenset[Meaning]


class Meanings:
    """`answers` are the names that checks call.

    `is_shared` says whether a check may get an object of a class, and pass it to an answer.
    `importable` are the modules that the course names, which are safe to import.
    """

    def __init__(
        self,
        code: Code,
        answers: Collection[str] = (),
        is_shared: Callable[[ast.AST], bool] = lambda _member: True,
        importable: Collection[str] = (),
    ) -> None:
        self.code, self._answers, self._is_shared = code, answers, is_shared
        self._importable = importable
        self._known: dict[object, Found] = {}
        self._depth = 0

    def of(self, node: ast.AST) -> Found:
        return self._once(node, lambda: self._of(node))

    def of_name(self, scope: Namespace, name: str, moment: int = END) -> Found:
        return self._once((scope, name, moment), lambda: self._of_name(scope, name, moment))

    def texts(self, node: ast.AST) -> list[str]:
        return sorted(each.text for each in self.of(node) if isinstance(each, Text))[:_MOST_TEXTS]

    def accesses(self, node: ast.AST) -> list[tuple[Found, str]]:
        """The owner and the name of each attribute that a node takes, by a dot or by a string."""
        match node:
            case ast.Attribute(ctx=ast.Load()):
                return [(self.of(node.value), node.attr)]
            case ast.Subscript(ctx=ast.Load()) if names := self.texts(node.slice):
                owners = self.of(node.value)
                modules = frozenset(each for each in owners if isinstance(each, str | Namespace))
                return [(modules, name) for name in names if modules]
            case ast.Call(args=[owner, name, *_]) if self._calls(node, "builtins.getattr"):
                return [(self.of(owner), each) for each in self.texts(name)]
            case ast.Call(args=[name, *_]) if self._calls(
                node, "operator.methodcaller", "operator.attrgetter"
            ):
                return [(frozenset([Data.UNKNOWN]), each) for each in self.texts(name)]
            case ast.Call(func=ast.Attribute(attr="__getattribute__") as method, args=[name]):
                return [(self.of(method.value), each) for each in self.texts(name)]
            case ast.Call(func=ast.Attribute(attr="borrowed"), args=[name, path]):
                files = frozenset(filter(None, map(self.code.files.get, self.texts(path))))
                return [(files, each) for each in self.texts(name)]
            case ast.alias() if isinstance(parent := self.code.sites[node].parent, ast.ImportFrom):
                return [(self._module(parent.module or ""), node.name)]
        return []

    def evaluated(self, node: ast.AST) -> list[ast.stmt]:
        """The code that a call of `eval` or `exec` runs."""
        if isinstance(node, ast.Call) and self._calls(node, "builtins.eval", "builtins.exec"):
            texts = (text for source in node.args[:1] for text in self.texts(source))
            return [each for text in texts for each in self.code.evaluated(node, text)]
        return []

    def starred(self, scope: Namespace) -> list[Meaning]:
        """The modules whose names a file has all taken, by `import *` or `%run`."""
        found: list[Meaning] = []
        for each in scope.bindings.get(ANY_NAME, ()):
            if isinstance(each, ast.Call):
                script = self.texts(each.args[1])[0].split("/")[-1].split()[-1:]
                found += self.code.modules("".join(script).strip("\"'"))
            else:
                found += chain(*(owners for owners, _name in self.accesses(each)))
        return found

    def lineage(self, kind: ast.ClassDef) -> list[ast.ClassDef]:
        """A class, and those of its bases that are the student's."""
        found = [kind]
        for each in found:
            bases = (base for node in each.bases for base in self.of(node))
            found += [b for b in bases if isinstance(b, ast.ClassDef) and b not in found]
        return found

    def _once(self, key: object, find: Callable[[], Iterable[Meaning]]) -> Found:
        if key not in self._known:
            if self._depth > _DEEPEST:
                return frozenset([Data.UNKNOWN])
            self._known[key] = frozenset()  # a circle adds nothing
            self._depth += 1
            self._known[key] = frozenset(find())
            self._depth -= 1
        return self._known[key]

    def _calls(self, call: ast.Call, *functions: str) -> bool:
        return not self.of(call.func).isdisjoint(functions)

    def _of(self, node: ast.AST) -> Iterable[Meaning]:
        if accesses := self.accesses(node):
            return [each for owners, name in accesses for each in self._member(owners, name)]
        match node:
            case ast.Name(ctx=ast.Load()):
                scope = self.code.scope_of(node.id, node)
                return self.of_name(scope, node.id, self.code.moment_of(node))
            case ast.Name() | ast.Attribute():
                return self._assigned(node)
            case ast.alias():
                return self._module(node.name if node.asname else node.name.partition(".")[0])
            case ast.arg():
                return self._passed(node)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda() | ast.ClassDef():
                return [node]
            case ast.Call():
                return self._result(node)
            case ast.Constant(value=value):
                return [Text(value)] if isinstance(value, str) else []
            case ast.JoinedStr(values=parts):
                return self._joined(parts)
            case ast.BinOp(op=ast.Add()) if self.texts(node.left) or self.texts(node.right):
                return self._joined([node.left, node.right])
            case ast.BinOp():
                return self._data([node.left, node.right])
            case ast.IfExp():
                return self.of(node.body) | self.of(node.orelse)
            case ast.BoolOp():
                return chain(*map(self.of, node.values))
            case ast.NamedExpr() | ast.FormattedValue() | ast.Expr():
                return self.of(node.value)
            case ast.Subscript(slice=ast.Slice()):
                return self._data([node.value])
            case ast.Subscript():
                return self._item(node.value)
        is_plain = isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict | Comprehension)
        return [Data.PLAIN if is_plain else Data.UNKNOWN]

    def _of_name(self, scope: Namespace, name: str, moment: int) -> Iterable[Meaning]:
        if bindings := self.code.bindings(scope, name, moment):
            return chain(*map(self.of, bindings))
        modules = self.starred(scope)
        files = (each for each in modules if isinstance(each, Namespace))
        if found := [each for file in files for each in self.of_name(file, name)]:
            return found
        if name == "__builtins__":
            return ["builtins"]
        if name in BUILT_IN:
            return [f"builtins.{name}"]
        has_it = {each: self._has(each, name) for each in modules if isinstance(each, str)}
        sure = [each for each in has_it if has_it[each]]
        possible = [each for each in has_it if has_it[each] is None]
        homes = sure[-1:] or (possible if len(possible) < 2 else [ANY_VALUE])
        return [f"{home}.{name}" for home in homes]

    def _has(self, module: str, name: str) -> bool | None:
        if module in _HARMLESS or module in self._importable:
            with suppress(ImportError):
                return hasattr(import_module(module), name)
        return None

    def _module(self, name: str) -> Found:
        if name == "__main__":
            return frozenset([self.code.main])
        return frozenset(self.code.modules(name)) or frozenset([name])

    def _member(self, owners: Found, name: str) -> Iterator[Meaning]:
        values = set[Meaning]()
        for owner in owners:
            if isinstance(owner, str | Namespace) and name == "__dict__":
                yield owner
            elif owner == "sys.modules":
                yield from self._module(name)
            elif isinstance(owner, str) and not owner.startswith(ANY_VALUE):
                # A folder of the student's is a package too.
                yield from self._module(
                    ".".join([*owner.split(".")[:_MOST_PARTS], name]).strip(".")
                )
            elif isinstance(owner, Namespace):
                yield from self.of_name(owner, name) or self.code.modules(name)
            else:
                values.add(Data.UNKNOWN if isinstance(owner, str) else owner)
        if values or not owners:
            own = [each for value in values or [Data.UNKNOWN] for each in self._own(value, name)]
            yield from chain(*map(self.of, own)) if own else [f"{ANY_VALUE}.{name}"]

    def _own(self, owner: Meaning, name: str) -> list[ast.AST]:
        """The student's definitions of an attribute that this value may have."""
        every = self.code.members.get(name, [])
        if owner is Data.PLAIN or isinstance(owner, Text):
            return []
        return list(filter(self._is_shared, every)) if owner is Data.ARGUMENT else every

    def _assigned(self, target: ast.AST) -> Iterable[Meaning]:
        match parent := self.code.sites[target].parent:
            case ast.Assign() | ast.NamedExpr():
                return self.of(parent.value)
            case ast.AnnAssign(value=value):
                return self.of(value) if value else []
            case ast.AugAssign():
                return []
            case ast.For() | ast.comprehension():
                return self._item(parent.iter)
            case ast.Tuple(elts=targets):
                match self.code.sites[parent].parent:
                    case ast.Assign(value=ast.Tuple(elts=values)) if len(values) == len(targets):
                        return self.of(dict[ast.AST, ast.expr](zip(targets, values))[target])
        return [Data.UNKNOWN]

    def _passed(self, parameter: ast.arg) -> Iterable[Meaning]:
        """Only the kind of value, since a demo may pass what the answer does not."""
        function = next(each for each in self.code.ancestors(parameter) if each in self.code.scopes)
        assert isinstance(function, Function)
        name, owner = getattr(function, "name", ""), self.code.sites[function].scope.node
        positions = [*function.args.posonlyargs, *function.args.args]
        if isinstance(owner, ast.ClassDef) and not getattr(function, "decorator_list", None):
            if parameter in positions[:1]:
                return [Instance(owner)]
            positions, name = positions[1:], owner.name if name == "__init__" else name
        index = positions.index(parameter) if parameter in positions else END
        given = []
        for call in self.code.calls.get(name, ()) if name else ():
            given += call.args[index : index + 1]
            given += [each.value for each in call.keywords if each.arg == parameter.arg]
        if name in self._answers:
            return [
                Data.ARGUMENT,
                *(each for each in self._data(given) if each is not Data.UNKNOWN),
            ]
        return self._data(given) if given else [Data.UNKNOWN]

    def _result(self, call: ast.Call) -> Iterator[Meaning]:
        for function in self.of(call.func) or [Data.UNKNOWN]:
            if isinstance(function, ast.ClassDef):
                yield Instance(function)
            elif isinstance(function, Function):
                yield from self.returned(function)
            elif isinstance(function, str):
                yield from self._library_result(call, function.rpartition(".")[2])
            else:
                yield Data.UNKNOWN

    def _library_result(self, call: ast.Call, name: str) -> Iterable[Meaning]:
        match name, call.args:
            case "import_module" | "__import__", [module, *others]:
                is_whole = name == "import_module" or others[2:] or call.keywords
                names = (each if is_whole else each.split(".")[0] for each in self.texts(module))
                return chain(*map(self._module, names))
            case "eval", _:
                return chain(*map(self.of, self.evaluated(call)))
            case "globals", []:
                return [self.code.sites[call].scope.file]
            case "super", _:
                kinds = (each for each in self.code.ancestors(call) if type(each) is ast.ClassDef)
                has_own_base = any(self.lineage(each)[1:] for each in kinds)
                return [Data.UNKNOWN if has_own_base else Data.PLAIN]
            case "copy", [] if isinstance(call.func, ast.Attribute):
                return self._data([call.func.value])
            case _, [value, *_] if name in (*_PASS_ON, "compile"):
                return self.of(value)
        return [Data.PLAIN if spelling(call.func) in _MAKE_PLAIN else Data.UNKNOWN]

    def returned(self, function: Function) -> Found:
        def find() -> Iterable[Meaning]:
            if isinstance(function, ast.Lambda):
                return self.of(function.body)
            values = (each.value for each in ast.walk(function) if isinstance(each, ast.Return))
            return [each for value in filter(None, values) for each in self.of(value)]

        return self._once(("returned", function), find)

    def _data(self, nodes: Iterable[ast.AST]) -> list[Meaning]:
        found = (each for node in nodes for each in self.of(node))
        kinds = (Data.PLAIN if isinstance(each, Text) else each for each in found)
        return [each if isinstance(each, Data | Instance) else Data.UNKNOWN for each in kinds]

    def _item(self, container: ast.AST) -> list[Meaning]:
        return [Data.ARGUMENT if self.of(container) == {Data.ARGUMENT} else Data.UNKNOWN]

    def _joined(self, parts: Iterable[ast.AST]) -> list[Meaning]:
        """A part that is not known stands as a name, so that the whole may still be code."""
        choices = product(*(self.texts(each) or ["_"] for each in parts))
        return [Text("".join(each)[:_LONGEST_TEXT]) for each in islice(choices, _MOST_TEXTS)]

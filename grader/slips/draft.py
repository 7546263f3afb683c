"""What is known about the code that is to be edited: its blocks, its variables, and what ran."""

from __future__ import annotations

import ast
import builtins
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.slips.lines import CLAUSES, Lines, parsed, parts_of, words

MODULE = -1
BUILT_IN = frozenset(name for name in vars(builtins) if not name.startswith("_"))
_NUMBERS = ("int", "float", "float64", "int64")
_GIVE_NUMBERS = ("len", "abs", "int", "float", "sum", "round")
_LITERALS = {ast.List: "list", ast.ListComp: "list", ast.Tuple: "tuple", ast.Compare: "bool"}


@dataclass(frozen=True)
class Survey:
    """A failing run. `types` has each line that ran, with its variables' types at the time.

    If it raised, `error` is the exception's name and `last` the last line that it began. Some other
    failing run has `bypassed` a few of its lines.
    """

    types: Mapping[int, Sequence[tuple[str, str]]] = field(default_factory=dict)
    last: int = -1
    error: str = ""
    bypassed: Sequence[int] = ()


class Draft:
    """A function is known by the index of its `def` line, and the top level by MODULE.

    `right_words` are those of the right solutions, for their constants and their spelling.
    """

    def __init__(
        self, lines: Lines, survey: Survey | None = None, right_words: Sequence[str] = ()
    ) -> None:
        self.lines, self.survey, self.right_words = lines, survey or Survey(), right_words
        self.nodes = [parsed(line.text) for line in lines]
        self.parents: list[int] = []
        self.functions: list[int] = []
        self.ends = [len(lines)] * len(lines)
        opened: list[int] = []
        for index, line in enumerate(lines):
            while opened and lines[opened[-1]].depth >= line.depth:
                self.ends[opened.pop()] = index
            parent = opened[-1] if opened else MODULE
            is_outermost = parent == MODULE or lines[parent].keyword == "def"
            self.parents.append(parent)
            self.functions.append(parent if is_outermost else self.functions[parent])
            opened.append(index)
        # By function: where each name is first bound, how often it is read, and its types.
        self.bound: defaultdict[int, dict[str, int]] = defaultdict(dict)
        self.reads: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self.types: defaultdict[int, dict[str, set[str]]] = defaultdict(dict)
        for index in range(len(lines)):
            self._study(index)

    def _study(self, index: int) -> None:
        node, function = self.nodes[index], self.functions[index]
        own, is_definition = self.bound[function], isinstance(node, ast.FunctionDef | ast.ClassDef)
        is_method = (
            self.parents[index] != MODULE and self.lines[self.parents[index]].keyword == "class"
        )
        if is_definition and not is_method:
            own.setdefault(words(self.lines[index].text)[1], index)
        for part, _parent in parts_of(node) if node else ():
            match part:
                case ast.Name(ctx=ast.Load()):
                    for each in self.scopes(index):
                        self.reads[each][part.id] += 1
                case ast.Name():
                    own.setdefault(part.id, index)
                case ast.arg():
                    name = self.text(index, part)[: len(part.arg)]
                    (self.bound[index] if is_definition else own).setdefault(name, index)
                case ast.alias():
                    own.setdefault(part.asname or part.name.partition(".")[0], index)
        for name, kind in self.survey.types.get(index, ()):
            if kind != "NoneType":
                kinds = self.types[function].setdefault(name, set())
                kinds.add("number" if kind in _NUMBERS else kind)

    def scopes(self, index: int) -> Iterator[int]:
        """The functions around a line, innermost first, and then MODULE."""
        while index != MODULE:
            yield (index := self.functions[index])

    def headers(self, index: int) -> Iterator[int]:
        """The blocks around a line, innermost first, within its function."""
        while (index := self.parents[index]) != MODULE and self.lines[index].keyword != "def":
            yield index

    def end(self, index: int) -> int:
        """Where a statement ends, with its `else` and its other clauses."""
        end, lines = self.ends[index], self.lines
        while end < len(lines) and lines[end].keyword in CLAUSES:
            if lines[end].depth != lines[index].depth:
                break
            end = self.ends[end]
        return end

    def block(self, header: int) -> list[int]:
        """The statements directly under a header."""
        inside = range(header + 1, self.ends[header])
        return [i for i in inside if self.parents[i] == header and not self.is_clause(i)]

    def is_clause(self, index: int) -> bool:
        return self.lines[index].keyword in CLAUSES

    def is_loop(self, index: int) -> bool:
        return self.lines[index].keyword in ("for", "while")

    def ran(self, index: int) -> bool:
        while self.is_clause(index) and index + 1 not in self.survey.types:
            if self.lines[index].keyword != "elif":
                return False
            depth = self.lines[index].depth
            index = max(i for i in range(index) if self.lines[i].depth == depth)
        return self.is_clause(index) or index in self.survey.types

    def crashed(self, index: int) -> bool:
        """Whether the run raised at this line. The survey cannot tell an `elif` from its `if`."""
        last = self.survey.last
        if not self.survey.error or last < 0:
            return False
        is_its_clause = last < index < self.end(last) and self.parents[index] == self.parents[last]
        return index == last or is_its_clause

    def text(self, index: int, node: ast.AST) -> str:
        return self.lines[index].text[node.col_offset : node.end_col_offset]  # type: ignore[attr-defined]

    def variables(self, index: int) -> list[str]:
        """The variables of the functions around a line that are bound by then."""
        scopes = [each for each in self.scopes(index) if each != MODULE]
        return [
            name
            for scope in scopes
            for name, first in self.bound[scope].items()
            if first < index or scope != scopes[0]
        ]

    def is_defined(self, name: str, index: int) -> bool:
        return name in BUILT_IN or any(name in self.bound[each] for each in self.scopes(index))

    def is_unread(self, name: str, index: int) -> bool:
        """A variable that nothing reads was probably meant for something."""
        scope = next((each for each in self.scopes(index) if name in self.bound[each]), None)
        return scope is not None and not self.reads[scope][name] and not name.startswith("_")

    def kinds(self, index: int, node: ast.AST) -> set[str]:
        """The types that an expression had, as far as they are known."""
        types = self.types[self.functions[index]]
        match node:
            case ast.Name() | ast.Attribute() if kinds := types.get(self.text(index, node)):
                return kinds
            case ast.Subscript(slice=ast.Slice()):
                return self.kinds(index, node.value) or {"list"}
            case ast.UnaryOp(op=ast.USub()):
                return {"number"}
            case ast.Subscript() if kinds := types.get(self.text(index, node.value) + "[]"):
                return kinds
            case ast.Constant(value=value) if value is not None:
                return {"number" if type(value).__name__ in _NUMBERS else type(value).__name__}
            case ast.BinOp():
                return self.kinds(index, node.left) or self.kinds(index, node.right)
            case ast.Call() | ast.Subscript() | ast.Attribute():
                return self._results.get(self._source(index, node), set())
        return {_LITERALS[type(node)]} if type(node) in _LITERALS else set()

    @cached_property
    def raised(self) -> list[str]:
        """The exceptions that the right solutions name, or else the usual one."""
        named = [word for word in self.right_words if word.endswith("Error") and word in BUILT_IN]
        return named or ["ValueError"]

    @cached_property
    def parts(self) -> list[list[tuple[ast.AST, ast.AST]]]:
        return [list(parts_of(node)) if node else [] for node in self.nodes]

    @cached_property
    def _results(self) -> dict[str, set[str]]:
        """What each function, table or attribute seems to give, to judge by how it is used."""
        found = {name: {"number"} for name in _GIVE_NUMBERS}
        for index, parts in enumerate(self.parts):
            for part, parent in parts:
                if isinstance(part, ast.Call | ast.Subscript | ast.Attribute) and (
                    kind := _kind_by_use(part, parent)
                ):
                    found.setdefault(self._source(index, part), {kind})
        return found

    def _source(self, index: int, node: ast.Call | ast.Subscript | ast.Attribute) -> str:
        """The name of the function, table or attribute that a value comes from."""
        inner = node.func if isinstance(node, ast.Call) else node
        inner = inner.value if isinstance(inner, ast.Subscript) else inner
        return self.text(index, inner).rpartition(".")[2]


def _kind_by_use(node: ast.expr, parent: ast.AST) -> str:
    match parent:
        case _ if _is_list(node):
            return ""
        case ast.BinOp():
            return "list" if _is_list(parent.left) or _is_list(parent.right) else "number"
        case ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE(), *_]):
            return "number"
        case ast.Assign(targets=[ast.Tuple(elts=parts)]) if parent.value is node:
            return f"{len(parts)} parts"
    return ""


def _is_list(node: ast.expr) -> bool:
    return isinstance(node, ast.List) or isinstance(getattr(node, "slice", None), ast.Slice)

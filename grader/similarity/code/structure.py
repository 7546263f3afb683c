"""The traits of what a function does. They hold no names, and do not depend on its order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from zlib import crc32

from grader.similarity.code.terms import Name, Node, Step, Term, Variable, node

_Key = Name | Variable
_UNORDERED = frozenset({"==", "Add", "Mult", "And", "Or", "BitAnd", "BitOr", "min", "max", "Set"})
# A variable that only names such a value is replaced by it, however often it is read.
_PLAIN = frozenset({"item", ".", "len", "index", "Add", "Sub", "Mult", "Div", "FloorDiv", "<"})
_DEEPEST = 60
_LONGEST_SHAPE = 200
_MOST_VARIABLES = 12
_MOST_SOURCES = 3
_OPENING = 12
_TEXT = attrgetter("text")


@dataclass(slots=True)
class _Shape:
    """A term with `$` for each variable. `pieces` are the shapes of its parts."""

    text: str
    variables: tuple[_Key, ...] = ()
    pieces: tuple[str, ...] = ()


def traits(steps: Sequence[Step], keep_all: bool = False) -> Iterator[tuple[Step, list[object]]]:
    """Each step that the result depends on, with its traits."""
    shapes = _Shapes(steps)
    every = [each for step in steps for each in _spelt_out(step, shapes)]
    shaped = {step: shapes.of(step.term) for step in every if not shapes.absorbs(step)}
    if not keep_all:
        live = _live(shaped, shapes)
        shaped = {step: shape for step, shape in shaped.items() if step in live}
    habits: list[str] = []
    for step in every:
        if step in shaped:
            step.habits, habits = habits + step.habits, []
        elif step.habits and step.changes and step.changes.reads and shapes.absorbs(step):
            habits += step.habits
    sources: dict[_Key, list[str]] = defaultdict(list)
    for step, shape in shaped.items():
        if step.changes and len(known := sources[shapes.key(step.changes)]) < _MOST_SOURCES:
            # Only the start of a source counts, so that an edit of it does not reach every use.
            known.append(shape.text[:_OPENING])
    for step, shape in shaped.items():
        text, variables = shape.text, shape.variables
        found: list[object] = [text, *shape.pieces, (text, *map(variables.index, variables))]
        for guard, outcome in step.guards:
            found.append((text, shaped[guard].text[:_OPENING], outcome))
        for each in variables:
            for source in sources.get(each, ()):
                found.append((text, source))
        for habit in step.habits:
            found.append((habit, text[:_OPENING]))
        yield step, found


def _spelt_out(step: Step, shapes: _Shapes) -> list[Step]:
    """A collection that starts with one item is an empty one, to which the item is added."""
    match None if shapes.absorbs(step) else step.term:
        case Node("=", (Variable() as whole, Node("[]", (item,)))):
            empty, added = "[]", node(".append", whole, item)
        case Node("=", (Variable() as whole, Node("Set", (item,)))):
            empty, added = "set()", node(".add", whole, item)
        case Node("=", (Variable() as whole, Node("Dict", (key, item)))):
            empty, added = "{}", node("=", node("item", whole, key), item)
        case _:
            return [step]
    made = replace(step, term=node("=", whole, empty))
    return [made, replace(step, term=added, habits=["first item"])]


def _live(shaped: dict[Step, _Shape], shapes: _Shapes) -> set[Step]:
    """Padding is whatever no result and no effect depends on."""
    changers: dict[_Key, list[Step]] = defaultdict(list)
    waiting = []
    outer = []
    for step in shaped:
        if step.has_effect:
            waiting.append(step)
        elif step.changes:
            key = shapes.key(step.changes)
            name = key.name if isinstance(key, Variable) else key
            (changers[key] if name.is_local or name.is_outer else waiting).append(step)
            outer += [step] * (name.is_outer and not name.is_local)
    # A function that does something else changes a global only to count or to trace.
    waiting = waiting or outer
    live: set[Step] = set()
    while waiting:
        if (step := waiting.pop()) not in live:
            live.add(step)
            waiting += [guard for guard, _outcome in step.guards]
            for variable in shaped[step].variables:
                waiting += changers.pop(variable, ())
    return live


class _Shapes:
    def __init__(self, steps: Sequence[Step]) -> None:
        self._changed = {step.changes for step in steps if not step.assigns}
        self._known: dict[Variable, _Shape] = {}
        self._nodes: dict[int, _Shape] = {}

    def _is_temporary(self, variable: Variable) -> bool:
        value = variable.value
        if value is None or variable.name.varies or not variable.name.is_local:
            return False
        if isinstance(value, Variable):
            return True
        if variable in self._changed:
            return False
        return variable.reads == 1 or isinstance(value, str) or value.label in _PLAIN

    def absorbs(self, step: Step) -> bool:
        """Whether the step only sets a temporary, whose value stands wherever it is read."""
        return step.assigns and step.changes is not None and self._is_temporary(step.changes)

    def key(self, variable: Variable) -> _Key:
        variables = self.of(variable).variables
        return variables[0] if variables else variable

    def of(self, term: Term, depth: int = 0) -> _Shape:
        if isinstance(term, Variable):
            if not (shape := self._known.get(term)):
                if term.value is not None and depth < _DEEPEST and self._is_temporary(term):
                    shape = self.of(term.value, depth + 1)
                else:
                    shape = _Shape("$", (term.name if term.name.varies else term,))
                self._known[term] = shape
            return shape
        if isinstance(term, str):
            return _Shape(term)
        # A node may stand in many places, as in `a = b = c = ...`.
        if not (shape := self._nodes.get(id(term))):
            shape = self._joined(term, depth + 1) if depth < _DEEPEST else _Shape(term.label)
            self._nodes[id(term)] = shape
        return shape

    def _joined(self, term: Node, depth: int) -> _Shape:
        parts = [self.of(each, depth) for each in term.parts]
        if term.label in _UNORDERED:
            parts.sort(key=_TEXT)
        elif term.label == "call":
            parts[1:] = sorted(parts[1:], key=_TEXT)
        texts: list[str] = []
        variables: list[_Key] = []
        pieces: list[str] = []
        for part in parts:
            texts.append(part.text)
            variables += part.variables
            pieces += part.pieces
        if term.label == "call":
            # A helper's parameters come in any order, and a nested one needs fewer.
            texts = [each for each in texts if each != "$"]
        text = f"{term.label}({','.join(texts)})"
        if len(text) > _LONGEST_SHAPE:
            text = str(crc32(text.encode()))
        pieces.append(text)
        return _Shape(text, tuple(variables[:_MOST_VARIABLES]), tuple(pieces[-_MOST_VARIABLES:]))

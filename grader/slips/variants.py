"""Writes lines, and edits of them, as the sources that the sandbox runs."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from grader.sandbox.child.revisions import CHOICE, RAN, STEP
from grader.slips.draft import MODULE, Draft
from grader.slips.lines import CLAUSES, Edit, Line, Lines, parsed, parts_of, source_of, words

# The source of each top-level statement, by its number.
Units = dict[int, str]

_REPEATS = ("for", "while", "def", "async")
# These bear on a whole function, so they cannot depend on a choice.
_DECLARATIONS = {"global", "nonlocal", "import", "def", "class", "yield"}
_ASSIGNED = re.compile(r"([\w, ()]+) [-+*/]?= ")


def plainly(lines: Iterable[Line]) -> Units:
    units: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
    for line in lines:
        is_nested = " for " in line.text or "lambda" in line.text
        units[line.unit].append((line.depth, _with_steps(line.text)) if is_nested else line[:2])
        if line.keyword in _REPEATS and line.is_header:
            units[line.unit].append((line.depth + 1, f"{STEP}()"))
    return {unit: source_of(each) for unit, each in units.items()}


@lru_cache(maxsize=4096)
def _with_steps(text: str) -> str:
    """A line whose comprehensions and lambdas count their steps too."""
    insertions = []
    for node, _parent in parts_of(statement) if (statement := parsed(text)) else ():
        if isinstance(node, ast.Lambda) and not isinstance(node.body, ast.Lambda):
            insertions.append((text.rindex(":", 0, node.body.col_offset) + 1, f" {STEP}() or "))
        elif isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
            insertions.append(((node.end_col_offset or 0) - 1, f" if not {STEP}()"))
    for column, step in sorted(insertions, reverse=True):
        text = text[:column] + step + text[column:]
    return text


def surveyed(lines: Lines) -> Units:
    """Each statement says that it runs."""

    def marked() -> Iterator[Line]:
        decorators: list[Line] = []
        for index, line in enumerate(lines):
            if line.text[0] == "@":
                decorators.append(line)
                continue
            is_clause = line.keyword in CLAUSES or (line.keyword == "case" and line.is_header)
            if not is_clause and "__future__" not in line.text:
                yield line.reworded(f"{RAN}({index})")
            yield from (*decorators, line)
            decorators = []

    return plainly(marked())


def can_share(draft: Draft, edit: Edit) -> bool:
    """Whether the edit can be one choice among many in the same source."""
    old, new = draft.lines[edit.start : edit.stop], edit.new
    beside = edit.start if old else edit.gap - 1
    is_first = not old and draft.lines[beside].keyword == "def"
    function = beside if is_first else draft.functions[beside]
    is_field = not is_first and draft.lines[draft.parents[beside]].keyword == "class"
    if MODULE in (beside, function) or is_field:
        return False
    if any(line.is_header for line in old):
        return len(old) == len(new) == 1 and _head(old[0]) == _head(new[0]) != ""
    if len(old) == len(new) == 1 and old[0].keyword == new[0].keyword == "yield":
        return True
    if any(_DECLARATIONS.intersection(words(line.text)) for line in (*old, *new)):
        return False
    # To assign a name of an outer scope would hide it from all the other choices.
    assigned = (found[1] for line in new if (found := _ASSIGNED.match(line.text)))
    return all(
        name in draft.bound[function] or not draft.is_defined(name, function + 1)
        for targets in assigned
        for name in words(targets)
    )


def combined(lines: Lines, edits: Mapping[int, Edit]) -> Units:
    """One source for all these edits, each in force when the choice is its key."""
    tests: defaultdict[int, list[str]] = defaultdict(list)
    dropped: defaultdict[int, list[int]] = defaultdict(list)
    added: defaultdict[int, list[tuple[int, Lines]]] = defaultdict(list)
    for choice, edit in edits.items():
        if edit.start < edit.stop and lines[edit.start].is_header:
            tests[edit.start].append(f"({_test(edit.new[0])}) if {CHOICE} == {choice} else ")
            continue
        for index in range(edit.start, edit.stop):
            dropped[index].append(choice)
        if edit.new:
            added[edit.gap].append((choice, edit.new))

    def written() -> Iterator[Line]:
        for index in range(len(lines) + 1):
            for choice, new in sorted(added.get(index, ()), key=lambda each: -each[1][0].depth):
                yield new[0].reworded(f"if {CHOICE} == {choice}:")
                yield from (line.shifted(1) for line in new)
            for line in lines[index : index + 1]:
                if index in tests:
                    yield line.reworded(f"{_head(line)}{''.join(tests[index])}({_test(line)}):")
                elif index in dropped:
                    yield line.reworded(f"if {CHOICE} not in {set(dropped[index])}:")
                    yield line.shifted(1)
                else:
                    yield line

    return plainly(written())


def _head(line: Line) -> str:
    """What comes before the expression that a block depends on. Empty if there is none."""
    if line.keyword in ("if", "elif", "while"):
        return line.keyword + " "
    return "".join(line.text.partition(" in ")[:2]) if line.keyword == "for" else ""


def _test(line: Line) -> str:
    return line.text[len(_head(line)) : -1]

"""Edits of a `def` or `class` line, and of what is raised and caught."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations

from grader.slips.draft import MODULE, Draft
from grader.slips.edits.operands import Texts
from grader.slips.lines import Edit, words

_SPECIAL = ("__init__", "__lt__", "__eq__", "__hash__")


def edits(draft: Draft) -> Iterator[Edit]:
    for index, line in enumerate(draft.lines):
        node = draft.nodes[index]
        texts = _signatures(draft, index, node) if isinstance(node, ast.FunctionDef) else None
        for cost, text in texts or _exceptions(draft, index):
            yield Edit(cost, index, index + 1, index, (line.reworded(text),))
        if line.keyword == "class" and isinstance(draft.nodes[index + 1], ast.AnnAssign):
            yield from _decorators(draft, index)


def _signatures(draft: Draft, index: int, node: ast.FunctionDef) -> Texts:
    text, name = draft.lines[index].text, words(draft.lines[index].text)[1]
    spans = [(each.col_offset, each.end_col_offset or 0) for each in node.args.args]
    for (a, b), (c, d) in combinations(spans[:8] if draft.ran(index) else (), 2):
        yield 7.5, text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:]
    if not draft.survey.error:
        return
    opening = text.index("(") + 1
    for other in (each for each in draft.reads[index] if not draft.is_defined(each, index + 1)):
        for start, end in spans:
            is_unread = draft.is_unread(words(text[start:end])[0], index + 1)
            yield 3 if is_unread else 8, text[:start] + other + text[end:]
        if other == "self" or not spans:
            yield 6, f"{text[:opening]}{other}, {text[opening:]}"
        elif not node.args.defaults:
            yield 6, f"{text[: spans[-1][1]]}, {other}{text[spans[-1][1] :]}"
    wanted = [each for each in draft.reads[MODULE] if not draft.is_defined(each, index)]
    if draft.lines[draft.parents[index]].keyword == "class":
        wanted += [*_SPECIAL, *draft.right_words]
    for other in get_close_matches(name, [each for each in wanted if each.isidentifier()], 3, 0.7):
        yield 3, text.replace(f" {name}(", f" {other}(", 1)


def _exceptions(draft: Draft, index: int) -> Texts:
    """Another exception to catch or to raise, or one that is returned, printed or only made."""
    line, said = draft.lines[index], words(draft.lines[index].text)
    named = next((word for word in said if word.endswith("Error")), "")
    if line.keyword == "except":
        if named and draft.survey.error:
            yield 1, line.text.replace(named, draft.survey.error, 1)
    elif not draft.ran(index):
        return
    elif line.keyword == "raise" and named:
        yield from ((3, line.text.replace(named, each, 1)) for each in draft.raised)
    elif named and named in said[: 1 + (line.keyword == "return")]:
        yield 1, f"raise {line.text.removeprefix('return ')}"
    elif line.keyword in ("print", "return") and draft.lines[draft.parents[index]].is_header:
        message = line.text.removeprefix("print") if line.keyword == "print" else ""
        is_tested = draft.lines[draft.parents[index]].keyword in ("if", "elif", "else")
        yield from ((6.5, f"raise {each}{message}") for each in draft.raised if is_tested)


def _decorators(draft: Draft, index: int) -> Iterator[Edit]:
    """A class whose fields are listed is meant to be a dataclass."""
    line = draft.lines[index]
    start = index - (index > 0 and draft.lines[index - 1].text[0] == "@")
    for name in ("dataclass", "dataclasses.dataclass"):
        if draft.is_defined(name.partition(".")[0], index):
            for text in (f"@{name}", f"@{name}(order=True)"):
                yield Edit(3, start, index + 1, start, (draft.lines[start].reworded(text), line))

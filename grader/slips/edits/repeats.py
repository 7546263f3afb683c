"""Edits for one slip that a function makes at several lines."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches

from grader.slips.draft import BUILT_IN, Draft
from grader.slips.lines import Edit, words

_MOST_LINES = 6


def edits(draft: Draft) -> Iterator[Edit]:
    for function, line in enumerate(draft.lines):
        if line.keyword == "def" and draft.ran(function + 1):
            body = [index for index, each in enumerate(draft.functions) if each == function]
            for cost, texts in (*_results(draft, body), *_names(draft, function, body)):
                if 1 < len(texts) <= _MOST_LINES:
                    start, stop = min(texts), max(texts) + 1
                    new = (
                        each.reworded(texts[index]) if index in texts else each
                        for index, each in enumerate(draft.lines[start:stop], start)
                    )
                    yield Edit(cost, start, stop, start, tuple(new))


def _results(draft: Draft, body: list[int]) -> Iterator[tuple[float, dict[int, str]]]:
    """Every result is printed, or lacks a part, or has its parts the wrong way round."""
    printed, results, pairs = {}, {}, {}
    for index in body:
        match draft.nodes[index]:
            case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[*_, last])):
                if draft.ends[draft.parents[index]] <= index + 2:
                    printed[index] = f"return {draft.text(index, last)}"
            case ast.Return(value=ast.Call(func=ast.Name(id="print"), args=[*_, last])):
                printed[index] = f"return {draft.text(index, last)}"
            case ast.Return(value=ast.Tuple(elts=[first, second])):
                pairs[index] = draft.text(index, first), draft.text(index, second)
            case ast.Return(value=ast.expr() as value):
                results[index] = draft.text(index, value)
    yield 4, printed
    for cost, form in ((6, "return ({1}), ({0})"), (6.5, "return {0}"), (7, "return {1}")):
        yield cost, {index: form.format(*pair) for index, pair in pairs.items()}
    for name in draft.variables(min(results)) if results else ():
        for cost, form in ((7, "return ({}), {}"), (8.5, "return {1}, ({0})")):
            yield cost, {index: form.format(text, name) for index, text in results.items()}


def _names(draft: Draft, function: int, body: list[int]) -> Iterator[tuple[float, dict[int, str]]]:
    """A name that is not defined is misspelt in the same way each time."""
    known = [name for scope in draft.scopes(function + 1) for name in draft.bound[scope]]
    for name in draft.reads[function] if draft.survey.error == "NameError" else ():
        if not draft.is_defined(name, function + 1):
            pattern = re.compile(rf"(?<![\w.'\"]){name}\b")
            texts = {i: draft.lines[i].text for i in body if name in words(draft.lines[i].text)}
            for other in get_close_matches(name, [*known, *sorted(BUILT_IN)], 2):
                yield 0, {index: pattern.sub(other, text) for index, text in texts.items()}

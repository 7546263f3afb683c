"""Edits of whole statements: their kind, their indentation, their order, or leaving one out."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from grader.slips.draft import MODULE, Draft
from grader.slips.edits import habits
from grader.slips.edits.operands import Texts
from grader.slips.lines import Edit, words

_FARTHEST_MOVE = 3
_UPDATES = ((4.5, "+"), (7, "-"), (7.5, "*"))


def edits(draft: Draft) -> Iterator[Edit]:
    for index, line in enumerate(draft.lines):
        parent = draft.parents[index]
        if parent != MODULE and not draft.ran(parent) and not draft.ran(index - 1):
            continue
        if draft.ran(index):
            bonus = 2 * draft.crashed(index)
            for cost, text in _retyped(draft, index):
                new = tuple(
                    line.reworded(each.lstrip()).shifted(each[0] == " ")
                    for each in text.split("\n")
                )
                yield Edit(cost - bonus, index, index + 1, index, new)
        if draft.functions[index] == MODULE:
            continue
        if draft.is_clause(index):
            yield from _clause_edits(draft, index)
        elif line.keyword not in ("pass", "global", "nonlocal"):
            yield from _removals(draft, index) if draft.ran(index) else ()
            yield from _moves(draft, index)


def _retyped(draft: Draft, index: int) -> Texts:
    """Other statements for this one. A newline separates two, and a space indents the second."""
    line, node = draft.lines[index], draft.nodes[index]
    in_loop = any(map(draft.is_loop, draft.headers(index)))
    in_function = draft.functions[index] != MODULE

    def text(part: ast.AST) -> str:
        return draft.text(index, part)

    match node:
        case ast.Break() | ast.Continue():
            yield 3, "continue" if line.text == "break" else "break"
            yield 8, "return"
        case ast.Return(value=None) | ast.Pass() if in_function:
            yield from ((6.5, f"return {name}") for name in draft.variables(index))
            yield from ((7, f"return {each}") for each in habits.CONSTANTS)
        case ast.Return(value=ast.Call() as call) if changed := _changed_by(draft, index, call):
            yield 2, f"{text(call)}\nreturn {changed}"
        case ast.Return(value=ast.expr() as value):
            yield 7, f"yield {text(value)}"
            yield from [(6.5, text(value))] if isinstance(value, ast.Call) else ()
        case ast.Assign(targets=[target], value=ast.Call() as call) if changed := _changed_by(
            draft, index, call
        ):
            yield 2, text(call) + (f"\n{text(target)} = {changed}" * (changed != text(target)))
        case ast.Assign(targets=[target], value=value) if not isinstance(target, ast.Tuple):
            # It can only be updated if it has had a value before.
            if draft.bound[draft.functions[index]].get(text(target), -1) < index:
                for cost, sign in _UPDATES:
                    yield cost, f"{text(target)} {sign}= {text(value)}"
            if isinstance(value, ast.UnaryOp) and text(value)[0] in "+-":
                yield 2, f"{text(target)} {text(value)[0]}= {text(value.operand)}"
            if isinstance(value, ast.Name | ast.Attribute) or type(value) is ast.Subscript:
                yield 7, f"{text(value)} = {text(target)}"
            if isinstance(target, ast.Subscript) and ":" not in text(target):
                yield 7, f"{text(target.value)}[{text(value)}] = {text(target.slice)}"
        case ast.AugAssign(target=target, value=value):
            for sign in ("", "+", "-", "*", "/", "//"):
                yield 4 + (sign not in "+-"), f"{text(target)} {sign}= {text(value)}"
            yield 6, f"{text(target)} = {text(target)} + ({text(value)})"
        case ast.Expr(value=ast.Yield(value=ast.expr() as value)):
            yield from ((7, f"return {text(value)}"), (7, f"yield from ({text(value)})"))
        case ast.Expr(value=value) if in_function:
            yield from _unused_value(draft, index, value)
        case ast.If() | ast.While() if draft.end(index) == draft.ends[index]:
            others = {"if": "while", "while": "if", "elif": "if"}[line.keyword]
            needs_loop = line.keyword == "while" and _has_jump(draft, index + 1, draft.end(index))
            if in_loop or not needs_loop:
                yield 6.5, others + line.text.removeprefix(line.keyword)
    if line.keyword == "return" and in_loop:
        yield from ((6.5, "continue"), (6.5, "break"))
        # It returns at the first turn of the loop, whatever the result.
        if isinstance(result := getattr(node, "value", None), ast.Call | ast.Compare | ast.Name):
            yield 7, f"if {text(result)}:\n return {text(result)}"
            yield 7.5, f"if ({text(result)}) is not None:\n return {text(result)}"
            yield 7.5, f"if not ({text(result)}):\n return False"
    if line.keyword == "if" and index and draft.lines[index - 1].depth > line.depth:
        above = max(i for i in range(index) if draft.lines[i].depth == line.depth)
        yield from [(7, "el" + line.text)] if draft.lines[above].keyword in ("if", "elif") else ()


def _changed_by(draft: Draft, index: int, call: ast.Call) -> str:
    """What a call changes in place, if it is one that gives None."""
    *owner, name = draft.text(index, call.func).rsplit(".", 1)
    if name not in habits.IN_PLACE:
        return ""
    if name in ("heappush", "heapify", "shuffle"):
        return draft.text(index, call.args[0]) if call.args else ""
    return "".join(owner)


def _unused_value(draft: Draft, index: int, value: ast.expr) -> Texts:
    text = draft.text(index, value)
    match value:
        case ast.Call(func=ast.Name(id="print"), args=[*printed]) if printed:
            shown = [draft.text(index, each) for each in printed]
            is_last = draft.ends[draft.parents[index]] <= index + 2
            for each in dict.fromkeys((shown[-1], ", ".join(shown))):
                yield from [(2.5 if is_last else 6, f"return {each}")] * ("*" not in each)
            yield from [(8, f"yield {', '.join(shown)}")] * ("*" not in text)
            return
        case ast.Compare(ops=[ast.Eq()], left=ast.Name() | ast.Attribute() | ast.Subscript()):
            yield 1, text.replace(" == ", " = ", 1)
        case ast.Attribute():
            yield 1, f"{text}()"
        case ast.Call() if _changed_by(draft, index, value):
            return
    yield 4.5, f"return {text}"
    yield 7, f"yield from {text}"
    mentioned = words(text)
    for name in draft.variables(index):
        yield 4.5 if name in mentioned else 7.5, f"{name} = {text}"


def _removals(draft: Draft, index: int) -> Iterator[Edit]:
    line, end, parent = draft.lines[index], draft.end(index), draft.parents[index]
    # Many slips can also be mended by dropping a shortcut, so this comes after the usual ones.
    is_all_of_an_if = draft.lines[parent].keyword == "if" and draft.end(parent) == parent + 2
    if end - index <= 3 and not is_all_of_an_if and line.keyword != "print":
        yield Edit(8.5 + (end - index) - 2 * draft.crashed(index), index, end, index, ())
    if line.keyword == "if":
        yield Edit(10, index, index + 1, index, (line.reworded("if True:"),))
        yield Edit(10.5, index, index + 1, index, (line.reworded("if False:"),))


def _moves(draft: Draft, index: int) -> Iterator[Edit]:
    """One level or more to the left or right, or past a few neighbours."""
    lines, end, parent = draft.lines, draft.end(index), draft.parents[index]
    siblings, depth = draft.block(parent), lines[index].depth
    at, rest = siblings.index(index), draft.ends[parent]
    size = 0 if end - index == 1 else 1.5

    def moved(cost: float, stop: int, gap: int, levels: int) -> Edit:
        return Edit(cost, index, stop, gap, tuple(e.shifted(levels) for e in lines[index:stop]))

    if at:
        inner = [
            i
            for i in range(siblings[at - 1], index)
            if draft.ends[i] == index and lines[i].is_header
        ]
        for levels, header in enumerate(inner, 1):
            if lines[header].keyword in ("def", "class"):
                break
            yield moved(3.5 + 0.5 * levels + size, end, index, levels)
            if end < rest and levels == 1:
                yield moved(7, rest, index, levels)
    needs_loop = _has_jump(draft, index, end)
    headers = list(draft.headers(index))
    for levels, header in enumerate(headers, 1):
        if needs_loop and not any(map(draft.is_loop, headers[levels:])):
            break
        gap = draft.end(header)
        yield moved((3.5 if gap == end else 7) + 0.5 * levels + size, end, gap, -levels)
        if end < rest == gap and levels == 1 and not _has_jump(draft, end, rest):
            yield moved(6.5, rest, gap, -1)
        if not draft.is_clause(header):
            yield moved(6.5 + levels + size + (at > 0), end, header, -levels)
    for distance in range(1, _FARTHEST_MOVE + 1):
        cost = 4 + 1.5 * distance + 2 * size
        if at >= distance:
            yield moved(cost, end, siblings[at - distance], 0)
        if at + distance < len(siblings) and (distance > 1 or lines[end].is_header):
            yield moved(cost, end, draft.end(siblings[at + distance]), 0)
    for later in siblings[at + 1 : at + 1 + 2 * _FARTHEST_MOVE] if end - index == 1 else ():
        if draft.is_loop(later) and lines[later].depth == depth:
            yield moved(7.5, end, later + 1, 1)


def _clause_edits(draft: Draft, index: int) -> Iterator[Edit]:
    """An `else` inside a loop that was meant for after it, or is not wanted."""
    lines, end = draft.lines, draft.ends[index]
    if lines[index].keyword == "elif":
        if draft.ran(index):
            yield Edit(10, index, end, index, ())
        return
    if lines[index].keyword != "else" or not draft.ran(index):
        return
    yield Edit(8.5 + (end - index > 2), index, end, index, ())
    body = lines[index + 1 : end]
    yield Edit(7, index, end, index, tuple(line.shifted(-1) for line in body))
    for levels, header in enumerate(draft.headers(index), 2):
        if draft.is_loop(header) and not _has_jump(draft, index, end):
            yield Edit(5, index, end, draft.end(header), tuple(e.shifted(-levels) for e in body))


def _has_jump(draft: Draft, start: int, stop: int) -> bool:
    """Whether these lines hold a `break` or `continue` of a loop that is not among them."""
    return any(
        draft.lines[index].keyword in ("break", "continue")
        and not any(draft.is_loop(each) and each >= start for each in draft.headers(index))
        for index in range(start, stop)
    )

"""Edits within one line: another operator, constant, variable or method, or a forgotten part."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from itertools import combinations

from grader.slips.draft import BUILT_IN, MODULE, Draft
from grader.slips.edits import habits
from grader.slips.edits.operands import Operands, Rewrites, is_small
from grader.slips.lines import Edit, Later, words

_SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.BitXor: "^", ast.BitAnd: "&", ast.BitOr: "|", ast.MatMult: "@"},
    **{ast.LShift: "<<", ast.RShift: ">>", ast.And: "and", ast.Or: "or"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not"},
}
_NEED_BRACKETS = (
    *(ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Lambda, ast.UnaryOp, ast.Tuple),
    *(ast.NamedExpr, ast.Yield, ast.YieldFrom),
)
_NOT_IN_F_STRINGS = frozenset("'\"{}\\#")
_CRASH_BONUS = 3
# A longer line is a table of data.
_LONGEST_LINE = 500


def edits(draft: Draft) -> Iterator[Edit | Later]:
    operands = Operands(draft)
    for index, line in enumerate(draft.lines):
        is_chatter = line.keyword in ("print", "assert", "raise") and not draft.crashed(index)
        if draft.ran(index) and not is_chatter and len(line.text) <= _LONGEST_LINE:
            rewriter = _Rewriter(draft, index, operands)
            for node, parent in draft.parts[index]:
                if isinstance(node, ast.expr) and not isinstance(node, ast.Starred | ast.Slice):
                    yield from rewriter.edits(node, rewriter.rewrites(node, parent))


def _first_difference(old: str, new: str, start: int) -> int:
    """Brackets do not count, since an edit adds them freely."""
    ours = (character for character in new[start:] if character not in "()")
    differing = (
        at for at in range(start, len(old)) if old[at] not in "()" and old[at] != next(ours, "")
    )
    return next(differing, start) + 2


class _Rewriter:
    """Gives the texts that might have been meant in place of each expression of one line."""

    def __init__(self, draft: Draft, index: int, operands: Operands) -> None:
        self.draft, self.index, self.operands = draft, index, operands
        self.crashed = draft.crashed(index)
        self.bonus = _CRASH_BONUS * self.crashed
        strings = (node for node, _ in draft.parts[index] if isinstance(node, ast.JoinedStr))
        self._f_strings = [(each.col_offset, each.end_col_offset or 0) for each in strings]

    def edits(self, node: ast.expr, rewrites: Rewrites) -> Iterator[Edit | Later]:
        index, line = self.index, self.draft.lines[self.index]
        before, after = line.text[: node.col_offset], line.text[node.end_col_offset :]
        is_quoted = any(start < node.col_offset < end for start, end in self._f_strings)
        for cost, new in rewrites:
            if not isinstance(new, str):
                yield Later(cost - self.bonus, self.edits(node, new), index)
                continue
            if is_quoted and not _NOT_IN_F_STRINGS.isdisjoint(new):
                continue
            text = before + new + after
            column = _first_difference(line.text, text, node.col_offset) if line.wraps else 0
            yield Edit(cost - self.bonus, index, index + 1, index, (line.reworded(text, column),))

    def text(self, node: ast.AST) -> str:
        text = self.draft.text(self.index, node)
        return f"({text})" if isinstance(node, _NEED_BRACKETS) else text

    def rewrites(self, node: ast.expr, parent: ast.AST) -> Rewrites:
        is_called = isinstance(parent, ast.Call) and parent.func is node
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        match node:
            case ast.Tuple() if _has_slices(node):  # as in a[:, j], where brackets are not allowed
                axes = [self.text(each) for each in node.elts]
                yield from ((cost, ", ".join(each)) for cost, each in _rearranged(axes))
                return
            case ast.Compare():
                yield from self._comparison(node)
            case ast.BinOp():
                yield from self._arithmetic(node, parent)
            case ast.BoolOp():
                yield from self._logic(node)
            case ast.UnaryOp():
                yield 4, self.text(node.operand)
                if isinstance(node.op, ast.Not):
                    yield 4, f"({self.text(node.operand)} is None)"
            case ast.IfExp(test=test, body=body, orelse=other):
                yield 5, f"({self.text(other)} if {self.text(test)} else {self.text(body)})"
            case ast.Call():
                yield from self._call(node, is_statement=isinstance(parent, ast.Expr))
            case ast.Subscript() if is_read:
                yield from self._subscript(node)
            case ast.Tuple() | ast.List():
                yield from self._display(node, parent, is_read)
            case ast.Attribute():
                yield from self._attribute(node, is_called, is_read)
            case ast.Name():
                yield from self._name(node, parent, is_called, is_read)
            case ast.Dict(keys=[]):
                yield from ((6, "set()"), (6, "[]"))
                for cost, key in self.operands.forgotten(self.index, node):
                    yield from ((6.5 + cost, f"{{{key}: {value}}}") for value in ("None", "0"))
            case ast.DictComp(key=key, value=value):
                rest = self.text(node).partition(" for ")[2]
                yield 6, f"{{{self.text(value)}: {self.text(key)} for {rest}"
        if not is_read or is_called or isinstance(parent, ast.Expr):
            return
        if _is_condition(node, parent):
            yield from self._condition(node)
        if not isinstance(node, ast.Compare | ast.BoolOp | ast.Lambda | ast.Yield):
            yield from self.operands.rewrites(self.index, node, parent, self.text(node))

    def _comparison(self, node: ast.Compare) -> Rewrites:
        sides = [self.text(each) for each in (node.left, *node.comparators)]
        signs = [_SIGNS[type(each)] for each in node.ops]
        for at, sign in enumerate(signs):
            for other, cost in habits.COMPARISONS[sign].items():
                pairs = zip([*signs[:at], other, *signs[at + 1 :]], sides[1:])
                yield cost, f"({sides[0]}{''.join(f' {s} {side}' for s, side in pairs)})"
        if len(sides) > 2:
            yield from ((7, f"({a} {s} {b})") for a, s, b in zip(sides, signs, sides[1:]))
        elif signs[0] in ("in", "not in"):
            yield 6, f"({sides[1]} {signs[0]} {sides[0]})"
        elif sides[1] in ("[]", "(())", "''", "None", "False", "0", "{}"):
            yield 4, f"(not {sides[0]})" if signs[0] in ("==", "is") else sides[0]

    def _arithmetic(self, node: ast.BinOp, parent: ast.AST) -> Rewrites:
        left, sign, right = self.text(node.left), _SIGNS[type(node.op)], self.text(node.right)
        for other, cost in habits.OPERATORS.get(sign, {}).items():
            yield cost, f"({left} {other} {right})"
            # As typed, the other operator may take other operands: `a * b ^ 2` for `a * b ** 2`.
            if any(isinstance(each, ast.BinOp) for each in (parent, node.left, node.right)):
                text, at = self.draft.text(self.index, node), node.left.end_col_offset or 0
                at -= node.col_offset
                yield cost, text[:at] + text[at:].replace(sign, other, 1)
        yield from ((5.5, f"({left})"), (5.5, f"({right})"))
        if sign not in "+*" or "number" not in self.draft.kinds(self.index, node):
            yield 5, f"({right} {sign} {left})"
        # Forgotten brackets, or misplaced ones.
        if isinstance(inner := node.left, ast.BinOp):
            a, first, b = self.text(inner.left), _SIGNS[type(inner.op)], self.text(inner.right)
            yield 5, f"({a} {first} ({b} {sign} {right}))"
            yield 6, f"({a} {sign} {b} {first} {right})"
        if isinstance(inner := node.right, ast.BinOp):
            a, second, b = self.text(inner.left), _SIGNS[type(inner.op)], self.text(inner.right)
            yield 5, f"(({left} {sign} {a}) {second} {b})"
            yield 6, f"({left} {second} {a} {sign} {b})"

    def _logic(self, node: ast.BoolOp) -> Rewrites:
        sign, terms = f" {_SIGNS[type(node.op)]} ", [self.text(each) for each in node.values]
        other = " or " if sign == " and " else " and "
        yield 3, f"({other.join(terms)})"
        if not any(isinstance(each, ast.Compare | ast.UnaryOp) for each in node.values):
            yield 5, f"({(' & ' if sign == ' and ' else ' | ').join(terms)})"
        yield 6, f"({sign.join(reversed(terms))})"
        for at in range(len(terms)):
            yield 7.5, f"({sign.join(terms[:at] + terms[at + 1 :])})"
            if at and len(terms) > 2:
                yield 4, f"({sign.join(terms[:at])}{other}{sign.join(terms[at:])})"

    def _condition(self, node: ast.expr) -> Rewrites:
        text = self.text(node)
        if not isinstance(node, ast.Compare | ast.UnaryOp):
            yield 3.5, f"(not {text})"
            if is_small(node):
                yield from ((4, f"({text} is not None)"), (5, f"({text} is None)"))

    def _call(self, node: ast.Call, is_statement: bool) -> Rewrites:
        function = self.text(node.func)
        given = [self.text(each) for each in node.args]
        named = [self.draft.text(self.index, each) for each in node.keywords]

        def call(arguments: list[str], options: list[str] = named) -> str:
            return f"{function}({', '.join(arguments + options)})"

        yield from ((cost, call(others)) for cost, others in _rearranged(given))
        yield from ((6, call(given, named[:at] + named[at + 1 :])) for at in range(len(named)))
        yield from ((5.5 + len(given), each) for each in given if each[0] != "*")
        if not given and not is_statement:
            yield 7, function
        if len(given) == 1 and not named and given[0][0] != "*":
            yield 10 - 3 * self.crashed, call([f"*{given[0]}"])
            yield 8 - 3 * self.crashed, f"{function}[{given[0]}]"
            if isinstance(inner := node.args[0], ast.Call) and len(inner.args) == 1:
                yield 7, f"{self.text(inner.func)}({function}({self.text(inner.args[0])}))"
            if isinstance(inner, ast.Tuple):
                yield 6, call([self.text(each) for each in inner.elts])
        if len(given) > 1 and not any(each[0] == "*" for each in given):
            yield 9 - 3 * self.crashed, call([f"({', '.join(given)})"])
            yield 9 - 3 * self.crashed, call([given[0], f"({', '.join(given[1:])},)"])
        yield self._completed(node, given, call)
        is_method = isinstance(node.func, ast.Attribute)
        owner = self.text(node.func.value) if isinstance(node.func, ast.Attribute) else ""
        name = function.removeprefix(owner + "." * is_method)
        for cost, template in habits.CALLS.get(name, ()):
            needs_owner = "{owner}" in template
            if needs_owner <= is_method and template.count("{last}") <= len(given):
                first, last = (given[0], given[-1]) if given else ("None", "")
                fields = {"owner": owner, "first": first, "last": last, "same": function}
                text = template.format(all=", ".join(given + named), **fields)
                if not any(f" {each.arg}=" in template for each in node.keywords):
                    yield from ((cost, each) for each in self._imported(text.replace("(, ", "(")))
        if name in ("sorted", "sort", "min", "max") and "key=" not in "".join(named):
            for cost, key in self.operands.keys(self.index):
                yield cost, call(given, [*named, f"key={key}"])
        if not is_method and given and given[0][0] != "*" and not self._is_defined(name):
            yield 5, f"({given[0]}).{name}({', '.join(given[1:])})"

    def _imported(self, text: str) -> list[str]:
        """A call of `heapq` by whichever name the code has for it. None, if it has none."""
        if not text.startswith("heapq."):
            return [text]
        short, lines = text.removeprefix("heapq."), self.draft.lines
        aliases = [words(each.text)[-1] for each in lines if each.text.startswith("import heapq")]
        forms = [short, *(f"{alias}.{short}" for alias in aliases)]
        return [each for each in forms if self._is_defined(words(each)[0])]

    def _subscript(self, node: ast.Subscript) -> Rewrites:
        whole = self.text(node.value)
        yield 6, whole
        if _has_slices(node.slice):
            return
        if not isinstance(node.slice, ast.Slice):
            key = self.text(node.slice)
            yield 6.5, f"({key})"
            if self.crashed and not isinstance(node.slice, ast.Tuple):
                yield 6, f"{whole}({key})"
                for default in ("", ", 0", ", float('inf')"):
                    yield 8, f"{whole}.get({key}{default})"
            if isinstance(inner := node.value, ast.Subscript) and not _has_slices(inner.slice):
                yield 5.5, f"{self.text(inner.value)}[{key}][{self.text(inner.slice)}]"
            yield from ((8, f"{whole}[:{key}]"), (8, f"{whole}[{key}:]"))
            return
        bounds = (node.slice.lower, node.slice.upper, node.slice.step)
        low, high, step = (self.text(each) if each else "" for each in bounds)
        others = [(high, low, step), ("", high, step), (low, "", step), (low, high, "")]
        others += [("1", high, step), (low, "-1", step), (low, high, "-1"), ("", "", "-1")]
        yield from ((6, f"{whole}[{':'.join(each).removesuffix(':')}]") for each in others)
        yield from ((7, f"{whole}[{each}]") for each in (low, high) if each)

    def _display(self, node: ast.Tuple | ast.List, parent: ast.AST, is_read: bool) -> Rewrites:
        if any(isinstance(each, ast.Starred) for each in node.elts):
            return
        items = [self.text(each) for each in node.elts]
        is_list = isinstance(node, ast.List)

        def display(some: list[str], as_list: bool = is_list) -> str:
            return (
                f"[{', '.join(some)}]" if as_list else f"({', '.join(some)}{',' * len(some[:1])})"
            )

        yield from ((cost, display(others)) for cost, others in _rearranged(items))
        yield from ((6, each) for each in items)
        if is_read:
            yield 6.5, display(items, not is_list)
            for at in range(len(items) if is_list else 0):
                yield 7, display([*items[:at], f"*{items[at]}", *items[at + 1 :]])
            if len(items) < 2:
                yield from [(6.5, f"{{{items[0]}}}")] if items else [(6.5, "set()"), (6.5, "{}")]
            yield self._completed(node, items, display)
        else:
            yield from (
                (8, display([*items[:at], "_", *items[at:]])) for at in range(len(items) + 1)
            )

    def _completed(
        self, node: ast.expr, items: list[str], write: Callable[[list[str]], str]
    ) -> tuple[float, Rewrites]:
        """With one more argument or item."""
        least = self.operands.cost_of_forgetting(self.index, node)
        return least + self.operands.least(self.index), (
            (least + cost + (at < len(items)), write([*items[:at], other, *items[at:]]))
            for cost, other in self.operands.forgotten(self.index, node)
            for at in range(len(items) + 1)
        )

    def _attribute(self, node: ast.Attribute, is_called: bool, is_read: bool) -> Rewrites:
        owner = self.text(node.value)
        known = self.operands.attributes(self.index, owner, is_called)
        for other in (each for each in known if each != node.attr):
            yield 5.5 + 2 * is_called, f"{owner}.{other}"
        if self.crashed and self.draft.survey.error == "AttributeError":
            for other in get_close_matches(node.attr, self.operands.every_attribute, 4, 0.5):
                yield 4, f"{owner}.{other}"
        if is_read and not is_called and not isinstance(node.value, ast.Constant):
            yield 6 + (node.attr in known), f"{owner}.{node.attr}()"
            yield 6.5, owner
        if not is_read:
            yield from ((7, f"{each}.{node.attr}") for each in self.draft.variables(self.index))

    def _name(self, node: ast.Name, parent: ast.AST, is_called: bool, is_read: bool) -> Rewrites:
        draft, name = self.draft, node.id
        known = [each for scope in draft.scopes(self.index) for each in draft.bound[scope]]
        if not is_read:
            yield from self.operands.targets(self.index, name)
            if not isinstance(parent, ast.Tuple | ast.AugAssign | ast.AnnAssign | ast.NamedExpr):
                kinds = draft.kinds(self.index, getattr(parent, "value", node))
                for form in ("({}, _)", "(_, {})", "(_, _, {})", "({}, _, _)"):
                    is_likely = f"{form.count(',') + 1} parts" in kinds
                    yield 3 if is_likely else 6.5 + 0.5 * form.count("_"), form.format(name)
            return
        if not self._is_defined(name):
            for other in get_close_matches(name, [*known, *sorted(BUILT_IN)], 3, 0.6):
                yield 2, other
            yield from ((4, f"{each}.{name}") for each in draft.variables(self.index)[:3])
            yield from ((4, f"{each}.{name}") for each in habits.homes_of(name) if each in known)
        if (
            not is_called
            and name in self.operands.functions
            and not isinstance(parent, ast.keyword)
        ):
            at_hand = (each.text for each in self.operands.at(self.index))
            yield from ((5, f"{name}({each})") for each in ("", *filter(str.isidentifier, at_hand)))
        if is_called:
            yield from ((4, other) for other in habits.FUNCTIONS.get(name, ()))
            for scope in draft.scopes(self.index):
                for other, first in draft.bound[scope].items():
                    is_function = draft.lines[first].keyword == "def" and first != scope
                    if other != name and (is_function or other in self.operands.called):
                        yield 7 + 3 * (name in BUILT_IN) + (scope == MODULE), other

    def _is_defined(self, name: str) -> bool:
        return self.draft.is_defined(name, self.index)


def _rearranged(items: list[str]) -> Iterator[tuple[float, list[str]]]:
    for first, second in combinations(range(len(items) if len(items) < 8 else 0), 2):
        swapped = list(items)
        swapped[first], swapped[second] = items[second], items[first]
        yield 4 + second - first, swapped
    for at in range(len(items) if len(items) < 8 else 0):
        yield 7, items[:at] + items[at + 1 :]


def _has_slices(node: ast.expr) -> bool:
    return isinstance(node, ast.Tuple) and any(isinstance(each, ast.Slice) for each in node.elts)


def _is_condition(node: ast.expr, parent: ast.AST) -> bool:
    if isinstance(parent, ast.comprehension):
        return node in parent.ifs
    return isinstance(parent, ast.BoolOp | ast.Return) or getattr(parent, "test", None) is node

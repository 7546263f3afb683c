"""Changes to code that keep its meaning. The matcher has a rule for most of `Rewriter`'s."""

import ast
import builtins
from itertools import count

_MIRRORED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
_MIRRORED |= {ast.Eq: ast.Eq, ast.NotEq: ast.NotEq}


def code(template, **parts):
    """Statements from a template, in which each {part} is an expression or a name."""
    texts = {k: v if isinstance(v, str) else f"({ast.unparse(v)})" for k, v in parts.items()}
    return ast.parse(template.format(**texts)).body


def contains(trees, *kinds):
    return any(isinstance(each, kinds) for tree in trees for each in ast.walk(tree))


class Rewriter(ast.NodeTransformer):
    """Rewrites each place that it can with the probability `rate`."""

    def __init__(self, random, rate, prefix):
        self.random, self.rate = random, rate
        self.fresh = (f"{prefix}{number}" for number in count())
        self.helpers = []

    def visit(self, tree):
        tree = self.generic_visit(tree)
        rewrite = getattr(self, f"_{type(tree).__name__.lower()}", None)
        return (rewrite and self.random.random() < self.rate and rewrite(tree)) or tree

    def _compare(self, tree):
        if len(tree.ops) > 1:
            return None
        sign, left, right = type(tree.ops[0]), tree.left, tree.comparators[0]
        if sign is ast.NotIn:
            return code("not {a} in {b}", a=left, b=right)[0].value
        return sign in _MIRRORED and ast.Compare(right, [_MIRRORED[sign]()], [left])

    def _if(self, tree):
        if tree.orelse:
            return ast.If(ast.UnaryOp(ast.Not(), tree.test), tree.orelse, tree.body)
        if isinstance(tree.test, ast.BoolOp) and isinstance(tree.test.op, ast.And):
            body = tree.body
            for test in reversed(tree.test.values):
                body = [ast.If(test, body, [])]
            return body
        name, way = next(self.fresh), self.random.randrange(4)
        if way == 0:
            return [*code("{v} = {e}", v=name, e=tree.test), ast.If(ast.Name(name), tree.body, [])]
        if way == 1 and not contains([tree.test], ast.comprehension, ast.Lambda):
            return ast.If(self._helper(name, tree.test), tree.body, [])
        return None

    def _helper(self, name, value):
        names = [each.id for each in ast.walk(value) if isinstance(each, ast.Name)]
        given = ", ".join(each for each in dict.fromkeys(names) if not hasattr(builtins, each))
        self.helpers += code("def {f}({p}):\n return {e}", f=name, p=given, e=value)
        return code("{f}({p})", f=name, p=given)[0].value

    def _for(self, tree):
        if tree.orelse:
            return None
        index, items = next(self.fresh), next(self.fresh)
        target = ast.unparse(tree.target)
        templates = ["{s} = list({e})\nwhile {s}:\n {t} = {s}.pop(0)"]
        templates += ["{s} = list({e})\nfor {i} in range(len({s})):\n {t} = {s}[{i}]"]
        templates += ["{s} = list({e})\n{i} = 0\nwhile {i} < len({s}):\n {t} = {s}[{i}]\n {i} += 1"]
        *before, loop = code(self.random.choice(templates), s=items, i=index, e=tree.iter, t=target)
        match tree.iter:
            case ast.Call(ast.Name("range"), [stop]) if not contains(tree.body, ast.Continue):
                *before, loop = code("{t} = 0\nwhile {t} < {e}:\n {t} += 1", t=target, e=stop)
                loop.body[:0] = tree.body
            case _:
                loop.body += tree.body
        return [*before, loop]

    def _while(self, tree):
        if tree.orelse or isinstance(tree.test, ast.Constant):
            return None
        (loop,) = code("while True:\n if not {e}:\n  break", e=tree.test)
        loop.body += tree.body
        return loop

    def _augassign(self, tree):
        whole = ast.BinOp(tree.target, tree.op, tree.value)
        return code("{t} = {e}", t=ast.unparse(tree.target), e=whole)

    def _assign(self, tree):
        match tree:
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(read), sign, more)) if (
                name == read
            ):
                return ast.AugAssign(tree.targets[0], sign, more)
            case ast.Assign([ast.Name(name)], ast.List([])):
                return code("{t} = list()", t=name)
            case ast.Assign([ast.Tuple() as target], value):
                parts = {"v": next(self.fresh), "t": ast.unparse(target), "e": value}
                return code("{v} = {e}\n{t} = {v}", **parts)
        return None

    def _return(self, tree):
        if isinstance(tree.value, ast.Constant | ast.Name | None):
            return None
        return code("{v} = {e}\nreturn {v}", v=next(self.fresh), e=tree.value)

    def _expr(self, tree):
        match tree.value:
            case ast.Call(ast.Attribute(whole, "append"), [item]) if self.random.random() < 0.5:
                return code("{s}.extend([{e}])", s=whole, e=item)
            case ast.Call(args=[*_, last]) if not isinstance(last, ast.Name | ast.Starred):
                tree.value.args[-1] = ast.Name(name := next(self.fresh))
                return [*code("{v} = {e}", v=name, e=last), tree]
        return None


class Unforeseen(Rewriter):
    """The matcher has no rule for any of these. If it gets one, put another rewrite here."""

    _if = _for = _while = _assign = _augassign = _return = None

    def _compare(self, tree):
        if len(tree.ops) == 1 and isinstance(tree.ops[0], ast.In | ast.NotIn):
            sign = "" if isinstance(tree.ops[0], ast.In) else "not "
            parts = {"v": next(self.fresh), "x": tree.left, "s": tree.comparators[0]}
            return code(sign + "any({v} == {x} for {v} in {s})", **parts)[0].value
        return None

    def _subscript(self, tree):
        match tree:
            case ast.Subscript(ast.Name() as whole, ast.UnaryOp(ast.USub(), ast.Constant(1))):
                return ast.Subscript(whole, code("len({s}) - 1", s=whole)[0].value, tree.ctx)
        return None

    def _expr(self, tree):
        match tree.value:
            case ast.Call(ast.Attribute(whole, "append"), [item]):
                return code("{s}.insert(len({s}), {e})", s=whole, e=item)
            case ast.Call(ast.Attribute(whole, "add"), [item]):
                return code("{s}.update([{e}])", s=whole, e=item)
        return None

    def _functiondef(self, tree):
        """Padding that the result depends on: a limit on the turns of a loop."""
        for loop in [each for each in tree.body if isinstance(each, ast.For | ast.While)][:1]:
            name = next(self.fresh)
            loop.body[:0] = code("{v} += 1\nif {v} > 10**9:\n return None", v=name)
            tree.body[:0] = code("{v} = 0", v=name)
        return tree

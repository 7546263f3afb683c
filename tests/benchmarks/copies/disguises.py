"""What a copier does to a cell. All but the first kind reformat, and all after those two rename."""

import ast
import builtins
import re

from tests.benchmarks.copies.rewrites import Rewriter, Unforeseen, code, contains
from tests.benchmarks.copies.styles import COMMENTS, NAMES

KINDS = ("verbatim", "reformatted", "renamed", "reordered", "padded", "rewritten", "everything")
UNFORESEEN, CLUTTERED = "unforeseen", "cluttered"
_WORDS = "item value data temp answer output idx pos element acc holder entry thing info record"
_NEW_NAMES = sorted({*_WORDS.split(), *" ".join(NAMES.values()).split(), *"abjkmxyz"})
_PADDING = (
    "{v} = 0",
    "{v} = [{x}]",
    "print('debug', {x})",
    "{v} = str({x})\n{w} = len({v})",
    "if False:\n print({x})",
    "assert {x} is not NotImplemented",
    "if {x} is Ellipsis:\n raise ValueError('bad input')",
    "{v} = 3\nif {v} > 7:\n return None",
    "for {v} in range(0):\n {x} = {v}",
    "{x} = {x}",
)
_CLUTTER = (
    "logging.warning('at %s', {x})",
    "HISTORY.append(('step', {x}))",
    "STATS['steps'] += 1",
    "if VERBOSE:\n print({x})",
    "repr({x})",
    "if len(str({x})) < 0:\n return None",
    "while 0:\n {v} = {x}",
    "if {x} is NotImplemented:\n for {v} in {x}:\n  if {v} > 1:\n   return {v}",
)
_WRAPPERS = ("try:\n pass\nfinally:\n pass", "if 1 == 1:\n pass", "for _ in range(1):\n pass")
_UNUSED = (
    "def {v}(a, b):\n if a > b:\n  return a - b\n return b - a",
    "def {v}(rows):\n for number, row in enumerate(rows):\n  print(number, row)",
    "def {v}(xs):\n total = 0\n for x in xs:\n  total += x\n return total / len(xs)",
    "def {v}(text):\n return ' -> '.join(str(part) for part in text)",
)


def disguised(cells, kind, random, kept):
    """`kept` are the names that the exercises ask for."""
    if kind == "verbatim":
        return list(cells)
    trees = [ast.parse(each) for each in cells]
    for number, tree in enumerate(trees):
        _drop_docstrings(tree)
        if kind in ("rewritten", "everything", UNFORESEEN):
            rewriter = (Unforeseen if kind == UNFORESEEN else Rewriter)(
                random, 0.5, f"made{number}_"
            )
            rewriter.visit(tree)
            tree.body += rewriter.helpers
            trees[number] = tree = ast.parse(ast.unparse(ast.fix_missing_locations(tree)))
        if kind in ("reordered", "everything", UNFORESEEN, CLUTTERED):
            _reorder(tree, random)
        if kind in ("padded", "everything"):
            _pad(tree, random, f"spare{number}_", _PADDING)
        if kind == CLUTTERED:
            _pad(tree, random, f"spare{number}_", _CLUTTER)
            _wrap(tree, random)
    if kind != "reformatted":
        _rename(trees, random, kept)
    width = random.choice([2, 4, 4])
    return [_retyped(ast.unparse(each), random, width) for each in trees]


def _bodies(tree):
    for each in list(ast.walk(tree)):
        for body in (getattr(each, "body", None), getattr(each, "orelse", None)):
            if isinstance(body, list) and body:
                yield body


def _drop_docstrings(tree):
    for body in _bodies(tree):
        kept = [
            s for s in body if not isinstance(s, ast.Expr) or contains([s], ast.Call | ast.Yield)
        ]
        body[:] = kept or [ast.Pass()]


def _reorder(tree, random):
    for body in _bodies(tree):
        for place in random.choices(range(len(body)), k=3 * len(body)):
            pair = body[place : place + 2]
            if len(pair) == 2 and _are_independent(*pair):
                body[place : place + 2] = pair[::-1]


def _are_independent(*pair):
    if all(isinstance(each, ast.FunctionDef) for each in pair):
        return pair[0].name != pair[1].name
    if not all(isinstance(each, ast.Assign | ast.AugAssign | ast.Expr) for each in pair):
        return False
    if any(_calls_own_function(each) for each in pair):
        return False
    (reads, writes), (other_reads, other_writes) = map(_uses, pair)
    return not (writes & other_reads or other_writes & reads)


def _calls_own_function(statement):
    called = [each.func for each in ast.walk(statement) if isinstance(each, ast.Call)]
    names = {each.id for each in called if isinstance(each, ast.Name)}
    return bool(names - {*dir(builtins), "h", "deque", "heappush", "heappop", "PriorityQueue"})


def _uses(statement):
    """All its names, and those that it may change."""
    names, changed = set(), set()
    for each in ast.walk(statement):
        match each:
            case ast.Name(name, context):
                names.add(name)
                changed.update([name] * isinstance(context, ast.Store))
            case ast.Subscript(whole, _, ast.Store()) | ast.Attribute(whole, _, ast.Store()):
                changed.update(re.findall(r"\w+", ast.unparse(whole)))
            case ast.Call(function, given):
                text = ast.unparse(function)
                text += " " + ast.unparse(given[:1] if "heap" in text or "." not in text else [])
                changed.update(set(re.findall(r"\w+", text)) - {"h", "len", "problem"})
    return names, changed


def _pad(tree, random, prefix, padding):
    fresh = (f"{prefix}{number}" for number in range(10**6))
    for function in [each for each in tree.body if isinstance(each, ast.FunctionDef)]:
        for body in _bodies(function) if function.args.args else ():
            for place in reversed(range(len(body))):
                if random.random() < 0.3:
                    names = {"v": next(fresh), "w": next(fresh), "x": function.args.args[0].arg}
                    forms = padding[: -2 if contains(function.body, ast.FunctionDef) else None]
                    body[place:place] = code(random.choice(forms), **names)
    if random.random() < 0.5:
        tree.body += code(random.choice(_UNUSED), v=next(fresh))


def _wrap(tree, random):
    """Each function's body goes into a block that changes nothing, under an alias."""
    for function in [each for each in tree.body if isinstance(each, ast.FunctionDef)]:
        (wrapper,) = code(random.choice(_WRAPPERS))
        wrapper.body, function.body = function.body, [wrapper]
        for each in function.args.args[:1]:
            function.body[:0] = code("{x} = {x}_given", x=each.arg)
            each.arg += "_given"
    tree.body[:0] = code("import logging\nVERBOSE, HISTORY, STATS = False, [], dict(steps=0)")


def _rename(trees, random, kept):
    nodes = [each for tree in trees for each in ast.walk(tree)]
    fields = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name", ast.ClassDef: "name"}
    named = [(each, fields[type(each)]) for each in nodes if type(each) in fields]
    read = [(each, field) for each, field in named if isinstance(getattr(each, "ctx", 0), ast.Load)]
    everything = {getattr(*each) for each in named}
    own = {getattr(*each) for each in set(named) - set(read)} - set(kept) - set(dir(builtins))
    own -= {each.arg for each in nodes if isinstance(each, ast.keyword)}
    own -= {n for each in nodes if isinstance(each, ast.Nonlocal | ast.Global) for n in each.names}
    own -= {each.attr for each in nodes if isinstance(each, ast.Attribute)}
    own = sorted(each for each in own if not each.startswith("__"))
    pool = [each + end for end in ("", "_1", "2") for each in _NEW_NAMES]
    pool = [each for each in dict.fromkeys(pool) if each not in everything]
    names = dict(zip(own, random.sample(pool[: max(len(own), 200)], len(own))))
    for each, field in named:
        setattr(each, field, names.get(getattr(each, field), getattr(each, field)))


def _retyped(text, random, width):
    result = []
    for line in text.split("\n"):
        indent = " " * (width * (len(line) - len(line.lstrip())) // 4)
        if line and random.random() < 0.1:
            comment = random.choice(random.choice(list(COMMENTS.values())).split("|"))
            result += ["", f"{indent}# {comment}"]
        if "'" not in line and "(" in line and random.random() < 0.1:
            line = line.replace("(", f"(\n{indent}        ", 1)
        result.append(indent + (line.replace(", ", ",") if width == 2 else line).lstrip())
    return "\n".join(result) + "\n"

"""One-token mutants of a search, and a diagnosis of them that needs no sandbox."""

import ast
import copy
from functools import cache
from importlib import import_module
from types import SimpleNamespace

from grader.checking import Failure
from grader.checking.student import Outcome
from grader.course.modules import optional_module
from grader.result import Error
from searchkit.search import SearchFailure, judge
from tests.support.course import COURSE

SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
MOST_TURNS = 150_000


def mutants(code):
    """Each mutant's source, after the line that differs and what it was."""
    tree = ast.parse(code)
    lines = ast.unparse(tree).split("\n")
    for function in [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
        nodes = [node for statement in function.body for node in ast.walk(statement)]
        names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        names |= {argument.arg for argument in function.args.args}
        for node in nodes:
            for other in _variants(node, sorted(names)):
                was, kind = dict(vars(node)), type(node)
                vars(node).update(vars(other))
                node.__class__ = type(other)
                mutant = ast.unparse(tree)
                node.__class__, node.__dict__ = kind, was
                pairs = zip(lines, mutant.split("\n"))
                for old, new in [pair for pair in pairs if pair[0] != pair[1]][:1]:
                    yield f"{old.strip()}  =>  {new.strip()}", mutant


def _variants(node, names):
    def but(**fields):
        other = copy.copy(node)
        vars(other).update(fields)
        return other

    match node:
        case ast.Compare(ops=[op]):
            yield from (but(ops=[kind()]) for kind in SWAPS[type(op)])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (but(op=kind()) for kind in SWAPS.get(type(op), ()))
            yield from getattr(node, "values", ())
            yield from [node.left, node.right] if isinstance(node, ast.BinOp) else ()
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=int(value)):
            yield from (but(value=value + step) for step in (1, -1))
        case ast.Name(id="min" | "max" as name):
            yield but(id="max" if name == "min" else "min")
        case ast.Name(id=name, ctx=ast.Load()) if name in names:
            yield from (but(id=other) for other in names if other != name)
        case ast.Expr() | ast.Continue() | ast.Break() | ast.Return() | ast.Assign():
            yield ast.Pass()


class Stopped(BaseException):
    pass


class Unboxed:
    """Stands for a student. It counts the turns of loops, where the sandbox counts seconds."""

    def __init__(self, *cells):
        tree = ast.parse("\n".join(cells))
        for node in ast.walk(tree):
            if isinstance(node, ast.While | ast.For):
                node.body.insert(0, ast.parse("count_a_turn()").body[0])
            elif isinstance(node, ast.comprehension):
                node.ifs.insert(0, ast.parse("not count_a_turn()", mode="eval").body)
        self._code = compile(ast.fix_missing_locations(tree), "answer", "exec")
        self.restart()

    def restart(self):
        self.names = {
            "count_a_turn": self._turn,
            "__name__": "builtins",
            "print": lambda *_, **__: None,
        }
        self._turns = 0
        exec(self._code, self.names)

    def attempt(self, driver, name, *arguments):
        probe, self._turns = SimpleNamespace(record=[], stop=self._stop), 0
        run = import_module(driver.removesuffix(":run")).run
        try:
            return Outcome(run(probe, self.names[name], *arguments), probe.record)
        except Stopped as stop:
            failure = Failure("", fault=stop.args[0])
        except RecursionError:
            failure = Failure("", fault="recursion")
        except Exception as error:
            failure = Failure("", error=Error(type(error).__name__, str(error)), fault="exception")
        return Outcome(None, probe.record, failure)

    def note(self, text):
        pass

    def _turn(self):
        self._turns += 1
        if self._turns > MOST_TURNS:
            raise Stopped("timeout")

    def _stop(self, reason):
        raise Stopped("stopped")


class _Bare(SearchFailure):
    """With no evidence, which takes time and is not looked at."""

    def __init__(self, verdict):
        fault = verdict.run.failure and verdict.run.failure.fault
        Failure.__init__(self, "", mistake=verdict.mistake, fault=fault)
        self.verdict = verdict


@cache
def diagnoser(exercise_id):
    return optional_module(COURSE.exercise(exercise_id).folder, "public_diagnosis").diagnose


def mistakes_of(exercise_id, *cells):
    """What is named after the first three probes that fail, or None if they all pass."""
    student, diagnose, failures = Unboxed(*cells), diagnoser(exercise_id), []
    for case in diagnose.traps:
        if len(failures) < 3 and (verdict := judge(student, case)).flaw:
            failures.append(_Bare(verdict))
    return (
        [each.mistake for each in diagnose(student, failures) if each.mistake] if failures else None
    )

"""Run the course's own searches and their mutants without a sandbox, to judge many quickly."""

import ast
import contextlib
import io
from functools import cache
from importlib import import_module
from queue import PriorityQueue
from random import Random
from types import SimpleNamespace

from grader.checking import Trace
from grader.checking.faults import failure_from
from grader.checking.student import Outcome
from grader.course.modules import optional_module
from grader.course.solutions import solutions_of
from grader.sandbox import Opaque
from grader.sandbox.child import plain
from grader.sandbox.records import Fault
from tests.support.course import COURSE, source
from tests.support.mutants import SWAPS

_MOST_TURNS, _MOST_ITEMS = 40_000, 20_000


class _Ended(BaseException):
    """Its argument is the kind of fault."""


class _ImpatientQueue(PriorityQueue):
    def get(self):
        if self.empty():
            raise _Ended("timeout")
        return super().get()


class InProcess:
    """Stands for a student in the sandbox. Loops count their turns, so that no clock is needed."""

    def __init__(self, code):
        tree = ast.parse(code)
        for node in ast.walk(tree):
            if isinstance(node, ast.While | ast.For):
                node.body[:0] = ast.parse("_turn()").body
            elif isinstance(node, ast.comprehension):
                node.ifs.insert(0, ast.parse("not _turn()", mode="eval").body)
        self._code = compile(tree, "student", "exec")
        self.restart()

    def restart(self):
        self.names = {"_turn": self._turn}
        exec(self._code, self.names)
        self.names.update(random=Random(0), PriorityQueue=_ImpatientQueue)

    def _turn(self):
        self._turns_left -= 1
        if self._turns_left < 0:
            raise _Ended("timeout")

    def attempt(self, driver, name, *arguments):
        run = import_module(driver.removesuffix(":run")).run
        return self.drive_with(run, name, *arguments)

    def drive_with(self, run, name, *arguments):
        def stop(_text):
            raise _Ended("stopped")

        self._turns_left = _MOST_TURNS
        probe, value, fault = SimpleNamespace(record=[], stop=stop), None, None
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            try:
                value = run(probe, self.names[name], *arguments)
                value = plain.loads(plain.dumps(value, most=_MOST_ITEMS), Opaque)
            except _Ended as ended:
                fault = Fault(ended.args[0])
            except plain.Unsendable:
                value, fault = None, Fault("unsendable")
            except RecursionError:
                fault = Fault("recursion")
            except Exception as error:
                fault = Fault("exception", type(error).__name__, str(error))
        failure = fault and failure_from(fault, name)
        return Outcome(value, probe.record, failure, printed.getvalue())

    def note(self, text):
        pass

    def trace(self, call):
        return Trace()


def checks_of(exercise_id, module):
    """The functions of `checks` or `hidden_checks`, by name."""
    found = vars(optional_module(COURSE.exercise(exercise_id).folder, module))
    return {name: each for name, each in found.items() if name.startswith("test_")}


def mutants(exercise_id, count, seed=0):
    """A seeded sample of the right solutions, each with one token or statement changed."""
    everything = _edits(exercise_id)
    for code, number, index in Random(seed).sample(everything, min(count, len(everything))):
        tree = ast.parse(code)
        node, replacements = list(_replacements(tree))[number]
        node.__class__, node.__dict__ = type(new := replacements[index]), vars(new)
        yield ast.unparse(ast.fix_missing_locations(tree))


@cache
def _edits(exercise_id):
    solutions = solutions_of(COURSE, COURSE.exercise(exercise_id))
    codes = [source(exercise_id, each.name) for each in solutions if not each.mistake]
    return [
        (code, number, index)
        for code in codes
        for number, (_node, replacements) in enumerate(_replacements(ast.parse(code)))
        for index in range(len(replacements))
    ]


def _replacements(tree):
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        nodes = [node for statement in function.body for node in ast.walk(statement)]
        names = [node for node in nodes if isinstance(node, ast.Name)]
        local = sorted({node.id for node in names if isinstance(node.ctx, ast.Store)})
        for node in nodes:
            yield node, _others(node, local)


def _others(node, local):
    match node:
        case ast.Compare(left, [op], rest):
            return [ast.Compare(left, [other()], rest) for other in SWAPS[type(op)]]
        case ast.BinOp(left, op, right):
            swapped = [ast.BinOp(left, other(), right) for other in SWAPS.get(type(op), ())]
            return [left, right, *swapped]
        case ast.BoolOp(op, values):
            return [*values, ast.BoolOp(SWAPS[type(op)][0](), values)]
        case ast.Constant(int(value)):
            return [ast.Constant(value + 1), ast.Constant(value - 1)]
        case ast.Name("min" | "max" as name):
            return [ast.Name("max" if name == "min" else "min", ast.Load())]
        case ast.Name(name, ast.Load()) if name in local:
            at = local.index(name)
            return [ast.Name(other, ast.Load()) for other in (local[at + 1 :] + local[:at])[:2]]
        case ast.UnaryOp(_op, operand):
            return [operand]
        case ast.If(_test, body, orelse):
            return [ast.If(ast.Constant(fixed), body, orelse) for fixed in (True, False)]
        case ast.Return() | ast.Expr() | ast.Assign() | ast.AugAssign() | ast.Continue():
            return [ast.Pass()]
    return []

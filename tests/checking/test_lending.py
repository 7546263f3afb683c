"""What a check lends must work on WebAssembly, whose Python is seldom the grader's."""

import runpy

import pytest

from grader.checking.live.definitions import pickled_definition
from grader.sandbox import layers
from tests.checking.test_objects import write_exercise
from tests.support.needs import need

ANSWERS = """
import dataclasses, pathlib, re

def apply(function, *arguments):
    return function(*arguments)

def apply_to_each(functions, value):
    return [function(value) for function in functions]

def changed(record, **fields):
    return dataclasses.replace(record, **fields), dataclasses.asdict(record), repr(record)

def beside(path):
    return path.with_name("b.txt")

def read(name):
    return pathlib.Path(name).read_bytes()

def pattern(text):
    return re.compile(text)

class Base:
    def name(self):
        return "base"
    def greeting(self):
        return "I am " + self.name()

class Given:
    def span(self, low,
             high):
        return range(low,
                     high)
    def added(self):
        return "theirs"
"""
CELLS = {
    "lambdas": """
        assert apply_to_each([lambda x: x + 1, lambda x: x + 2, lambda x: x + 2.0], 1) == [2, 3, 3]
        assert apply_to_each([lambda x, n=n: x * n for n in (2, 3)], 5) == [10, 15]
        add = lambda a: lambda b: lambda c=lambda: 1: a + b + c()
        assert apply(add(1)(2)) == 4 and apply(apply(add, 1)(5)) == 7
        assert apply(lambda f=lambda: "inner": "outer " + f()) == "outer inner"
        assert apply(lambda rows: {k: [v for v in r if v] for k, r in rows}, [(1, [0, 2])]) == {
            1: [2]
        }
        assert apply(lambda word: f"{word!r:>{4 + 2}}" f'''
        {len(word)}''', "ab") == "  'ab'\\n2"
    """,
    "functions": """
        import contextlib, functools, math
        def counter():
            count = 0
            def step(by: int = 1, /, *more: int, twice: bool = False, **rest) -> int:
                "Counts."
                nonlocal count
                count += by * (1 + twice)
                return count
            return step
        step = counter()
        assert (apply(step), apply(step, 2), step(twice=True)) == (1, 3, 5)
        assert apply(getattr, step, "__doc__") == "Counts."
        def doubled(function):
            @functools.wraps(function)
            def wrapper(*arguments):
                return 2 * function(*arguments)
            return wrapper
        @doubled
        @doubled
        def root(x):
            return math.sqrt(x)
        def factorial(n):
            return n * factorial(n - 1) if n else 1
        assert apply(root, 9) == 12 and apply(factorial, 5) == 120
        assert apply(functools.partial(factorial, 3)) == 6
        @contextlib.contextmanager
        def opened():
            yield 7
        with apply(opened) as value:
            assert value == 7
    """,
    "assertions": """
        import pytest
        def halve(n):
            assert n > 0 and n % 2 == 0, "not even"
            while n % 2 == 0:
                n //= 2
            return n
        assert apply(halve, 12) == 3
        with pytest.raises(AssertionError, match="not even"):
            apply(halve, 3)
    """,
    "classes": """
        import abc, functools, typing
        T = typing.TypeVar("T")
        class Shape(abc.ABC, typing.Generic[T]):
            def __init__(self, side):
                self.__side = side
            @property
            def side(self):
                return self.__side
            @abc.abstractmethod
            def area(self): ...
        @functools.total_ordering
        class Square(Shape[int]):
            __slots__ = ()
            def __init__(self, side):
                super().__init__(side + 1)
            def area(self):
                return self.side ** 2
            def __lt__(self, other):
                return self.area() < other.area()
            @classmethod
            def unit(cls):
                return cls(0)
        assert apply(lambda: Square(2).area()) == 9 and apply(Square.unit).side == 1
        assert apply(max, Square(1), Square(3)).area() == 16
        class Child(Base):
            def name(self):
                return "child of " + super().name()
        assert Child().greeting() == "I am child of base"
    """,
    "dataclasses": """
        from dataclasses import FrozenInstanceError, InitVar, dataclass, field
        from typing import ClassVar
        import pytest
        @dataclass(frozen=True, order=True)
        class Point:
            x: int
            y: "int" = 0
            unit: ClassVar[str] = "m"
        @dataclass(frozen=True, order=True, kw_only=True)
        class Place(Point):
            tags: list = field(default_factory=list, compare=False, repr=False)
        @dataclass(slots=True)
        class Scaled:
            size: float
            by: InitVar[int] = 2
            def __post_init__(self, by):
                self.size *= by
            def __repr__(self):
                return "scaled"
        assert changed(Place(1), y=2) == (Place(1, 2), dict(x=1, y=0, tags=[]), "Place(x=1, y=0)")
        assert apply(sorted, {Point(2), Point(1)}) == [Point(1), Point(2)]
        assert apply(lambda: (Scaled(3).size, repr(Scaled(1, 1)), Point.unit)) == (6, "scaled", "m")
        with pytest.raises(FrozenInstanceError):
            apply(setattr, Point(1), "x", 2)
    """,
    "tuples_and_enums": """
        import collections, enum
        Pair = collections.namedtuple("Pair", "left right", defaults=[0])
        One = collections.namedtuple("One", "only")
        assert apply(lambda p: p._replace(right=p.left), Pair(1)) == Pair(1, 1) == apply(Pair, 1, 1)
        assert apply(repr, One(2)) == "One(only=2)"
        class Move(enum.Enum):
            UP, DOWN = (0, 1), (0, -1)
            def back(self):
                return Move((0, -self.value[1]))
        Bits, Level = enum.Flag("Bits", "A B"), enum.IntEnum("Level", "LOW HIGH")
        assert apply(Move.back, Move.UP) is Move.DOWN and apply(list, Move) == list(Move)
        assert apply(lambda: (Bits.A | Bits.B).value + Level.HIGH) == 5
    """,
    "standard_values": """
        import array, ast, datetime, decimal, fractions, itertools, os, pathlib, random, re, uuid
        import pytest
        for value in (
            fractions.Fraction(1, 3), decimal.Decimal("1.10"), datetime.date(2020, 1, 2), 2**70,
            array.array("i", [-1]), uuid.UUID(int=5), re.compile("a", re.I), range(2**40),
        ):
            assert apply(repr, value) == repr(value)
        assert apply(list, itertools.chain([1], [2])) == [1, 2]
        assert apply(next, itertools.count(4)) == 4
        assert apply(random.Random.random, random.Random(3)) == random.Random(3).random()
        path = beside(pathlib.Path("data", "a.txt"))
        assert isinstance(path, pathlib.Path) and path == pathlib.Path("data/b.txt")
        assert apply(os.path.basename, "a/b") == "b" == apply(lambda: os.path.basename("a/b"))
        assert apply(ast.unparse, ast.parse("def f(): pass")) == "def f():\\n    pass"
        assert eval(compile("apply(abs, -1)", "<text>", "eval")) == 1
        with pytest.raises(re.error):
            pattern("(")
    """,
    "files": """
        import os
        with open("in.txt", "w") as file:
            file.write("é\\n")
        assert read("in.txt") == "é\\n".encode() and read(os.path.join("data", "given.txt"))
    """,
}
CHECKS = """
from __future__ import annotations
import pytest
from grader.checking import check

def shifted(by):
    def shift(x: Unknown) -> Unknown:
        def inner(y: Unknown): return y + by
        return inner(x)
    return shift

@check(points=1)
@pytest.mark.parametrize("name", CELLS)
def test_cell(student, name):
    "{name}"
    student.run(CELLS[name])

@check(points=1)
def test_file(student):
    "Lends what its own file defines."
    assert student["apply_to_each"]([shifted(1), lambda x: -x, lambda x: x], 2) == [3, -2, 2]

@check(points=1)
def test_given(student):
    "Keeps a given class that has only been added to, however its lines are broken."
    student.run("class Given:\\n    def span(self, low, high):\\n        return range(low, high)")
    student.require_class("Given")
    student.run("assert Given().added() == 'theirs'")
"""
NEIGHBOURS = """
def secret_decorator(function): return function
class Outer:
    answer = "secret 1"
    @secret_decorator
    def method(self, x: "secret 2" = len("secret 3")) -> "secret 4":  # secret 5
        return "wanted"
pair = (lambda: "secret 6", lambda x=len("secret 7"): "wanted"); assert pair, "secret 8"
inner = (lambda: ["secret 9", lambda: "wanted"])()[1]
"""


@pytest.fixture
def wasm(monkeypatch):
    need(layers.has_wasm(), "Wasmtime is not installed.")
    monkeypatch.setenv("GRADER_SANDBOX", "wasm")


def test_a_check_lends_code_and_values_of_every_kind(tmp_path, wasm):
    checks = CHECKS.replace("import pytest", f"import pytest\nCELLS = {CELLS!r}")
    with write_exercise(tmp_path, "lab", ["apply"], checks, len(CELLS) + 2, ANSWERS) as grader:
        result = grader.grade_cells([ANSWERS], "homework.ipynb")
        wrong = grader.grade_cells([ANSWERS.replace("I am", "Am I")], "homework.ipynb")
    assert result.isolation == "wasm" and not result.staff_notes, "\n".join(result.staff_notes)
    assert result.score == result.max_score
    failed = [each.name for each in wrong.exercises[0].checks if each.status != "passed"]
    assert (failed, wrong.flags) == (["cell[classes]"], [])


@pytest.mark.parametrize("name", ["Outer.method", "pair[1]", "inner"])
def test_nothing_around_a_function_goes_with_it(tmp_path, name):
    (file := tmp_path / "hidden_checks.py").write_text(NEIGHBOURS, "utf-8")
    function = eval(name, runpy.run_path(str(file)))
    sent = pickled_definition(function.__code__, {})
    assert b"wanted" in sent and b"secret" not in sent


def test_a_file_that_was_edited_since_gives_no_other_function(tmp_path):
    (file := tmp_path / "helper.py").write_text("def edited(): return 'lent'", "utf-8")
    function = runpy.run_path(str(file))["edited"]
    file.write_text("def edited(): return 'the answer'", "utf-8")
    assert pickled_definition(function.__code__, {}) is None

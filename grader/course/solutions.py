"""The solutions under reference/<id>/, as the modules that a student would hand in.

A file that leaves answers out, or imports from `solution`, is laid over solution.py. Personal
answers come from `answer_sheet(student_id)`, which runs as trusted code and returns them by name.
"""

from __future__ import annotations

import ast
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.course import Course, Exercise
from grader.course.modules import make_importable

_SHEET = "answer_sheet"


@dataclass(frozen=True)
class Solution:
    """A file under reference/<id>/.

    A wrong solution is named after its mistake: `<mistake>.py` or `<mistake>__<variant>.py`.
    """

    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def mistake(self) -> str | None:
        return self.name.split("__")[0] if self.path.parent.name == "wrong" else None


def solutions_of(course: Course, exercise: Exercise) -> list[Solution]:
    wrong = sorted((course.reference_dir / exercise.id).glob("wrong/*.py"))
    return [*map(Solution, course.right_solutions(exercise) + wrong)]


def source_of(course: Course, exercise: Exercise, path: Path, student_id: str) -> str:
    """Returns a solution as a module that stands alone. It does not set STUDENT_ID."""
    base = course.reference_dir / exercise.id / "solution.py"
    own = _Source(path)
    asked = {answer.name for answer in exercise.spec.answers if answer.kind != "written"}
    layers = [own]
    if path != base and (own.imports_solution or asked - own.names):
        layers.insert(0, _Source(base))
    values = _personal_values(course, base, layers, student_id)
    parts = [own.without(set(values))]
    if len(layers) == 2:
        parts.insert(0, layers[0].without(own.names | set(values)))
    parts.append("\n".join(f"{name} = {value!r}" for name, value in values.items()))
    return "\n\n\n".join(filter(None, parts)) + "\n"


class _Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = path.read_text("utf-8-sig")
        self._body = ast.parse(self._text, path).body
        self.names = {name for node in self._body for name in _defined_by(node)}
        self.imports_solution = any(map(_imports_solution, self._body))

    def without(self, names: set[str]) -> str:
        """The source without these names, and without the docstring, which names the mistake."""
        lines: list[str | None] = list(self._text.split("\n"))
        for index, node in enumerate(self._body):
            is_docstring = index == 0 and isinstance(node, ast.Expr)
            if is_docstring or _imports_solution(node) or _defined_by(node) & {*names, _SHEET}:
                first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
                for number in range(first - 1, node.end_lineno or first):
                    lines[number] = None
        return "\n".join(line for line in lines if line is not None).strip()


def _defined_by(node: ast.stmt) -> set[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return {name}
    return set()


def _imports_solution(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "solution"


def _personal_values(
    course: Course, base: Path, layers: list[_Source], student_id: str
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if not any(_SHEET in layer.names for layer in layers):
        return values
    make_importable(course.exercises_dir)
    sys.modules["solution"] = solution = ModuleType("solution")
    try:
        _run(base, solution)
        for layer in layers:
            module = solution if layer.path == base else _run(layer.path, ModuleType("solution"))
            if _SHEET in layer.names:
                values.update(getattr(module, _SHEET)(student_id))
            else:
                values = {name: value for name, value in values.items() if name not in layer.names}
    finally:
        del sys.modules["solution"]
    return values


def _run(path: Path, module: ModuleType) -> ModuleType:
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module

"""The solutions under reference/<id>/, as the modules that a student would hand in.

A file that leaves answers out, or imports from `solution`, is laid over solution.py, and an
extending course's solution.py is laid over the bundled one in the same way. Personal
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
from grader.course.file_errors import naming_the_file
from grader.course.files import read_python, read_text
from grader.course.modules import run_solution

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
    patterns = ("solution.py", "right/*.py", "wrong/*.py")
    return [Solution(path) for pattern in patterns for path in exercise.solutions(pattern)]


def source_of(course: Course, exercise: Exercise, path: Path, student_id: str) -> str:
    """Returns a solution as a module that stands alone. It does not set STUDENT_ID."""
    unanswered = {answer.name for answer in exercise.spec.answers if answer.kind != "written"}
    bases = [folder / "solution.py" for folder in exercise.references]
    bases = [each for each in bases if each.exists()] or [exercise.solution]
    # A bundled file relies on the bundled solution's helpers, whatever the course's own are.
    beneath = sorted(set(bases) - {path}, key=lambda each: each.parent in path.parents)
    layers = [_Source(path)]
    while beneath and ((unanswered := unanswered - layers[0].names) or layers[0].imports_solution):
        layers.insert(0, _Source(beneath.pop()))
    with naming_the_file():
        values = _personal_values(exercise, bases, layers, student_id)
    parts = [
        layer.without(set(values).union(*(above.names for above in layers[index + 1 :])))
        for index, layer in enumerate(layers)
    ]
    parts.append("\n".join(f"{name} = {value!r}" for name, value in values.items()))
    return "\n\n\n".join(filter(None, parts)) + "\n"


class _Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = read_text(path)
        self._body = read_python(path).body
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
    exercise: Exercise, bases: list[Path], layers: list[_Source], student_id: str
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if not any(_SHEET in layer.names for layer in layers):
        return values
    sources, names = {layer.path: layer for layer in layers}, dict[Path, dict[str, Any]]()
    try:
        for path in dict.fromkeys([*bases, *sources]):
            home = next((f for f in exercise.references if f in path.parents), bases[-1].parent)
            sys.modules["solution"] = solution = ModuleType("solution")
            for base in names:
                if exercise.references.index(base.parent) <= exercise.references.index(home):
                    vars(solution).update(names[base])
            names[path] = vars(run_solution(path, home.parents[1] / "exercises"))
            if path in sources and _SHEET in sources[path].names:
                values.update(names[path][_SHEET](student_id))
            elif path in sources:
                values = {k: value for k, value in values.items() if k not in sources[path].names}
    finally:
        del sys.modules["solution"]
    return values

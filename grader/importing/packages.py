"""Finds the libraries that a notebook needs, for `packages` in course.json."""

from __future__ import annotations

import re
import sys
from collections.abc import Collection, Iterator

from grader.importing import mentions
from grader.importing.code import parse_cell, parsed, steps_of
from grader.importing.material import Material
from grader.importing.records import Cell, Notebook
from grader.sandbox.child.standins import STAND_INS
from grader.sandbox.packages import distribution

# The grader provides these, or does without them.
_TOOLS = re.compile(
    r"(?i)grader|hypothesis|nose|otter([-_]grader)?|nb\w+|jupyter.*|notebook|ipykernel|ipython"
    r"|pip|setuptools|wheel|__main__"
)


def needed_packages(notebook: Notebook, material: Material, own: Collection[str]) -> list[str]:
    """The installed ones, by the names that pip knows. Each of the others gets a remark."""
    written = {name for c in notebook.cells if c.is_code for name in parse_cell(c.whole).written}
    known = {*own, *material.modules, *sys.stdlib_module_names, *STAND_INS}
    known |= {name.removesuffix(".py").partition("/")[0] for name in written}
    installed, seen = set(), set()
    for cell, module, is_optional in _wanted(notebook, material):
        name = module.partition(".")[0]
        if name in known or name in seen or _TOOLS.fullmatch(name):
            continue
        if module.startswith("google.colab"):
            continue
        if found := distribution(name):
            installed.add(found.name.lower())
        elif is_optional:
            continue
        else:
            notebook.remark(cell, f"{name} is not installed. Install it, and import again.")
        seen.add(name)
    return sorted(installed)


def imported_by(notebook: Notebook, material: Material) -> set[str]:
    """The packages that it imports with no fallback."""
    wanted = _wanted(notebook, material)
    return {module.partition(".")[0] for _cell, module, is_optional in wanted if not is_optional}


def _wanted(notebook: Notebook, material: Material) -> Iterator[tuple[Cell | None, str, bool]]:
    for step in steps_of(notebook.cells):
        yield from ((step.cell, *each) for each in mentions.imported(step.piece.node))
        if step.piece.scope.attributes & {"plot", "hist", "boxplot"} and distribution("matplotlib"):
            yield step.cell, "matplotlib", True  # pandas draws with it
    for files in material.all_files:
        for path, content in files.items():
            if path.endswith(".py") and (tree := parsed(content.decode("utf-8-sig", "replace"))):
                yield from ((None, *each) for each in mentions.imported(tree))
    for line in notebook.requirements:
        if requirement := re.match(r"\s*(\w[\w.-]*)\s*($|[#;<=>~!@\[])", line):
            yield None, requirement[1], False

"""From a path to a submission."""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence
from importlib.util import decode_source
from pathlib import Path

from grader.submission.program import Program, Statement, Submission, Unreadable, Wanted


def read_submission(path: Path, wanted: Sequence[Wanted], reserved: Collection[str]) -> Submission:
    try:
        text = decode_source(path.read_bytes())
        if path.suffix != ".ipynb":
            return _read([(None, text)], wanted, path.name)
        import nbformat

        cells = nbformat.reads(text, as_version=4).cells
    except (OSError, ValueError, SyntaxError) as error:
        raise Unreadable(str(error)) from error
    code = [(n, cell.source) for n, cell in enumerate(cells, 1) if cell.cell_type == "code"]
    return _read(code, wanted, path.name)


def read_cells(cells: Sequence[str], wanted: Sequence[Wanted], file: str) -> Submission:
    return _read(list(enumerate(cells, 1)), wanted, file)


def _read(
    cells: Sequence[tuple[int | None, str]], wanted: Sequence[Wanted], file: str
) -> Submission:
    statements, defined, student = [], set(), ""
    for number, source in cells:
        try:
            body = ast.parse(source).body
        except SyntaxError:
            continue
        for node in body:
            first = min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])
            text = "\n".join(source.split("\n")[first - 1 : node.end_lineno])
            if text.startswith(("from selfcheck", "check(", "show(", "hand_in(")):
                continue
            statements.append(Statement(file, number, first, text))
            for part in ast.walk(node):
                if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                    defined.add(part.id)
                elif isinstance(part, ast.FunctionDef | ast.alias):
                    defined.add(part.name)
            if text.startswith("STUDENT_ID") and isinstance(node, ast.Assign):
                student = str(getattr(node.value, "value", "") or student)
    absent = {w.name: f"{w.name} is not defined." for w in wanted if w.name not in defined}
    return Submission(file, Program(tuple(statements)), student, absent=absent)

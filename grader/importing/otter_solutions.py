"""Takes the solutions out of a cell, by otter's markers."""

from __future__ import annotations

import re
from dataclasses import replace

from grader.importing import regions
from grader.importing.records import Cell, CellError
from grader.submission.lexing import indentation, logical_lines, masked

_SOLUTION = re.compile(r"#+[ \t]*SOLUTION\b( NO PROMPT)?")
_QUOTED_SOLUTION = re.compile(r"(?m)^[ \t]*[^#\s].*# ?SOLUTION( NO PROMPT)?[ \t]*$")
_PROMPT = re.compile(r"#+[ \t]*(BEGIN|END) PROMPT[ \t]*$")
_IGNORED = re.compile(r"(?m)^.*#[ \t]*IGNORE[ \t]*$\n?")
_SEED = re.compile(r"[ \t]*#[ \t]*SEED[ \t]*$")
_TARGET = r"[\w.]+(?:\[[^=]*\])?"
_ASSIGNMENT = re.compile(rf"\s*{_TARGET}(?:\s*,\s*{_TARGET})*\s*=(?!=)")


def has_line_marker(text: str) -> bool:
    return bool(_SOLUTION.search(text))


def cut(cell: Cell) -> bool:
    """Fills in the cell's three forms, and says whether it has a `# SEED` line."""
    cell.whole = _IGNORED.sub("", cell.whole)
    if not cell.is_code:
        regions.cut(cell, "")
        cell.blank = _QUOTED_SOLUTION.sub(lambda line: _blanked_line(line[0]), cell.blank or "")
        return False
    text, has_seed = _seeds_kept(cell)
    for_students = replace(cell, whole=text)
    regions.cut(for_students, "...")
    cell.whole = _without_prompts(cell)
    regions.cut(cell, "")
    cell.whole, cell.solved = _unmarked(cell.whole), _unmarked(cell.solved)
    lines = (for_students.blank or "").split("\n")
    text = "\n".join(line for line in lines if not _PROMPT.search(line))
    cell.blank = "".join(_blanked(text[start:end]) for start, end in logical_lines(text))
    return has_seed


def _seeds_kept(cell: Cell) -> tuple[str, bool]:
    """Students need the seed to get the reference's numbers, so it moves out of its solution."""
    lines: list[str] = []
    opening, has_seed = 0, False
    for line in regions.lines_of(cell):
        opening = len(lines) if line.opens else opening
        if not _SEED.search(line.text):
            lines.append(line.text)
            continue
        has_seed, seed = True, _SEED.sub("", line.text)
        if line.inside == {regions.SOLUTION}:
            lines.insert(opening, indentation(lines[opening]) + seed.strip())
            opening += 1
        else:
            lines.append(seed)
    return "\n".join(lines), has_seed


def _without_prompts(cell: Cell) -> str:
    """A prompt is a string in the instructor's cell, which only students see as code."""
    lines, is_quoted = [], False
    for line in cell.whole.split("\n"):
        if marker := _PROMPT.search(line):
            is_quoted = marker[1] == "BEGIN" and line.lstrip().startswith(("'''", '"""'))
        elif not is_quoted:
            lines.append(line)
    if is_quoted:
        raise CellError(cell, "BEGIN PROMPT has no END PROMPT. Pair the markers.")
    return "\n".join(lines)


def _unmarked(source: str) -> str:
    return re.sub(r"(?m)[ \t]*#+[ \t]*(SOLUTION( NO PROMPT)?|SEED)[ \t]*$", "", source)


def _blanked(statement: str) -> str:
    """Blanks the marked lines, or the whole statement if they hold only some of its brackets."""
    by_line = "".join(map(_blanked_line, statement.splitlines(keepends=True)))
    if by_line == statement or (_depth(by_line) == _depth(statement) and "\\\n" not in statement):
        return by_line
    return _blanked_line(statement)


def _blanked_line(line: str) -> str:
    if not (marker := _SOLUTION.search(line)):
        return line
    if marker[1]:
        return ""
    target = _ASSIGNMENT.match(line)
    return (f"{target[0]} " if target else indentation(line)) + "..." + "\n" * line.endswith("\n")


def _depth(source: str) -> int:
    code = masked(source)
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))

"""The course's right solutions, as works to compare a class with."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.course.files import read_text
from grader.errors import GraderError
from grader.similarity.handout import Handout
from grader.similarity.records import Observation, Piece, Work
from grader.similarity.works import Reader

# A solution is someone's line for line if they have nearly all of at least this many long lines.
_LINES, _LONG, _NEARLY_ALL = 8, 20, 0.9
_SEVERAL = 3


def references_of(handout: Handout, reader: Reader) -> list[Work]:
    """Every exercise's solution.py makes one work, and each other right solution one more."""
    main = Work("r0", reference="solutions", people={"reference"})
    works = [main]
    for exercise in handout.exercises:
        assert handout.course
        for path in handout.course.right_solutions(exercise):
            name, work = _name(exercise.id, path), main
            try:
                source = read_text(path)
            except (GraderError, OSError) as error:
                handout.notes.append(f"The reference {name} was left out. {error}")
                continue
            if path != exercise.solution:
                works.append(work := Work(f"r{len(works)}", reference=name, people={"reference"}))
            reader.add(work, Piece(name, None, source))
    if handout.exercises and not any(work.pieces for work in works):
        handout.notes.append("The course has no reference solutions to compare with.")
    return [work for work in works if work.pieces]


def _name(exercise: str, path: Path) -> str:
    return f"{exercise}/{'right/' * (path.parent.name == 'right')}{path.name}"


def widely_copied(
    works: Sequence[Work], references: Sequence[Work], handout: Handout
) -> Iterator[Observation]:
    """A solution that has got out is no longer rare, so no pair would show it."""
    given = {line for cell in handout.cells if cell.is_code for line in _lines(cell.source)}
    sizes, files = {}, defaultdict(list)
    for reference in references:
        for piece, code in zip(reference.pieces, reference.code):
            # No student needs the part that works out the personal answers.
            lines = _lines(code.partition("def answer_sheet(")[0]) - given
            if len(lines) >= _LINES:
                sizes[piece.file] = len(lines)
                for line in lines:
                    files[line].append(piece.file)
    holders = defaultdict(list)
    for work in works:
        counts = Counter(
            f for line in files.keys() & _lines("\n".join(work.code)) for f in files[line]
        )
        for file, count in counts.items():
            if count >= _NEARLY_ALL * sizes[file]:
                holders[file].append(work)
    for file in sizes:
        if len(holders[file]) >= _SEVERAL:
            text = (
                f"Work that has the reference {file} line for line. It may have been handed out, "
                "or have got out. What many share adds little to a pair’s score."
            )
            yield Observation(text, holders[file])


def _lines(source: str) -> set[str]:
    return {line for line in source.replace(" ", "").split("\n") if len(line) >= _LONG}

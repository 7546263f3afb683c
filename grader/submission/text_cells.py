"""Finds the written answers that a student put in a notebook's text cells."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from grader.submission.answers import definitions
from grader.submission.documents import Cell
from grader.submission.parsing import Parsed
from grader.submission.program import Wanted

# Each text cell of a handout starts in one of these ways: an exercise, the hand-in, the opening.
# Ids and metadata would not do, since editors drop and copy them.
HEADING = re.compile(
    r"(?m)^## \d+\. .*\(\d[\d.,]*\s\w+\)"
    r"|^## .*\(`[^`\n]+`, \d[\d.,]*\s\w+\)"
    r"|^## (?:Hand in|Rendre votre travail)[ \t]*$"
    r"|^# .*\n\n.*`[^`\n]+\.zip`"
)
_CHECK = re.compile(r"(?m)^(?:selfcheck\.)?check\(")
_HAND_IN = re.compile(r"(?m)^(?:selfcheck\.)?hand_in\(")
_HAND_IN_TEXT = re.compile(r"## .*\n\n\*\*.*\Z")
_OWN_HEADING = re.compile(r"\s*(?:##? |#+ .*\d)")
_STRING = re.compile(r'(?ms)^(\w+) *= *r?"""(.*?)"""')
_CODE = re.compile(r"(?m)^(?:def \w|\w+ = None$)")


@dataclass
class _Section:
    """The cells that follow one of the handout's headings."""

    statement: str = ""
    cells: list[Cell] = field(default_factory=list)


def answers_in_text(parsed: Parsed, wanted: Mapping[str, Wanted]) -> dict[str, str]:
    """The text that the student added under each written question, by the answer's name."""
    written = [name for name, answer in wanted.items() if answer.is_prose and not answer.cell]
    if not written or all(cell.is_code for cell in parsed.document.cells):
        return {}
    defined = _defined_by_cell(parsed, wanted)
    blank = [name for name in written if not definitions(parsed.pieces, name, wanted)]
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for section in _exercises(_sections(parsed.document.cells), defined):
        # The statement asks the question too, even where the starter was deleted.
        asked = nearest = [name for name in blank if f"`{name}`" in section.statement]
        for cell in section.cells:
            if "<!-- ANSWER " in cell.source:  # what follows answers a question of its own
                break
            if here := [name for name in written if name in defined.get(cell.number, ())]:
                nearest = here
                asked = list(dict.fromkeys(asked + here))
            elif not cell.is_code:
                likely = [name for name in nearest if name in blank] or nearest
                for name, text in _shares(cell.source, written, asked, likely):
                    texts[name] += filter(None, [text.strip()])
    return {name: "\n\n".join(parts) for name, parts in texts.items() if parts}


def as_text_cell(name: str, text: str) -> str:
    """A text cell that gives this answer wherever it stands."""
    return '{} = """{}\n"""'.format(name, text.replace('"""', "'''"))


def _shares(
    text: str, written: Collection[str], asked: Sequence[str], likely: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """A cell goes to the questions that it names, or else to each one that it may answer."""
    strings = [found for found in _STRING.finditer(text) if found[1] in written]
    if strings:
        # The starter was copied into a text cell, or its cell was turned into one.
        yield from ((found[1], found[2]) for found in strings)
        text, likely = text[strings[-1].end() :], [strings[-1][1]]
        if _CODE.search(text) or _STRING.search(text):
            return
    words = set(re.findall(r"\w+", text)) if len(asked) > 1 else set()
    for name in [name for name in asked if name in words] or likely:
        yield name, text


def _defined_by_cell(parsed: Parsed, wanted: Mapping[str, Wanted]) -> dict[int | None, set[str]]:
    defined: defaultdict[int | None, set[str]] = defaultdict(set)
    for piece in parsed.pieces:
        defined[piece.place.cell] |= piece.scope.now.binds & wanted.keys()
    for error in parsed.broken:
        defined[error.place.cell] |= error.names & wanted.keys()
    return defined


def _sections(cells: Sequence[Cell]) -> list[_Section]:
    """Only the student's own text is left in the cells."""
    sections, own_lines = [_Section()], set[str]()
    for cell, following in zip(cells, [*cells[1:], Cell(None, "")]):
        heading = None if cell.is_code else HEADING.search(cell.source)
        if not heading and not cell.is_code and _HAND_IN.search(following.source):
            heading = _HAND_IN_TEXT.match(cell.source)
        if not heading:
            sections[-1].cells.append(cell)
        elif sections[-1].statement.startswith(heading[0]):
            # A copy of this exercise's statement, with the answer typed into it.
            lines = [line for line in cell.source.split("\n") if line not in own_lines]
            sections[-1].cells.append(cell._replace(source="\n".join(lines)))
        else:
            if above := cell.source[: heading.start()].strip():
                sections[-1].cells.append(cell._replace(source=above))
            sections.append(_Section(cell.source[heading.start() :]))
            own_lines = set(sections[-1].statement.split("\n")) - {""}
    return sections


def _exercises(
    sections: Sequence[_Section], defined: Mapping[int | None, set[str]]
) -> Iterator[_Section]:
    """Also cuts where a heading is missing: at the first new answer that follows the check."""
    seen: set[str] = set()
    for section in sections:
        checks = (n for n, c in enumerate(section.cells) if c.is_code and _CHECK.search(c.source))
        check, has_begun = next(checks, -1), False
        part = _Section(section.statement)
        for index, cell in enumerate(section.cells):
            if new := defined.get(cell.number, set()) - seen:
                if has_begun and index > check:
                    _drop_own_heading(part.cells)
                    yield part
                    part = _Section()
                seen |= new
                has_begun = True
            part.cells.append(cell)
        yield part


def _drop_own_heading(cells: list[Cell]) -> None:
    """A title just above the next exercise's code belongs to that exercise."""
    titles = [n for n, c in enumerate(cells) if not c.is_code and _OWN_HEADING.match(c.source)]
    if titles and not any(c.is_code and _CHECK.search(c.source) for c in cells[titles[-1] :]):
        del cells[titles[-1] :]

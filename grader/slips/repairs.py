"""Some edits in a row, and how much of the answer they supply."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from grader.slips.draft import Draft
from grader.slips.lines import Edit, Line, Lines, words_in

# The most that edits may add, as a share of the words that the mended code needs.
_MODEST_SHARE = 1 / 2


@dataclass(frozen=True)
class Repair:
    """Each edit applies to what the one before left. `needed` is all that it takes to pass."""

    original: Lines
    edits: tuple[Edit, ...] = ()
    needed: Lines | None = None

    def then(self, edit: Edit) -> Repair:
        return Repair(self.original, (*self.edits, edit))

    def steps(self) -> Iterator[tuple[Edit, Lines]]:
        """Each edit, with the lines that it applies to."""
        lines = self.original
        for edit in self.edits:
            yield edit, lines
            lines = edit.applied(lines)

    @cached_property
    def lines(self) -> Lines:
        return [self.original, *(edit.applied(lines) for edit, lines in self.steps())][-1]

    @property
    def words_added(self) -> int:
        return sum(edit.words_added(lines) for edit, lines in self.steps())

    @property
    def size(self) -> int:
        """The words that the mended code needs, not counting what the starter gave."""
        lines = self.needed or self.lines
        return words_in([line for line in lines if _is_work(line)]).total()

    @property
    def is_modest(self) -> bool:
        return self.words_added <= max(1, _MODEST_SHARE * self.size)

    def without_loops(self) -> Lines | None:
        """The mended code without the edited functions' blocks, if an edit added to them.

        A wrong sort passes once it ends in `return sorted(values)`, and so does this.
        """
        draft = Draft(self.lines)
        original = set(map(id, self.original))
        edited = [i for i, line in enumerate(self.lines) if id(line) not in original]
        functions = {draft.functions[index] for index in edited}
        kept = []
        for index, line in enumerate(self.lines):
            function = draft.functions[index]
            if (
                function not in functions
                or function < 0
                or (line.keyword == "def" and draft.parents[index] == function)
            ):
                kept.append(line)
            elif line.is_header or line.keyword in ("break", "continue"):
                continue
            elif draft.parents[index] == function or index in edited:
                kept.append(line._replace(depth=self.lines[function].depth + 1))
        return tuple(kept) if self.words_added and len(kept) < len(self.lines) else None

    def without(self, index: int) -> Repair | None:
        """None if a later edit builds on the one that is left out."""
        fewer = Repair(self.original, self.edits[:index])
        for edit, lines in list(self.steps())[index + 1 :]:
            places = {id(line): at for at, line in enumerate(fewer.lines)}
            anchors = [*lines[edit.start : edit.stop], *lines[edit.gap - 1 : edit.gap]]
            if any(id(line) not in places for line in anchors):
                return None
            gap = places[id(lines[edit.gap - 1])] + 1 if edit.gap else 0
            start = places[id(lines[edit.start])] if edit.start < edit.stop else gap
            fewer = fewer.then(
                edit._replace(start=start, stop=start + edit.stop - edit.start, gap=gap)
            )
        return fewer


def _is_work(line: Line) -> bool:
    return line.keyword not in ("def", "import", "from", "pass", "print")

"""Some edits in a row, and how much of an answer they supply."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from grader.slips.draft import MODULE, Draft
from grader.slips.edits import RightCode
from grader.slips.lines import Edit, Line, Lines, words, words_in

# The most that one edit, and several, may add, as a share of the words that an answer needs.
_SHARE_FOR_ONE, _SHARE_FOR_SEVERAL = 1 / 2, 1 / 3
_CREDITED_SHARE, _WORDS_FOR_A_BLANK = 1 / 4, 2
_NOT_WORK = ("def", "import", "from", "pass", "print")


@dataclass(frozen=True)
class Repair:
    """Each edit applies to what the one before left.

    `answers` has the top-level statements that each answer relies on. `needed` is set if the
    checks pass with fewer lines than the mended code has.
    """

    original: Lines
    answers: Mapping[str, frozenset[int]]
    edits: tuple[Edit, ...] = ()
    needed: Lines | None = None

    def then(self, edit: Edit) -> Repair:
        return replace(self, edits=(*self.edits, edit), needed=None)

    def steps(self) -> Iterator[tuple[Edit, Lines]]:
        """Each edit, with the lines that it applies to."""
        lines = self.original
        for edit in self.edits:
            yield edit, lines
            lines = edit.applied(lines)

    @cached_property
    def lines(self) -> Lines:
        return [self.original, *(edit.applied(lines) for edit, lines in self.steps())][-1]

    @cached_property
    def added(self) -> dict[str, list[int]]:
        """The words that each edit adds, under the smallest answer that relies on its line."""
        found: dict[str, list[int]] = {}
        for edit, lines in self.steps():
            unit = edit.blamed(lines).unit
            users = [name for name, units in self.answers.items() if unit in units]
            # An import is no part of the work, so it supplies none.
            is_import = edit.blamed(lines).keyword in ("import", "from")
            added = 0 if is_import else edit.words_added(lines)
            found.setdefault(min(users or self.answers, key=self.size), []).append(added)
        return found

    def size(self, answer: str) -> int:
        """The words that the mended answer needs, not counting what a starter gives."""
        lines = (line for line in self.needed or self.lines if line.unit in self.answers[answer])
        work = [line for line in lines if line.keyword not in _NOT_WORK]
        while True:
            counts = words_in(work)
            idle = [line for line in work if _is_never_read(line, counts)]
            if not idle:
                return counts.total()
            work = [line for line in work if line not in idle]

    @property
    def is_modest(self) -> bool:
        """Whether most of each answer is still the student's own."""
        return all(
            sum(added)
            <= max(1, self.size(name) * (_SHARE_FOR_SEVERAL if added[1:] else _SHARE_FOR_ONE))
            for name, added in self.added.items()
        )

    def earns_credit(self, reference: RightCode | None) -> bool:
        """Whether this is one slip, in work that the student has otherwise done."""
        steps = list(self.steps())
        places = {edit.blamed(lines)[2:4] for edit, lines in steps}
        is_reworded = all(len(edit.new) == edit.stop - edit.start == 1 for edit in self.edits)
        if len(places) != 1 or (len(steps) > 1 and not is_reworded):
            return False
        ((answer, added),) = self.added.items()
        size = self.size(answer)
        if reference and any(edit.is_borrowed for edit in self.edits):
            size = min(size, reference.size(answer) or size)
        first, lines = steps[0]
        # The student left this block for later, and knew it.
        draft = Draft(lines)
        blanks = (i for i, line in enumerate(lines) if line.keyword in ("pass", "print"))
        is_blank = any(
            first.gap in (index, index + 1) and draft.block(draft.parents[index]) == [index]
            for index in blanks
            if draft.parents[index] != MODULE
        )
        return sum(added) <= min(_CREDITED_SHARE * size, _WORDS_FOR_A_BLANK if is_blank else size)

    def without_blocks(self) -> Lines | None:
        """The mended code, less the loops and branches of the function that the last edit added to.

        A wrong sort passes once it ends in `return sorted(values)`, and so does this.
        """
        (edit, before), draft = list(self.steps())[-1], Draft(self.lines)
        edited = [i for i, line in enumerate(self.lines) if any(line is new for new in edit.new)]
        if not edit.words_added(before) or (function := draft.functions[edited[0]]) == MODULE:
            return None
        kept = []
        for index, line in enumerate(self.lines):
            is_outermost = draft.parents[index] == function
            if draft.functions[index] != function or (line.keyword == "def" and is_outermost):
                kept.append(line)
            elif line.is_header or line.keyword in ("break", "continue"):
                continue
            elif is_outermost or index in edited:
                kept.append(line._replace(depth=self.lines[function].depth + 1))
        return tuple(kept) if len(kept) < len(self.lines) else None

    def without(self, index: int) -> Repair | None:
        """None if a later edit builds on the one that is left out."""
        fewer = replace(self, edits=self.edits[:index])
        for edit, lines in list(self.steps())[index + 1 :]:
            places = {id(line): at for at, line in enumerate(fewer.lines)}
            anchors = [*lines[edit.start : edit.stop], *lines[edit.gap - 1 : edit.gap]]
            if any(id(line) not in places for line in anchors):
                return None
            gap = places[id(lines[edit.gap - 1])] + 1 if edit.gap else 0
            start = places[id(lines[edit.start])] if edit.start < edit.stop else gap
            stop = start + edit.stop - edit.start
            fewer = fewer.then(edit._replace(start=start, stop=stop, gap=gap))
        return fewer


def _is_never_read(line: Line, counts: Counter[str]) -> bool:
    name, equals, _value = line.text.partition(" = ")
    is_local = bool(equals and line.depth) and name.isidentifier()
    return is_local and counts[name] == words(line.text).count(name)

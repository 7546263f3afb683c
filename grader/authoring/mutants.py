"""Chooses the slips to put into a right solution, from the edits that would mend a wrong one."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import chain, zip_longest

from grader.slips.draft import Draft, Survey
from grader.slips.edits import expressions, statements
from grader.slips.lines import Edit, Lines, tidied, words_in

# Dearer edits are not slips that people make. To forget a statement is a common one.
_DEAREST, _COST_OF_FORGETTING = 5.5, 2.5
_MOST_NUMBERS, _WIDTH = 4, 90
_NOT_WORK = ("def", "async", "class", "import", "from", "print", "assert", "pass", "")
# Each pattern, in a line, means the same as its replacement.
_SYNONYMS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=[(\[ ])-0(\.0)?\b(?!\.)", r"0\1"),
        (r" \(0\)", " 0"),
        (r" is not ", " != "),
        (r" is ", " == "),
        (r"\btuple\(", "list("),
        (r" in reversed\((\w+)\)", r" in \1[::-1]"),
        (r"((?:\blen|\babs|\.count)\([^()]*\)|% \w+) <= 0\b", r"\1 == 0"),
        (r"((?:\blen|\babs|\.count)\([^()]*\)|% \w+) > 0\b", r"\1 != 0"),
        (r"(% 2) >= 1\b", r"\1 == 1"),
        (r"\bnot ([\w.]+)(?=[:)]| and| or|$)", r"\1 == None"),
        (r"([\w.]+) == (\[\]|\(\)|\{\}|''|0|False)(?!\.)", r"\1 == None"),
        (r"([\w.]+) != (\[\]|\(\)|\{\}|''|0|None|False)(?!\.)", r"\1"),
        (r"^(while \w+) != ", r"\1 < "),
        (r"\b(\w+) if (\1 [<>])= (\w+) else \3\b", r"\1 if \2 \3 else \3"),
    )
]
_KEEPS_THE_BEST = re.compile(r"if (.+) [<>]=? (.+):")


def mutants(lines: Lines, own: Container[int]) -> Iterator[Edit]:
    """Edits of the lines whose indexes are `own`: the likeliest of each line, then the next."""
    draft = Draft(lines, Survey(dict.fromkeys(range(len(lines)), ())))
    by_line: defaultdict[int, list[Edit]] = defaultdict(list)
    for edit in chain(expressions.edits(draft), statements.edits(draft)):
        if isinstance(edit, Edit) and edit.start in own:
            likely = edit if edit.new else edit._replace(cost=_COST_OF_FORGETTING)
            if likely.cost <= _DEAREST and lines[edit.start].keyword not in _NOT_WORK:
                by_line[edit.start].append(likely)
    seen = {_outline(lines)}
    for edits in zip_longest(*(_varied(each, lines) for each in by_line.values())):
        for edit in sorted(filter(None, edits), key=lambda each: each.cost):
            if (outline := _outline(edit.applied(lines))) not in seen:
                seen.add(outline)
                yield from () if _is_harmless(edit, draft) else [edit]


def described(edit: Edit, lines: Lines) -> str:
    if not edit.new:
        return "left out" + " with its block" * (edit.stop - edit.start > 1)
    if levels := edit.new[0].depth - lines[edit.start].depth:
        return "indented into the block above" if levels > 0 else "moved out of its block"
    return _excerpt("; ".join(tidied(each.text) for each in edit.new), lines[edit.start].text)


def _varied(edits: list[Edit], lines: Lines) -> Iterator[Edit]:
    """One line's edits, likeliest first. The numbers of a table must not crowd the others out."""
    numbers = 0
    for edit in sorted(edits, key=lambda each: each.cost):
        old = words_in(lines[edit.start : edit.stop]) - words_in(edit.new)
        is_number = bool(old) and all(word[0].isdigit() for word in old)
        numbers += is_number
        if not is_number or numbers <= _MOST_NUMBERS:
            yield edit


def _excerpt(text: str, other: str) -> str:
    """A long line from just before the place where it differs from the other."""
    column = next((at for at, (a, b) in enumerate(zip(text, other)) if a != b), len(other))
    start = max(column - _WIDTH // 2, 0) if len(text) > _WIDTH else 0
    return "…" * bool(start) + text[start : start + _WIDTH] + "…" * bool(text[start + _WIDTH :])


def _outline(lines: Lines) -> tuple[object, ...]:
    return tuple((each.depth, _plain(each.text)) for each in lines)


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    text = tidied(text)
    for pattern, replacement in _SYNONYMS:
        text = pattern.sub(replacement, text)
    return text


def _is_harmless(edit: Edit, draft: Draft) -> bool:
    """Whether the edit plainly changes nothing, or is of a kind that seldom does."""
    start, old = edit.start, draft.lines[edit.start : edit.stop]
    if not edit.new:
        is_last = draft.ends[parent := draft.parents[start]] == edit.stop
        ending = {"continue": ("for", "while"), "return None": ("def",), "return": ("def",)}
        return is_last and draft.lines[parent].keyword in ending.get(old[0].text, ())
    if edit.new[0].depth != old[0].depth:
        return old[0].keyword in ("raise", "return") and draft.lines[start - 1].keyword == "return"
    # Operands or statements in another order mostly commute.
    if words_in(old) == words_in(edit.new):
        return True
    # In `if x > best: best = x`, a tie changes nothing.
    test, block = _KEEPS_THE_BEST.fullmatch(old[0].text), draft.lines[start + 1 : draft.end(start)]
    is_a_tie = tidied(edit.new[0].text).replace("= ", " ") == old[0].text.replace("= ", " ")
    copies = (f"{test[1]} = {test[2]}", f"{test[2]} = {test[1]}") if test else ()
    return is_a_tie and len(block) == 1 and block[0].text in copies

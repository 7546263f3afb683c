"""Edits for an answer that never got to run: it has a syntax error, or a misspelt name."""

from __future__ import annotations

import keyword
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from grader.checking.newer_python import needed_by
from grader.slips.needed import with_what_they_name
from grader.submission import BrokenStatement, Statement, Submission
from grader.submission.lexing import indentation, masked
from grader.submission.newer_syntax import compiled_tree

_MOST_READINGS, _MOST_CHARACTERS, _LINES_BELOW = 12, 1_000_000, 6
_MISTYPED = (
    *((r"(?<![=!<>])=(?!=)", "=="), ("===", "=="), ("=<", "<="), ("=>", ">="), ("<>", "!=")),
    *(
        ("=!", "!="),
        (r"\belse +if\b", "elif"),
        ("&&", " and "),
        (r"\|\|", " or "),
        ("!(?!=)", "not "),
    ),
    *((r"\+\+", " += 1"), (r"--(?= *$)", " -= 1"), (r"\belse\b(?= +[^ :])", "elif"), (";", ":")),
    *(
        (r"\belif(?= *:)", "else"),
        (r"\bis in\b", "in"),
        (r"\bis not in\b", "not in"),
        ("= =", "=="),
    ),
    *((r"[()\[\]{},:.]", ""), (r"\)", "]"), (r"\]", ")"), (r"\}", ")"), (r"\)", "}"), (r"\[", "(")),
    *((r"(?<=[\w)\]\"]) +(?=[\w(\"])", ", "), (r"(?<=[\w)\]]) +(?=[\w(])", " = ")),
    *((r"(?<=[\w)]) +(?=[\w(])", " in "), (r"(?<=[\d)])(?=[A-Za-z(])", " * ")),
)


class Typo(NamedTuple):
    """`statement` takes the place of `old`, whose faulty line is the one numbered `line`."""

    old: Statement
    statement: Statement
    line: int

    def mended(self, submission: Submission, answers: list[str]) -> Submission:
        """The submission with this statement, on which the answers rely with all that it names."""
        program, new = submission.program, self.statement
        kept = [each for each in program.statements if each.position() != self.old.position()]
        statements = sorted([*kept, new], key=lambda each: (each.cell or 0, each.line))
        needed = with_what_they_name([new], kept)
        # What is mended may turn out to need a newer Python, and so may the code that it uses.
        python = max(program.python, needed_by(new.source), *(each.python for each in needed))
        defined = set(re.findall(r"(?m)^(?:def +|class +)?(\w+)", new.source))
        return replace(
            submission,
            program=replace(program, statements=tuple(statements), python=python),
            absent={name: why for name, why in submission.absent.items() if name not in defined},
            relies_on=submission.relies_on | {n: submission.relies_on[n] | needed for n in answers},
        )


def typos(submission: Submission, answers: list[str]) -> Iterator[Typo]:
    """The likely readings of the one statement that keeps these answers from running."""
    broken = [each for each in submission.syntax_errors if set(each.names) & set(answers)]
    absent = [name for name in answers if name in submission.absent]
    if len(broken) == 1:
        yield from islice(_retyped(broken[0]), _MOST_READINGS)
    elif len(absent) == 1 and not broken:
        yield from _renamed(submission, absent[0])


def _renamed(submission: Submission, name: str) -> Iterator[Typo]:
    defined = {
        own: each
        for each in submission.program.statements
        for own in each.binds - submission.relies_on.keys()
        if each.source.startswith(("def ", "class ", "@"))
    }
    spellings = {own.lower(): own for own in sorted(defined)}
    for spelling in get_close_matches(name.lower(), spellings, 2, 0.7):
        old = defined[own := spellings[spelling]]
        source = re.sub(rf"\b{own}\b", name, old.source)
        yield Typo(old, old._replace(source=source, binds=frozenset([name])), old.line)


def _retyped(broken: BrokenStatement) -> Iterator[Typo]:
    text = broken.statement.rstrip()
    if not (reported := _error_line(text)):
        return
    lines, seen = text.split("\n"), {text}
    reported = min(reported, len(lines))
    quoted = [at for at, line in enumerate(lines, 1) if line.rstrip() == broken.source]
    offset = min(quoted, key=lambda at: abs(at - reported), default=reported)
    old = Statement(broken.file, broken.cell, broken.line - offset + 1, text)
    code = masked(text).split("\n")
    code = code if len(code) == len(lines) else lines
    # Python often notices only on the line after, and a stray indent on the line after that.
    above = [at for at in range(reported - 2, -1, -1) if code[at].strip()][:2]
    margins = sorted(
        {indentation(line) + more for line in code if line.strip() for more in ("", "    ")}
    )
    # It names the line that opens a bracket, which may have to close some lines below.
    below = range(reported, min(reported + _LINES_BELOW, len(lines)))
    for at in (reported - 1, *above, *below):
        for line in _variants(lines[at], code[at].rstrip(), margins):
            source = "\n".join([*lines[:at], line, *lines[at + 1 :]])
            if source not in seen and len(seen) * len(text) < _MOST_CHARACTERS:
                seen.add(source)
                if not _error_line(source):
                    yield Typo(old, old._replace(source=source), old.line + at)


def _variants(line: str, code: str, margins: list[str]) -> Iterator[str]:
    """`code` is the line with its strings and its comment blanked."""
    end, margin = len(code), indentation(line)
    yield line[:end] + ":" + line[end:]
    for other in sorted(margins, key=lambda each: abs(len(each) - len(margin))):
        yield other + line[len(margin) :]
    edges = [found.end() for found in re.finditer(r"[\w\"]+|\S", code)]
    for at in reversed(edges):
        yield from (line[:at] + closer + line[at:] for closer in ")]}")
    for quote in "\"'":
        if line.count(quote) % 2:
            yield from (line[:at] + quote + line[at:] for at in range(len(line), 0, -1))
    for wrong, right in _MISTYPED:
        for found in re.finditer(wrong, code):
            yield line[: found.start()] + right + line[found.end() :]
    for found in re.finditer(r"\w+", code):
        for word in get_close_matches(found[0].lower(), keyword.kwlist, 2):
            yield line[: found.start()] + word + line[found.end() :]
    yield re.sub(r"\bprint +(.*)", r"print(\1)", line[:end])
    yield margin + "def " + line[len(margin) :]
    for at in edges:
        yield from (line[:at] + opener + line[at:] for opener in "([")


def _error_line(source: str) -> int:
    """0 if the source compiles. Nothing is run."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compiled_tree(source)
    except SyntaxError as error:
        return max(error.lineno or 1, 1)
    except (ValueError, RecursionError, MemoryError, OverflowError):
        return 1
    return 0

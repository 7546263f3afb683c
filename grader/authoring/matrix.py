"""Prints a verification: a matrix of wrong solutions against checks, and the mutants."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from grader.authoring.mutation import Mutation
from grader.authoring.verification import Verification


def matrix(verification: Verification) -> str:
    if not verification.checks and not verification.problems:
        return f"{verification.exercise}: no checks; a person marks it"
    lines = [f"{verification.exercise}: {verification.right} right, {len(verification.rows)} wrong"]
    numbers = range(1, len(verification.checks) + 1)
    width = max((len(row.solution) for row in verification.rows), default=0)
    lines += [f"  {number:>2} {name}" for number, name in zip(numbers, verification.checks)]
    if verification.rows:
        lines.append(f"  {'':{width}}{''.join(f'{n:>3}' for n in numbers)}  best score")
    for row in verification.rows:
        cells = "".join("  x" if name in row.failed else "  ." for name in verification.checks)
        naming = "" if row.named else f"  named {row.named_instead}"
        lines.append(
            f"  {row.solution:{width}}{cells}  {row.best_score:g}/{verification.points:g}{naming}"
        )
    return "\n".join([*lines, *_mutants(verification.mutation)])


def _mutants(mutation: Mutation) -> Iterator[str]:
    if mutation.obstacle:
        yield f"  No slip was put into the reference: {mutation.obstacle}."
    if mutation.tried:
        count = f"  The checks catch {mutation.caught} of {mutation.tried} slips in the reference."
        yield count + " These keep full marks, and may be harmless:" * bool(mutation.survivors)
    for place, survivors in groupby(mutation.survivors, lambda each: (each.place, each.line)):
        yield f"    {': '.join(filter(None, place))}"
        yield from (f"      -> {each.edit}" for each in survivors)

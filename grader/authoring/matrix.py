"""Prints a verification as a matrix of wrong solutions against checks."""

from __future__ import annotations

from grader.authoring.verification import Verification


def matrix(verification: Verification) -> str:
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
    return "\n".join(lines)

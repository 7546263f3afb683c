"""A verdict as text: wrong solutions against checks."""

from __future__ import annotations

from grader.authoring.verification import Verdict


def matrix(verdict: Verdict) -> str:
    lines = [f"{verdict.exercise}: {verdict.right} right, {len(verdict.rows)} wrong"]
    numbers = range(1, len(verdict.checks) + 1)
    width = max((len(row.solution) for row in verdict.rows), default=0)
    lines += [f"  {number:>2} {name}" for number, name in zip(numbers, verdict.checks)]
    if verdict.rows:
        lines.append(f"  {'':{width}}{''.join(f'{n:>3}' for n in numbers)}  best score")
    for row in verdict.rows:
        cells = "".join("  x" if name in row.failed else "  ." for name in verdict.checks)
        naming = "" if row.named else f"  named {row.named_instead}"
        lines.append(
            f"  {row.solution:{width}}{cells}  {row.best_score:g}/{verdict.points:g}{naming}"
        )
    return "\n".join(lines)

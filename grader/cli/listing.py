"""Print lists of students and files, whose names must not steer the terminal."""

from __future__ import annotations

from collections.abc import Sequence

import click

from grader.report.text import one_line, shortened


def echo_list(title: str, items: Sequence[str], most: int | None = None) -> None:
    if not items:
        return
    click.echo(f"\n{click.style(title, bold=True)} ({len(items)})")
    for item in items[:most]:
        click.echo(f"  {shortened(one_line(item), 300)}")
    if most is not None and len(items) > most:
        click.echo(f"  and {len(items) - most} more")

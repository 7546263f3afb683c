"""Write each exercise's small_cases.json from the `recordings()` of its diagnosis.py.

`make small-cases` runs this.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from searchkit.recordings import FILE, Recording

_EXERCISES = Path(__file__).parents[1]


def expected_files() -> Iterator[tuple[Path, str]]:
    for path in sorted(_EXERCISES.glob("*/diagnosis.py")):
        module = import_module(f"{path.parent.name}.diagnosis")
        if hasattr(module, "recordings"):
            lines = {name: _lines(each) for name, each in module.recordings().items()}
            yield path.with_name(FILE), json.dumps(lines, indent=1) + "\n"


def _lines(recording: Recording) -> dict[str, list[str]]:
    """Each line is a Python literal. A wrong program lists only the results that it changes."""
    right = list(map(_rounded, recording.right))
    wrong = [
        (
            [mistake.id for mistake in mistakes],
            {i: result for i, result in enumerate(map(_rounded, results)) if result != right[i]},
        )
        for mistakes, results in recording.wrong
    ]
    return {
        "right": list(map(repr, zip(recording.cases, right))),
        "wrong": [repr(each).replace("Ellipsis", "...") for each in wrong],
    }


def _rounded(value: Any) -> Any:
    """The last digits of a logarithm or a power differ from one machine to another."""
    if isinstance(value, dict):
        return dict(map(_rounded, value.items()))
    if isinstance(value, list | tuple):
        return type(value)(map(_rounded, value))
    return float(f"{value:.10g}") if isinstance(value, float) else value


if __name__ == "__main__":
    for file, text in expected_files():
        file.write_text(text, "utf-8")

"""What a function gives on a few small cases, when it is right and with each known mistake.

A program with one mistake is nearly the answer, so the handout carries only the results of such
programs. `make small-cases` writes them to each exercise's small_cases.json.
"""

from __future__ import annotations

import json
from ast import literal_eval
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.checking import Failure, Mistake

FILE = "small_cases.json"


@dataclass(frozen=True)
class Recording:
    """The cases and the wrong programs come simplest first. Results are in the cases' order.

    Each item of `wrong` has the mistakes of one program, then its results.
    """

    cases: Sequence[Any]
    right: Sequence[Any]
    wrong: Sequence[tuple[Sequence[Mistake], Sequence[Any]]] = ()


@cache
def recording_beside(module_file: str, name: str, *modules: ModuleType) -> Recording:
    """Reads the recording of the function `name`. A mistake is that of the last module with it."""
    lines = json.loads(Path(module_file).with_name(FILE).read_bytes())[name]
    values = (value for module in modules for value in vars(module).values())
    known = {value.id: value for value in values if isinstance(value, Mistake)}
    cases, right = zip(*map(literal_eval, lines["right"]))
    wrong = [
        ([known[each] for each in ids], [changes.get(*result) for result in enumerate(right)])
        for ids, changes in map(literal_eval, lines["wrong"])
    ]
    return Recording(cases, right, wrong)


@contextmanager
def left_to_the_diagnosis() -> Iterator[None]:
    """Drops the evidence of a failure on a small case, which the diagnosis is about to show."""
    try:
        yield
    except Failure as failure:
        failure.evidence = None
        raise

"""Describe a mistake as a change to the rules that a program follows.

The rules are a frozen dataclass whose defaults are right, so `Rules(sign=-1)` is one mistake.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import combinations
from typing import Any, Generic, TypeVar

from grader.checking import Mistake

Rules = TypeVar("Rules", covariant=True)


@dataclass(frozen=True)
class WrongRules(Generic[Rules]):
    """The rules that a program with this mistake follows. A mistake may have several such forms."""

    mistake: Mistake
    rules: Rules


def mixtures(
    causes: Sequence[WrongRules[Rules]], count: int
) -> Iterator[tuple[Sequence[WrongRules[Rules]], Rules]]:
    """Every choice of `count` mistakes, with the rules of a program that makes them all.

    Each mistake's first form comes before any further form. Two changes of one rule do not mix.
    """
    first_forms = {cause.mistake: cause for cause in reversed(causes)}
    in_order = sorted(causes, key=lambda cause: cause is not first_forms[cause.mistake])
    for chosen in combinations(in_order, count):
        changes = [change for cause in chosen for change in _changes(cause.rules)]
        if len(dict(changes)) == len(changes):
            rules: Any = chosen[0].rules
            yield chosen, replace(rules, **dict(changes))


def _changes(rules: Any) -> list[tuple[str, Any]]:
    values = ((field, getattr(rules, field.name)) for field in fields(rules))
    return [(field.name, value) for field, value in values if value != field.default]

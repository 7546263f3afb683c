"""Marks a practice question from its stored answer. It solves nothing, so it can ship."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from grader.checking import translator
from grader.practice import Verdict
from searchkit.answers import Unreadable, read_choices, read_number
from searchkit.quiz.questions import written

_ = translator(__file__)


def mark_number(
    name: str, answer: float, slack: float, wrong: Sequence[tuple[float, str]], typed: str
) -> Verdict:
    """`wrong` has the common wrong answers, each with the reason for it."""
    try:
        given = read_number(typed, name, whole=not slack, near=answer)
    except Unreadable as failure:
        return Verdict("unreadable", failure.message)
    if answer - slack <= given <= answer + slack:
        return Verdict("right")
    shown = written(given, 6) if abs(given) < 10**30 else typed
    return _wrong(shown, (why for value, why in wrong if value - slack <= given <= value + slack))


def mark_letters(name: str, options: Mapping[str, tuple[str, bool, str]], typed: str) -> Verdict:
    """For each letter, `options` has its words, whether it is right, and why it is misjudged."""
    try:
        chosen = read_choices(typed, name, {key: [each[0]] for key, each in options.items()})
    except Unreadable as failure:
        return Verdict("unreadable", failure.message)
    right = {letter for letter, (_words, is_right, _why) in options.items() if is_right}
    if chosen == right:
        return Verdict("right")
    shown = ", ".join(f"({letter})" for letter in sorted(chosen)) or "∅"
    misjudged = sorted(chosen ^ right) if 0 < len(chosen) < len(options) else []
    return _wrong(shown, (options[letter][2] for letter in misjudged))


def _wrong(shown: str, reasons: Iterable[str]) -> Verdict:
    message = _("You answered {answer}, which is not right.", answer=shown)
    reason = next(filter(None, reasons), "")
    return Verdict("wrong", f"{message} {reason}." if reason else message)

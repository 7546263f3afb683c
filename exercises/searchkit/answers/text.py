"""What every reader starts with: blanks, typography, and the two ways to fail."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sized

from grader.checking import Failure, Mistake, show, translator

_ = translator(__file__)

LONGEST_ANSWER = 2000

_BLANKS = {"", "...", "?", "??", "???", "todo", "a completer"}
_NOTHING = {"none", "nothing", "empty", "aucun", "aucune", "rien", "vide", "∅", "ø", "-"}
_PLAIN = str.maketrans(
    {**dict.fromkeys("−–—‐‑", "-"), **dict.fromkeys("’‘", "'"), "⁄": "/", "⁻": "-"}
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff", "")
)

UNREADABLE = Mistake(
    "unreadable_answer",
    _.lazy("An answer cannot be read"),
    _.lazy("An answer that cannot be read earns nothing, even if you had the right idea."),
    _.lazy("What form does the statement ask for, and how does your answer differ from it?"),
)


class Unreadable(Failure):
    """The answer has no single meaning. Left uncaught, it fails the check with its message."""

    is_about_form = True


class Blank(Unreadable):
    """No answer was given."""


def folded(text: str) -> str:
    """Without case, accents, typographic variants or repeated spaces."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text).translate(_PLAIN).casefold()
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= LONGEST_ANSWER and folded(value) in _BLANKS
    # `...` leaves the sandbox as an opaque object.
    return value is None or value is ... or getattr(value, "type_name", None) == "ellipsis"


def says_nothing(text: str) -> bool:
    """Whether folded text is a way to write an empty collection."""
    return text.strip("[](){}. ") in _NOTHING or bool(re.fullmatch(r"[\[({] ?[\])}]", text))


def given(value: object, name: str) -> object:
    """The answer, out of any list that holds only it."""
    while isinstance(value, list | tuple) and len(value) == 1:
        (value,) = value
    if is_blank(value):
        raise Blank(_("{name} has no answer yet.", name=name))
    if isinstance(value, Sized) and len(value) > LONGEST_ANSWER:
        raise Unreadable(_("{name} is far too long to be the answer.", name=name))
    return value


def unreadable(name: str, value: object, advice: str) -> Unreadable:
    return Unreadable(
        _("{name} is {value}. {advice}", name=name, value=show(value, 80), advice=advice)
    )

"""One or several of a question's options."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from grader.checking import translator
from searchkit.answers.text import folded, given, says_nothing, unreadable

_ = translator(__file__)

# Each option's key, alone or with the other names that it goes by in any language.
Options = Iterable[str] | Mapping[str, Iterable[str]]

_LEAD_IN = re.compile(r"^(?:answers?|options?|choices?|reponses?|choix)\b[ :]*")
_BETWEEN = re.compile(r"[,;/+&|]|\b(?:and|et|or|ou)\b")


def read_choice(value: object, name: str, options: Options) -> str:
    """The key of the one option meant by "b", "B)", "(b)", or another name of that option."""
    chosen = read_choices(value, name, options)
    if len(chosen) != 1:
        raise unreadable(name, value, _("Choose exactly one option."))
    return chosen.pop()


def read_choices(value: object, name: str, options: Options) -> set[str]:
    """Read "a, c", "AC", "a et c" or a list. "none" and [] are the empty set."""
    value = given(value, name)
    others = options if isinstance(options, Mapping) else dict.fromkeys(options, ())
    keys = {_bare(folded(alias)): key for key, aliases in others.items() for alias in aliases}
    keys |= {_bare(folded(key)): key for key in others}
    items = list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
    chosen: set[str] = set()
    for item in items if value != {} else ():
        readable = isinstance(item, str) or (type(item) is int and abs(item) < 10**9)
        found = _chosen(folded(str(item)), keys) if readable else None
        if found is None:
            raise unreadable(name, value, _("The options are {keys}.", keys=", ".join(others)))
        chosen |= found
    return chosen


def _bare(text: str) -> str:
    """Without punctuation or spaces. The star stays, since A* is not option A."""
    return "".join(re.findall(r"[^\W_]|\*|(?<=\d)[.,](?=\d)|^-(?=\d)|[<>=≤≥^/]", text))


def _chosen(text: str, keys: Mapping[str, str]) -> set[str] | None:
    for candidate in (text, text := _LEAD_IN.sub("", text)):
        if _bare(candidate) in keys:
            return {keys[_bare(candidate)]}
    if says_nothing(text):
        return set()
    # One option, copied whole: "(d) P, Q".
    key, name = (*re.split(r"[ ).:]", text, maxsplit=1), "")[:2]
    if _bare(key) in keys and keys[_bare(key)] == keys.get(_bare(name)):
        return {keys[_bare(key)]}
    found = set()
    for part in filter(_bare, _BETWEEN.split(text)):
        first, _space, rest = part.strip().partition(" ")
        for words in ([part], [first, rest], part.split(), _letters(_bare(part))):
            if words and all(_bare(word) in keys for word in words):
                found |= {keys[_bare(word)] for word in words}
                break
        else:
            return None
    return found or None


def _letters(word: str) -> list[str]:
    """Letters run together only in their order, so that "bad" is not three options."""
    return list(word) if list(word) == sorted(set(word)) else []

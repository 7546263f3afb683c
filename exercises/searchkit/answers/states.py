"""Named states: one, in order, in no order, or each with a number."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from grader.checking import show, translator
from searchkit.answers.numbers import read_number
from searchkit.answers.text import folded, given, says_nothing, unreadable

_ = translator(__file__)

_LINKING_WORDS = {"and", "then", "to", "et", "puis", "vers"}
_WORD = re.compile(r"[^\W_]+")
_LABEL = re.compile(r"\b[fg] ?[=:]")
_VALUE = r"\d+(?:\.\d+|,\d+(?![\d,]* ?[a-z]))?"


def read_states(value: object, name: str, states: Iterable[str]) -> list[str]:
    """Read "S-B-C-G", "S → B → C → G", "s, b, c, g", "SBCG" or a list, as names from `states`."""
    value = given(value, name)
    if isinstance(value, set | frozenset) and len(value) > 1:
        advice = _("A set has no order. Write the states in square brackets or in one string.")
        raise unreadable(name, sorted(value, key=show), advice)
    return _named(value, name, states)


def read_state(value: object, name: str, states: Iterable[str]) -> str:
    typed = given(value, name)
    found = set(_named(sorted(typed, key=show) if isinstance(typed, set) else typed, name, states))
    if len(found) != 1:
        raise unreadable(name, value, _("Name exactly one state."))
    return found.pop()


def read_state_values(value: object, name: str, states: Iterable[str]) -> list[tuple[str, float]]:
    """Read "A:9, B:8", "A(9) B(8)", "A9 B8", a dict, or pairs either way round.

    The states' names must hold no digit. A state that is given twice is returned twice.
    """
    value, states = given(value, name), list(states)
    text = _flattened(value)
    if text is not None and (not text or says_nothing(text)):
        return []
    text = _LABEL.sub(lambda label: "" if _is_label(label, text or "") else label[0], text or "")
    words = [w for w in re.findall(rf"[^\W\d_]+|{_VALUE}", text) if w not in _LINKING_WORDS]
    names, values = words[::2], words[1::2]
    if names and names[0][0].isdigit():
        names, values = values, names
    paired = len(names) == len(values) > 0 and all(word[0].isdigit() for word in values)
    if not paired or any(word[0].isdigit() for word in names):
        advice = _('Give each state with one number, such as "A:9, B:8".')
        raise unreadable(name, value, advice)
    return [
        (read_state(state, name, states), read_number(amount, name))
        for state, amount in zip(names, values)
    ]


def _is_label(label: re.Match[str], text: str) -> bool:
    """In "A (g=3)" the g names the number, and in "A=3, G=4" it is a state."""
    return bool(re.search(r"\b[^\W\d_][ (\[:,]*$", text[: label.start()]))


def _flattened(value: object, depth: int = 2) -> str | None:
    if isinstance(value, str):
        return folded(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < 1e15:
        return f"{value:f}"
    if depth and isinstance(value, list | tuple | set | frozenset | Mapping):
        items = list(value.items() if isinstance(value, Mapping) else value)
        if isinstance(value, set | frozenset):
            items.sort(key=show)
        parts = [_flattened(item, depth - 1) for item in items]
        return None if None in parts else " ; ".join(map(str, parts))
    return None


def _named(value: object, name: str, states: Iterable[str]) -> list[str]:
    known = {folded(state): state for state in states}
    items = list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
    if value == {}:
        return []
    if not all(isinstance(item, str) for item in items):
        raise unreadable(
            name, value, _('Write the names of the states in quotes, such as "S B G".')
        )
    text = folded(" ".join(map(str, items)))
    if text not in known and (not items or says_nothing(text)):
        return []
    if re.search("<-|[←⟵⇐]", text):
        raise unreadable(name, value, _("Its arrows point backward. Write from first to last."))
    found = []
    for word in _WORD.findall(text):
        if word in known:
            found.append(known[word])
        elif word in _LINKING_WORDS and word != text:
            continue
        elif all(letter in known for letter in word):
            found += [known[letter] for letter in word]
        else:
            advice = _(
                "{word} is not one of the states, which are {states}.",
                word=show(word.upper(), 30),
                states=", ".join(sorted(known.values())),
            )
            raise unreadable(name, value, advice)
    if not found:
        raise unreadable(name, value, _("It names no state."))
    return found

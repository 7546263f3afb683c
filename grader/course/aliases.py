"""The ids under which one student is known."""

from __future__ import annotations


def ids_of(*known: object) -> list[str]:
    """In order, without blanks or repeats. Students take an address's first part for an id, too."""
    ids = [str(each) for each in known if each]
    return list(filter(None, dict.fromkeys([*ids, *(each.partition("@")[0] for each in ids)])))

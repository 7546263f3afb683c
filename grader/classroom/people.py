"""Decide who in one list is who in another. Where two could be meant, nobody is chosen."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import msgspec

from grader.classroom.sheets import plain
from grader.course.identity import normal_id

# An LMS's own numbers say nothing about the ids that students know.
INTERNAL = ("lms", "participant")
KINDS = (*INTERNAL, "student", "username", "email", "any")


class Person(msgspec.Struct, frozen=True):
    """`ids` is by kind: one of `KINDS`, where `any` is an id of no known kind."""

    name: str = ""
    ids: dict[str, str] = {}
    group: str = ""
    section: str = ""

    @property
    def known_id(self) -> str:
        """The id that this person most likely knows as theirs."""
        return next(filter(None, map(self.ids.get, ("student", "any", "username"))), "")

    @property
    def label(self) -> str:
        return self.known_id or next(filter(None, map(self.ids.get, KINDS)), self.name)

    @property
    def mention(self) -> str:
        return f"{self.name} ({self.label})" if self.name not in ("", self.label) else self.label


@dataclass
class Matches:
    """Indexes into the first list, to indexes into the second."""

    pairs: dict[int, int] = field(default_factory=dict)
    by_name: set[int] = field(default_factory=set)
    namesakes: dict[int, list[int]] = field(default_factory=dict)


Keys = Callable[[Person], Iterable[str]]


def match(ours: Sequence[Person], theirs: Sequence[Person], same_lms: bool = False) -> Matches:
    """Pair people one to one, on the surest evidence first.

    With `same_lms`, two different internal ids always mean two people.
    """
    found = Matches()
    shared_kinds = set(INTERNAL if same_lms else ())

    def differ(one: Person, other: Person) -> bool:
        return _is_a_team(one, other) or any(
            id_key(one.ids[kind]) != id_key(other.ids[kind])
            for kind in shared_kinds & one.ids.keys() & other.ids.keys()
        )

    def pair(
        our_keys: Keys, their_keys: Keys, allowed: Callable[[Person, Person], bool]
    ) -> dict[int, list[int]]:
        taken, index = set(found.pairs.values()), defaultdict(list)
        for j, person in enumerate(theirs):
            for key in set(their_keys(person)) if j not in taken else ():
                index[key].append(j)
        candidates, claims = {}, defaultdict(list)
        for i, person in enumerate(ours):
            keys = filter(None, our_keys(person)) if i not in found.pairs else ()
            near = sorted({j for key in keys for j in index.get(key, ())})
            near = [j for j in near if allowed(person, theirs[j]) and not differ(person, theirs[j])]
            for j in near:
                claims[j].append(i)
            if near:
                candidates[i] = near
        found.pairs |= {
            i: js[0] for i, js in candidates.items() if len(js) == len(claims[js[0]]) == 1
        }
        return candidates

    outward = ("student", "username", "email", "any")
    # Ids as they are written come first, in case a class has both a 007 and a 7.
    for spell in (str.casefold, id_key):
        for kind in KINDS:
            if pair(_ids([kind], spell), _ids([kind], spell), _always) and kind in KINDS[:3]:
                shared_kinds.add(kind)
        pair(_ids(outward, spell), _ids(outward, spell), _always)
    # Numbers of different kinds can be equal by chance, so here the names must not disagree.
    pair(_ids(KINDS, id_key), _ids(KINDS, id_key), _names_agree)
    pair(_logins, _logins, _names_agree)
    pair(_parts_of_any, _ids(outward, str.casefold), _always)
    sure = set(found.pairs)
    pair(_names_with_claim, _names_with_ids, _always)
    namesakes = pair(_names, _names, _always)
    found.by_name = set(found.pairs) - sure
    found.namesakes = {i: js for i, js in namesakes.items() if i not in found.pairs}
    return found


def members_by_group(people: Sequence[Person]) -> dict[str, list[int]]:
    """Indexes by the `plain` form of each group's name."""
    groups = defaultdict(list)
    for index, person in enumerate(people):
        if key := plain(person.group):
            groups[key].append(index)
    return dict(groups)


def id_key(text: str) -> str:
    """What two lists are matched by: the `normal_id`, without any leading zero.

    Words are not run together, or the name Ada Quill would be sure to mean the username adaquill.
    """
    identifier = normal_id(text)
    is_a_name = len(text.split()) > 1 and not identifier.isdigit()
    return text.strip().casefold() if is_a_name else identifier.lstrip("0") or identifier


def _is_a_team(one: Person, other: Person) -> bool:
    """Moodle numbers groups and participants apart, so only the name shows which a 37 is."""
    number = one.ids.get("participant")
    if not number or number != other.ids.get("participant") or _names_agree(one, other):
        return False
    shared_ids = (one.ids.items() & other.ids.items()) - {("participant", number)}
    return not shared_ids and not set(_words(one.name)) & set(_words(other.name))


def _always(one: Person, other: Person) -> bool:
    return True


def _ids(kinds: Sequence[str], spell: Callable[[str], str]) -> Keys:
    return lambda person: [spell(person.ids[kind]) for kind in kinds if kind in person.ids]


def _logins(person: Person) -> list[str]:
    return [
        each.partition("@")[0] for each in _ids(("username", "email", "any"), str.casefold)(person)
    ]


def _parts_of_any(person: Person) -> list[str]:
    """A file named lab1_s1234 is the work of s1234. Short parts would match by chance."""
    parts = re.split(r"[\s_\-()]+", person.ids.get("any", "").casefold())
    return [part for part in parts if len(part) > 3]


def _words(name: str) -> list[str]:
    return list(filter(None, map(plain, re.split(r"[\s,_.]+", name))))


def _names(person: Person) -> Iterator[str]:
    """The name run together, starting from each of its words: Ada Quill is also quillada."""
    words = _words(person.name or person.ids.get("any", ""))
    return ("".join(words[start:] + words[:start]) for start in range(len(words)))


def _names_with_claim(person: Person) -> list[str]:
    """The id written in a submission is trusted only to tell namesakes apart."""
    claim = person.ids.get("declared")
    return [f"{name} {id_key(claim)}" for name in _names(person)] if claim else []


def _names_with_ids(person: Person) -> list[str]:
    return [f"{name} {each}" for name in _names(person) for each in _ids(KINDS, id_key)(person)]


def _names_agree(one: Person, other: Person) -> bool:
    def within(part: str, whole: str) -> bool:
        return all(word in plain(whole) for word in _words(part))

    return within(one.name, other.name) or within(other.name, one.name)

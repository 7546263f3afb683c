"""Gradescope: submission_<id>/ folders, whose owners are in submission_metadata.yml."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from grader.classroom.download import Entry, HandIn, Sender
from grader.classroom.people import Person
from grader.errors import GraderError
from grader.lms.timestamps import parse_timestamp

METADATA = "submission_metadata.yml"


def senders(entries: Sequence[Entry]) -> list[Sender]:
    metadata = next((entry for entry in entries if entry.path == METADATA), None)
    if metadata is None:
        return []
    folders = defaultdict[str, dict[str, Entry]](dict)
    for entry in entries:
        folder, _, name = entry.path.partition("/")
        folders[folder][name or folder] = entry
    found: dict[str, Sender] = {}
    for folder, time, people in _submissions(metadata):
        for person in people if folder in folders else ():
            # An email, unlike a student id, is never blank or shared, and is not typed in later.
            key = person.ids.get("email") or person.label or folder
            sender = found.setdefault(key, Sender(key, person))
            sender.attempts.append(HandIn(folders[folder], parse_timestamp(time)))
    return list(found.values())


def _submissions(metadata: Entry) -> list[tuple[str, str, list[Person]]]:
    import yaml

    try:
        # The base loader leaves every value as text, so an id keeps its leading zeros.
        loaded = yaml.load(metadata.read(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        submissions = [
            (folder, str(entry.get(":created_at", "")), _people(folder, entry[":submitters"]))
            for folder, entry in loaded.items()
        ]
    except Exception as error:
        raise GraderError(
            f"{METADATA} is damaged, so nobody's work can be told apart. Export it again."
        ) from error
    return sorted(submissions, key=lambda each: each[1])


def _people(folder: str, submitters: list[dict[str, Any]]) -> list[Person]:
    people = []
    for each in submitters:
        given = {"student": each.get(":sid", ""), "email": each.get(":email", "")}
        ids = {kind: text.strip() for kind, text in given.items() if text not in ("", "~", "null")}
        people.append(Person(str(each.get(":name", "")), ids, folder * (len(submitters) > 1)))
    return people

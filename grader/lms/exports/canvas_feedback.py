"""The zip for Canvas's "Re-Upload Submissions", which makes a comment of each file in it.

Canvas reads a user's id and the id of one of their files from the name. It then gives our file
that file's name, and shows the comment to the user's whole group.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from grader.classroom.gradebook import ClassBook, Grade, Rules
from grader.classroom.handing_back import own_report, reported_attempt
from grader.classroom.identities import KnownSender, identify
from grader.classroom.intake import known_senders_of
from grader.classroom.originals import Original, stored_originals
from grader.classroom.packing import pack
from grader.classroom.people import Person
from grader.classroom.sheets import plain
from grader.errors import GraderError
from grader.lms.downloads import open_download
from grader.lms.downloads.canvas import Attachment, attachment_at
from grader.lms.exports.archives import Archive
from grader.lms.exports.report_forms import FORMS, report_as

_NOTHING = "Gets nothing through Canvas"


@dataclass
class _Readers:
    """Everyone who would see one comment, and the work of theirs that Canvas holds."""

    original: Original
    attachments: list[Attachment]
    grades: dict[str, Grade] = field(default_factory=dict)


def canvas_zip(book: ClassBook, grades: Sequence[Grade], download: Path | None = None) -> Archive:
    """Canvas's `download` replaces the names of the files that the run has recorded."""
    archive, rules, reached = Archive(), book.settings.rules, set[str]()
    export = archive.export
    for readers in _readers(book, grades, download):
        team = [grade for grade in readers.grades.values() if reported_attempt(grade)]
        reached |= {grade.student.key for grade in team}
        if not team:
            continue
        usable = [each for each in readers.attachments if each.suffix in FORMS]
        if why := _why_not(book, readers, team, usable, rules):
            for grade in team:
                export.remark(_NOTHING, grade, why)
            continue
        chosen = min(usable, key=lambda each: list(FORMS).index(each.suffix))
        archive.files[_name(chosen, team[0])] = partial(_report, book, team, rules, chosen.suffix)
        export.written += len(team)
        for grade in team:
            export.note_report(grade)
            _note_other_work(archive, grade, readers.original)
    for grade in (each for each in grades if each.student.key not in reached):
        if reported_attempt(grade):
            export.remark(_NOTHING, grade, "no file of theirs in Canvas is known")
        else:
            export.note_report(grade)
    if not archive.files:
        reasons = "".join(f"\n  {line}" for line in export.remarks.get(_NOTHING, [])[:10])
        raise GraderError(f"Canvas can take none of these reports.{reasons}")
    return archive


def _readers(book: ClassBook, grades: Sequence[Grade], download: Path | None) -> Iterator[_Readers]:
    senders = book.settings.recall("signatures", list[KnownSender]) or []
    graded = {each.key for each in senders}
    if download:
        with open_download(download, "canvas") as found:
            senders, own = known_senders_of(book, found)
            last = {key: sender.attempts[-1] for key, sender in own.items()}
            originals = {key: Original.of(each, pack(each, [])) for key, each in last.items()}
        digests = {attempt.digest for grade in grades for attempt in grade.attempts}
        if digests.isdisjoint(each.digest for each in originals.values()):
            raise GraderError(
                f"No work in {download} was graded in this run. Is it this assignment's download?"
            )
    elif not (originals := stored_originals(book)):
        raise GraderError(
            "This run has no record of the ids that Canvas gave the files. "
            "Give Canvas's download, submissions.zip, with --template."
        )
    identities = identify(book.settings.recall("roster", list[Person]) or [], senders)
    # A name alone is too little to send someone a report of work that did not come from them.
    unsure = {each.key for each in identities.by_name} - graded
    by_key = {grade.student.key: grade for grade in grades}
    teams: dict[str, _Readers] = {}
    for key, original in originals.items():
        attachments = [*filter(None, map(attachment_at, original.paths))]
        # Where a group's members are graded one by one, each has the same files in the download.
        shared = min((each.id for each in attachments), default=f"of {key}")
        readers = teams.setdefault(shared, _Readers(original, attachments))
        for row in identities.rows_of.get(key, []) if key not in unsure else ():
            readers.grades |= {each: by_key[each] for each in row.keys if each in by_key}
    yield from teams.values()


def _why_not(
    book: ClassBook, readers: _Readers, team: list[Grade], usable: list[Attachment], rules: Rules
) -> str:
    if not readers.attachments:
        return "they handed in text or a link, and Canvas needs a file"
    if not usable:
        return f"Canvas would name the report {readers.attachments[0].name}, and it would not open"
    if len(readers.grades) > 1:
        told = [own_report(book, grade, rules) for grade in team]
        views = [(each.grade, each.disclosure, each.comments) for each in told]
        if len(team) < len(readers.grades) or any(each != views[0] for each in views):
            return "their whole group would see it, and its members' reports differ"
    return ""


def _note_other_work(archive: Archive, grade: Grade, original: Original) -> None:
    attempt = reported_attempt(grade)
    assert attempt
    if all(each.digest != original.digest for each in grade.attempts):
        title = "Canvas holds work that is not graded yet, so the report is of other work"
        archive.export.remark(title, grade, attempt.file)
    elif attempt.digest != original.digest:
        title = "The report is of the attempt that counts, which is not the one in Canvas"
        archive.export.remark(title, grade, attempt.file)


def _name(attachment: Attachment, grade: Grade) -> str:
    """Canvas takes the first two numbers between underscores, or what follows a leading `anon`."""
    who = f"for-{re.sub('[^a-z0-9]', '', plain(grade.student.name))[:40] or 'student'}_"
    prefix = "" if attachment.user.startswith("anon_") else who
    return f"{prefix}{attachment.user}_{attachment.id}_report{attachment.suffix}"


def _report(book: ClassBook, team: list[Grade], rules: Rules, suffix: str) -> bytes:
    shown = own_report(book, team[0], rules)
    if len(team) > 1:
        shown = replace(shown, student=team[0].student.group)
    return report_as(shown, suffix)

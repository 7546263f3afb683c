"""Take a download and a roster into the gradebook. Taking them again changes nothing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timezone

from msgspec.structs import replace

from grader.classroom.download import Download, Sender
from grader.classroom.gradebook import ClassBook, Upload, merging
from grader.classroom.gradebook.students import PAGE
from grader.classroom.identities import Identities, KnownSender, as_person, identify
from grader.classroom.notices import Notices
from grader.classroom.originals import Original, store_originals
from grader.classroom.packing import pack
from grader.classroom.people import Person, match
from grader.submission import Unreadable, read_bytes
from grader.submission.program import Wanted

BYTES_AT_ONCE = 8_000_000


def take_in(
    book: ClassBook, download: Download, roster: list[Person] | None, wanted: Sequence[Wanted]
) -> Notices:
    """Store the whole download in one commit. Without a roster, the last one given holds."""
    with book.database.transaction():
        if roster is None:
            roster = book.settings.recall("roster", list[Person]) or []
        known_senders, senders = known_senders_of(book, download)
        found = identify(roster, known_senders)
        if unsure := [each for each in found.namesakes if each.key in senders]:
            for known in unsure:
                known.person.ids["declared"] = _declared_id(senders[known.key], wanted)
            found = identify(roster, known_senders)
        book.settings.remember("roster", roster)
        book.settings.remember(
            "signatures", [each for each in known_senders if each.key in found.rows_of]
        )
        _enrol(book, found)

        notices = _notices(download, senders, found, bool(roster))
        order: dict[str, list[str]] = defaultdict(list)
        # A first download is the class as it was collected. Only Canvas marks what is late in any.
        is_addition = bool(book.settings.recall("notices", Notices)) and download.source != "canvas"
        now = datetime.now(timezone.utc)
        originals: dict[str, Original] = {}
        for batch in _uploads(senders, found, notices.left_out, originals):
            uploads = [
                replace(upload, added_at=now if is_addition or upload.late else None)
                for upload, _saved_at in batch
            ]
            keys = book.attempts.add_all(uploads)
            for upload, key in zip(uploads, keys):
                order[upload.student].append(key)
            _fill_in_times(book, {(u.student, key): at for (u, at), key in zip(batch, keys) if at})
        _put_in_order(book, download.source, order)
        if download.source == "canvas":
            store_originals(book, originals)
        book.settings.remember("notices", notices)
    return notices


def _fill_in_times(book: ClassBook, saved_at: dict[tuple[str, str], datetime]) -> None:
    """A file's time is no part of an attempt's key: it changes when a download is zipped again."""
    for attempt in book.attempts.all({student for student, _key in saved_at}) if saved_at else ():
        if not attempt.submitted_at and (moment := saved_at.get((attempt.student, attempt.key))):
            book.attempts.amend(attempt, submitted_at=moment)


def _put_in_order(book: ClassBook, source: str, order: dict[str, list[str]]) -> None:
    """Work that this source has shown before does not displace what has come since by another."""
    name = f"order in {source}"
    known = book.settings.recall(name, dict[str, list[str]]) or {}
    students = [key for key in order if order[key] != known.get(key)]
    for start in range(0, len(students), PAGE):
        book.attempts.put_last({key: order[key] for key in students[start : start + PAGE]})
    book.settings.remember(name, known | order)


def known_senders_of(
    book: ClassBook, download: Download
) -> tuple[list[KnownSender], dict[str, Sender]]:
    """The senders of every download so far, and this download's own by their keys."""
    known = {each.key: each for each in book.settings.recall("signatures", list[KnownSender]) or []}
    first_source = next((each.source for each in known.values()), download.source)
    prefix = "" if download.source == first_source else f"{download.source}:"
    senders = {prefix + sender.key: sender for sender in download.senders}
    for key, sender in senders.items():
        known[key] = KnownSender(key, download.source, sender.key, sender.person, sender.doubtful)
    return list(known.values()), senders


def _declared_id(sender: Sender, wanted: Sequence[Wanted]) -> str:
    if not sender.attempts:
        return ""
    upload = pack(sender.attempts[-1], [])
    name = "work.ipynb" if upload.file.endswith(".ipynb") else "work.py"
    try:
        return read_bytes(name, upload.content, wanted).declared_student
    except Unreadable:
        return ""


def _enrol(book: ClassBook, found: Identities) -> None:
    """A row that a new roster or download shows to be somebody else's is merged into theirs."""
    students = [row.student() for row in found.rows]
    current = {student.key for student in students}
    former = [student for student in book.students.all() if student.key not in current]
    book.students.enrol(students)
    if not former:
        return
    heirs = {key: [row.keys[0]] for row in found.rows for key in row.keys}
    heirs |= {key: [row.keys[0] for row in rows] for key, rows in found.rows_of.items()}
    unknown = [student for student in former if student.key not in heirs]
    matches = match([*map(as_person, unknown)], [*map(as_person, students)])
    for index, other in matches.pairs.items():
        if index not in matches.by_name:
            heirs[unknown[index].key] = [students[other].key]
    for student in former:
        if student.key not in heirs:
            merging.withdraw(book, student.key)
            continue
        first, *others = heirs[student.key]
        for member in others:
            merging.copy_to_member(book, student.key, member)
        merging.merge(book, student.key, first)


def _uploads(
    senders: dict[str, Sender],
    found: Identities,
    left_out: list[str],
    originals: dict[str, Original],
) -> Iterator[list[tuple[Upload, datetime | None]]]:
    """Yield uploads, with their files' times, a few at a time: a class may not fit in memory."""
    uploads: list[tuple[Upload, datetime | None]] = []
    size = 0
    for key, sender in senders.items():
        for attempt in sender.attempts if key in found.rows_of else ():
            upload = pack(attempt, left_out)
            originals[key] = Original.of(attempt, upload)
            uploads += [
                (replace(upload, student=row.keys[0]), attempt.saved_at)
                for row in found.rows_of[key]
            ]
            size += len(upload.content)
            if size > BYTES_AT_ONCE or len(uploads) >= PAGE:
                yield uploads
                uploads, size = [], 0
    if uploads:
        yield uploads


def _notices(
    download: Download, senders: dict[str, Sender], found: Identities, has_roster: bool
) -> Notices:
    def students(known_senders: Sequence[KnownSender]) -> list[str]:
        return [found.rows_of[each.key][0].keys[0] for each in known_senders]

    unclaimed = [
        entry.path
        for key, sender in senders.items()
        if key not in found.rows_of
        for attempt in sender.attempts
        for entry in attempt.files.values()
    ]
    namesakes = students(found.namesakes)
    unlisted = [row.keys[0] for row in found.rows if has_roster and not row.listed]
    return Notices(
        download.source,
        strays=sorted(download.strays + unclaimed),
        unlisted=[key for key in unlisted if key not in namesakes],
        namesakes=namesakes,
        by_name=students(found.by_name),
    )

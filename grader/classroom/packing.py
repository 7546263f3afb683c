"""Turn the files of one attempt into one upload. Whatever is wrong with them, it gets a row."""

from __future__ import annotations

import hashlib
import re
from pathlib import PurePosixPath

from grader.classroom.download import Entry, HandIn
from grader.classroom.gradebook import Attempt, Outline, Upload
from grader.i18n import language, translator
from grader.scoreless import scoreless_result
from grader.submission.limits import FILE_BYTES, MB
from grader.workers import Job, Outcome
from grader.zips import zipped

_ = translator(__file__)
_MAY_HOLD_ANSWERS = re.compile(r".*\.(ipynb|py|zip)", re.IGNORECASE)
# An attempt whose files could not be taken is stored empty, and its key says why.
_REFUSALS = {
    "too-large": _.lazy(
        "{file} is over {limit} MB. Hand in only your answers and the files that they need."
    ),
    "damaged": _.lazy(
        "{file} could not be taken out of the class's download. This is not a zero: "
        "tell your instructor."
    ),
}


def pack(attempt: HandIn, left_out: list[str]) -> Upload:
    """Make an upload, with no student yet. Files too large to go along join `left_out`."""
    room = FILE_BYTES
    contents: dict[str, bytes] = {}
    for name, entry in sorted(attempt.files.items(), key=_needed_first):
        if entry.size > room:
            if not contents or _MAY_HOLD_ANSWERS.fullmatch(name):
                return _refused("too-large", name, entry, attempt)
            left_out.append(entry.path)
            continue
        room -= entry.size
        try:
            contents[name] = entry.read()
        except Exception:  # Each of a zip's compression methods fails in a way of its own.
            return _refused("damaged", name, entry, attempt)
    if len(contents) == 1:
        [(name, content)] = contents.items()
    else:
        # A stored attempt is known again by these very bytes.
        name, content = "submission.zip", zipped(dict(sorted(contents.items())), bare=True)
    file = PurePosixPath(name).name
    return Upload("", file, content, attempt.submitted_at, late=attempt.late, lang=attempt.lang)


def refusal_in(attempt: Attempt) -> str:
    reason = attempt.key.partition(":")[0]
    return reason if reason in _REFUSALS else ""


def refusal_outcome(reason: str, job: Job, outline: Outline) -> Outcome:
    with language(job.lang):
        note = str(_REFUSALS[reason]).format(file=job.file, limit=FILE_BYTES // MB)
    return Outcome.of(
        scoreless_result(
            job.lang,
            outline.points,
            unreadable=note,
            assignment=outline.assignment,
            title=outline.title,
            file=job.file,
            student=job.student,
        )
    )


def _needed_first(file: tuple[str, Entry]) -> tuple[bool, int, str]:
    name, entry = file
    return not _MAY_HOLD_ANSWERS.fullmatch(name), entry.size, name


def _refused(reason: str, name: str, entry: Entry, attempt: HandIn) -> Upload:
    digest = hashlib.sha256(ascii([entry.path, entry.size]).encode()).hexdigest()[:16]
    key = f"{reason}:{digest}"
    return Upload("", PurePosixPath(name).name, b"", attempt.submitted_at, key, attempt.late)

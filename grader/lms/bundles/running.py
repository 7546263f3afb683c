"""What an unpacked bundle does with one submission."""

from __future__ import annotations

import sys
import tempfile
import traceback
from pathlib import Path

import msgspec

from grader.course import Course
from grader.grading import Grader
from grader.i18n import language
from grader.lms.bundles import prebuilt
from grader.lms.bundles.records import HandIn, Settings, platform
from grader.report.grade import both_scores
from grader.result import Result
from grader.scoreless import scoreless_result


def main(bundle: Path, place: Path) -> None:
    """Prints the result in the platform's form. The bundle's script copes if even this fails."""
    settings = msgspec.json.decode((bundle / "bundle.json").read_bytes(), type=Settings)
    adapter = platform(settings.platform)
    with tempfile.TemporaryDirectory() as scratch, language(settings.lang):
        try:
            result = _grade(bundle, settings, adapter.hand_in(place, Path(scratch)))
        except Exception:
            # No check has run yet, so this shows nothing hidden.
            traceback.print_exc()
            result = scoreless_result(settings.lang)
        if adapter.STAFF_READ_STDERR:
            print(
                *result.flags, *both_scores(result), *result.staff_notes, sep="\n", file=sys.stderr
            )
        text = adapter.output(result, settings, place)
    sys.stdout.buffer.write(text.encode())


def _grade(bundle: Path, settings: Settings, hand_in: HandIn) -> Result:
    prebuilt.use()
    course = Course(bundle / "course")
    chosen = course.select(settings.assignment, () if settings.assignment else settings.exercises)
    files = list(hand_in.files.glob("*"))
    lone = len(files) == 1 and not files[0].is_symlink()
    student, *aliases = hand_in.ids or ("",)
    with Grader(course, chosen, settings.allow_unconfined) as grader:
        path = files[0] if lone else hand_in.files
        return grader.grade(path, student, settings.lang, aliases=aliases)

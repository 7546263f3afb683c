"""Which pools of personal questions a handout was made from, and which to mark its work against.

A handout's stamp names its assignment, then gives a digest for each personal exercise:

    HANDOUT = "uninformed-search; traces=0a1b2c3d; 4e5f"

The last part checks the rest, so that a stamp that was edited is not taken for another course's.
"""

from __future__ import annotations

import hashlib
import re
from contextlib import suppress
from pathlib import Path
from threading import Lock
from urllib.parse import quote, unquote

from grader.course.digests import digest_of
from grader.course.exercises import Assignment, Exercise
from grader.course.identity import NEWEST, Draw, edition, recorded_draws
from grader.course.modules import optional_module
from grader.errors import GraderError
from grader.i18n import SOURCE_LANGUAGE, language

__all__ = ["NEWEST", "assignment_of", "edition", "editions_for", "likeliest_edition", "stamp_of"]

_digests: dict[Path, list[str]] = {}
_lock = Lock()


def stamp_of(assignment: Assignment, number: int = NEWEST) -> str:
    """What a handout gives as `HANDOUT`. Every personal exercise must have edition `number`."""
    personal = [each for each in assignment.exercises if each.spec.personal]
    parts = [quote(assignment.name)] if assignment.name else []
    parts += [f"{quote(each.id)}={_digests_of(each)[number]}" for each in personal]
    return "; ".join([*parts, _checksum(parts)])


def assignment_of(handout: str) -> str:
    """The assignment that the stamp names. It is empty for exercises picked one by one."""
    return next((unquote(part) for part in _parts(handout) if "=" not in part), "")


def editions_for(exercise: Exercise, handout: str) -> list[int]:
    """The editions that work with this stamp may have been written on, likeliest first.

    There is none when the stamp is of pools that the course does not have.
    """
    if not exercise.spec.personal:
        return [NEWEST]
    known = _digests_of(exercise)
    for part in _parts(handout):
        name, _equals, digest = part.partition("=")
        if digest and unquote(name) == exercise.id:
            return [known.index(digest)] if digest in known else []
    # Most work with no stamp is from before there were any, so the oldest comes first.
    return list(range(len(known)))


def likeliest_edition(exercise: Exercise, handout: str) -> int:
    """The first of `editions_for`, or the newest if the course has none that fits the stamp."""
    return next(iter(editions_for(exercise, handout)), NEWEST)


def _parts(handout: str) -> list[str]:
    """Splits a stamp into its parts. A stamp whose checksum is wrong has none."""
    *parts, checksum = re.sub(r"\s", "", handout).split(";")
    return parts if checksum == _checksum(parts) else []


def _checksum(parts: list[str]) -> str:
    return hashlib.sha256(";".join(parts).encode(errors="replace")).hexdigest()[:4]


def _digests_of(exercise: Exercise) -> list[str]:
    """Returns a digest of the exercise's pools for each edition, oldest first."""
    with _lock:
        if exercise.folder not in _digests:
            editions = [_draws(exercise, 0)]
            while len(editions) < max((draw.editions for draw in editions[-1]), default=1):
                editions.append(_draws(exercise, len(editions)))
                if all(draw.editions == 1 for draw in editions[-1]):
                    raise GraderError(
                        f"{exercise.folder / 'display.py'} keeps the result of pick(…, before=…), "
                        "so work would be marked against the wrong pool. Cache the pools, and not "
                        "the function that calls pick."
                    )
            _digests[exercise.folder] = list(map(_digest, editions))
        return _digests[exercise.folder]


def _draws(exercise: Exercise, number: int) -> list[Draw]:
    """Records what `display` picks in one edition, for an id that no cache can have seen."""
    # A display may know only real ids. That must stop neither a release nor the grading.
    with language(SOURCE_LANGUAGE), edition(number), recorded_draws() as draws, suppress(Exception):
        for module in filter(None, (optional_module(each, "display") for each in exercise.folders)):
            module.display(str(_made_up_id(exercise)))
    return draws


def _made_up_id(exercise: Exercise) -> int:
    """A number, since a course may rely on its ids being numbers."""
    return int(hashlib.sha256(exercise.id.encode()).hexdigest()[:12], 16)


def _digest(draws: list[Draw]) -> str:
    """Hashes the pools in order, since that numbers a quiz's questions. Repeats do not count."""
    return digest_of(list(dict.fromkeys(digest_of([each.topic, each.pool]) for each in draws)))[:8]

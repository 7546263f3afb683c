"""Hides who a student is, wherever their work or its result spells it out."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from itertools import permutations
from pathlib import PurePosixPath

from grader.classroom.gradebook import Attempt, Student
from grader.classroom.spelling import folded

HIDDEN = "•••"
_DECLARED = re.compile(r"""(\bSTUDENT_ID *(?:: *\w+ *)?= *)(?:(["'])[^"'\n]+\2|\d+)""")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[A-Za-z-]{2,63}){1,5}\b")
_HOME = re.compile(r"((?:/home/|[/\\]Users[/\\]{1,2}))[^/\\\n]{1,40}(?=[/\\])")
_ACCENTED = re.compile(r"[^\0-\x7f]")
# A shorter number is as likely to be one of the program's own.
_SHORTEST_NUMBER = 5


class Mask:
    """Lines stay where they are, and so does code: Max is hidden, but `max` is not."""

    def __init__(self, student: Student, attempt: Attempt) -> None:
        declared = attempt.summary.declared_student if attempt.summary else ""
        ids = {student.key, student.label, student.email, declared, *student.known_as}
        ids = {e for e in ids if len(e) >= (_SHORTEST_NUMBER if e.isdigit() else 3)}
        words = [e for e in re.findall(r"[^\W\d_]+", student.name) if len(e) > 1][:6]
        pairs = [r"[ ,._-]{0,2}".join(map(_spellings, two)) for two in permutations(words, 2)]
        # An id that is a plain word may well be a variable too, so it is treated as a name.
        words += [each for each in ids if each.isalpha() and len(each) < 8]
        plain = [each for each in (*ids, attempt.file) if each not in words and len(each) > 2]
        always = [
            *(re.escape(_bare(each)) for each in sorted(plain, key=len, reverse=True)),
            *pairs,
        ]
        self._pattern = re.compile(
            rf"(?i)(?<![^\W_])(?:{_any(always)}|(?P<word>{_any(map(_spellings, words))}))(?![^\W_])"
        )

    def __call__(self, text: str) -> str:
        text = _DECLARED.sub(rf'\1"{HIDDEN}"', unicodedata.normalize("NFC", text))
        text = _HOME.sub(rf"\1{HIDDEN}", _EMAIL.sub(HIDDEN, text) if "@" in text else text)
        parts, end = [], 0
        for found in self._pattern.finditer(_bare(text)):
            start, word = found.start(), found["word"]
            if not word or not word[0].islower() or _is_named_in_prose(text, start, found.end()):
                parts += [text[end:start], HIDDEN]
                end = found.end()
        return "".join([*parts, text[end:]])


def file_label(name: str, number: int) -> str:
    """What to call a file whose own name may be its author's."""
    suffix = PurePosixPath(name).suffix
    is_a_type = re.fullmatch(
        r"(?i)\.(ipynb|py|zip|pdf|html?|txt|md|csv|json|png|jpe?g|svg)", suffix
    )
    return f"File {number + 1}" + (f" ({suffix})" if is_a_type else "")


def _is_named_in_prose(text: str, start: int, end: int) -> bool:
    """Whether a word in small letters has accents, or is in a path, a comment or a byline."""
    before = text[max(0, start - 30) : start]
    if not text[start:end].isascii() or (end - start > 3 and "#" in before.rpartition("\n")[2]):
        return True
    if before.endswith(("/", "\\")) and text[end : end + 1] in "/\\":
        return True
    return bool(re.search(r"""(?i)\b(name|nom|prénom|author|auteur|student|by)\W{1,6}\Z""", before))


def _spellings(word: str) -> str:
    return f"(?:{re.escape(_bare(word))}|{re.escape(folded(word) or word)})"


def _any(patterns: Iterable[str]) -> str:
    return "|".join(patterns) or "(?!)"


def _bare(text: str) -> str:
    """Without accents, and with every character still in its place."""
    return _ACCENTED.sub(lambda found: unicodedata.normalize("NFD", found[0])[0], text)

"""How much a submission may hold. Past any of these it is refused before the work is done."""

from __future__ import annotations

from grader.i18n import translator
from grader.submission.program import Unreadable

_ = translator(__file__)

MB = 1_000_000
FILE_BYTES = 100 * MB
UNPACKED_BYTES = 200 * MB
ENTRIES = 20_000
FOLDER_DEPTH = 30
ARCHIVE_DEPTH = 3
CODE_FILES = 200
CODE_CHARACTERS = 2 * MB
STATEMENTS = 10_000
SYNTAX_ERRORS = 500
# Data files past this are left out with a note.
DATA_BYTES = 20 * MB
# A written answer is cut at this many characters.
LONGEST_ANSWER = 50_000


class TooLarge(Unreadable):
    """Refuses the whole submission, where another unreadable file could be passed over."""


class Allowance:
    """What one submission has left, over all its files and nested archives."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._entries = self._bytes = self._characters = self._statements = self._errors = 0
        self._reread = 0

    def one_file(self, size: int) -> None:
        if size > FILE_BYTES:
            self.refuse(_("more than {limit} MB in one file", limit=FILE_BYTES // MB))

    def entries(self, count: int) -> None:
        self._entries += count
        if self._entries > ENTRIES:
            self.refuse(_("more than {limit} files", limit=ENTRIES))

    def unpacked(self, size: int) -> None:
        self._bytes += size
        if self._bytes > UNPACKED_BYTES:
            self.refuse(_("more than {limit} MB once unpacked", limit=UNPACKED_BYTES // MB))

    def code(self, characters: int) -> None:
        self._characters += characters
        if self._characters > CODE_CHARACTERS:
            self.refuse(_("more than {limit} MB of code", limit=CODE_CHARACTERS // MB))

    def statements(self, count: int) -> None:
        self._statements += count
        if self._statements > STATEMENTS:
            self.refuse(_("more than {limit} top-level statements", limit=STATEMENTS))

    def syntax_error(self) -> None:
        self._errors += 1
        if self._errors > SYNTAX_ERRORS:
            self.refuse(_("more than {limit} syntax errors", limit=SYNTAX_ERRORS))

    def reread(self, characters: int) -> None:
        """Bounds the work that grows faster than the code, such as seeking a bracket's end."""
        self._reread += characters
        if self._reread > 2 * CODE_CHARACTERS:
            self.refuse(_("too much broken or repeated code"))

    def refuse(self, excess: str) -> None:
        raise TooLarge(
            _(
                "{file} is past the grader's limits: it holds {excess}. "
                "Hand in only your answers and the files that they need.",
                file=self._file,
                excess=excess,
            )
        )

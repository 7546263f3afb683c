"""How the student's function is called and read, and which cases its statement promises.

This is the signature of the course's own exercises. `searchkit.attached` has the others.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from searchkit.search.paths import Path, read_path

if TYPE_CHECKING:
    from searchkit.search.case import Case, Run
    from searchkit.search.flaws import Flaw


class Signature:
    # Whether the function is handed h, and whether we know which h it uses.
    passes_h = fixes_h = True

    def allows(self, case: Case) -> bool:
        """A case that is not allowed is never run, and costs nothing."""
        return True

    def read(self, run: Run) -> tuple[Path | None, Flaw | None]:
        return read_path(run, run.value)

    def worded(self, flaw: Flaw, run: Run) -> Flaw:
        """The flaw, with the names that this student's statement uses."""
        return flaw

    def named(self, text: str) -> str:
        """The text, with the weight called what this student's statement calls it."""
        return text

    def ending(self, assertion: str, flaw: Flaw) -> str:
        """The lines that end a snippet, and fail on this flaw."""
        return assertion

    def snippet(self, case: Case) -> str:
        return case.snippet()


_OWN = Signature()


def signature_of(student: Any) -> Signature:
    return getattr(student, "signature", _OWN)

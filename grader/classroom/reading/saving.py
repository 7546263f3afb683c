"""Each student's work in a run, as staff/work/NAME.html beside a zip of the file itself."""

from __future__ import annotations

import hashlib
import re
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from grader import __version__
from grader.classroom.atomic_files import remove_file, replace_file, update_file
from grader.classroom.explanation import standing
from grader.classroom.gradebook import Attempt, ClassBook, Grade
from grader.classroom.reading.comments import notes_on
from grader.classroom.reading.given import GIVEN, Given
from grader.classroom.reading.page import Link, render_work, stylesheet, whole_page
from grader.classroom.reading.work import Work, WorkFile, read_work
from grader.classroom.reports import WORK, Reports
from grader.classroom.run import DASHBOARD
from grader.classroom.spelling import is_reserved
from grader.submission.archives import is_zip
from grader.zips import zipped

# A page's first line says what it shows. While that is unchanged, it needs no rewriting.
_SEAL = "<!-- work {} -->\n"
_SEALED = re.compile(_SEAL.format(r"\w{32}").encode())
_NOT_IN_A_NAME = re.compile(r'[\0-\x1f/\\:*?"<>|]')


class WorkPages:
    def __init__(self, run_folder: Path, book: ClassBook, reports: Reports) -> None:
        self._folder, self._book, self._reports = run_folder / WORK, book, reports
        self._rules = book.settings.rules
        self._given = book.settings.recall(GIVEN, Given) or Given()
        shared = ascii([self._given, self._rules.outline]).encode()
        self._shared = hashlib.sha256(_edition() + shared)
        self._current: set[str] = set()

    def link(self, grade: Grade, attempt: Attempt) -> str:
        """The path from the run's folder."""
        return f"{WORK}/{self._name(grade, attempt)}.html"

    def refresh(self, grade: Grade) -> None:
        """Write the attempt that counts, and the latest, which staff may be asked about too."""
        shown = {each.id: each for each in (grade.attempt, *grade.attempts[-1:]) if each}
        for attempt in shown.values():
            links = [Link("← Dashboard", f"../../{DASHBOARD}")]
            if attempt == grade.attempt and attempt.summary:
                links.append(Link("Report", f"../../{self._reports.link(grade)}"))
            for other in (each for each in shown.values() if each is not attempt):
                links.append(Link(f"Attempt {other.rank}", f"{self._name(grade, other)}.html"))
            self._write(grade, attempt, links)

    def remove_former(self) -> None:
        """Files that this class never wrote are left alone."""
        current = {name.casefold(): self._folder / f"{name}.html" for name in self._current}
        for page in self._folder.glob("*.html"):
            if page.stem in self._current or not _SEALED.match(_first_line(page)):
                continue
            heir = current.get(page.stem.casefold())
            if heir and heir.exists() and heir.samefile(page):  # This disk ignores case.
                page.with_suffix(".zip").replace(heir.with_suffix(".zip"))
                page.replace(heir)
            else:
                remove_file(page.with_suffix(".zip"))
                remove_file(page)

    def _name(self, grade: Grade, attempt: Attempt) -> str:
        name = self._reports.folder(grade.student.key).name
        return name if attempt == grade.attempt else f"{name}~{attempt.rank}"

    def _write(self, grade: Grade, attempt: Attempt, links: list[Link]) -> None:
        name = self._name(grade, attempt)
        self._current.add(name)
        page, original = self._folder / f"{name}.html", self._folder / f"{name}.zip"
        digest = self._shared.copy()
        digest.update(ascii([grade, standing(grade, self._rules), links]).encode())
        seal = _SEAL.format(digest.hexdigest()[:32]).encode()
        if _first_line(page) == seal and original.exists():
            return
        data = self._book.attempts.content(attempt.id) or b""
        render = partial(
            render_work,
            attempt=attempt,
            result=self._book.results.find(attempt.id),
            grade=grade,
            rules=self._rules,
            given=self._given,
            links=links,
            download=original.name if data else "",
            notes=notes_on(attempt, grade),
        )
        try:
            content = render(read_work(attempt.file, data))
        except Exception as error:  # One odd file must not keep a class from its grades.
            problem = f"The grader failed to show this file ({type(error).__name__})."
            file = WorkFile(attempt.file, data, problem=problem)
            content = render(Work([file], {file.name: data}))
        update_file(original, _packed(attempt.file, data))
        eyebrow = f"{self._rules.outline.title} · for staff"
        html = whole_page(grade.student.mention, eyebrow, content, stylesheet())
        replace_file(page, seal + html.encode(errors="replace"))


def _packed(name: str, data: bytes) -> bytes:
    """No browser opens a zip as a page, whatever it holds."""
    if is_zip(data) and name.lower().endswith(".zip"):
        return data
    name = _NOT_IN_A_NAME.sub("_", name).strip(". ") or "file"
    return zipped({f"_{name}" if is_reserved(name) else name: data}, bare=True)


def _first_line(path: Path) -> bytes:
    with suppress(FileNotFoundError), path.open("rb") as stream:
        return stream.readline(100)
    return b""


@cache
def _edition() -> bytes:
    """Changes with the code and the templates that make a page."""
    sources = sorted(path for path in Path(__file__).parent.iterdir() if path.is_file())
    return b"".join([__version__.encode(), *(path.read_bytes() for path in sources)])

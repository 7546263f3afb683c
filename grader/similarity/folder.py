"""Writes a comparison to a folder, replacing only what an earlier one wrote there."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup

from grader.classroom.atomic_files import remove_file, replace_file
from grader.classroom.reading.page import whole_page
from grader.classroom.run import GRADEBOOK, is_service_data
from grader.errors import GraderError
from grader.similarity import pages
from grader.similarity.comparison import Comparison
from grader.similarity.records import Finding
from grader.similarity.sheet import FIRST, PAIRS, pairs_csv

INDEX = "index.html"
DEFAULT = "similarity"
_GENERATOR = "grader similar"
_SIGNATURE = f'<meta name="generator" content="{_GENERATOR}">'.encode()
# A run hands the first back to students, and tidies the other.
_OF_A_RUN = ("reports", "staff")


def require_usable(out: Path) -> None:
    place = out.resolve()
    for folder in (place, *place.parents):
        inside = [part.casefold() for part in place.relative_to(folder).parts[:1]]
        is_run = (folder / GRADEBOOK).is_file()
        if is_run and (not inside or inside[0] in _OF_A_RUN):
            raise GraderError(f"{out} holds a run's own files. Choose another --out.")
        if (folder / "keys").is_dir() and is_service_data(folder):
            raise GraderError(f"{out} is in the service's data folder. Choose another --out.")
    for path in (out / INDEX, out / PAIRS, *_pair_pages(out)):
        if path.exists() and not _is_ours(path):
            raise GraderError(
                f"{path} would be overwritten, and `grader similar` did not write it. "
                "Choose another --out."
            )


def write_folder(comparison: Comparison, out: Path, most: int = pages.MOST_PAIRS) -> None:
    shown = pages.shown_pairs(comparison, most)
    names = {each[:2]: f"pair-{rank}.html" for rank, each in enumerate(shown, 1)}
    eyebrow = f"{comparison.outline.title} · for staff only"

    def link(finding: Finding) -> str:
        return names.get(finding[:2], "")

    # First, so that an interruption leaves no old list beside new pages. The sheet leads, so
    # that nothing is deleted if Excel has it open.
    for path in (out / PAIRS, out / INDEX, *_pair_pages(out)):
        remove_file(path)
    for rank, finding in enumerate(shown):
        content = pages.pair(comparison, finding, pages.neighbours(shown, rank, link, INDEX))
        page = _whole_page(f"Pair {rank + 1}", eyebrow, content)
        replace_file(out / link(finding), page.encode())
    replace_file(out / PAIRS, pairs_csv(comparison, link))
    content = pages.overview(comparison, shown, link, PAIRS)
    replace_file(out / INDEX, _whole_page("Similarity", eyebrow, content).encode())


def _pair_pages(out: Path) -> Iterator[Path]:
    return (path for path in out.glob("pair-*.html") if path.stem[5:].isdigit())


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(1000)
    return _SIGNATURE in head or head.startswith(",".join([*FIRST, "stands_out"]).encode())


def _whole_page(title: str, eyebrow: str, content: Markup) -> str:
    return whole_page(title, eyebrow, content, pages.stylesheet(), _GENERATOR)

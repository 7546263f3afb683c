"""Save a Result and its page."""

from __future__ import annotations

import os
from pathlib import Path

from grader.errors import GraderError
from grader.report.page import render
from grader.result import Result

RESULT_FILE = "result.json"
REPORT_FILE = "report.html"


def write(result: Result, folder: Path | str) -> Path:
    """Write `result`, exactly as disclosed, and return the page's path.

    Neither file is ever seen half written, and result.json comes last: where it is, so is its page.
    """
    folder = Path(folder)
    contents = {REPORT_FILE: render(result).encode(), RESULT_FILE: result.to_json()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _replace_all(folder, contents)
    except OSError as error:
        raise GraderError(f"Cannot write the report in {folder}: {error.strerror}.") from error
    return folder / REPORT_FILE


def _replace_all(folder: Path, contents: dict[str, bytes]) -> None:
    drafts = {name: folder / f".{name}.{os.urandom(6).hex()}" for name in contents}
    try:
        for name, draft in drafts.items():
            draft.write_bytes(contents[name])
        for name, draft in drafts.items():
            draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)

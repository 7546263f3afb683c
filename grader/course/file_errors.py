"""Turn a missing or unreadable file that a course's code meets into a message that names it."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import FrameSummary, extract_tb

from grader.course.files import missing, not_utf8, read_python
from grader.errors import GraderError

_ENGINE = Path(__file__).resolve().parents[1]
_IMPORTING = ("modules.py", "import_hook.py")


@contextmanager
def naming_the_file() -> Iterator[None]:
    try:
        yield
    except (ImportError, OSError, SyntaxError, UnicodeDecodeError) as error:
        if frame := _frame_at_fault(error):
            raise _explained(error, frame) from error
        raise


def _frame_at_fault(error: Exception) -> FrameSummary | None:
    """The course's line that met the error. There is none if it arose in the engine."""
    for frame in reversed(extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        if _is_in_a_course(path):
            return frame
        if _ENGINE in path.parents and path.name not in _IMPORTING:
            break
    return None


def _is_in_a_course(path: Path) -> bool:
    return any(
        folder.name in ("exercises", "reference", "student_template")
        and (folder.parent / "exercises" / "course.json").is_file()
        for folder in path.parents
    )


def _explained(error: Exception, frame: FrameSummary) -> GraderError:
    place = f"Line {frame.lineno} of {frame.filename}"
    match error:
        case FileNotFoundError(filename=str() | Path() as name):
            return GraderError(f"{missing(Path(name))} {place} needs it.")
        case ModuleNotFoundError(name=str(name)) if file := _file_of(name):
            return GraderError(f"{missing(file)} {place} needs it.")
        case SyntaxError(filename=str(name)) if Path(name).is_file():
            read_python(Path(name))
        case UnicodeDecodeError(object=content) if file := _file_with(content, frame):
            return not_utf8(file)
    return GraderError(f"{place} failed: {type(error).__name__}: {error}")


def _file_of(module: str) -> Path | None:
    """Where a module of one of a course's packages should be."""
    package, _dot, name = module.rpartition(".")
    paths = [Path(each, f"{name}.py") for each in getattr(sys.modules.get(package), "__path__", ())]
    return next(filter(_is_in_a_course, reversed(paths)), None)


def _file_with(content: bytes, frame: FrameSummary) -> Path | None:
    """An error of decoding does not say which file it met, so look for it beside the code."""
    beside = filter(Path.is_file, sorted(Path(frame.filename).parent.glob("**/*")))
    return next((path for path in beside if content in path.read_bytes()), None)

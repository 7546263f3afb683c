"""Brings a course's files up to date with an import, and spares those that were edited by hand."""

from __future__ import annotations

import hashlib
import json
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from grader.checking.suite import Suite
from grader.course.records import SpecLimits
from grader.errors import GraderError
from grader.importing.course_files import Files, as_json
from grader.importing.naming import Known
from grader.importing.scratch import Scratch

_SCORING = ("spec.json", "checks.py", "hidden_checks.py")


class Record(msgspec.Struct):
    """What the last import wrote: each file's digests, and the names that it gave.

    A file has two digests only while an import is under way.
    """

    notebook: str = ""
    source: str = ""
    material: str = ""
    lang: str = ""
    limits: SpecLimits = SpecLimits()
    files: dict[str, list[str]] = {}
    exercises: Known = {}
    answers: Known = {}


def record_path(name: str) -> str:
    return f"exercises/assignments/{name}.imported"


def read_record(root: Path, name: str) -> Record | None:
    path = root / record_path(name)
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=Record)
    except FileNotFoundError:
        return None
    except (msgspec.DecodeError, ValueError) as error:
        raise GraderError(
            f"{path} is damaged ({error}). It says which files were edited by hand, so restore it "
            "before you import again."
        ) from error


def digest(content: bytes) -> str:
    """Line ends do not count, since version control may change them."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


@dataclass
class Update:
    """The files to write and to remove. `kept` says why each of the others stays as it is."""

    root: Path
    name: str
    record: Record
    wanted: Files
    written: Files = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    kept: dict[str, str] = field(default_factory=dict)

    def plan(self, scratch: Scratch) -> None:
        for path in sorted({*self.wanted, *self.record.files}):
            found, wanted = self._on_disk(path), self.wanted.get(path)
            if found is not None and wanted is not None and digest(found) == digest(wanted):
                continue
            if found is not None and digest(found) not in self.record.files.get(path, ()):
                self.kept[path] = "it was edited by hand"
                if wanted is not None and digest(wanted) not in self.record.files.get(path, ()):
                    self.kept[path] += ", so the notebook's changes to it were not applied"
            elif wanted is not None:
                self.written[path] = wanted
            elif found is not None:
                self.removed.append(path)
        self._keep_exercises_in_use()
        for exercise in sorted({_exercise_of(p) for p in self.kept if p.endswith(_SCORING)}):
            if f"exercises/{exercise}/spec.json" in self.wanted:
                self._make_points_add_up(exercise, scratch)

    def apply(self, record: Record, settings: Files) -> None:
        """Every new file is complete before any old one goes, and a stop at any point is safe."""
        old = self.record.files
        now = {p: [digest(each)] for p, each in (self.wanted | self.written).items()}
        record.files = {path: each for path, each in now.items() if path not in self.kept}
        record.files |= {path: old[path] for path in self.kept if path in old}
        record.files = dict(sorted(record.files.items()))
        either = {p: [*old.get(p, ()), *record.files.get(p, ())] for p in {**old, **record.files}}
        path = record_path(self.name)
        steps = [*settings.items(), *sorted(self.written.items(), key=_order)]
        if steps or self.removed:
            steps.insert(0, (path, _encoded(msgspec.structs.replace(record, files=either))))
        self.root.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".import-", dir=self.root) as folder:
            steps_and_removals: list[tuple[str, bytes | None]] = [*steps]
            steps_and_removals += [(each, None) for each in self.removed]
            if steps or self._on_disk(path) != _encoded(record):
                steps_and_removals.append((path, _encoded(record)))
            self._swap_in(steps_and_removals, Path(folder))
        for each in self.removed:
            self._prune((self.root / each).parent)

    def points_in_force(self, exercise: str) -> tuple[float, float] | None:
        """The points by checks and by hand that the course now has, if its spec can be read."""
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            spec = json.loads(self._on_disk(f"exercises/{exercise}/spec.json") or b"")
            rubrics = (each for answer in spec["answers"] for each in answer.get("rubric", ()))
            return round(spec["points"], 4), round(sum(each["points"] for each in rubrics), 4)
        return None

    def _swap_in(self, steps: list[tuple[str, bytes | None]], folder: Path) -> None:
        """Puts the old files back if a step fails."""
        for number, (_path, content) in enumerate(steps):
            if content is not None:
                (folder / f"new{number}").write_bytes(content)
        done: list[tuple[Path, Path]] = []
        try:
            for number, (path, content) in enumerate(steps):
                target, old = self.root / path, folder / f"old{number}"
                target.parent.mkdir(parents=True, exist_ok=True)
                if target.exists():
                    shutil.copy2(target, old)
                    if content is not None:
                        shutil.copymode(target, folder / f"new{number}")
                target.unlink() if content is None else (folder / f"new{number}").replace(target)
                done.append((target, old))
        except BaseException:
            for target, old in reversed(done):
                old.replace(target) if old.exists() else target.unlink()
                self._prune(target.parent)
            raise

    def _prune(self, folder: Path) -> None:
        shutil.rmtree(folder / "__pycache__", ignore_errors=True)
        with suppress(OSError):
            while folder != self.root:
                folder.rmdir()
                folder = folder.parent

    def _on_disk(self, path: str) -> bytes | None:
        file = self.root / path
        if not file.resolve().is_relative_to(self.root.resolve()):
            raise GraderError(f"{file} leads out of the course, so nothing was written.")
        return file.read_bytes() if file.exists() else None

    def _keep_exercises_in_use(self) -> None:
        """An exercise that left the notebook stays whole if anything still depends on it."""
        for exercise in sorted({_exercise_of(path) for path in self.removed} - {""}):
            if f"exercises/{exercise}/spec.json" in self.wanted:
                continue
            others = self._folders_of(exercise).keys() - {*self.removed}
            listing = [path for path in self._assignments() if exercise in self._listed_in(path)]
            if others or listing:
                why = f"{listing[0]} lists it" if listing else f"{min(others)} is your own"
                for path in [path for path in self.removed if _exercise_of(path) == exercise]:
                    self.removed.remove(path)
                    self.kept[path] = f"its question is gone, but {why}"
        own = f"exercises/assignments/{self.name}.json"
        if own in self.kept:
            wanted = [pick["id"] for pick in json.loads(self.wanted[own])["exercises"]]
            if lacking := [each for each in wanted if each not in self._listed_in(own)]:
                self.kept[own] += f". Add these exercises to it yourself: {', '.join(lacking)}"

    def _assignments(self) -> list[str]:
        found = (self.root / "exercises" / "assignments").glob("*.json")
        paths = sorted(path.relative_to(self.root).as_posix() for path in found)
        return [path for path in paths if path not in self.written]

    def _listed_in(self, assignment: str) -> list[str]:
        with suppress(ValueError, LookupError, TypeError):
            return [
                pick["id"] for pick in json.loads(self._on_disk(assignment) or b"")["exercises"]
            ]
        return []

    def _folders_of(self, exercise: str) -> Files:
        return {
            path.relative_to(self.root).as_posix(): path.read_bytes()
            for top in ("exercises", "reference")
            for path in (self.root / top / exercise).rglob("*")
            if path.is_file() and "__pycache__" not in path.parts
        }

    def _make_points_add_up(self, exercise: str, scratch: Scratch) -> None:
        """An edited file and a fresh one may disagree, and then nothing could be graded."""
        spec = f"exercises/{exercise}/spec.json"
        files = self.wanted | self._folders_of(exercise) | self.written
        files = {path: each for path, each in files.items() if path not in self.removed}
        try:
            with scratch.holding(files) as course:
                assignment = course.select(exercises=[exercise])
                suite = Suite(course, assignment)
                total = round(sum(check.points for check in suite.checks[exercise]), 4)
                suite.close()
        except GraderError:
            why = "an edited file beside it cannot be read. `grader verify` says why"
        else:
            if total == assignment.points:
                return
            why = f"the new checks are worth {total:g} points, and the edited spec.json differs"
            if spec not in self.kept:
                self.wanted[spec] = as_json(
                    json.loads(self.wanted[spec]) | {"points": float(total)}
                )
                self.written.pop(spec, None)
                if self._on_disk(spec) != self.wanted[spec]:
                    self.written[spec] = self.wanted[spec]
                return
        for path in (f"exercises/{exercise}/{name}" for name in _SCORING):
            if self.written.pop(path, None) is not None or path in self.removed:
                self.kept[path] = why
        self.removed = [path for path in self.removed if path not in self.kept]


def _exercise_of(path: str) -> str:
    top, folder, *_rest = [*path.split("/"), ""]
    return folder if top in ("exercises", "reference") and folder != "assignments" else ""


def _order(item: tuple[str, bytes]) -> tuple[bool, bool]:
    """What names a file comes after it."""
    return item[0].startswith("exercises/assignments/"), item[0].endswith("/spec.json")


def _encoded(record: Record) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n"

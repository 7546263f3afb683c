"""Open a course folder: its settings, exercises and assignments."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from msgspec import structs

from grader.course.changes import changed_spec, stands_alone
from grader.course.exercises import Assignment, Exercise
from grader.course.files import missing, read_bytes
from grader.course.material import is_listed, material_files
from grader.course.records import AssignmentFile, CourseFile, Spec, localized
from grader.course.secret import secret_for
from grader.course.validation import read_record
from grader.errors import GraderError
from grader.i18n import SOURCE_LANGUAGE, language

_ENGINE = Path(__file__).resolve().parents[1]
# Where a copy of the engine looks for the bundled course, as an installed one does.
INHERITED = "grader/bundled/"


class Course:
    """A folder that holds `exercises/`, and perhaps `reference/` and `student_template/`.

    `base` is the bundled course, if this one extends it.
    """

    def __init__(self, root: Path | str | None = None) -> None:
        self.root = _bundled_root() if root is None else Path(root).resolve()
        self.exercises_dir = self.root / "exercises"
        self.reference_dir = self.root / "reference"
        self.template_dir = self.root / "student_template"
        settings = self.exercises_dir / "course.json"
        if not settings.is_file():
            raise GraderError(
                f"{self.root} is not a course: it has no exercises/course.json. "
                "If it has moved, give --course DIR. `grader new ID --course DIR` starts one."
            )
        own = read_record(settings, "course", CourseFile)
        if own.extends and self.is_bundled:
            raise GraderError(f"{settings}: extends: the bundled course cannot extend itself.")
        self.base = Course() if own.extends else None
        inherited = self.base.settings.languages if self.base else (SOURCE_LANGUAGE,)
        self.settings: CourseFile = structs.replace(own, languages=own.languages or inherited)
        if self.base:
            self._require_own_names(self.base)

    def _require_own_names(self, base: Course) -> None:
        """The bundled checks must get the bundled packages, on every machine."""
        packages = [*base.exercises_dir.glob("*/__init__.py")]
        packages += base.template_dir.glob("*/__init__.py")
        for folder in (self.exercises_dir, self.template_dir):
            for path in filter(Path.exists, (folder / each.parent.name for each in packages)):
                raise GraderError(
                    f"{path} has the name of a package that this course inherits. "
                    "Delete it if it is a copy, or rename it."
                )

    @property
    def layers(self) -> list[Course]:
        """The course that this one extends, if any, and then this one."""
        return [self.base, self] if self.base else [self]

    def place_of(self, path: Path) -> str:
        """Where a file goes in a copy of this course that has the engine beside it."""
        if self.base and not any(
            path.is_relative_to(each)
            for each in (self.exercises_dir, self.reference_dir, self.template_dir)
        ):
            return INHERITED + self.base.place_of(path)
        return path.relative_to(self.root).as_posix()

    def path_of(self, place: str) -> Path:
        """The file that goes to this place in such a copy."""
        owner = self.layers[0] if place.startswith(INHERITED) else self
        return owner.root / place.removeprefix(INHERITED)

    @property
    def is_bundled(self) -> bool:
        return self.root == _bundled_root()

    @property
    def is_installed(self) -> bool:
        """Whether this is the copy inside the package, which an upgrade replaces."""
        return _ENGINE in self.root.parents

    @property
    def language(self) -> str:
        """The language that students read, unless another is asked for."""
        return self.settings.languages[0]

    @property
    def title(self) -> str:
        with language(self.language):
            return localized(self.settings.title)

    @property
    def secret(self) -> str:
        return secret_for(self.settings.secret)

    @property
    def libraries(self) -> list[Path]:
        """The packages that student code may import."""
        named = [(each.template_dir, each.settings.library) for each in self.layers]
        return _first_of_each_name(folder / name for folder, name in named if name)

    @property
    def public_packages(self) -> list[Path]:
        """The packages that public checks share, and that the handout carries."""
        return _first_of_each_name(
            layer.exercises_dir / name
            for layer in self.layers
            for name in layer.settings.public_packages
        )

    @cached_property
    def exercise_ids(self) -> list[str]:
        specs = (path for each in self.layers for path in each.exercises_dir.glob("*/spec.json"))
        return sorted({path.parent.name for path in specs})

    @cached_property
    def own_exercise_ids(self) -> list[str]:
        """The exercises that this course wrote, changes or has solutions for."""
        folders = (self.exercises_dir, self.reference_dir)
        return [each for each in self.exercise_ids if any((f / each).is_dir() for f in folders)]

    @property
    def changed_ids(self) -> list[str]:
        """The bundled exercises that this course changes, and does not replace."""
        return list(filter(self._inherits, self.own_exercise_ids))

    @cached_property
    def own_assignment_names(self) -> list[str]:
        return sorted(path.stem for path in self.exercises_dir.glob("assignments/*.json"))

    @cached_property
    def assignment_names(self) -> list[str]:
        """The course's own assignments, and then the bundled ones that it inherits."""
        names = (name for each in self.layers[::-1] for name in each.own_assignment_names)
        return list(dict.fromkeys(names))

    def _inherits(self, exercise_id: str) -> bool:
        is_bundled = self.base is not None and exercise_id in self.base.exercise_ids
        return is_bundled and not stands_alone(self.exercises_dir / exercise_id / "spec.json")

    def exercise(self, exercise_id: str) -> Exercise:
        self._require_exercise(exercise_id)
        folder, reference = self.exercises_dir / exercise_id, self.reference_dir / exercise_id
        if not self.base or not self._inherits(exercise_id):
            return Exercise((folder,), (reference,), self._whole_spec(folder))
        original = self.base.exercise(exercise_id)
        spec = original.spec
        if (folder / "spec.json").exists():
            spec = changed_spec(original.folder / "spec.json", folder / "spec.json")
        folders = (*original.folders, folder) if folder.is_dir() else original.folders
        return Exercise(folders, (*original.references, reference), spec)

    def _whole_spec(self, folder: Path) -> Spec:
        try:
            spec = read_record(folder / "spec.json", "spec", Spec)
        except GraderError as error:
            if self.base and folder.name in self.base.exercise_ids:
                advice = f'To change the bundled {folder.name}, and not replace it, leave out "id".'
                raise GraderError(f"{error}\n{advice}") from error
            raise
        if spec.id != folder.name:
            raise GraderError(f'{folder / "spec.json"}: id: write "{folder.name}", as the folder.')
        return spec

    def _require_exercise(self, exercise_id: str, place: str = "") -> None:
        folder = self.exercises_dir / exercise_id
        if exercise_id not in self.exercise_ids and folder in self.folders_without_spec():
            raise missing(folder / "spec.json")
        _require_known("exercise", exercise_id, self.exercise_ids, place)

    def folders_without_spec(self) -> list[Path]:
        """The folders that look like an exercise, but have no spec and change no bundled one."""
        folders = {
            path.parent
            for name in ("statement.*.md", "checks.py", "hidden_checks.py")
            for path in self.exercises_dir.glob(f"*/{name}")
            if path.parent.name.isidentifier() and not path.with_name("__init__.py").exists()
        }
        return sorted(each for each in folders if each.name not in self.exercise_ids)

    def right_solutions(self, exercise: Exercise) -> list[Path]:
        """The reference solution, and then the other right ones. A handout has none."""
        first = [path for each in exercise.references[::-1] for path in each.glob("solution.py")]
        return first + exercise.solutions("right/*.py")

    def assignment(self, name: str) -> Assignment:
        _require_known("assignment", name, self.assignment_names)
        path, record = self._assignment_file(name)
        ids = [pick.id for pick in record.exercises]
        for index, exercise_id in enumerate(ids):
            place = f"{path}: exercises[{index}].id: "
            self._require_exercise(exercise_id, place)
            if exercise_id in ids[:index]:
                raise GraderError(f"{place}{exercise_id} is listed twice. Use a weight instead.")
        picked = tuple(
            replace(self.exercise(pick.id), weight=pick.weight, shares=record.shares)
            for pick in record.exercises
        )
        return Assignment(name, record.title, picked, record.disclosure)

    def assignment_path(self, name: str) -> Path:
        owner = self if name in self.own_assignment_names else self.layers[0]
        return owner.exercises_dir / "assignments" / f"{name}.json"

    def _assignment_file(self, name: str) -> tuple[Path, AssignmentFile]:
        path = self.assignment_path(name)
        return path, read_record(path, "assignment", AssignmentFile)

    def _on_its_own(self, exercise_id: str) -> Exercise:
        """An exercise picked by its id has the shares of the first assignment that lists it."""
        exercise = self.exercise(exercise_id)
        for name in self.assignment_names:
            with suppress(GraderError):  # a broken assignment is reported when it is used
                record = self._assignment_file(name)[1]
                if any(pick.id == exercise_id for pick in record.exercises):
                    return replace(exercise, shares=record.shares)
        return exercise

    def select(self, assignment: str | None = None, exercises: Sequence[str] = ()) -> Assignment:
        """What `--assignment` and `--exercise` ask for. A course's own, if alone, is implied."""
        if assignment and exercises:
            raise GraderError("Give --assignment or --exercise, not both.")
        if exercises:
            picked = tuple(map(self._on_its_own, dict.fromkeys(exercises)))
            titles = picked[0].spec.title if len(picked) == 1 else self.settings.title
            return Assignment("", titles, picked)
        if assignment:
            return self.assignment(assignment)
        if len(self.own_assignment_names) == 1:
            return self.assignment(self.own_assignment_names[0])
        names = ", ".join(self.own_assignment_names or self.assignment_names)
        names = names or f"there is none in {self.exercises_dir / 'assignments'}"
        raise GraderError(f"Say what to use: --assignment NAME ({names}) or --exercise ID.")

    def folders_unused_by(self, assignment: Assignment) -> set[Path]:
        """The folders of the exercises that are neither in it, nor imported by those that are."""
        unused = {each.exercises_dir / name for each in self.layers for name in self.exercise_ids}
        used = [folder for exercise in assignment.exercises for folder in exercise.folders]
        for folder in used:
            unused.discard(folder)
            code = b"\n".join(map(read_bytes, folder.glob("*.py"))).decode(errors="replace")
            imported = set(re.findall(r"(?m)^\s*(?:from|import) +\.*(\w+)", code))
            used += [each for each in unused if each.name in imported and each not in used]
        return unused

    def fingerprint(self, assignment: Assignment) -> str:
        """A digest that changes whenever the engine, these exercises or what they use does."""
        roots = [each.exercises_dir for each in self.layers]
        others = self.folders_unused_by(assignment)
        others |= {*(root / "assignments" for root in roots), _ENGINE / "bundled"}
        picks = [(each.id, each.weight, each.shares) for each in assignment.exercises]
        digest = hashlib.sha256(repr(picks).encode())
        for root in (_ENGINE, *roots, *self.libraries):
            for path in _files_under(root, others):
                digest.update(path.relative_to(root).as_posix().encode() + _as_code(path))
        for path in (path for each in assignment.exercises for path in self.right_solutions(each)):
            digest.update(_as_code(path))
        for exercise in {each.material: each for each in assignment.exercises}.values():
            for path in material_files([exercise]):
                name = path.relative_to(exercise.material or "").as_posix()
                digest.update(name.encode(errors="replace") + path.read_bytes())
        return digest.hexdigest()


def _files_under(folder: Path, leave_out: set[Path]) -> Iterable[Path]:
    # Windows sorts paths without regard to case.
    for path in sorted(folder.iterdir(), key=lambda each: each.name):
        if path in leave_out or not is_listed(path.name):
            continue
        yield from _files_under(path, leave_out) if path.is_dir() else [path]


def _as_code(path: Path) -> bytes:
    """Git may change line ends on Windows, and only a check that reads the file could tell."""
    content = path.read_bytes()
    return content if "hidden_files" in path.parts else content.replace(b"\r\n", b"\n")


def _first_of_each_name(paths: Iterable[Path]) -> list[Path]:
    found: dict[str, Path] = {}
    for path in paths:
        found.setdefault(path.name, path)
    return list(found.values())


def _bundled_root() -> Path:
    packaged = _ENGINE / "bundled"
    return packaged if packaged.is_dir() else _ENGINE.parent


def _require_known(kind: str, name: str, known: list[str], place: str = "") -> None:
    if name not in known:
        close = get_close_matches(name, known, n=1)
        advice = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(known)}."
        raise GraderError(f"{place}The course has no {kind} named {name!r}. {advice}")

"""Open a course folder: its settings, exercises and assignments."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from grader.course.files import read_text
from grader.course.material import material_files
from grader.course.records import AssignmentFile, CourseFile, Shares, Spec, Translated, localized
from grader.course.rules import rule_of
from grader.course.secret import secret_for
from grader.course.validation import read_record
from grader.errors import GraderError
from grader.i18n import LANGUAGES, current_language, language
from grader.result import StudentDisclosure

_ENGINE = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Exercise:
    folder: Path
    spec: Spec
    weight: float = 1.0
    shares: Shares = field(default_factory=Shares)

    @property
    def id(self) -> str:
        return self.spec.id

    @property
    def points(self) -> float:
        return round(self.spec.points * self.weight, 4)

    @property
    def written_points(self) -> float:
        rubrics = (criterion for answer in self.spec.answers for criterion in answer.rubric)
        return round(self.weight * sum(criterion.points for criterion in rubrics), 4)

    @property
    def title(self) -> str:
        return localized(self.spec.title)

    @property
    def material(self) -> Path | None:
        """The folder of public files that students work beside: a blank notebook, data, images."""
        name = self.spec.material
        return self.folder.parents[1] / "student_template" / name if name else None

    @property
    def statement_file(self) -> Path:
        """The statement in the current language, or else in one that it was written in."""
        paths = [self.folder / f"statement.{code}.md" for code in (current_language(), *LANGUAGES)]
        return next(filter(Path.exists, paths), paths[0])

    @property
    def statement(self) -> str:
        text, rule = read_text(self.statement_file), rule_of(self.spec)
        return f"{text.rstrip()}\n\n{rule}\n" if rule else text


@dataclass(frozen=True)
class Assignment:
    """The exercises that are handed in together. `name` is empty if they were picked one by one."""

    name: str
    titles: Translated
    exercises: tuple[Exercise, ...]
    disclosure: StudentDisclosure = "examples"

    @property
    def title(self) -> str:
        return localized(self.titles)

    @property
    def points(self) -> float:
        """The points of the checks alone."""
        return round(sum(exercise.points for exercise in self.exercises), 4)

    @property
    def maximum(self) -> float:
        """What a grade is out of: the checks' points and the written answers'."""
        return round(self.points + sum(each.written_points for each in self.exercises), 4)


class Course:
    """A folder that holds `exercises/`, and perhaps `reference/` and `student_template/`."""

    def __init__(self, root: Path | str | None = None) -> None:
        self.root = _bundled_root() if root is None else Path(root).resolve()
        self.exercises_dir = self.root / "exercises"
        self.reference_dir = self.root / "reference"
        self.template_dir = self.root / "student_template"
        settings = self.exercises_dir / "course.json"
        if not settings.is_file():
            raise GraderError(
                f"{self.root} is not a course: it has no exercises/course.json. "
                "`grader new ID --course DIR` starts one."
            )
        self.settings = read_record(settings, "course", CourseFile)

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
    def library(self) -> Path | None:
        """The package that student code may import."""
        return self.template_dir / self.settings.library if self.settings.library else None

    @cached_property
    def exercise_ids(self) -> list[str]:
        return sorted(path.parent.name for path in self.exercises_dir.glob("*/spec.json"))

    @cached_property
    def assignment_names(self) -> list[str]:
        return sorted(path.stem for path in self.exercises_dir.glob("assignments/*.json"))

    def exercise(self, exercise_id: str) -> Exercise:
        _require_known("exercise", exercise_id, self.exercise_ids)
        folder = self.exercises_dir / exercise_id
        spec = read_record(folder / "spec.json", "spec", Spec)
        if spec.id != exercise_id:
            raise GraderError(f'{folder / "spec.json"}: id: write "{exercise_id}", as the folder.')
        return Exercise(folder, spec)

    def right_solutions(self, exercise: Exercise) -> list[Path]:
        """The reference solution, and then the other right ones. A handout has none."""
        folder = self.reference_dir / exercise.id
        return [*folder.glob("solution.py"), *sorted(folder.glob("right/*.py"))]

    def assignment(self, name: str) -> Assignment:
        _require_known("assignment", name, self.assignment_names)
        path, record = self._assignment_file(name)
        ids = [pick.id for pick in record.exercises]
        for index, exercise_id in enumerate(ids):
            place = f"{path}: exercises[{index}].id: "
            _require_known("exercise", exercise_id, self.exercise_ids, place)
            if exercise_id in ids[:index]:
                raise GraderError(f"{place}{exercise_id} is listed twice. Use a weight instead.")
        picked = tuple(
            replace(self.exercise(pick.id), weight=pick.weight, shares=record.shares)
            for pick in record.exercises
        )
        return Assignment(name, record.title, picked, record.disclosure)

    def _assignment_file(self, name: str) -> tuple[Path, AssignmentFile]:
        path = self.exercises_dir / "assignments" / f"{name}.json"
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
        """What `--assignment` and `--exercise` ask for. A course's only assignment is implied."""
        if assignment and exercises:
            raise GraderError("Give --assignment or --exercise, not both.")
        if exercises:
            picked = tuple(map(self._on_its_own, dict.fromkeys(exercises)))
            titles = picked[0].spec.title if len(picked) == 1 else self.settings.title
            return Assignment("", titles, picked)
        if assignment:
            return self.assignment(assignment)
        if len(self.assignment_names) == 1:
            return self.assignment(self.assignment_names[0])
        names = ", ".join(self.assignment_names) or "this course has none"
        raise GraderError(f"Say what to use: --assignment NAME ({names}) or --exercise ID.")

    def fingerprint(self, assignment: Assignment) -> str:
        """A digest that changes whenever the engine, these exercises or what they use does."""
        others = {self.exercises_dir / each for each in self.exercise_ids}
        others -= {exercise.folder for exercise in assignment.exercises}
        others |= {self.exercises_dir / "assignments", _ENGINE / "bundled"}
        picks = [(each.id, each.weight, each.shares) for each in assignment.exercises]
        digest = hashlib.sha256(repr(picks).encode())
        for root in filter(None, (_ENGINE, self.exercises_dir, self.library)):
            for path in _files_under(root, others):
                digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
        for path in (path for each in assignment.exercises for path in self.right_solutions(each)):
            digest.update(path.read_bytes())
        for exercise in {each.material: each for each in assignment.exercises}.values():
            for path in material_files([exercise]):
                name = path.relative_to(exercise.material or "").as_posix()
                digest.update(name.encode(errors="replace") + path.read_bytes())
        return digest.hexdigest()


def _files_under(folder: Path, leave_out: set[Path]) -> Iterable[Path]:
    for path in sorted(folder.iterdir()):
        if path in leave_out or path.name.startswith((".", "__pycache__")):
            continue
        yield from _files_under(path, leave_out) if path.is_dir() else [path]


def _bundled_root() -> Path:
    packaged = _ENGINE / "bundled"
    return packaged if packaged.is_dir() else _ENGINE.parent


def _require_known(kind: str, name: str, known: list[str], place: str = "") -> None:
    if name not in known:
        close = get_close_matches(name, known, n=1)
        advice = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(known)}."
        raise GraderError(f"{place}The course has no {kind} named {name!r}. {advice}")

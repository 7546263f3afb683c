"""An exercise and an assignment, once a course has read them."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from grader.course.files import read_text
from grader.course.records import Shares, Spec, Translated, localized
from grader.course.rules import rule_of
from grader.i18n import LANGUAGES, current_language
from grader.result import StudentDisclosure


@dataclass(frozen=True)
class Exercise:
    """`folders` hold its checks, and `references` its solutions.

    Where a course changes a bundled exercise, the bundled folder comes first, and then its own.
    """

    folders: tuple[Path, ...]
    references: tuple[Path, ...]
    spec: Spec
    weight: float = 1.0
    shares: Shares = field(default_factory=Shares)

    @property
    def id(self) -> str:
        return self.spec.id

    @property
    def folder(self) -> Path:
        """The folder that has the last word."""
        return self.folders[-1]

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
        codes = (current_language(), *LANGUAGES)
        paths = [each / f"statement.{code}.md" for each in self.folders[::-1] for code in codes]
        return next(filter(Path.exists, paths), paths[0])

    @property
    def statement(self) -> str:
        text, rule = read_text(self.statement_file), rule_of(self.spec)
        return f"{text.rstrip()}\n\n{rule}\n" if rule else text

    @property
    def solution(self) -> Path:
        """The reference solution, or the place where it should be."""
        return next(iter(self.solutions("solution.py")), self.references[-1] / "solution.py")

    def solutions(self, pattern: str) -> list[Path]:
        """The course's own files come first, and hide a bundled one of the same name."""
        found: dict[str, Path] = {}
        for folder in reversed(self.references):
            for path in sorted(folder.glob(pattern)):
                found.setdefault(path.name, path)
        return list(found.values())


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

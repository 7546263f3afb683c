"""What the course gave every student, and what it knows of the right answers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from grader.classroom.gradebook import ClassBook
from grader.classroom.reading import Given
from grader.classroom.reading.given import GIVEN
from grader.course import Assignment, Course, Exercise
from grader.course.files import read_text
from grader.course.material import working_files
from grader.course.records import Translated
from grader.errors import GraderError
from grader.handout import guide, homework, shipping
from grader.handout.aids import aids_of
from grader.handout.building import archive_name
from grader.i18n import language
from grader.submission import COURSE_MODULES, Unreadable
from grader.submission.documents import Cell, read_document
from grader.submission.limits import MB


@dataclass
class Handout:
    """`cells` were handed out, in any language. `notes` say what could not be done.

    `given` is what the class's gradebook remembers of them, which outlasts the course.
    """

    given: Given
    course: Course | None = None
    exercises: list[Exercise] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    modules: set[str] = field(default_factory=lambda: set(COURSE_MODULES))
    notes: list[str] = field(default_factory=list)
    is_whole: bool = False

    def values(self, *, personal_only: bool = False) -> set[str]:
        exercises = (each for each in self.exercises if each.spec.personal or not personal_only)
        return {a.name for each in exercises for a in each.spec.answers if a.kind == "value"}


def handout_of(book: ClassBook, open_course: Callable[[], Course]) -> Handout:
    outline = book.settings.outline
    handout = Handout(book.settings.recall(GIVEN, Given) or Given())
    try:
        handout.course = course = open_course()
    except (GraderError, OSError) as error:
        handout.notes.append(
            "The course could not be read, so the work was not compared with its reference "
            "solutions, answers to personal questions were not checked, and the starter is "
            f"discounted only as far as many share it. {error}"
        )
        return handout
    handout.modules.update(each.name for each in course.libraries)
    if lost := [part.title for part in outline.exercises if part.id not in course.exercise_ids]:
        handout.notes.append(
            f"The course has changed, or is not this class's: {course.root} lacks "
            f"{', '.join(lost)}. That work was compared without its starter, reference solutions "
            "and personal questions."
        )
    for part in (each for each in outline.exercises if each.id in course.exercise_ids):
        try:
            handout.exercises.append(course.exercise(part.id))
        except (GraderError, OSError) as error:
            handout.notes.append(
                f"The course has changed: {part.title} was compared without its starter, its "
                f"reference solutions and its personal questions. {error}"
            )
    titles: Translated = outline.title
    with suppress(GraderError, OSError):
        ids = [] if outline.assignment else [part.id for part in outline.exercises]
        titles = course.select(outline.assignment, ids).titles
    assignment = Assignment(outline.assignment, titles, tuple(handout.exercises))
    try:
        for lang in course.settings.languages:
            with language(lang):
                handout.cells += _blanks(course, assignment)
        handout.cells += _material(course, assignment)
    except Exception as error:  # It runs the course's own display.py, which may raise anything.
        handout.notes.append(
            "The handout could not be built, so the starter is discounted only as far as many "
            f"share it. {error}"
        )
    handout.is_whole = not handout.notes
    return handout


def _blanks(course: Course, assignment: Assignment) -> Iterator[Cell]:
    about = guide.environment_note(course.settings.python, shipping.students_packages(course))
    about += f"\n\n{guide.material_note(working_files(assignment.exercises))}"
    aids = list(aids_of(course, assignment, has_practice=True))
    yield Cell(None, guide.tests())
    yield Cell(None, homework.module(assignment, "", about).decode())
    notebook = homework.notebook(assignment, archive_name(assignment), "", about, aids)
    yield from read_document("handout", notebook).cells


def _material(course: Course, assignment: Assignment) -> Iterator[Cell]:
    """Students may copy from the files beside their work, and from the course's library."""
    paths = [path for folder in course.libraries for path in sorted(folder.rglob("*.py"))]
    for path in [*working_files(assignment.exercises).values(), *paths]:
        with suppress(Unreadable, GraderError):
            if path.suffix in (".py", ".ipynb"):
                yield from read_document(path.name, path.read_bytes()).cells
            elif path.suffix in (".md", ".txt") and path.stat().st_size < MB:
                yield Cell(None, read_text(path), is_code=False)

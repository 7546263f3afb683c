"""Classes whose written answers are stored rather than graded."""

from contextlib import closing

from grader.classroom.gradebook import Gradebook, Outline, Student, Upload
from grader.classroom.gradebook.records import OutlineExercise
from grader.classroom.run import CLASS, GRADEBOOK, Settings
from grader.result import Criterion, ExerciseResult, Result, WrittenAnswer
from grader.workers.records import Job, Outcome

OUTLINE = Outline("homework", "Homework", (OutlineExercise("biggest", "The biggest", 3, 3),))
RUBRIC = [Criterion("Linear.", 2), Criterion("Why.", 1)]


def result_with(student, answer):
    """`answer` is a text, or a list of cells."""
    cells = [] if isinstance(answer, str) else answer
    text = "\n".join(cell.source for cell in cells) if cells else answer
    status = "awaiting_review" if text else "missing"
    written = WrittenAnswer("why", "How fast?", text, status, 3, RUBRIC, cells)
    exercise = ExerciseResult("biggest", "The biggest", "passed", 3, 3, written=[written])
    return Result(
        status="graded", score=3, max_score=3, isolation="", exercises=[exercise], student=student
    )


def store_results(book, results, content=b""):
    """Give each of these enrolled students a new attempt, with this result."""
    key = f"{len(book.attempts.all())}"
    book.attempts.add_all([Upload(who, "work.py", content, key=key) for who in results])
    book.results.record(
        (Job(file="", content=b"", attempt=each.id), Outcome.of(results[each.student]))
        for each in book.attempts.all()
        if each.key == key
    )


def store_run(folder, course, answers, sections=""):
    """The students are s000, s001 and so on, and take the letters of `sections` in turn."""
    folder.mkdir()
    keys = [f"s{number:03}" for number in range(len(answers))]
    with closing(Gradebook(folder / GRADEBOOK)) as gradebook, gradebook.transaction():
        book = gradebook.open_class(CLASS, OUTLINE)
        book.settings.remember("run", Settings(f"{course.root}", finished=True))
        book.students.enrol(
            Student(key, "Zoé Sample", key, section=sections and sections[n % len(sections)])
            for n, key in enumerate(keys)
        )
        store_results(book, {key: result_with(key, each) for key, each in zip(keys, answers)})
    return folder

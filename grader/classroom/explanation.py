"""Tell a student the grade that counts, and how it came about. Staff's reasons stay with staff."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent

from msgspec.structs import replace

from grader.classroom.gradebook import Attempt, ClassBook, Grade, HoldReason, Rules
from grader.classroom.gradebook.holds import doubts_about_the_file
from grader.classroom.gradebook.mistake_comments import mistakes_in
from grader.classroom.gradebook.withholding import disclosure_for
from grader.i18n import language, number, translator
from grader.report import disclose
from grader.report.grade import advice, pending
from grader.report.outline import commented_mistakes, in_words, place, points
from grader.report.text import printable
from grader.result import Comment, ExerciseResult, MarkedAnswer, OverallGrade, Result
from grader.workers.summary import Summary, Written

_ = translator(__file__)


def for_student(result: Result, attempt: Attempt, grade: Grade, rules: Rules) -> Result:
    """What the student may see of one attempt's result, with their grade in it."""
    level = disclosure_for(attempt, rules, grade.extension)
    # The comments go in first, so that those on a mistake are withheld along with it.
    whole = _commented(_settled(result, attempt, grade), attempt, grade)
    shown = disclose(whole, level, grade.withheld.get(attempt.id))
    return _with_grade(shown, attempt, grade.as_seen, rules)


def for_staff(result: Result, attempt: Attempt, grade: Grade, rules: Rules) -> Result:
    whole = _commented(_settled(result, attempt, grade), attempt, grade)
    return _with_grade(whole, attempt, grade, rules)


def comments_waiting(book: ClassBook, grade: Grade) -> tuple[int, int] | None:
    """How many comments the student can read, and the rank of the report that has them all."""
    attempt = grade.as_seen.attempt
    if attempt is None or attempt.summary is None:
        attempt = next((each for each in reversed(grade.attempts) if each.summary), None)
    if attempt is None:
        return None
    count = len(grade.line_comments)
    if grade.mistake_comments.keys() & mistakes_in(attempt) and not doubts_about_the_file(attempt):
        result = book.results.find(attempt.id)
        shown = result and for_student(result, attempt, grade, book.settings.rules)
        count += len(commented_mistakes(shown)) if shown else 0
    return (count, attempt.rank) if count else None


def comments_on_lines(grade: Grade, attempt: Attempt | None) -> list[Comment]:
    """This attempt's first, then the others', latest first. Markers' names stay with staff."""
    rank = attempt.rank if attempt else None
    found = [Comment(e.location, e.text, e.rank, e.rank == rank) for e in grade.line_comments]
    return sorted(found, key=lambda each: (not each.is_current, -each.attempt))


def standing(grade: Grade, rules: Rules) -> OverallGrade:
    """The grade as a report tells it, in the current language."""
    if grade.held:
        held = [told_to_student(reason, grade.summary) for reason in grade.held]
        return OverallGrade(None, grade.max_score, held, exercises=_exercises(grade, rules))
    written = _written(grade)
    marks = [
        MarkedAnswer(m.exercise, m.answer, min(sum(m.points), most), m.comment, title)
        for m in grade.marks
        for most in [written[m.exercise, m.answer].max_score]
        for title in [_title(m.exercise, m.answer, written, rules)]
    ]
    unmarked = [written[question].max_score for question in grade.unreviewed]
    return OverallGrade(
        grade.score,
        grade.max_score,
        steps=list(_steps(grade, rules, marks)),
        pending=list(pending(unmarked, grade.awaits_publishing)),
        exercises=_exercises(grade, rules),
        marks=marks,
    )


def as_text(told: OverallGrade, title: str, comments: Sequence[Comment] = ()) -> str:
    """The explanation as text to paste into an LMS. It is empty if staff decided nothing."""
    if not (told.steps or comments):
        return ""
    lines = [] if told.score is None else [_("Grade: {score}", score=in_words(told))]
    lines += [*told.held, *told.steps, *told.pending]
    for marked in (each for each in told.marks if each.comment):
        lines += ["", _("The marker’s comment on {name}", name=marked.title)]
        lines += [f"    {line}" for line in marked.comment.splitlines()]
    for comment in comments:
        at, attempt = comment.location, _("Attempt {number}", number=comment.attempt)
        heading = place(at) if comment.is_current else f"{attempt} · {place(at)}"
        quoted = [heading, f"  > {at.source.strip()}".rstrip(), indent(comment.text, "    ")]
        lines += ["", *map(printable, quoted)]
    return "\n".join([title, "", *lines, ""])


def told_to_student(reason: HoldReason, summary: Summary | None) -> str:
    assert summary
    match reason:
        case "id_shared":
            return _(
                "Another student has the id {declared}, or gave it too. If it is not yours, set "
                "STUDENT_ID to your own, answer the personal questions that you then see, and hand "
                "in again. If it is yours, your instructor will release your grade.",
                declared=summary.declared_student,
            )
        case "draft":
            return _(
                "Your work is still a draft on your course's site. Submit it there, or tell your "
                "instructor."
            )
        case "late":
            return _(
                "Your work came in after the deadline, and its exact time is not known. Tell your "
                "instructor when you handed it in."
            )
        case "after_publishing":
            return _(
                "This work came in after the right answers were published. Your instructor will "
                "decide whether it counts. You need do nothing."
            )
        case "override":
            return _(
                "Your instructor had set your grade before this work came in, and will decide "
                "which counts. You need do nothing."
            )
    return advice(reason, summary)


def _settled(result: Result, attempt: Attempt, grade: Grade) -> Result:
    """The result without the flags that staff settled. A group's bears each member's own id."""
    settled = [flag for flag in result.flags if flag in attempt.decided]
    with language(result.lang):
        told = {advice(flag, result) for flag in settled}
    student = grade.student
    return replace(
        result,
        flags=[flag for flag in result.flags if flag not in settled],
        notes=[note for note in result.notes if note not in told],
        student=student.student_id if student.group and not result.doubts else result.student,
    )


def _commented(result: Result, attempt: Attempt, grade: Grade) -> Result:
    def commented(exercise: ExerciseResult) -> ExerciseResult:
        texts = dict(grade.mistake_comments)  # Of two diagnoses of one mistake, the first has it.
        diagnoses = [
            replace(each, comment=texts.pop((exercise.id, each.mistake or ""), ""))
            for each in exercise.diagnoses
        ]
        return replace(exercise, diagnoses=diagnoses)

    exercises = list(map(commented, result.exercises))
    return replace(result, exercises=exercises, comments=comments_on_lines(grade, attempt))


def _with_grade(result: Result, attempt: Attempt, grade: Grade, rules: Rules) -> Result:
    with language(result.lang):
        told = standing(grade, rules)
        if grade.attempt is None or grade.attempt.id == attempt.id:
            return replace(result, grade=told)
        note = _(
            "This is not the attempt that counts. Attempt {number} does: {grade}.",
            number=grade.attempt.rank,
            grade=in_words(told),
        )
    has_grade = told.score is not None or told.held
    return replace(result, notes=[note, *result.notes]) if has_grade else result


def _written(grade: Grade) -> dict[tuple[str, str], Written]:
    exercises = grade.summary.exercises if grade.summary else []
    return {(each.id, answer.name): answer for each in exercises for answer in each.written}


def _title(exercise: str, name: str, written: Iterable[tuple[str, str]], rules: Rules) -> str:
    """The exercise's title, with the question's number if it has several."""
    title = next((part.title for part in rules.outline.exercises if part.id == exercise), exercise)
    names = [each for owner, each in written if owner == exercise]
    if len(names) == 1:
        return title
    return _("{exercise}, question {number}", exercise=title, number=names.index(name) + 1)


def _exercises(grade: Grade, rules: Rules) -> dict[str, tuple[float, float]]:
    counted = rules.policy.counts_written
    return {
        each.id: (
            grade.exercises[each.id],
            each.max_score + counted * sum(answer.max_score for answer in each.written),
        )
        for each in (grade.summary.exercises if grade.summary else ())
    }


def _steps(grade: Grade, rules: Rules, marks: list[MarkedAnswer]) -> Iterator[str]:
    if grade.status == "excused":
        yield _("You are excused from this assignment.")
    elif grade.is_set_by_staff:
        yield _("Your instructor set this grade.")
    elif grade.summary and grade.score is not None:
        yield from _about_the_attempt(grade)
        if changes := [*_changes(grade, rules, marks)]:
            automatic = points(grade.summary.score or 0.0, grade.summary.max_score)
            yield from [_("Automatic score: {score}", score=automatic), *changes]


def _about_the_attempt(grade: Grade) -> Iterator[str]:
    assert grade.attempt
    latest, rank = grade.attempts[-1], grade.attempt.rank
    if latest.id == grade.attempt.id or latest.summary is None:
        return
    if "no_answers" in doubts_about_the_file(latest):
        yield _(
            "Your latest file holds no answers to this assignment, so attempt {number} counts.",
            number=rank,
        )
    elif not latest.is_graded:
        yield _("Your latest file could not be graded, so attempt {number} counts.", number=rank)
    else:
        yield _("Attempt {number} of {count} counts.", number=rank, count=len(grade.attempts))


def _changes(grade: Grade, rules: Rules, marks: list[MarkedAnswer]) -> Iterator[str]:
    titles = rules.outline.titles
    for override in (each for each in grade.overrides if each.exercise in titles):
        title = titles[override.exercise]
        score = points(override.score or 0.0, override.max_score)
        if override.exercise in grade.outgrown:
            yield _(
                "{exercise}: this attempt does better than the {score} that your instructor gave, "
                "so it counts instead.",
                exercise=title,
                score=score,
            )
        else:
            yield _(
                "{exercise}: your instructor changed the automatic score to {score}.",
                exercise=title,
                score=score,
            )
    written = _written(grade)
    if written and not rules.policy.counts_written:
        yield _("The written questions are left out, for everyone.")
    for marked in marks:
        yield _(
            "{question}, written answer: {score}",
            question=marked.title,
            score=points(marked.score, written[marked.exercise, marked.name].max_score),
        )
    if grade.penalty:
        yield _(
            "Days late: {days}. Points taken off: {points}.",
            days=grade.days_late,
            points=number(grade.penalty, 2),
        )

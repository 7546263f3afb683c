"""The small part of a result that a class's totals need, so that they never unpack the rest."""

from __future__ import annotations

import hashlib

import msgspec

from grader.result import AdjustmentKind, ExerciseResult, Flag, Result, Status


class Written(msgspec.Struct, array_like=True):
    """`digest` identifies the answer's text, and is empty when there is none."""

    name: str
    digest: str
    max_score: float


class ExerciseSummary(msgspec.Struct, array_like=True):
    """`mistakes` gives each diagnosed mistake the size of its drawn example, if it has one.

    `guess` identifies its guessable answers. They earn `guessed` points, out of `guessable`.
    `score` includes the points of the `adjustment`.
    """

    id: str
    score: float
    max_score: float
    attempted: bool
    passed: dict[str, bool]
    mistakes: dict[str, int | None]
    written: list[Written]
    guess: str = ""
    guessed: float = 0.0
    guessable: float = 0.0
    adjustment: tuple[AdjustmentKind, float] | None = None


class Summary(msgspec.Struct, omit_defaults=True):
    """`student` is the id that it was graded under. `as_declared` accepts the file's id instead."""

    status: Status
    score: float | None
    max_score: float
    exercises: list[ExerciseSummary] = []
    why_no_score: str = msgspec.field(default="", name="cause")  # the name that gradebooks store
    declared_student: str = ""
    flags: list[Flag] = []
    staff_notes: list[str] = []
    student: str | None = None
    is_personal: bool = False
    as_declared: Summary | None = None
    lacking: list[str] = []
    wasm_lacks: list[str] = []


def summarise(result: Result) -> Summary:
    return Summary(
        result.status,
        result.score,
        result.max_score,
        [_summarise_exercise(exercise) for exercise in result.exercises],
        "" if result.status == "graded" else " ".join(result.notes),
        result.declared_student,
        result.flags,
        result.staff_notes,
        result.student,
        result.is_personal,
        summarise(result.for_declared_id()) if result.as_declared else None,
        result.lacking,
        result.wasm_lacks,
    )


def text_digest(text: str) -> str:
    """The same for two texts that differ only in their spacing."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:12]


def _summarise_exercise(exercise: ExerciseResult) -> ExerciseSummary:
    mistakes: dict[str, int | None] = {}
    for diagnosis in exercise.diagnoses:
        example = diagnosis.example
        if diagnosis.mistake:
            drawn = example is not None and bool(example.figures or example.replay)
            mistakes[diagnosis.mistake] = (example.size or 0) if example and drawn else None
    guessable = [check for check in exercise.checks if check.guessable]
    return ExerciseSummary(
        exercise.id,
        exercise.score,
        exercise.max_score,
        exercise.status != "missing",
        {check.name: check.status == "passed" for check in exercise.checks},
        mistakes,
        [
            Written(
                each.name,
                "" if each.status == "missing" else text_digest(each.content),
                each.max_score,
            )
            for each in exercise.written
        ],
        exercise.guess,
        round(sum(check.score for check in guessable), 4),
        round(sum(check.max_score for check in guessable), 4),
        (exercise.adjustment.kind, exercise.adjustment.points) if exercise.adjustment else None,
    )

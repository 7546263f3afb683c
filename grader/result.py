"""The result of grading one submission: the only thing that later stages read.

Every string is plain text in the result's language, except `Figure.svg` (markup built by the
course's trusted code) and `ExerciseResult.statement` (the course's Markdown).

The published schema is generated from these records and their docstrings. After changing either,
run `make schema`.
"""

from __future__ import annotations

from typing import Literal

import msgspec

StudentDisclosure = Literal["scores", "hints", "examples", "full"]
Disclosure = Literal[StudentDisclosure, "staff"]
Status = Literal["graded", "unreadable", "error"]
ExerciseStatus = Literal["passed", "partial", "failed", "missing", "withheld", "unmarked"]
CheckStatus = Literal["passed", "partial", "failed", "skipped", "withheld"]
AdjustmentKind = Literal["slip", "other_algorithm"]
Flag = Literal[
    "id_mismatch", "id_missing", "missing_package", "newer_python", "other_edition", "no_answers"
]


class Location(msgspec.Struct, frozen=True):
    """A line of the student's own file. Cells count from 1, text cells included."""

    file: str
    cell: int | None
    line: int
    source: str = ""


class Error(msgspec.Struct):
    """An exception raised by the student's code, outermost frame first."""

    type: str
    text: str = ""
    frames: list[Location] = []


class Figure(msgspec.Struct):
    """An inline SVG drawing. The caption says in words what it shows."""

    svg: str
    caption: str


class Table(msgspec.Struct):
    """Rows of text. `marked` holds the indexes of the rows to draw attention to."""

    caption: str
    columns: list[str]
    rows: list[list[str]]
    marked: list[int] = []


class Suspect(msgspec.Struct):
    """A line of the student's own code that is likely at fault. `message` says why we think so.

    It is `verified` if the checks pass after a small edit there, alone or with edits at the other
    verified lines. `code` has the lines around it, indented. `edit` is that edit as a diff, for
    staff only.
    """

    file: str
    cell: int | None
    line: int
    verified: bool
    message: str
    code: list[Location] = []
    edit: str = ""


class Adjustment(msgspec.Struct):
    """Points added to those of an exercise's checks for a slip, or taken for another algorithm."""

    kind: AdjustmentKind
    points: float
    reason: str


class Variable(msgspec.Struct, frozen=True, omit_defaults=True):
    """One of the student's own variables, as short text. A global belongs to no `function`."""

    name: str
    value: str
    function: str = ""


class Step(msgspec.Struct):
    """One step of a replay. `states` restyles the figure's elements by their `data-key`.

    `rows` are the grader's. `line` and `variables` are the student's own, as their code ran. A
    step has its own `figure` where the picture changes, as a board does, and the replay has none.
    """

    caption: str
    rows: list[list[str]] = []
    marked: list[int] = []
    states: dict[str, Literal["waiting", "current", "done", "wrong"]] = {}
    wrong: bool = False
    line: Location | None = None
    variables: list[Variable] = []
    figure: Figure | None = None


class Replay(msgspec.Struct):
    """A run to step through: one figure, if any, and at each step a table under these columns.

    `about_table` says what that table holds. `code` has the student's lines that ran, indented.
    """

    figure: Figure | None
    columns: list[str]
    steps: list[Step]
    about_table: str = ""
    code: list[Location] = []


class Evidence(msgspec.Struct, omit_defaults=True):
    """One concrete case, in words and drawings.

    `snippet` is code that reproduces it, and `size` counts its parts.
    """

    text: str = ""
    expected: str = ""
    got: str = ""
    figures: list[Figure] = []
    tables: list[Table] = []
    replay: Replay | None = None
    snippet: str = ""
    size: int | None = None


class CheckResult(msgspec.Struct):
    """The outcome of one check.

    `message` never holds a hidden input. `evidence`, `printed` and the error's text may: those of a
    hidden check are for staff, unless it is `personal` (the student was given its inputs). A
    `guessable` check judges an answer that could be found by handing in again and again.
    """

    name: str
    title: str
    status: CheckStatus
    score: float
    max_score: float
    message: str = ""
    hidden: bool = False
    personal: bool = False
    evidence: Evidence | None = None
    error: Error | None = None
    printed: str = ""
    guessable: bool | None = None

    @property
    def could_be_guessed(self) -> bool:
        """Falls back on `hidden` and `personal` for a stored result that has no `guessable`."""
        return self.hidden and self.personal if self.guessable is None else self.guessable


class Diagnosis(msgspec.Struct):
    """The mistake that explains the failed `checks`, with a small example.

    `mistake` is its id, or null if there is only an example to show. `comment` is what staff
    wrote to all who made it.
    """

    mistake: str | None
    title: str
    why: str = ""
    question: str = ""
    checks: list[str] = []
    example: Evidence | None = None
    comment: str = ""


class Criterion(msgspec.Struct):
    """One line of a written answer's rubric, and the points that it is worth."""

    text: str
    points: float


class AnswerCell(msgspec.Struct):
    """One of the notebook's cells that make up a written answer, with what it printed and drew.

    `images` are `data:` addresses of PNG or JPEG files. They are those saved in the notebook,
    unless the cell `is_redrawn` by the grader. `unshown` counts those of other kinds, or too large.
    """

    source: str
    is_code: bool = False
    printed: str = ""
    images: list[str] = []
    is_redrawn: bool = False
    unshown: int = 0


class WrittenAnswer(msgspec.Struct):
    """Work for a person to mark. It is in neither the automatic score nor its maximum.

    An answer that was given in cells of its own has them in `cells`, and their sources in `text`.
    """

    name: str
    prompt: str
    text: str
    status: Literal["awaiting_review", "missing"]
    max_score: float
    rubric: list[Criterion] = []
    cells: list[AnswerCell] = []

    @property
    def content(self) -> str:
        """All that the student handed in for it. A mark stands for as long as this is the same."""
        saved = (cell for cell in self.cells if not cell.is_redrawn)
        return "".join([self.text, *(image for cell in saved for image in cell.images)])


class ExerciseResult(msgspec.Struct):
    """The outcome of one exercise.

    `score` is the checks' points plus the `adjustment`'s. `mistakes` are ids; they and `suspects`
    come likeliest first. `guess` is a digest of the answers that its guessable checks judged, if
    there were any. Only a self-check gives the status `unmarked`, to work that passes the public
    checks while they leave some of its answers unmarked. `images` has the `data:` address of each
    image file that the `statement` shows.
    """

    id: str
    title: str
    status: ExerciseStatus
    score: float
    max_score: float
    mistakes: list[str] = []
    checks: list[CheckResult] = []
    diagnoses: list[Diagnosis] = []
    written: list[WrittenAnswer] = []
    notes: list[str] = []
    statement: str = ""
    syntax_error: Error | None = None
    guess: str = ""
    suspects: list[Suspect] = []
    adjustment: Adjustment | None = None
    images: dict[str, str] = {}

    def rescored(self) -> ExerciseResult:
        """With the `score` that its checks and its adjustment add up to."""
        points = [check.score for check in self.checks]
        points += [self.adjustment.points] if self.adjustment else []
        return msgspec.structs.replace(self, score=round(sum(points), 4))

    @property
    def written_points(self) -> float:
        return sum(answer.max_score for answer in self.written)


class MarkedAnswer(msgspec.Struct):
    """The points and the comment that staff gave a written answer."""

    exercise: str
    name: str
    score: float
    comment: str = ""
    title: str = ""


class Comment(msgspec.Struct):
    """What staff wrote on one line of the student's attempt with this number.

    It `is_current` if that is the attempt which the result is about.
    """

    location: Location
    text: str
    attempt: int
    is_current: bool = True


class OverallGrade(msgspec.Struct):
    """The grade that counts, out of the assignment's maximum.

    While `score` is null, `held` says why. `steps` tell how the grade came about, and `pending` why
    it may still change. `exercises` has each exercise's score and maximum, with its marks and its
    override counted in.
    """

    score: float | None
    max_score: float
    held: list[str] = []
    steps: list[str] = []
    pending: list[str] = []
    exercises: dict[str, tuple[float, float]] = {}
    marks: list[MarkedAnswer] = []


class Result(msgspec.Struct, kw_only=True):
    """The outcome of grading one submission, as result.json holds it.

    `score` is null, and `exercises` empty, unless `status` is `graded`; `notes` say why.

    `score` and `max_score` are the exercises' alone. `grade` adds the written answers and whatever
    staff decided. The work `is_personal` if it answers personal questions. `as_declared` has those
    exercises as marked for the id in the file, when that is not the student's. `lacking` names the
    packages and versions of Python behind the flags `missing_package` and `newer_python`.
    `wasm_lacks` are those of them that the course allows, and that only WebAssembly lacks.
    """

    format: Literal[1] = 1
    status: Status
    score: float | None
    max_score: float
    isolation: str
    notes: list[str] = []
    exercises: list[ExerciseResult] = []
    assignment: str = ""
    title: str = ""
    file: str = ""
    student: str = ""
    declared_student: str = ""
    flags: list[Flag] = []
    lang: str = "en"
    disclosure: Disclosure = "staff"
    staff_notes: list[str] = []
    grader_version: str = ""
    is_personal: bool = False
    grade: OverallGrade | None = None
    as_declared: list[ExerciseResult] = []
    lacking: list[str] = []
    comments: list[Comment] = []
    wasm_lacks: list[str] = []

    @property
    def doubts(self) -> list[Flag]:
        """The flags that hold the grade. A missing id does not, when we know who handed in."""
        return [flag for flag in self.flags if flag != "id_missing" or not self.student]

    def for_declared_id(self) -> Result:
        """The result if the id in the file is accepted."""
        other = {exercise.id: exercise for exercise in self.as_declared}
        exercises = [other.get(exercise.id, exercise) for exercise in self.exercises]
        return self.with_exercises(exercises, as_declared=[])

    def with_exercises(self, exercises: list[ExerciseResult], **changes: object) -> Result:
        score = None if self.score is None else round(sum(each.score for each in exercises), 4)
        return msgspec.structs.replace(self, exercises=exercises, score=score, **changes)

    def to_json(self) -> bytes:
        return msgspec.json.encode(self)

    @classmethod
    def from_json(cls, data: bytes | str) -> Result:
        return msgspec.json.decode(data, type=cls)

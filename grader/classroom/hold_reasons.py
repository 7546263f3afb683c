"""Tell staff why a grade is held, and what their choices would give."""

from __future__ import annotations

from grader.classroom.gradebook import Grade, HoldReason
from grader.classroom.sheets import number_text
from grader.report.grade import unlisted_packages
from grader.workers.summary import Summary

TITLES: dict[HoldReason, str] = {
    "id_mismatch": "the file gives another id",
    "id_shared": "two students claim one id",
    "id_missing": "no id is known",
    "missing_package": "a library or a feature that the grader lacks",
    "newer_python": "a newer Python than the grader's",
    "other_edition": "other personal questions",
    "no_answers": "the file holds no answers",
    "draft": "a draft in the LMS",
    "late": "late, at an unknown time",
    "after_publishing": "handed in after the answers were published",
    "override": "better work after an override",
}


def why_held(grade: Grade) -> str:
    details = [_detail(reason, grade) for reason in grade.held]
    if grade.if_set_aside is not None and "override" not in grade.held:
        details.append(f"Set aside, it leaves {_out_of(grade.if_set_aside, grade)}.")
    return " ".join(details)


def _out_of(score: float | None, grade: Grade) -> str:
    return f"{number_text(score, 2)}/{number_text(grade.max_score, 2)}"


def _about_packages(summary: Summary, released: str) -> str:
    unlisted = unlisted_packages(summary)
    told = f"It needs {', '.join([*unlisted, *summary.wasm_lacks])}, and earns {released} without."
    if unlisted:
        told += (
            ' To allow a library, install it, list it under "packages" in course.json, and grade '
            "all again."
        )
    if summary.wasm_lacks:
        told += (
            f" It ran on WebAssembly, which lacks {', '.join(summary.wasm_lacks)}. Run `grader "
            "batch --out RUN --all` on Linux or WSL. Or read each file that is held for this, and "
            "run that here with --allow-unconfined, which gives those files your own rights."
        )
    return told


def _about_python(summary: Summary, released: str) -> str:
    version = max((each for each in summary.lacking if each.startswith("Python ")), default="")
    if others := " and ".join(summary.wasm_lacks):
        return (
            f"It needs {version} and {others}, and earns {released} without. The `wasm` extra has "
            f"that Python, but not the rest. Grade all again on Linux or WSL, with {version}."
        )
    return (
        f"It needs {version}, and earns {released} without. Install the grader's `wasm` extra, "
        "which has Python 3.14, or use that version yourself. Then grade all again."
    )


def _detail(reason: HoldReason, grade: Grade) -> str:
    assert grade.summary
    declared, own = grade.summary.declared_student, grade.summary.student
    released = _out_of(grade.if_released, grade)
    match reason:
        case "id_mismatch" if grade.if_declared is None:
            return f"It earns {released} for {declared}, the id in the file. Regrade to see both."
        case "id_mismatch":
            return (
                f"The file gives the id {declared}, but came from {own}. It earns {released} for "
                f"{own}, and {_out_of(grade.if_declared, grade)} for {declared}."
            )
        case "id_shared":
            return (
                f"Another student also claims the id {declared}, for which this earns {released}."
            )
        case "id_missing":
            return f"Neither the file nor the roster gives an id. As it is, it earns {released}."
        case "missing_package":
            return _about_packages(grade.summary, released)
        case "newer_python":
            return _about_python(grade.summary, released)
        case "other_edition":
            return (
                f"Its handout had other personal questions. Against today's, it earns {released}."
            )
        case "no_answers":
            return f"It is the blank handout, or another assignment's work. It earns {released}."
        case "draft":
            return f"It was never submitted in the LMS. It earns {released}."
        case "late":
            return f"It is late by an unknown time. With no penalty, it earns {released}."
        case "after_publishing":
            return f"It came after the student could read the answers. It earns {released}."
    automatic = number_text(grade.summary.score, 2)
    return (
        f"Staff set {released}, and later work earns {automatic} from the checks alone. Releasing "
        "keeps the override; removing the override lets the work count."
    )

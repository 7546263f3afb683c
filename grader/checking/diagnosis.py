"""Groups an exercise's failures by the mistake that explains them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from grader.checking.failures import Example, Failure, Finding
from grader.checking.student import Student
from grader.course import Exercise
from grader.course.modules import optional_module
from grader.i18n import translator
from grader.result import Diagnosis, Evidence

_ = translator(__file__)
Diagnose = Callable[[Student, Sequence[Failure]], Sequence[Finding]]


def findings_for(
    exercise: Exercise, student: Student, failures: Sequence[Failure], added: Sequence[Failure]
) -> list[Finding]:
    """Runs the exercise's diagnosis. `added` failed the checks that a course adds to a bundled one.

    Those go to the course's own diagnosis. Without one, the bundled one is asked first.
    """
    first = _diagnosis_in(exercise.folders[0]) or by_own_diagnosis
    if added and (own := _diagnosis_in(exercise.folder)):
        rest = [each for each in failures if each not in added]
        return [*(first(student, rest) if rest else ()), *own(student, added)]
    findings = list(first(student, failures))
    named = [failure for each in findings if each.mistake for failure in each.failures]
    told = [failure for each in findings for failure in each.failures]
    left = [each for each in added if each not in (named if each.mistake else told)]
    return findings + by_own_diagnosis(student, left)


def _diagnosis_in(folder: Path) -> Diagnose | None:
    module = optional_module(folder, "diagnosis") or optional_module(folder, "public_diagnosis")
    return module.diagnose if module else None


def by_mistake(failures: Sequence[Failure]) -> list[Finding]:
    """The default diagnosis: what the checks themselves named, the most widespread first."""
    groups: dict[str | None, list[Failure]] = {}
    for failure in failures:
        groups.setdefault(failure.mistake.id if failure.mistake else None, []).append(failure)
    return [
        Finding(group[0].mistake, group, next(filter(None, (f.example for f in group)), None))
        for group in sorted(groups.values(), key=lambda g: (g[0].mistake is None, -len(g)))
    ]


def by_own_diagnosis(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    """Hands each failure to the diagnosis that it carries, and the others to `by_mistake`."""
    findings: list[Finding] = []
    for diagnose in dict.fromkeys(each.diagnose for each in failures if each.diagnose):
        findings += diagnose(student, [each for each in failures if each.diagnose == diagnose])
    return findings + by_mistake([each for each in failures if not each.diagnose])


def to_diagnoses(findings: Sequence[Finding], failed: Mapping[str, Failure]) -> list[Diagnosis]:
    """Turns findings into the result's records. `failed` has each failed check's failure."""
    diagnoses = []
    for finding in findings:
        checks = [name for name, failure in failed.items() if failure in finding.failures]
        example = _evidence(finding.example)
        if mistake := finding.mistake:
            texts = (str(mistake.title), str(mistake.why), str(mistake.question))
            diagnoses.append(Diagnosis(mistake.id, *texts, checks, example))
        elif example:
            title = finding.title or _("A small case that goes wrong")
            diagnoses.append(Diagnosis(None, title, checks=checks, example=example))
    return diagnoses


def _evidence(example: Example) -> Evidence | None:
    try:
        return example() if callable(example) else example
    except Failure:
        # The student's code had an accident on the small case. The mistake still has its name.
        return None

"""Groups an exercise's failures by the mistake that explains them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from grader.checking.failures import Example, Failure, Finding
from grader.checking.student import Student
from grader.i18n import translator
from grader.result import Diagnosis, Evidence

_ = translator(__file__)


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

"""Run a failing search on probes of our own, name its mistake, and shrink a case that shows it.

The probes are not the hidden checks' instances, so any of them may be shown.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from grader.checking import Evidence, Failure, Finding, Mistake, Student
from searchkit.paths import Search
from searchkit.thrifty.evidence import evidence, misses_best
from searchkit.thrifty.expecting import CaseFailure
from searchkit.thrifty.judging import Case, Referee, Verdict, follow, judge
from searchlab import Graph
from searchvault.graphs import is_admissible, shrink
from searchvault.graphs.leftovers import leftover_finding
from searchvault.graphs.retracing import retracing_finding
from searchvault.probing import likeliest_first, was_slow

_ENDLESS_FAULTS = ("stopped", "recursion", "timeout")
_MOST_HANGS = 2
Verdicts = Mapping[str, Verdict]
# A mistake, and the probes that show it.
Suspicion = tuple[Mistake, list[Verdict]]


@dataclass(frozen=True)
class Clinic:
    """`suspect` yields what fits the probes' verdicts, the likeliest first.

    `search` is how to call the function on a plain problem, where it can run on one.
    """

    probes: Mapping[str, Case]
    suspect: Callable[[Verdicts], Iterator[Suspicion]]
    search: Search | None = None
    is_fair: Callable[[Graph], bool] = is_admissible

    def diagnose(self, student: Student, failures: Sequence[Failure]) -> list[Finding]:
        failed = [failure for failure in failures if isinstance(failure, CaseFailure)]
        if not failed or any(failure.fault in ("missing", "signature") for failure in failed):
            return []
        if self.search and (retraced := retracing_finding(student, failures, self.search)):
            return [retraced]
        if len(failed) > 2 and all(f.fault in ("crash", "exit", "input") for f in failed):
            return []
        if self.search and (leftover := leftover_finding(student, failures, self.search)):
            return [leftover]
        verdicts = self._probe(student)
        findings = []
        if suspicion := next(self.suspect(verdicts), None):
            own = [failure for failure in failed if not _has_its_own_cause(failure)]
            if own:
                example = partial(self._example, student, suspicion[1])
                findings.append(Finding(suspicion[0], own, example))
            failed = [failure for failure in failed if failure not in own]
        groups: dict[Mistake | None, list[Failure]] = {}
        for failure in failed:
            groups.setdefault(failure.mistake, []).append(failure)
        for mistake in likeliest_first(groups):
            if mistake or not findings:
                shown = [v for v in verdicts.values() if v.flaw and v.flaw.mistake is mistake]
                example = partial(self._example, student, shown)
                findings.append(Finding(mistake, groups[mistake], example))
        return findings

    def _probe(self, student: Student) -> Verdicts:
        """After two hangs, the probes that are left go untried and have no verdict."""
        verdicts: dict[str, Verdict] = {}
        for name, case in self.probes.items():
            if sum(was_slow(each.run) for each in verdicts.values()) < _MOST_HANGS:
                verdicts[name] = judge(student, case)
        return verdicts

    def _example(self, student: Student, shown: Sequence[Verdict]) -> Evidence | None:
        """A wrong result convinces more than a wrong order, so it is worth a larger graph."""
        if not shown:
            return None
        latest = [min(shown, key=lambda v: (not misses_best(v), len(v.case.problem.states)))]
        case, symptom = latest[0].case, _symptom(latest[0])

        def fails(graph: Graph) -> bool:
            verdict = judge(student, replace(case, problem=graph))
            if _symptom(verdict) == symptom:
                latest.append(verdict)
            return latest[-1] is verdict

        if isinstance(case.problem, Graph) and not was_slow(latest[0].run):
            shrink(case.problem, fails, self.is_fair, runs=12 if latest[0].run.failure else 30)
        return evidence(latest[-1], replayed=True)


def _has_its_own_cause(failure: Failure) -> bool:
    return bool(failure.credit or (failure.fault == "exception" and failure.mistake))


def _symptom(verdict: Verdict) -> object:
    return verdict.flaw and (verdict.flaw.message, verdict.flaw.mistake, misses_best(verdict))


def passes(verdicts: Verdicts, *names: str) -> bool:
    """The search itself is right on these probes, whatever the form of its path."""
    flaws = [verdicts[name].flaw for name in names if name in verdicts]
    return len(flaws) == len(names) and all(flaw is None or flaw.credit for flaw in flaws)


def breaks(verdicts: Verdicts, name: str, mistake: Mistake | None = None) -> list[Verdict]:
    """The probe's verdict, if its referee objected, and with this mistake if one is given."""
    found = verdicts.get(name)
    if found and found.ruled and found.flaw and mistake in (None, found.flaw.mistake):
        return [found]
    return []


def loops(verdicts: Verdicts, name: str) -> list[Verdict]:
    found = verdicts.get(name)
    failure = found.run.failure if found and found.run.expanded else None
    return [found] if found and failure and failure.fault in _ENDLESS_FAULTS else []


def explained_by(
    verdicts: Iterable[Verdict], referees: Callable[[Verdict], Iterable[Referee]]
) -> list[Verdict]:
    """The runs that break the right order, provided that every run keeps to these wrong rules."""
    verdicts = list(verdicts)
    slipped = [verdict for verdict in verdicts if verdict.slipped and verdict.ruled]
    fits = (
        any(follow(referee, verdict.run.expanded)[1] is None for referee in referees(verdict))
        for verdict in verdicts
    )
    return slipped if slipped and all(fits) else []


def stops_on_generation(verdicts: Verdicts) -> list[Verdict]:
    """On the probe `early_goal`, it took the start's direct edge without another look."""
    return [v for v in breaks(verdicts, "early_goal") if v.path and len(set(v.run.expanded)) == 1]

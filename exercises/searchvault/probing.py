"""Turn verdicts on probes of our own into findings, each with a smallest case.

The probes are not the hidden checks' instances, so any of them may be shown.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from grader.checking import Evidence, Failure, Finding, Mistake
from searchkit.paths import Run, mistakes
from searchkit.verdicts import Verdict
from searchlab import Graph
from searchvault.graphs import shrink

V = TypeVar("V", bound=Verdict)
_SLOW_FAULTS = ("timeout", "memory", "crash")
# These are often a side effect of a graver mistake.
_AT_THE_EDGES = (mistakes.START_NOT_TESTED, mistakes.PATH_WHEN_THERE_IS_NONE)


@dataclass(frozen=True)
class Cause(Generic[V]):
    """`shows` says whether a flawed run displays the mistake."""

    mistake: Mistake | None
    shows: Callable[[V], bool]


def worth_probing(failures: Sequence[Failure]) -> bool:
    faults = [failure.fault for failure in failures]
    if all(fault in ("missing", "signature") for fault in faults):
        return False
    return len(faults) <= 2 or not all(f in (*_SLOW_FAULTS, "exit", "input") for f in faults)


def was_slow(run: Run) -> bool:
    return bool(run.failure and run.failure.fault in _SLOW_FAULTS)


def likeliest_first(groups: Mapping[Mistake | None, Sequence[Failure]]) -> list[Mistake | None]:
    return sorted(groups, key=lambda m: (m is None, m in _AT_THE_EDGES, -len(groups[m])))


def gather(verdicts: Iterable[V]) -> list[V]:
    """Gives up on code that keeps hanging."""
    found: list[V] = []
    for verdict in verdicts:
        found.append(verdict)
        if sum(was_slow(each.run) for each in found) == 2:
            break
    return found


def findings(
    failures: Sequence[Failure],
    verdicts: Sequence[V],
    cause: Cause[V] | None,
    retry: Callable[[V, Graph], V],
    is_fair: Callable[[Graph], bool] = lambda _graph: True,
) -> list[Finding]:
    """`cause` comes first, then what the checks named. `retry` repeats a run on another graph."""
    groups: dict[Mistake | None, list[Failure]] = {}
    for failure in failures:
        absorbed = cause and failure.mistake in (None, *_AT_THE_EDGES)
        groups.setdefault(cause.mistake if cause and absorbed else failure.mistake, []).append(
            failure
        )
    causes = [cause] if cause else []
    for mistake in likeliest_first(groups):
        if not causes or (mistake and mistake is not causes[0].mistake):
            causes.append(Cause(mistake, partial(_is_named, mistake)))
    return [
        Finding(
            each.mistake,
            groups.get(each.mistake, []),
            partial(_example, verdicts, each.shows, retry, is_fair),
        )
        for each in causes
    ]


def _is_named(mistake: Mistake | None, verdict: Verdict) -> bool:
    return verdict.flaw is not None and verdict.flaw.mistake is mistake


def _rank(verdict: Verdict) -> tuple[bool, bool, int]:
    """A wrong result convinces more than a wrong order, so it is worth a larger graph."""
    assert isinstance(verdict.run.problem, Graph)
    return bool(verdict.run.failure), not verdict.wrong_result, len(verdict.run.problem.states)


def _example(
    verdicts: Sequence[V],
    shows: Callable[[V], bool],
    retry: Callable[[V, Graph], V],
    is_fair: Callable[[Graph], bool],
) -> Evidence | None:
    first = min((each for each in verdicts if each.flaw and shows(each)), key=_rank, default=None)
    if first is None:
        return None
    latest = [first]

    def fails(graph: Graph) -> bool:
        verdict = retry(first, graph)
        if verdict.flaw and verdict.symptom == first.symptom and shows(verdict):
            latest.extend([verdict] if _rank(verdict) <= _rank(first) else [])
        return latest[-1] is verdict

    if isinstance(first.run.problem, Graph) and not was_slow(first.run):
        shrink(first.run.problem, fails, lambda graph: bool(graph.edges) and is_fair(graph), 20)
    return latest[-1].evidence(replayed=True)

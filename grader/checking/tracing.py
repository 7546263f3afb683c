"""Makes a trace fit for a report."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from msgspec import structs

from grader.result import Replay
from grader.sandbox.records import Moment, Trace

_READS_A_CLOCK = re.compile(r"time|perf_counter|monotonic|clock|\bnow\(|uuid")


def with_trace(
    replay: Replay, trace: Trace, moments: Sequence[Moment | None] | None = None
) -> Replay:
    """The replay with the student's code, and with their line and variables at each step.

    Unless `moments` gives one for each step, the steps are taken to be the items of the record and
    then the end of the call.
    """
    if moments is None:
        is_whole = len(trace.steps) == len(trace.record) and not trace.is_cut
        moments = [*trace.steps, trace.end if is_whole else None]
    steps = list(replay.steps)
    for index, (step, moment) in enumerate(zip(steps, moments)):
        if moment and moment.line:
            steps[index] = structs.replace(step, line=moment.line, variables=[*moment.variables])
    code = list(trace.code) if any(step.line for step in steps) else []
    return structs.replace(replay, steps=steps, code=code)


def repeatable(trace_once: Callable[[], Trace]) -> Trace:
    """Code that may read a clock is traced twice, and the variables that differ are left out."""
    first = trace_once()
    if not any(_READS_A_CLOCK.search(line.source) for line in first.code):
        return first
    second = trace_once()
    unsteady = {
        (variable.function, variable.name)
        for one, other in zip(*((each.end, *each.steps, *each.yields) for each in (first, second)))
        for variable in set(one.variables) - set(other.variables)
    }

    def steady(moment: Moment) -> Moment:
        kept = (each for each in moment.variables if (each.function, each.name) not in unsteady)
        return replace(moment, variables=tuple(kept))

    steps, yields = (tuple(map(steady, moments)) for moments in (first.steps, first.yields))
    return replace(first, steps=steps, yields=yields, end=steady(first.end))

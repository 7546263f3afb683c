"""Makes a trace fit for a report."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from grader.sandbox.records import Moment, Trace

_READS_A_CLOCK = re.compile(r"time|perf_counter|monotonic|clock|\bnow\(|uuid")


def repeatable(trace_once: Callable[[], Trace]) -> Trace:
    """Code that may read a clock is traced twice, and the variables that differ are left out."""
    first = trace_once()
    if not any(_READS_A_CLOCK.search(line.source) for line in first.code):
        return first
    second = trace_once()
    unsteady = {
        (variable.function, variable.name)
        for one, other in zip((first.end, *first.steps), (second.end, *second.steps))
        for variable in set(one.variables) - set(other.variables)
    }

    def steady(moment: Moment) -> Moment:
        kept = (each for each in moment.variables if (each.function, each.name) not in unsteady)
        return replace(moment, variables=tuple(kept))

    return replace(first, steps=tuple(map(steady, first.steps)), end=steady(first.end))

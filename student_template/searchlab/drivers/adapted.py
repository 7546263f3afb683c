"""Run a search that has another course's signature under any driver of ours."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from types import CodeType
from typing import Any

from searchlab.drivers import Probe
from searchlab.results import read


def run(
    probe: Probe,
    function: Callable[..., Any],
    name: str,
    lines: str,
    returns: str,
    driver: str,
    *arguments: Any,
) -> Any:
    """`lines` are those of the snippet that set `result`. Gives that, and its parts or None."""

    def search(problem: Any, *_given: Any) -> Any:
        names = {"problem": problem, "case": problem, name: function}
        exec(_compiled(lines), names)
        result = names["result"]
        try:
            return result, tuple(read(result, returns, names["problem"]))
        except (ValueError, OverflowError):
            return result, None

    return import_module(driver.removesuffix(":run")).run(probe, search, *arguments)


@lru_cache(64)
def _compiled(lines: str) -> CodeType:
    return compile(lines, "<call>", "exec")

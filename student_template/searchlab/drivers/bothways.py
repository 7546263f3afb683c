"""Run a bidirectional search, and record the expansions of both its sides."""

from __future__ import annotations

from typing import Any

from searchlab.bothways import WatchedBothWays
from searchlab.drivers import search


def run(*arguments: Any) -> Any:
    return search.run(*arguments, watcher=WatchedBothWays)

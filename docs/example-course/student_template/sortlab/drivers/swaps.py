"""Hands a sort its cards, which plain data cannot carry, and records each swap."""

from collections.abc import Callable
from typing import Any

from sortlab import Cards


def run(probe: Any, sort: Callable[[Cards], None], values: list[int], over_budget: str) -> None:
    def on_swap(index: int) -> None:
        probe.record.append(index)
        if len(probe.record) > len(values) ** 2:
            probe.stop(over_budget)

    sort(Cards(values, on_swap))

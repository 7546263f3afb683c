"""When a test cell seeds a generator of random numbers, the student's code draws from it too."""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import pytest

from grader.checking.live.bridge import Bridge


@contextmanager
def sharing_seeds(bridge: Bridge, sources: Sequence[str]) -> Iterator[None]:
    """Before the first call after each `seed`, the sandbox gets the generator's state."""
    if not any("seed" in each for each in sources):
        yield
        return
    generators: list[Any] = [random]
    is_used = "numpy" in sys.modules or any("numpy" in each for each in sources)
    if is_used and "numpy" in bridge.guest.session.libraries:
        generators.append(import_module("numpy.random"))
    seeded: set[object] = set()

    def noting(generator: Any) -> Any:
        seed = generator.seed

        def seed_and_note(*given: Any, **options: Any) -> None:
            seed(*given, **options)
            seeded.add(generator)

        return seed_and_note

    def send() -> None:
        if seeded:
            pythons = random.getstate() if random in seeded else None
            numpys = generators[1].get_state() if seeded - {random} else None
            seeded.clear()
            bridge.do(None, "seed", pythons, numpys)

    with pytest.MonkeyPatch.context() as patch:
        for generator in generators:
            patch.setattr(generator, "seed", noting(generator))
        patch.setattr(bridge, "before_call", send)
        yield
    send()

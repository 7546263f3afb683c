"""Makes Hypothesis draw the same inputs in every process."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

import pytest

_PROFILE = "grader"


def uses_hypothesis(folders: Iterable[Path]) -> bool:
    """The text is searched, since a test cell is a string."""
    files = (path for folder in folders for path in folder.glob("*.py"))
    return any(b"hypothesis" in each.read_bytes() for each in files)


def seeded_if(is_needed: bool) -> AbstractContextManager[None]:
    return seeded() if is_needed else nullcontext()


@contextmanager
def seeded() -> Iterator[None]:
    from hypothesis import HealthCheck, Phase, Verbosity, settings
    from hypothesis.configuration import set_hypothesis_home_dir
    from hypothesis.internal.conjecture import providers
    from hypothesis.internal.constants_ast import Constants

    set_hypothesis_home_dir(_cache_folder())
    before = settings.get_current_profile_name()
    settings.register_profile(
        _PROFILE,
        settings.get_profile("default"),
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.explicit, Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
    )
    settings.load_profile(_PROFILE)
    # Hypothesis also draws constants from the source of whichever modules happen to be loaded,
    # and has no setting for that.
    providers.CONSTANTS_CACHE.cache.clear()
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(providers, "_get_local_constants", Constants)
            yield
    finally:
        settings.load_profile(before)


def _cache_folder() -> Path:
    """For tables of Unicode, which take seconds to build. By default it is the working folder."""
    with suppress(ImportError):  # the self-check does without
        from platformdirs import user_cache_path

        return user_cache_path("search-grader") / "hypothesis"
    return Path(os.devnull)

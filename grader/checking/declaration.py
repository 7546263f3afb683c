"""The decorator that makes a pytest test a check."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pytest

from grader.errors import GraderError
from grader.i18n import translator
from grader.i18n.catalogues import title_of

PUBLIC_FILE = "checks.py"
HIDDEN_FILE = "hidden_checks.py"


def check(
    *, points: float, personal: bool = False, guessable: bool = True, depends_on: Sequence[str] = ()
) -> pytest.MarkDecorator:
    """Declares a test to be a check that earns `points`.

    The docstring is the check's title. A check is hidden if it stands in hidden_checks.py.

    `personal` says that the student was given this check's inputs, so its evidence is theirs. A
    hidden check that reads a value keeps its verdict back until the answers are published, unless
    `guessable` is false: the answer has to be built, and feedback does not give it away.
    `depends_on` names the answers that alone decide a slow check, whoever the student is. Once it
    has passed, `grader verify` does not run it again on the same code. Grading always runs it.
    """
    return pytest.mark.check(
        points=points, personal=personal, guessable=guessable, depends_on=tuple(depends_on)
    )


@dataclass(frozen=True)
class Check:
    """A collected test, with what its `@check` declares."""

    item: pytest.Function
    name: str
    points: float
    hidden: bool
    personal: bool
    guessable: bool
    heading: str
    depends_on: tuple[str, ...]

    @classmethod
    def of(cls, item: pytest.Function) -> Check:
        mark = item.get_closest_marker("check")
        if mark is None or not item.function.__doc__:
            raise GraderError(
                f"{item.path}: {item.name} needs @check(points=...) and a docstring, its title."
            )
        return cls(
            item,
            item.name.removeprefix("test_"),
            mark.kwargs["points"],
            item.path.name == HIDDEN_FILE,
            mark.kwargs["personal"],
            mark.kwargs["guessable"],
            title_of(item.function.__doc__),
            mark.kwargs["depends_on"],
        )

    @property
    def folder(self) -> Path:
        return self.item.path.parent

    @property
    def title(self) -> str:
        """In the current language. A parametrized check's values fill its {placeholders}."""
        call = getattr(self.item, "callspec", None)
        translate = translator(self.item.path)
        if translate(self.heading) == self.heading:
            # An imported check has its title in the catalogue of the package that defines it.
            module = inspect.getmodule(self.item.function)
            translate = translator(getattr(module, "__file__", self.item.path))
        return translate(self.heading, **(call.params if call else {}))

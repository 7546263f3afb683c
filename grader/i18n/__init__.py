"""Translation through gettext catalogues: a folder's texts are in its own `<language>.po`.

_ = translator(__file__)
_("The path costs {cost}.", cost=2.5)
"""

from __future__ import annotations

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")
SOURCE_LANGUAGE = "en"

_language: ContextVar[str] = ContextVar("language", default=SOURCE_LANGUAGE)


def current_language() -> str:
    return _language.get()


@contextmanager
def language(code: str) -> Iterator[None]:
    """Make `code` the language of every text produced inside the block."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def number(value: float, places: int = 4) -> str:
    """A number as a reader expects it: no trailing zeros, and a decimal comma in French."""
    if abs(value) == float("inf"):
        return "∞" if value > 0 else "-∞"
    if isinstance(value, int):
        return str(value)
    in_range = value == 0 or 10**-places <= abs(value) < 1e15
    text = repr(round(value, places) + 0.0).removesuffix(".0") if in_range else f"{value:.3g}"
    return text.replace(".", ",") if current_language() == "fr" else text


@cache
def _catalogue(folder: Path, code: str) -> gettext.NullTranslations:
    path = folder / f"{code}.po"
    if code == SOURCE_LANGUAGE or not path.exists():
        return gettext.NullTranslations()
    import polib

    return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(path)).to_binary()))


def _fill(template: str, values: dict[str, object]) -> str:
    if not values:
        return template
    return template.format_map(
        {key: number(value) if isinstance(value, float) else value for key, value in values.items()}
    )


@dataclass(frozen=True)
class Translator:
    folder: Path

    def __call__(self, text: str, /, **values: object) -> str:
        """Translate `text` now, and fill in its `{placeholders}`."""
        if (code := _language.get()) != SOURCE_LANGUAGE:
            text = _catalogue(self.folder, code).gettext(text)
        return _fill(text, values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Like a call, with the form that suits `count`, which also fills `{count}`."""
        template = _catalogue(self.folder, current_language()).ngettext(one, many, count)
        return _fill(template, {"count": count, **values})

    def lazy(self, text: str, /) -> Lazy:
        """For constants, which are defined before any language is chosen."""
        return Lazy(self, text)


@dataclass(frozen=True)
class Lazy:
    """A text that is translated each time `str` is applied to it."""

    translate: Translator
    text: str

    def __str__(self) -> str:
        return self.translate(self.text)

    def in_every_language(self) -> dict[str, str]:
        """The text by the code of each language, for data that is stored ready translated."""
        folder = self.translate.folder
        return {code: _catalogue(folder, code).gettext(self.text) for code in LANGUAGES}


@cache
def translator(module_file: str | Path) -> Translator:
    return Translator(Path(module_file).parent)

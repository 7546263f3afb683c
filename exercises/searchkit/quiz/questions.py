"""A question is a family's wording filled in with one variant's data."""

from __future__ import annotations

from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any, Literal, NamedTuple

from grader.checking import Evidence, Figure, QuestionBlock, number, translator
from searchkit.answers import read_choices, read_number
from searchkit.drawing import draw_graph, draw_puzzle, draw_queens

_ = translator(__file__)

Kind = Literal["number", "one", "several"]
Given = dict[str, Any]
# A text by the code of its language. A pool ships without its families' catalogue.
Translated = dict[str, str]


class Form(NamedTuple):
    """A family's wording, in every language.

    `labels` holds the words for those options and given values that need translating.
    """

    family: str
    kind: Kind
    places: int
    topic: Translated
    prompt: Translated
    labels: dict[str, Translated]


class Variant(NamedTuple):
    """The data that fills in a wording, and the options in the order that they are shown."""

    given: Given
    options: list[str]


@dataclass(frozen=True)
class Question:
    """A question as one student sees it. `name` is the variable that holds the answer."""

    name: str
    form: Form
    variant: Variant

    @property
    def topic(self) -> str:
        return localized(self.form.topic)

    @property
    def heading(self) -> str:
        return f"{self.name} · {self.topic}"

    @property
    def letters(self) -> dict[str, str]:
        return dict(zip(ascii_lowercase, self.variant.options))

    @property
    def text(self) -> str:
        """The whole question. The figures only repeat what it says."""
        return "\n".join([self._prompt(), *map(self.option, self.letters)])

    def block(self) -> QuestionBlock:
        figures = self.figures(_("The drawing for {name}.", name=self.name))
        choices = list(map(self.option, self.letters))
        evidence = Evidence(self._prompt(), figures=figures)
        return QuestionBlock([self.name], self.topic, evidence, choices)

    def option(self, letter: str) -> str:
        return f"({letter}) {self.label(self.letters[letter])}"

    def label(self, key: str) -> str:
        if key not in self.form.labels:
            return key
        return localized(self.form.labels[key]).format_map(self._values())

    def figures(self, caption: str) -> list[Figure]:
        given = self.variant.given
        if "roads" in given:
            edges = [(road[0], road[-1], cost) for road, cost in given["roads"].items()]
            h = given.get("h")
            return [draw_graph(edges, caption, start="S", goals="G", h=h, two_way=True)]
        if "board" in given:
            tiles = [int(tile) for tile in given["board"].replace("_", "0") if tile.isdigit()]
            return [draw_puzzle(tiles, caption)]
        if "queens" in given:
            return [draw_queens([row - 1 for row in given["queens"]], caption, attacks=False)]
        return []

    def read_number(self, value: object, near: float = 1) -> float:
        return read_number(value, self.name, whole=not self.form.places, near=near)

    def read_letters(self, value: object) -> set[str]:
        """The letters chosen. An option may also be written out in words."""
        names = {letter: [self.label(key)] for letter, key in self.letters.items()}
        return read_choices(value, self.name, names)

    def _prompt(self) -> str:
        return f"{localized(self.form.prompt).format_map(self._values())}\n{self._instruction()}"

    def _instruction(self) -> str:
        if self.form.kind == "one":
            return _("Give one letter.")
        if self.form.kind == "several":
            return _("Give every letter that applies, and no other.")
        if not self.form.places:
            return _("Give a whole number.")
        return _.plural(
            "Give a number to {count} decimal place.",
            "Give a number to {count} decimal places.",
            self.form.places,
        )

    def _values(self) -> dict[str, str]:
        return {name: self._written(value) for name, value in self.variant.given.items()}

    def _written(self, value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{key}\u00a0{self._written(each)}" for key, each in value.items())
        if isinstance(value, list):
            return ", ".join(map(self._written, value))
        if isinstance(value, str):
            return localized(self.form.labels[value]) if value in self.form.labels else value
        return written(value)


def localized(text: Translated) -> str:
    # Each catalogue translates this text as the code of its own language. English has none.
    return text.get(_("The code of this language"), text["en"])


def written(value: float, places: int = 4) -> str:
    """Long whole numbers are grouped with spaces, which read the same in every language."""
    if isinstance(value, int) and abs(value) >= 10_000:
        return f"{value:,}".replace(",", "\u00a0")
    return number(value, places)

"""A family of questions: its wording, how its data is drawn, and how it is solved and missed."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Any, NamedTuple, Protocol

from searchkit.quiz import Form, Given, Kind, Variant

Draw = Callable[[Random], Given]

# No state shares its name with an option's letter.
STATES = "KLMNPQRT"
_DRAWS = 200_000


class Lazy(Protocol):
    """A text from `_.lazy`."""

    def in_every_language(self) -> dict[str, str]: ...


class Unfit(Exception):
    """The data drawn makes a question that is ambiguous, unsolvable or too easy."""


def need(condition: object) -> None:
    """Refuse the data drawn, unless the condition holds."""
    if not condition:
        raise Unfit


class Distractor(NamedTuple):
    """A wrong number or option, with the id of the mistake that leads to it and the reason given.

    Where several options are right, every option has one, for a student who misjudges that option.
    """

    mistake: str
    answer: Any
    reason: str


class Solved(NamedTuple):
    """A question worked through. `answer` is a number, an option, or a set of options."""

    answer: Any
    working: str
    distractors: Sequence[Distractor]


@dataclass(frozen=True)
class Family:
    """Questions that share a wording and a solver, and differ in their data.

    `rule` says what holds and why, and `hint` asks a question that leads there.
    Two variants with the same `essence` are one question, though their other numbers differ.
    """

    solve: Callable[..., Solved]
    draw: Draw
    topic: Lazy
    prompt: Lazy
    rule: Lazy
    hint: Lazy
    kind: Kind = "number"
    places: int = 0
    labels: Mapping[str, Lazy] = field(default_factory=dict)
    essence: Callable[[Given], object] = dict
    pool_size: int = 24

    @property
    def id(self) -> str:
        return self.solve.__name__

    @property
    def form(self) -> Form:
        labels = {key: label.in_every_language() for key, label in self.labels.items()}
        topic, prompt = self.topic.in_every_language(), self.prompt.in_every_language()
        return Form(self.id, self.kind, self.places, topic, prompt, labels)

    @property
    def slack(self) -> float:
        """How far off a typed number may be. A decimal may be rounded either way at its end."""
        return 10.0**-self.places * (1 - 1e-6) if self.places else 0

    def agree(self, typed: float, value: float) -> bool:
        return value - self.slack <= typed <= value + self.slack

    def variant(self, rng: Random, taken: Sequence[Given] = ()) -> Variant:
        """A vetted variant that is none of those `taken`."""
        known = [self.essence(given) for given in taken]
        for _attempt in range(_DRAWS):
            try:
                given = self.draw(rng)
                options = self._vetted_options(self.solve(**given))
            except Unfit:
                continue
            if self.essence(given) not in known:
                return Variant(given, rng.sample(options, len(options)))
        raise RuntimeError(f"{self.id} has run out of fair variants. Widen what it draws from.")

    def _vetted_options(self, solved: Solved) -> list[str]:
        """All the answers must differ, so that no mistake earns a mark or is misnamed."""
        wrong = [each.answer for each in solved.distractors]
        if self.kind == "several":
            need(0 < len(solved.answer) < len(wrong))
            return wrong
        answers = [solved.answer, *wrong]
        if self.kind == "one":
            need(len(set(answers)) == len(answers))
            return answers
        gap = 3 * 10.0**-self.places if self.places else 1
        need(all(abs(one - other) >= gap for one, other in combinations(answers, 2)))
        return []


def family(draw: Draw, **wording: Any) -> Callable[[Callable[..., Solved]], Family]:
    """Decorates a solver, whose parameters are the drawn data and the prompt's placeholders."""
    return lambda solve: Family(solve, draw, **wording)


def among(**choices: Sequence[Any]) -> Draw:
    return lambda rng: {name: rng.choice(values) for name, values in choices.items()}


def hundredths(first: int, last: int, step: int = 1) -> list[float]:
    return [count / 100 for count in range(first, last + 1, step)]


def only_least(values: Mapping[Any, float]) -> Any:
    """The key of the least value. A tie would need a convention, so it is refused."""
    least = min(values.values())
    found = [key for key, value in values.items() if value == least]
    need(len(found) == 1)
    return found[0]


def listed(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}\u00a0{value}" for key, value in values.items())

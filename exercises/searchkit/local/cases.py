"""What a check asks of one function."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.checking import Figure, Mistake, Table, translator
from searchlab.problem import State

_ = translator(__file__)

# A probability distribution: each possible result, with its chance.
Law = Mapping[Any, float]


@dataclass(frozen=True)
class Flaw:
    """The rule that one result broke.

    `message` holds none of the inputs. `step` counts from the start, which is step 0.
    `claim` is Python whose last line the flaw makes false, for a task with a snippet of its own.
    """

    message: str
    step: int | None = None
    mistake: Mistake | None = None
    credit: float = 0.0
    claim: str = ""


@dataclass(frozen=True)
class Task:
    """A function that students write. The callables take one result, then the case's arguments.

    `judge` finds the first illegal step. `frames` lists the states held at each step, and `draw`
    or `tabulate` shows a case that has no steps. A `walk` is a list that opens with the second
    argument. `end_only` is the mistake of returning just its last item. A task with a `driver` of
    its own has a `snippet` of its own, made from the arguments. `runaway` is the text that the
    driver gives when it stops the function.
    """

    name: str
    judge: Callable[..., Flaw | None] = lambda *_: None
    random: bool = False
    walk: bool = False
    end_only: Mistake | None = None
    unordered: bool = False
    frames: Callable[..., Sequence[Sequence[State]]] | None = None
    draw: Callable[..., list[Figure]] | None = None
    tabulate: Callable[..., list[Table]] | None = None
    describe: Callable[[Any], str] | None = None
    driver: str | None = None
    snippet: Callable[..., str] | None = None
    runaway: object = _.lazy("still going after {count} calls to the problem")


class RightHelper(NamedTuple):
    """A stand-in for another of the student's functions: its right results, by arguments."""

    name: str
    results: dict[tuple[Any, ...], Any]


@dataclass(frozen=True, eq=False)
class Case:
    """The arguments that a task's function is called with, `runs` times over.

    `law` gives every right result with its chance. Without it, any legal result is right.
    A function that fails is tried again with the right `helper`, since the student's own helper
    has its own checks.
    """

    task: Task
    arguments: tuple[Any, ...]
    law: Law = field(default_factory=dict)
    runs: int = 1
    helper: RightHelper | None = None

    @property
    def counts_compared(self) -> int:
        return len(self.law) if len(self.law) > 1 else 0

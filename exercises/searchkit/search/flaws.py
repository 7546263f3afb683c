"""The rule that a run broke, and the flaws that several searches share."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, Protocol, TypeVar

from grader.checking import Mistake, number, show, translator
from searchkit.search.presentation import label
from searchlab.problem import State

_ = translator(__file__)
# What a right search keeps when only the form of its result is wrong.
FORM_CREDIT = 0.5

# The rules that a diagnosis needs to tell apart. A referee may leave the others unnamed.
Rule = Literal[
    "unreached", "endless", "returned_none", "gave_up", "worse_path",
    "out_of_order", "past_goal", "stopped_early", "twice_in_a_round", "redone",
    "went_back", "left_behind", "loop", "beyond_bound", "skipped", "missed_goal", "too_long",
    "false_failure", "false_cutoff", "first_threshold", "next_threshold", "over_threshold",
]  # fmt: skip


@dataclass(frozen=True)
class Flaw:
    """`message` holds nothing of the problem, so a hidden check may show it. `detail` does.

    At the event numbered `at`, the search took `state`; a flaw of the result has no `at`. `rival`
    is the state that shows why that was wrong. `test` ends the snippet, with Python that this run
    fails. Leave it empty for the usual assertion, or give None for no snippet. Where the path that
    was meant is only a guess, `if_wrong` is the flaw to tell if a referee objects to it.
    """

    message: str
    detail: str = ""
    mistake: Mistake | None = None
    credit: float = 0.0
    rule: Rule | None = None
    at: int | None = None
    state: State = None
    rival: State = None
    test: str | None = ""
    if_wrong: Flaw | None = None

    def filled(self, **values: float | str) -> Flaw:
        """With the placeholders of its texts filled in, {state} and {rival} among them."""
        told = {name: v if isinstance(v, str) else number(v) for name, v in values.items()}
        told |= {"state": label(self.state), "rival": label(self.rival)}
        return replace(self, message=self.message.format(**told), detail=self.detail.format(**told))

    @property
    def progress(self) -> float:
        """How far the run kept to the rules."""
        return math.inf if self.at is None else self.at


class _Flawed(Protocol):
    @property
    def flaw(self) -> Any: ...


F = TypeVar("F", bound=_Flawed)


def gravest(verdicts: Iterable[F]) -> F | None:
    """A flaw of form keeps its partial credit only if every run is otherwise right."""
    misformed = None
    for verdict in verdicts:
        if verdict.flaw and not verdict.flaw.credit:
            return verdict
        if verdict.flaw:
            misformed = misformed or verdict
    return misformed


def returned(value: object) -> str:
    return _("It returned {value}.", value=show(value))


def returned_none() -> Flaw:
    message = _("Your function returned None, but there is a path.")
    return Flaw(message, returned(None), rule="returned_none")


def lost_goal(goal: State) -> Flaw:
    message = _("Your search generated a goal, but your function returned None.")
    detail = _("Its expansions had generated the goal {rival}, yet it returned None.")
    return Flaw(message, detail, rule="returned_none", rival=goal).filled()


def unreached(state: State) -> Flaw:
    message = _("Your search used a state that its expansions had not reached.")
    detail = _("In this call, no expansion had generated {state}.", state=label(state))
    return Flaw(message, f"{detail} {_what_counts()}", rule="unreached", state=state)


def unexplored(state: State, has_expanded: bool = True) -> Flaw:
    if has_expanded:
        message = _("Your path goes through a state that your search never expanded.")
        detail = _("In this call, it never expanded {state}.", state=label(state))
    else:
        message = _("Your function gave a path without calling problem.successors.")
        detail = _("In this call, it expanded no state.")
    return Flaw(message, f"{detail} {_what_counts()}", rule="unreached", state=state)


def _what_counts() -> str:
    return _(
        "Steps that were kept from an earlier call, or read from the problem in another way, "
        "do not count."
    )

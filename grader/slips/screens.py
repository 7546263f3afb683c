"""Rules out most edits without running a check, by what checks have already ruled.

A check gives the same verdict on the same results. So once some results have failed it, any edit
with those results for the same calls is out, and thousands of edits need a few dozen verdicts.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.checking.declaration import Check
from grader.sandbox.child.objects import DRIVER as OBJECTS_DRIVER
from grader.sandbox.child.revisions import UNCOMPILED, UNFINISHED, Call
from grader.slips import variants
from grader.slips.draft import Draft
from grader.slips.lines import Edit
from grader.slips.trials import MOST_STEPS, Ruling, Signature, Trials

_LEAST_STEPS, _STEPS_FACTOR = 250, 4
_CUT_SHORT = (UNFINISHED, "stopped", "RecursionError", "MemoryError")


@dataclass(eq=False)
class Screen:
    """The calls that decided a check, and for each signature seen so far whether it passed."""

    check: Check
    calls: tuple[Call, ...]
    steps: int
    verdicts: dict[Signature, bool] = field(default_factory=dict)

    @property
    def most_steps(self) -> int:
        return _LEAST_STEPS + _STEPS_FACTOR * self.steps

    @property
    def size(self) -> float:
        """About the work of one edit. A public check often draws its failures, which adds some."""
        arguments = sum(20 + len(call[2][1]) / 10 for call in self.calls)
        return self.steps + arguments + 50 * (not self.check.hidden)


class Screens:
    """Everything that the checks have ruled so far. It holds for any version of the code."""

    def __init__(self, trials: Trials, raised: str) -> None:
        """`raised` is the code that raises, theirs or ours. A check may want those exceptions."""
        self._trials, self._raised = trials, raised
        self._known: dict[tuple[Call, ...], Screen] = {}
        self._deciding: dict[object, int] = {}

    def verdict(self, screen: Screen, signature: Signature) -> bool | None:
        if isinstance(signature, str) and signature not in self._raised:
            return False
        return screen.verdicts.get(signature)

    def learn(self, check: Check, ruling: Ruling) -> Screen | None:
        """Gives the screen of the calls that decided the ruling, if it made any."""
        if not ruling.calls:
            return None
        count, is_fault = 1, isinstance(ruling.outcomes[-1], str)
        if is_chain := any(call[1] == OBJECTS_DRIVER for call in ruling.calls):
            count = len(ruling.calls)  # each works on the objects of those before it
        elif len(ruling.calls) > 1 and not is_fault:
            course = check, ruling.calls, ruling.failure and ruling.failure.message
            if course not in self._deciding:
                self._deciding[course] = self._trials.deciding_calls(check, ruling)
            count = self._deciding[course]
        for call, outcome in zip(ruling.calls[:-count], ruling.outcomes):
            if (earlier := self._known.get((call,))) and not isinstance(outcome, str):
                earlier.verdicts.setdefault((outcome,), True)
        # A run that was stopped says nothing of how many steps a right one takes.
        steps = 0 if ruling.outcomes[-1] in _CUT_SHORT else sum(ruling.steps[-count:])
        calls = ruling.calls[-count:]
        screen = self._known.setdefault(calls, Screen(check, calls, steps))
        screen.steps = max(screen.steps, steps * ruling.passed)
        signature = ruling.signature(count)
        # A chain is cut at its first exception. If the check expected that one, it tells nothing.
        if is_chain and any(isinstance(each, str) for each in ruling.outcomes[:-1]):
            return screen
        screen.verdicts[signature] = ruling.passed or screen.verdicts.get(signature, False)
        return screen


class Batch:
    """Some edits of one draft, with their signatures on each screen that they were put to."""

    def __init__(self, trials: Trials, draft: Draft, edits: Sequence[Edit]) -> None:
        self._trials, self._draft = trials, draft
        self.edits = dict(enumerate(edits, 1))
        self._shared = {
            n: edit for n, edit in self.edits.items() if variants.can_share(draft, edit)
        }
        self._combined = variants.combined(draft.lines, self._shared)
        self._alone: dict[int, variants.Units] = {}
        self.signatures: dict[Screen, dict[int, Signature]] = {}

    def units(self, number: int) -> variants.Units:
        if number not in self._alone:
            self._alone[number] = variants.plainly(self.edits[number].applied(self._draft.lines))
            self._trials.spent += len(self._draft.lines)
        return self._alone[number]

    def forget_unfinished(self, number: int) -> None:
        for known in self.signatures.values():
            if known.get(number) == UNFINISHED:
                del known[number]

    def on(
        self, screen: Screen, numbers: Sequence[int], patience: int = 1
    ) -> Mapping[int, Signature]:
        """`patience` multiplies the steps that an edit may take."""
        known = self.signatures.setdefault(screen, {})
        shared = [n for n in numbers if n not in known and n in self._shared]
        alone = [n for n in numbers if n not in known and n not in self._shared]
        groups = [(self._combined, shared)] * bool(shared) + [(self.units(n), [0]) for n in alone]
        found = self._trials.screen(
            groups, screen.calls, min(screen.most_steps * patience, MOST_STEPS)
        )
        known.update(zip(shared + alone, found))
        if shared and known[shared[0]] == UNCOMPILED:
            # One edit is not Python, and must not cost the others their turn.
            self._shared = {}
            self.signatures[screen] = {n: each for n, each in known.items() if n not in shared}
            return self.on(screen, numbers, patience)
        return known

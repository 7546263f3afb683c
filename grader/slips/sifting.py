"""Goes through the edits of one version of the code, likeliest first, for one that passes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count

from grader.checking.declaration import Check
from grader.sandbox.child.revisions import UNFINISHED
from grader.slips.draft import Draft
from grader.slips.edits import EditQueue
from grader.slips.lines import Edit
from grader.slips.screens import Batch, Screen, Screens
from grader.slips.trials import ANY_STEPS, MOST_STEPS, Ruling, Signature, Trials

_FEW, _FIRST_BATCH, _LARGEST_BATCH = 5, 40, 200
_WORK_AN_EDIT, _WORK_A_BATCH = 6, 60_000
_MOST_SCREENS, _SMALL_SCREEN = 12, 400
# An edit that ran out of steps gets this many times more, while that takes a small share of work.
_PATIENCE, _SHARE_FOR_RETRIES = 8, 0.2
# What an edit's line gains for each screen that the edit passes, and what an idle line loses.
_PROMISE, _MOST_PROMISE, _IDLENESS, _IDLE_AFTER = 1.25, 3.75, 3, 8


class Sifter:
    """`screens` are cases that the code fails, and `signature` is its own on the first of them.

    `tried` has each edit so far, with its signature on that first screen.
    """

    def __init__(
        self,
        trials: Trials,
        known: Screens,
        checks: Sequence[Check],
        draft: Draft,
        screens: list[Screen],
        signature: Signature,
    ) -> None:
        self.draft, self.screens, self.signature = draft, screens, signature
        self.tried: list[tuple[Edit, Signature]] = []
        self._trials, self._known, self._checks = trials, known, checks
        self._retries: list[tuple[float, int, int, Batch, int]] = []
        self._order, self._retried, self._most_work = count(), 0.0, 0.0
        self._slow: list[tuple[Batch, int]] = []
        self._promise: dict[int, float] = {}

    def right_edits(self, queue: EditQueue, dearest: float, most_work: float) -> Iterator[Edit]:
        """The edits after which every check passes."""
        trials, size, written = self._trials, _FIRST_BATCH, 0
        self._most_work = most_work
        while not self._is_spent():
            queue.weigh(self._weights())
            edits = queue.take(min(size, self._largest_batch()), dearest)
            trials.spent += _WORK_AN_EDIT * (queue.written - written)
            size, written = min(2 * size, _LARGEST_BATCH), queue.written
            if edits:
                batch = Batch(trials, self.draft, edits)
                yield from self._sift(batch, list(batch.edits), 1)
                first = batch.signatures.get(self.screens[0], {})
                self.tried += [(batch.edits[n], found) for n, found in sorted(first.items())]
            yield from self._retry(_SHARE_FOR_RETRIES * trials.spent)
            if not edits:
                break
        # Right code can be slow on a large case. But so is an endless loop, so this comes last.
        for batch, number in self._slow[:1]:
            if not trials.first_failure(self._checks, batch.units(number), ANY_STEPS):
                yield batch.edits[number]

    def _is_spent(self) -> bool:
        return self._trials.spent > self._most_work or self._trials.is_stuck

    def _largest_batch(self) -> int:
        """Work is counted between batches, so one must not take much of it."""
        compiling = sum(len(line.text) for line in self.draft.lines) / 10
        return _FEW + int(_WORK_A_BATCH / (self.screens[0].size + compiling))

    def _retry(self, allowance: float) -> Iterator[Edit]:
        while self._retries and self._retried <= allowance and not self._is_spent():
            _cost, _order, patience, batch, number = heappop(self._retries)
            before = self._trials.spent
            batch.forget_unfinished(number)
            yield from self._sift(batch, [number], patience)
            self._retried += self._trials.spent - before

    def _weights(self) -> dict[int, float]:
        """A line is a likelier culprit once an edit there has mended a case.

        It is less likely if no edit there changes anything, or some failing run did not reach it.
        """
        changed = {edit.start for edit, each in self.tried if each != self.signature}
        tries = Counter(edit.start for edit, _signature in self.tried if edit.start not in changed)
        idle = [line for line, number in tries.items() if number >= _IDLE_AFTER]
        weights: dict[int, float] = dict.fromkeys([*self.draft.survey.bypassed, *idle], _IDLENESS)
        return weights | {line: -promise for line, promise in self._promise.items()}

    def _sift(self, batch: Batch, left: list[int], patience: int) -> Iterator[Edit]:
        while left and not self._is_spent():
            number = left[0]
            screen = self._undecided(batch, left, patience)
            if not left or left[0] != number:
                continue
            if screen and self._is_ruled(screen, batch, number):
                continue
            left.remove(number)
            if not screen and self._passes(batch, number):
                yield batch.edits[number]

    def _is_ruled(self, screen: Screen, batch: Batch, number: int) -> bool:
        """Asks the screen's check. False if the edit fails it before it comes to those calls."""
        ruling = self._trials.rule(screen.check, batch.units(number))
        self._learn(screen.check, ruling, batch, number)
        signature = batch.signatures[screen][number]
        if ruling.passed:
            screen.verdicts[signature] = True
        return self._known.verdict(screen, signature) is not None

    def _passes(self, batch: Batch, number: int) -> bool:
        if failed := self._trials.first_failure(self._checks, batch.units(number)):
            self._learn(*failed, batch, number)
            self._promise[batch.edits[number].start] = _MOST_PROMISE
        return not failed

    def _undecided(self, batch: Batch, left: list[int], patience: int) -> Screen | None:
        """Drops the edits that are ruled out. Gives a screen that has no verdict on the first.

        A small screen costs less than a verdict, so all the edits are put to it. A large one is
        only for those that have passed the others.
        """
        first, undecided, passing = left[0], None, list(left)
        for rank, screen in enumerate(self.screens):
            is_small = screen.size <= _SMALL_SCREEN or not rank
            if undecided and not is_small:
                continue
            numbers = list(left) if is_small else passing[:_FEW]
            found = batch.on(screen, numbers, patience * (_PATIENCE if rank else 1))
            verdicts = {number: self._known.verdict(screen, found[number]) for number in numbers}
            for number in (each for each in numbers if verdicts[each] is False):
                left.remove(number)
                edit = batch.edits[number]
                if number in passing and rank:
                    promise = min(_PROMISE * rank, _MOST_PROMISE)
                    self._promise[edit.start] = max(promise, self._promise.get(edit.start, 0))
                if found[number] == UNFINISHED and screen.most_steps * patience < MOST_STEPS:
                    cost = edit.cost + patience.bit_length() - 3 * min(rank, 3)
                    retry = cost, next(self._order), patience * _PATIENCE, batch, number
                    heappush(self._retries, retry)
            passing = [number for number in passing if verdicts.get(number)]
            if verdicts[first] is False:
                return None
            undecided = undecided or (screen if verdicts[first] is None else None)
        return undecided

    def _learn(self, check: Check, ruling: Ruling, batch: Batch, number: int) -> None:
        if ruling.outcomes[-1:] == (UNFINISHED,):
            self._slow.append((batch, number))
        screen = self._known.learn(check, ruling)
        is_new = screen and screen not in self.screens and not ruling.passed
        if screen and is_new and len(self.screens) < _MOST_SCREENS:
            self.screens[1:] = sorted([*self.screens[1:], screen], key=lambda each: each.size)

"""Searches for the likeliest edit, or the few edits, after which the checks pass."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from grader.checking.declaration import Check
from grader.checking.failures import Failure
from grader.slips import variants
from grader.slips.draft import Draft
from grader.slips.edits import EditQueue, RightCode
from grader.slips.lines import Edit, Lines
from grader.slips.repairs import Repair
from grader.slips.screens import Batch, Screen, Screens
from grader.slips.sifting import Sifter
from grader.slips.trials import ANY_STEPS, MOST_STEPS, Signature, Trials

# The work for one function. It grows with the code, with its cases and with its checks.
USUAL_WORK, _USUAL_WORDS, _USUAL_SCREEN = 500_000, 80, 500
_LONG_WORDS, _USUAL_CHECKS, _MOST_FACTOR = 48, 10, 2.6
_SHARES_OF_WORK = (1, 0.4, 0.4, 0.2)
# Single edits may use most of it, and what they leave goes to several edits together.
_FOR_SINGLE_EDITS, _FOR_A_NAME = 0.85, 0.3
_MOST_EDITS_TOGETHER, _DEAREST_OF_SEVERAL, _EVIDENT = 4, 9.5, 4
_DEAREST, _MOST_KEPT = 13, 200
_FIRST_SCREENS, _MOST_PROBES = 3, 18
_MOST_HOPEFULS, _MOST_WEIGHED, _BRANCHES = 40, 12, 3
_STEPS_AFTER_A_HANG = 2000
_ENDLESS = ("timeout", "memory", "recursion", "stopped")


class _Outcome(NamedTuple):
    repair: Repair
    passed: list[Check]


class Mender:
    """Mends answers to one exercise, with the help of its `right` solutions.

    Hidden cases differ between students, and could decide how far a search gets. So it runs on
    cases that are the same for all, unless those fail to show what the student's own do. The same
    code then has the same repair, which is kept for when it is handed in again.
    """

    def __init__(self, right: Sequence[RightCode]) -> None:
        self.right = right
        self._recent: dict[Hashable, _Outcome | None] = {}

    def mend(self, trials: Trials, start: Repair) -> tuple[Repair, bool]:
        """Gives the repair, and whether every check then passes."""
        own, key = trials.work, trials.work.likeness(trials.statements)
        trials.work = replace(own, seed=own.common_seed)
        found = self._recent.pop(key) if key in self._recent else self._search(trials, start)
        self._recent[key] = found
        if len(self._recent) > _MOST_KEPT:
            del self._recent[next(iter(self._recent))]
        trials.work = own
        if found and found.repair.edits:
            hidden = [check for check in found.passed if check.hidden]
            found = None if hidden and _fail(trials, hidden, found.repair) else found
        repair, passed = found or _mend_each(trials, start, self.right)
        return repair, len(passed) == len(own.judged.of_code)

    def _search(self, trials: Trials, start: Repair) -> _Outcome | None:
        """None if the code passes on these cases as it is."""
        units, judged = variants.plainly(start.lines), trials.work.judged.of_code
        for check, (_answers, failure) in judged.items():
            if failure and not trials.rule(check, units, _steps_for(failure)).passed:
                return _mend_each(trials, start, self.right)
        return None


def _mend_each(trials: Trials, start: Repair, right: Sequence[RightCode]) -> _Outcome:
    """Mends one wrong function after another."""
    judged = trials.work.judged.of_code
    every = [*start.lines, *(line for code in right for line in code.draft.lines)]
    raising = (line.text for line in every if line.keyword in ("raise", "assert"))
    known = Screens(trials, " ".join(raising).replace("assert", "AssertionError"))
    passed = [check for check, each in judged.items() if not each.failure]
    repair, shares = start, iter(_SHARES_OF_WORK)
    for answers in dict.fromkeys(each.answers for each in judged.values() if each.failure):
        own = [check for check, each in judged.items() if each.answers == answers]
        # The checks of other functions would pass for most edits, so they come last.
        checks = [*own, *(check for check in passed if check not in own)]
        trials.spent = 0
        if any(name in trials.work.submission.absent for name in answers):
            continue
        if repair.edits and not _fail(trials, own, repair):
            passed = checks  # the fault was in a helper that they share
        elif further := _Search(trials, known, checks, right, next(shares, 0)).mend(repair):
            repair, passed = further, checks
    # An edit for a later function may have mended a helper of an earlier one.
    left = [check for check in judged if check not in passed]
    if repair.edits and left and not _fail(trials, left, repair):
        passed += left
    return _Outcome(repair, passed)


def _fail(trials: Trials, checks: Sequence[Check], repair: Repair) -> bool:
    """Whether any of these checks fails, with as long as grading would give it."""
    return trials.first_failure(checks, variants.plainly(repair.lines), ANY_STEPS) is not None


def _steps_for(failure: Failure | None) -> int:
    """The steps for code that may still fail in this way."""
    return _STEPS_AFTER_A_HANG if failure and failure.fault in _ENDLESS else MOST_STEPS // 8


class _Search:
    """The search for one function's edits, which must pass `checks` in `share` of the work."""

    def __init__(
        self,
        trials: Trials,
        known: Screens,
        checks: Sequence[Check],
        right: Sequence[RightCode],
        share: float,
    ) -> None:
        self._trials, self._known, self._checks, self._right = trials, known, checks, right
        self._failures = {check: trials.work.judged.of_code[check].failure for check in checks}
        self._visited: set[tuple[object, ...]] = set()
        self._most_work = share * USUAL_WORK

    def mend(self, start: Repair) -> Repair | None:
        # A public check often draws its failures, which takes longer than the case does.
        failing = sorted(filter(self._failures.get, self._checks), key=lambda each: not each.hidden)
        repair = self._mend(start, failing, 0)
        return repair and self._trimmed(repair, len(start.edits))

    def _mend(self, so_far: Repair, failing: Sequence[Check], depth: int) -> Repair | None:
        if not (sifter := self._study(so_far.lines, failing)):
            return None
        dearest, most_work = _DEAREST_OF_SEVERAL, self._most_work
        if not depth:
            called = self._trials.work.judged.of_code[sifter.screens[0].check].answers
            length = sum(so_far.size(name) for name in called if name in so_far.answers)
            by_length = max(math.sqrt(length / _USUAL_WORDS), length / _LONG_WORDS)
            factors = by_length, sifter.screens[0].size / _USUAL_SCREEN
            least = min(len(self._trials.work.judged.of_code) / _USUAL_CHECKS, 1)
            self._most_work *= min(max(*factors, least), _MOST_FACTOR)
            # A name that is not defined is soon mended, if nothing else is wrong.
            share = _FOR_A_NAME if sifter.draft.survey.error == "NameError" else _FOR_SINGLE_EDITS
            dearest, most_work = _DEAREST, share * self._most_work
        for edit in sifter.right_edits(EditQueue(sifter.draft, self._right), dearest, most_work):
            mended = so_far.then(edit)
            if not self._trials.work.allows(self._trials.statements, mended.lines):
                continue
            if mended.is_modest and (mended := self._weighed(mended)).is_modest:
                return mended
        if depth + 1 < _MOST_EDITS_TOGETHER:
            for edit, still_failing in islice(self._steps_forward(sifter), _BRANCHES):
                further = so_far.then(edit)
                if further.is_modest and (repair := self._mend(further, still_failing, depth + 1)):
                    return repair
        return None

    def _is_spent(self, share: float = 1) -> bool:
        return self._trials.spent >= share * self._most_work or self._trials.is_stuck

    def _study(self, lines: Lines, failing: Sequence[Check]) -> Sifter | None:
        """Finds the smallest cases that the code fails, and what runs in them."""
        shape = tuple(line[:2] for line in lines)
        if shape in self._visited or self._is_spent():
            return None
        self._visited.add(shape)
        trials, units, found = self._trials, variants.plainly(lines), dict[Screen, Signature]()
        for check in failing:
            ruling = trials.rule(check, units, _steps_for(self._failures[check]))
            if not ruling.passed and (screen := self._known.learn(check, ruling)):
                found[screen] = ruling.signature(len(screen.calls))
            small = sum(each.size < _USUAL_SCREEN for each in found)
            if small == _FIRST_SCREENS or (found and self._is_spent(0.2)):
                break
        if not found:
            return None
        screens, marked = sorted(found, key=lambda each: each.size), variants.surveyed(lines)
        surveys = [
            trials.survey(marked, each.calls, 4 * each.most_steps)
            for each in screens[:_FIRST_SCREENS]
            if each is screens[0] or each.size < _USUAL_SCREEN
        ]
        signature, ran = found[screens[0]], surveys[0].types.keys()
        survey = replace(
            surveys[0],
            error=signature if isinstance(signature, str) and signature[:1].isupper() else "",
            bypassed=[line for line in ran if any(line not in each.types for each in surveys)],
        )
        right_words = dict.fromkeys(word for code in self._right for word in code.words)
        draft = Draft(lines, survey, list(right_words))
        return Sifter(trials, self._known, self._checks, draft, screens, signature)

    def _passes(self, lines: Lines) -> bool:
        return not self._trials.first_failure(self._checks, variants.plainly(lines))

    def _weighed(self, repair: Repair) -> Repair:
        """Sees whether the student's loops are still needed, or the edit does their job."""
        bare = repair.without_blocks()
        return replace(repair, needed=bare) if bare and self._passes(bare) else repair

    def _steps_forward(self, sifter: Sifter) -> Iterator[tuple[Edit, list[Check]]]:
        """Edits that mend a part of what is wrong, best first, with the checks to try next."""
        first, survey = sifter.screens[0], sifter.draft.survey
        tried = [each for each in sifter.tried if each[0].cost <= _DEAREST_OF_SEVERAL]
        # A crash hides what else is wrong, so getting past it is progress too.
        past_crash = [
            edit
            for edit, signature in (tried if survey.error else ())
            if edit.new and edit.cost <= _EVIDENT * (edit.start == survey.last)
            if signature != sifter.signature or edit.cost < 0
        ]
        yield from (
            (edit, [first.check, *self._checks]) for edit in past_crash[:1] if edit.cost < 0
        )
        hopeful = [edit for edit, each in tried if self._known.verdict(first, each) is not False]
        if hopeful and not self._is_spent():
            yield from self._gains(sifter, hopeful[:_MOST_HOPEFULS])
        yield from ((edit, [first.check, *self._checks]) for edit in past_crash)

    def _gains(self, sifter: Sifter, edits: list[Edit]) -> Iterator[tuple[Edit, list[Check]]]:
        trials, known = self._trials, self._known
        units, probes, before = variants.plainly(sifter.draft.lines), list[Screen](), 0
        for check in dict.fromkeys([*(each.check for each in sifter.screens), *self._checks]):
            if len(probes) == _MOST_PROBES or self._is_spent():
                break
            ruling = trials.rule(check, units, _steps_for(self._failures[check]))
            if (screen := known.learn(check, ruling)) and screen not in probes:
                probes.append(screen)
                before += ruling.passed
        batch = Batch(trials, sifter.draft, edits)
        for screen in probes:
            if self._is_spent():
                return
            batch.on(screen, list(batch.edits))
        outcomes: dict[tuple[Signature, ...], int] = {}
        for number in batch.edits:
            outcomes.setdefault(tuple(batch.signatures[each][number] for each in probes), number)

        def gain(signatures: tuple[Signature, ...]) -> int:
            """At best, since a signature with no verdict yet counts as passed."""
            return (
                sum(each is not False for each in map(known.verdict, probes, signatures)) - before
            )

        for _ in range(_MOST_WEIGHED):
            hopes = {
                each: gain(each) - 0.3 * batch.edits[n].cost
                for each, n in outcomes.items()
                if gain(each) > 0
            }
            if not hopes or self._is_spent():
                return
            number = outcomes[best := max(hopes, key=hopes.__getitem__)]
            unknown = [pair for pair in zip(probes, best) if known.verdict(*pair) is None]
            for screen, signature in unknown:
                known.learn(screen.check, trials.rule(screen.check, batch.units(number)))
                screen.verdicts.setdefault(signature, False)
            if not unknown:
                del outcomes[best]
                failing = [pair[0].check for pair in zip(probes, best) if not known.verdict(*pair)]
                yield batch.edits[number], list(dict.fromkeys([*failing, *self._checks]))

    def _trimmed(self, repair: Repair, kept: int) -> Repair:
        """Without any edit that a later one made needless."""
        for index in reversed(range(kept, len(repair.edits) - 1)):
            fewer = repair.without(index)
            if fewer and self._passes(fewer.lines):
                repair = fewer
        return repair
